use crate::{BAD, GOOD, Refund, assert_explains_bad, assert_is_the_schema, mock};
use async_openai::types::chat::{
    ChatCompletionRequestUserMessage, CreateChatCompletionRequestArgs, ResponseFormat,
    ResponseFormatJsonSchema,
};
use async_openai::{Client, config::OpenAIConfig};
use llm_contract::prelude::*;

async fn ask(reply: &str) -> serde_json::Result<Valid<Refund>> {
    let (url, sent) = mock::says(reply).await;
    let client = Client::with_config(OpenAIConfig::new().with_api_base(url).with_api_key("none"));
    let json_schema = ResponseFormatJsonSchema {
        name: "refund".into(),
        description: None,
        schema: Refund::schema(Dialect::OpenAi).unwrap().into(),
        strict: Some(true),
    };
    let request = CreateChatCompletionRequestArgs::default()
        .model("mock")
        .messages([ChatCompletionRequestUserMessage::from("Refund ORD-7.").into()])
        .response_format(ResponseFormat::JsonSchema { json_schema })
        .build()
        .unwrap();
    let response = client.chat().create(request).await.unwrap();
    assert_is_the_schema(&sent.await.unwrap()["response_format"]["json_schema"]["schema"]);
    serde_json::from_str(response.choices[0].message.content.as_deref().unwrap())
}

#[tokio::test]
async fn a_structured_output_is_checked() {
    assert_eq!(ask(GOOD).await.unwrap().cents, 1250);
    assert_explains_bad(&ask(BAD).await.unwrap_err().to_string());
}
