//! The schemas, judged by software that we did not write.

use crate::guide::Guide;
use conformance::sendable;
use llguidance::api::TopLevelGrammar;
use llguidance::toktrie::ApproximateTokEnv;
use llguidance::{Matcher, ParserFactory};
use llm_contract::Dialect;
use serde_json::{Map, Value};
use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn each_is_a_valid_schema_that_valid_replies_pass() {
    for &dialect in Dialect::ALL {
        for (exhibit, schema) in sendable(dialect) {
            let name = exhibit.name;
            if let Err(error) = jsonschema::draft202012::meta::validate(&schema) {
                panic!("{name} in {dialect}: {error}");
            }
            let guide = Guide::new(&schema);
            for reply in guide.replies(&exhibit, dialect) {
                assert!(guide.passes(&schema, &reply), "{name} in {dialect}: {reply}");
                let codes = exhibit.violations(&reply.to_string());
                assert!(codes.is_empty(), "{name} in {dialect}: {codes:?} for {reply}");
            }
        }
    }
}

#[test]
fn llguidance_compiles_each_vllm_schema_and_accepts_valid_replies() {
    let mut factory = ParserFactory::new_simple(&ApproximateTokEnv::single_byte_env()).unwrap();
    factory.quiet();
    for (exhibit, schema) in sendable(Dialect::Vllm) {
        let parser = factory.create_parser(TopLevelGrammar::from_json_schema(schema.clone()));
        let mut fresh = Matcher::new(parser);
        assert_eq!(fresh.get_error(), None, "{}", exhibit.name);
        assert_eq!(fresh.grammar_warnings(), [""; 0], "{}", exhibit.name);
        let accepts = |text: &str| {
            let (mut matcher, tokens) =
                (fresh.deep_clone(), Vec::from_iter(text.bytes().map(u32::from)));
            matcher.try_consume_tokens(&tokens).unwrap() == tokens.len()
                && matcher.is_accepting().unwrap()
        };
        for reply in Guide::new(&schema).replies(&exhibit, Dialect::Vllm) {
            assert!(accepts(&reply.to_string()), "{}: {reply}", exhibit.name);
        }
        assert!(!accepts(r#"{"stray":1}"#), "{}", exhibit.name);
    }
}

#[test]
#[ignore = "needs Node and OpenAI's package: run `.ci/run openai-sdk`"]
fn openais_sdk_leaves_each_openai_schema_unchanged() {
    let schemas: Map<_, _> =
        sendable(Dialect::OpenAi).map(|(exhibit, schema)| (exhibit.name.into(), schema)).collect();
    let mut node = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/openai-sdk/strict.mjs"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("node is installed");
    node.stdin.take().unwrap().write_all(&serde_json::to_vec(&schemas).unwrap()).unwrap();
    let output = node.wait_with_output().unwrap();
    assert!(output.status.success());
    let returned: Value = serde_json::from_slice(&output.stdout).unwrap();
    for (name, schema) in &schemas {
        assert_eq!(returned[name], *schema, "{name}");
    }
}
