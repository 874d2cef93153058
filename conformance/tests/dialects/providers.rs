//! The providers' published rules, checked on the finished JSON with none of the library's tables.

use crate::guide::is_required;
use conformance::{gallery, sendable};
use llm_contract::Dialect::{self, *};
use serde_json::Value;

/// Every schema within a schema, itself included.
fn parts(schema: &Value) -> Vec<&Value> {
    let named = ["properties", "$defs"].map(|key| schema[key].as_object());
    let listed = ["anyOf", "prefixItems"].map(|key| schema[key].as_array());
    let inner = (named.into_iter().flatten().flat_map(|map| map.values()))
        .chain(listed.into_iter().flatten().flatten())
        .chain(["items", "additionalProperties"].map(|key| &schema[key]));
    [schema].into_iter().chain(inner.filter(|it| it.is_object()).flat_map(parts)).collect()
}

fn check_each_part(dialect: Dialect, holds: impl Fn(&Value) -> bool) {
    for (exhibit, schema) in sendable(dialect) {
        for part in parts(&schema) {
            assert!(holds(part), "{} in {dialect}: {part}", exhibit.name);
        }
    }
}

fn keywords(part: &Value) -> impl Iterator<Item = &str> {
    part.as_object().unwrap().keys().map(String::as_str)
}

#[test]
fn only_keywords_that_the_provider_enforces_are_sent() {
    let common = "type title description properties required additionalProperties items enum \
        anyOf $ref $defs format minItems";
    let bounded = "pattern minLength maxLength maxItems minimum maximum exclusiveMinimum \
        exclusiveMaximum";
    for (dialect, more) in [
        (OpenAi, format!("{bounded} multipleOf")),
        (Anthropic, "pattern".into()),
        (Bedrock, "pattern".into()),
        (Gemini, "prefixItems maxItems minimum maximum".into()),
        (LlamaCpp, format!("{bounded} prefixItems")),
        (Vllm, format!("{bounded} prefixItems")),
    ] {
        let allowed: Vec<_> = common.split_whitespace().chain(more.split_whitespace()).collect();
        check_each_part(dialect, |part| keywords(part).all(|keyword| allowed.contains(&keyword)));
    }
}

#[test]
fn every_root_is_an_object() {
    for &dialect in Dialect::ALL.iter().filter(|dialect| **dialect != Standard) {
        for (exhibit, schema) in sendable(dialect) {
            assert_eq!(schema["type"], "object", "{} in {dialect}", exhibit.name);
        }
    }
}

#[test]
fn strict_dialects_close_every_object() {
    for dialect in [OpenAi, Anthropic, Bedrock] {
        check_each_part(dialect, |it| {
            it["type"] != "object" || it["additionalProperties"] == false
        });
    }
}

#[test]
fn a_reference_stands_alone_for_openai_and_gemini() {
    for dialect in [OpenAi, Gemini] {
        check_each_part(dialect, |part| part.get("$ref").is_none() || keywords(part).count() == 1);
    }
}

#[test]
fn openai_gets_no_uri_format_and_no_quote_in_an_enum() {
    check_each_part(OpenAi, |it| it["format"] != "uri" && !it["enum"].to_string().contains('\\'));
}

#[test]
fn anthropics_budgets_hold_whether_or_not_references_count() {
    for (exhibit, schema) in [Anthropic, Bedrock].into_iter().flat_map(sendable) {
        let spent = |schema: &Value| {
            let optional = |part: &&Value| {
                let keys = part["properties"].as_object().into_iter().flat_map(|map| map.keys());
                keys.filter(|key| !is_required(part, key)).count()
            };
            let unions = parts(schema).iter().filter(|part| part.get("anyOf").is_some()).count();
            (unions, parts(schema).iter().map(optional).sum::<usize>())
        };
        let (unions, optional) = spent(&schema);
        assert!(unions <= 16 && optional <= 24, "{}: {unions} and {optional}", exhibit.name);
        assert!(exhibit.name != "both_budgets" || (unions, optional) == (16, 24));
        for definition in schema["$defs"].as_object().into_iter().flat_map(|map| map.values()) {
            assert_eq!(spent(definition), (0, 0), "{}", exhibit.name);
        }
    }
}

#[test]
fn llama_cpp_gets_nothing_that_makes_it_drop_the_grammar() {
    check_each_part(LlamaCpp, |part| {
        let counts = ["minLength", "maxLength", "minItems", "maxItems"];
        let is_safe = |pattern: &str| {
            let shorthands = [r"\d", r"\w", r"\s", r"\b", r"\p", r"\-", "(?"];
            pattern.starts_with('^')
                && pattern.ends_with('$')
                && !shorthands.iter().any(|shorthand| pattern.contains(shorthand))
        };
        counts.iter().all(|key| part[key].as_u64().is_none_or(|count| count <= 1000))
            && part["pattern"].as_str().is_none_or(is_safe)
    });
}

#[test]
fn no_provider_gets_a_bound_that_a_float_would_round() {
    for &dialect in Dialect::ALL.iter().filter(|dialect| **dialect != Standard) {
        check_each_part(dialect, |part| {
            let ends = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
            ends.iter().all(|end| part[end].as_f64().is_none_or(|it| it.abs() < 2_f64.powi(53)))
        });
    }
}

#[test]
fn rules_that_route_elsewhere_are_never_told() {
    for exhibit in gallery() {
        for &dialect in Dialect::ALL {
            let told = format!("{:?} {}", exhibit.schema(dialect), exhibit.instructions(dialect));
            assert!(!told.contains("UNTOLD"), "{} in {dialect}", exhibit.name);
        }
    }
}
