use llm_contract::prelude::*;
use llm_contract::{Api, Code, Message, Provider, Request, ToolSet};
use serde_json::json;

use crate::desk::{Desk, refund};

fn check(name: &str, arguments: &str) -> Result<Valid<Desk>, Rejection<Desk>> {
    ToolSet::new().check(name, arguments, &Grounds::new().source("Refund ORD-1."))
}

fn codes(name: &str, arguments: &str) -> Vec<Code> {
    check(name, arguments).unwrap_err().violations().iter().map(|it| it.code()).collect()
}

#[test]
fn a_call_becomes_a_variant() {
    let expected = Desk::Refund { order: "ORD-1".into(), cents: 5 };
    assert_eq!(*check("refund", r#"{"order":"ORD-1","cents":5}"#).unwrap(), expected);
    assert_eq!(*check("refund", r#""{\"order\":\"ORD-1\",\"cents\":5}""#).unwrap(), expected);
    assert_eq!(*check("time", "{}").unwrap(), Desk::Time);
}

#[test]
fn every_check_applies_to_arguments() {
    assert_eq!(codes("refund", r#"{"order":"ORD-1","cents":0}"#), [Code::Range]);
    assert_eq!(codes("refund", r#"{"order":"ORD-9","cents":5}"#), [Code::Evidence]);
    assert_eq!(codes("refund", r#"{"order":"ORD-1","cents":13}"#), [Code::Invariant]);
    assert_eq!(codes("refund", r#"{"order":"ORD-1","cents":5"#), [Code::Truncated]);
    assert_eq!(codes("find", r#"{"what":"a"}{"what":"b"}"#), [Code::Ambiguous]);
    assert_eq!(codes("time", r#"{"zone":"UTC"}"#), [Code::UnknownField]);
    assert_eq!(codes("time", "[]"), [Code::Type]);
    assert_eq!(check("unsure", "{}").unwrap_err().action(), Action::Clarify);
}

#[test]
fn a_name_outside_the_offer_is_refused() {
    let tools = ToolSet::<Desk>::new().only(["time", "find"]).unwrap();
    for name in ["refund", "FIND", "", "private"] {
        let rejection = tools.check(name, r#"{"what":"a"}"#, &Grounds::new()).unwrap_err();
        let feedback = rejection.feedback();
        assert_eq!(rejection.action(), Action::Retry);
        assert!(feedback.contains("unknown tool") && feedback.contains(r#""time""#), "{feedback}");
        assert!(!feedback.contains("mail") && !feedback.contains("Reply with"), "{feedback}");
        assert!(!format!("{rejection} {rejection:?}").contains("private"));
    }
    assert!(tools.only(["refund"]).is_err());
}

#[test]
fn every_api_gets_strict_definitions() {
    for &provider in Provider::ALL {
        let mut request = Request::new([Message::user("hello")]);
        request.tools = ToolSet::<Desk>::new().definitions(provider, &Grounds::new()).unwrap();
        assert!(
            request
                .tools
                .iter()
                .all(|it| it.strict && it.parameters.as_value()["type"] == "object")
        );
        assert_eq!(
            request.tools[1].description,
            "Sends money back.\nRule: no refund is of 13 cents"
        );
        let body = request.render(provider, "model").unwrap().body.to_string();
        assert!(body.contains("cents") && !body.contains("manager"), "{body}");
    }
}

#[test]
fn limits_count_across_the_request() {
    #[derive(LlmContract)]
    enum Many {
        A,
        B,
        C,
        D,
        E,
        F,
        G,
        H,
        I,
        J,
        K,
        L,
        M,
        N,
        O,
        P,
        Q,
        R,
        S,
        T,
        U,
    }
    type Maybe = Option<u8>;
    #[derive(LlmContract)]
    struct Seven {
        a: Maybe,
        b: Maybe,
        c: Maybe,
        d: Maybe,
        e: Maybe,
        f: Maybe,
        g: Maybe,
    }
    #[derive(LlmContract)]
    enum Wide {
        A(Seven),
        B(Seven),
        C(Seven),
        D(Seven),
        E(Seven),
        F(Seven),
    }

    let (many, wide, none) = (ToolSet::<Many>::new(), ToolSet::<Wide>::new(), &Grounds::new());
    let unfit = many.definitions(Api::Anthropic, none).unwrap_err().to_string();
    assert!(unfit.contains("20 strict tools"), "{unfit}");
    assert!(many.loose_definitions(Api::Anthropic, none).unwrap().iter().all(|it| !it.strict));
    assert!(wide.definitions(Api::Anthropic, none).is_err());
    assert!(
        wide.only(["A", "B", "C", "D", "E"]).unwrap().definitions(Api::Anthropic, none).is_ok()
    );
}

#[test]
fn arguments_that_are_no_object_travel_under_result() {
    #[derive(Debug, PartialEq, LlmContract)]
    #[serde(tag = "tool", content = "arguments")]
    enum Odd {
        Say(String),
        Add(u8, u8),
        #[serde(other)]
        Other,
    }
    let (tools, none) = (ToolSet::<Odd>::new(), &Grounds::new());
    let loose = tools.loose_definitions(Api::OpenAiChat, none).unwrap();
    assert_eq!(loose[0].parameters.as_value()["required"], json!(["result"]));
    assert_eq!(*tools.check("Say", r#"{"result":"hi"}"#, none).unwrap(), Odd::Say("hi".into()));
    assert_eq!(*tools.check("Add", r#"{"result":{"0":1,"1":2}}"#, none).unwrap(), Odd::Add(1, 2));
    assert!(tools.check("Other", "{}", none).is_err() && tools.check("Nope", "{}", none).is_err());
}

#[test]
fn only_users_systems_and_successes_are_sources() {
    let reply = json!({"choices": [{"finish_reason": "tool_calls", "message": {"content": "ORD-5",
        "tool_calls": [{"id": "1", "function": {"name": "find", "arguments": "{}"}}]}}]});
    let response = Api::OpenAiChat.read_response(&reply.to_string()).unwrap();
    let call = &response.tool_calls()[0];
    let grounds = Grounds::new().conversation(&[
        Message::system("ORD-1"),
        Message::user("ORD-2"),
        Message::ToolResults(vec![call.result("ORD-3"), call.error("ORD-4")]),
        response.turn().unwrap(),
        Message::Assistant("ORD-6".into()),
    ]);
    let passes = [1, 2, 3, 4, 5, 6].map(|n| {
        let json = json!({"order": format!("ORD-{n}"), "cents": 5}).to_string();
        ToolSet::<Desk>::new().check("refund", &json, &grounds).is_ok()
    });
    assert_eq!(passes, [true, true, true, false, false, false]);
}

#[test]
fn a_key_follows_the_meaning_of_a_call() {
    #[derive(LlmContract)]
    enum Tool {
        Pay {
            sum: Cited<f64>,
            memo: Option<String>,
        },
        Hold {
            sum: Cited<f64>,
            memo: Option<String>,
        },
        Wait {
            #[contract(serde)]
            time: std::time::Duration,
        },
    }
    let grounds = Grounds::new().source("Pay 5 now, or 6 later.");
    let key = |name, json| ToolSet::<Tool>::new().call(name, json, &grounds).unwrap().key("scope");
    let five = r#"{"sum":{"quote":"Pay 5","value":5}}"#;
    assert_eq!(
        key("Pay", five),
        key("Pay", r#"{"memo":null, "sum":{"value":5.0,"quote":"5 now"}}"#)
    );
    assert_ne!(key("Pay", five), key("Pay", r#"{"sum":{"quote":"6 later","value":6}}"#));
    assert_ne!(key("Pay", five), key("Hold", five));
    let second = key("Wait", r#"{"time":{"secs":1,"nanos":0}}"#);
    assert_eq!(second, key("Wait", r#"{"time": {"nanos":0, "secs":1}}"#));
    assert_ne!(second, key("Wait", r#"{"time":{"secs":2,"nanos":0}}"#));
    assert_ne!(refund(5).key("one"), refund(5).key("two"));
}
