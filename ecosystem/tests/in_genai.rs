use crate::{BAD, GOOD, Refund, assert_explains_bad, assert_is_the_schema, mock};
use genai::chat::{ChatOptions, ChatRequest, JsonSpec};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget, adapter::AdapterKind};
use llm_contract::prelude::*;

async fn ask(reply: &str) -> serde_json::Result<Valid<Refund>> {
    let (url, sent) = mock::says(reply).await;
    let target = ServiceTarget {
        endpoint: Endpoint::from_owned(format!("{url}/")),
        auth: AuthData::from_single("none"),
        model: ModelIden::new(AdapterKind::OpenAI, "mock"),
    };
    let format = JsonSpec::new("refund", schemars::schema_for!(Valid<Refund>));
    let options = ChatOptions::default().with_response_format(format);
    let (client, request) = (Client::new().unwrap(), ChatRequest::from_user("Refund ORD-7."));
    let response = client.exec_chat(target, request, Some(&options)).await.unwrap();
    assert_is_the_schema(&sent.await.unwrap()["response_format"]["json_schema"]["schema"]);
    serde_json::from_str(response.first_text().unwrap())
}

#[tokio::test]
async fn a_structured_output_is_checked() {
    assert_eq!(ask(GOOD).await.unwrap().cents, 1250);
    assert_explains_bad(&ask(BAD).await.unwrap_err().to_string());
}
