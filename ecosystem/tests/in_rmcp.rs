use crate::{BAD, GOOD, LARGE, Refund, assert_explains_bad, assert_is_the_schema};
use llm_contract::prelude::*;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::CallToolRequestParams;
use rmcp::{Json, ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use std::sync::{Arc, Mutex};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone, Default)]
struct Shop {
    refunded: Arc<Mutex<Vec<u32>>>,
}

#[tool_router]
impl Shop {
    #[tool(description = "Refunds an order.")]
    fn refund(&self, Parameters(refund): Parameters<Valid<Refund>>) -> Json<Valid<Refund>> {
        self.refunded.lock().unwrap().push(refund.cents);
        Json(refund)
    }
}

#[tool_handler]
impl ServerHandler for Shop {}

#[tokio::test]
async fn a_server_runs_only_checked_calls() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let shop = Shop::default();
    let serving = shop.clone().serve(listener.accept().await.unwrap().0);
    let (_server, client) = tokio::join!(serving, ().serve(socket));
    let client = client.unwrap();

    let tools = client.list_all_tools().await.unwrap();
    assert_is_the_schema(&(*tools[0].input_schema).clone().into());

    let call = async |arguments| {
        let arguments = serde_json::from_str(arguments).unwrap();
        let request = CallToolRequestParams::new("refund").with_arguments(arguments);
        client.call_tool(request).await.unwrap()
    };
    assert_eq!(call(GOOD).await.structured_content.unwrap().to_string(), GOOD);

    let (bad, large) = (call(BAD).await, call(LARGE).await);
    assert_eq!((bad.is_error, large.is_error), (Some(true), Some(true)));
    assert_explains_bad(&bad.content[0].as_text().unwrap().text);
    assert!(large.content[0].as_text().unwrap().text.ends_with("rejected (review)"));
    assert_eq!(*shop.refunded.lock().unwrap(), [1250]);
}
