use crate::{BAD, GOOD, Refund, assert_explains_bad, assert_is_the_schema, mock};
use llm_contract::prelude::*;
use rig_core::completion::CompletionRequest;
use rig_core::providers::openai::OpenAIConfig;
use rig_core::tool::{PortableTool, tool_definition};
use std::convert::Infallible;

struct Refunder;

impl PortableTool for Refunder {
    const NAME: &'static str = "refund";
    type Args = Valid<Refund>;
    type Output = Valid<Refund>;
    type Error = Infallible;

    fn description(&self) -> String {
        "Refunds an order.".into()
    }

    fn parameters(&self) -> serde_json::Value {
        schemars::schema_for!(Self::Args).into()
    }

    async fn call(&self, refund: Valid<Refund>) -> Result<Valid<Refund>, Infallible> {
        Ok(refund)
    }
}

async fn dispatch(arguments: &str) -> serde_json::Result<String> {
    let (url, sent) = mock::calls(Refunder::NAME, arguments).await;
    let model = OpenAIConfig::new("none").with_base_url(url).client().chat("mock");
    let request = CompletionRequest::new("Refund ORD-7.").tool(tool_definition(&Refunder));
    let response = model.call(request).await.unwrap();
    assert_is_the_schema(&sent.await.unwrap()["tools"][0]["function"]["parameters"]);
    let call = response.tool_calls().next().unwrap();
    let arguments = serde_json::from_value(call.function.arguments.clone().into())?;
    serde_json::to_string(&Refunder.call(arguments).await.unwrap())
}

#[tokio::test]
async fn a_tool_takes_and_gives_checked_values() {
    assert_eq!(dispatch(GOOD).await.unwrap(), GOOD);
    assert_explains_bad(&dispatch(BAD).await.unwrap_err().to_string());
}
