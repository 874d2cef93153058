//! One snapshot a contract: its fingerprint, its instructions and its schema in every dialect.

use conformance::{Exhibit, gallery};
use llm_contract::Dialect;
use serde_json::Value;

#[test]
fn gallery_is_as_reviewed() {
    for exhibit in gallery() {
        let mut page = format!("fingerprint {}\n", exhibit.fingerprint);
        page += &format!("\n== instructions\n{}\n", exhibit.instructions(Dialect::Standard));
        for (dialects, text) in schemas(&exhibit) {
            page += &format!("\n== {}\n{text}\n", dialects.join(", "));
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(exhibit.name, page);
        });
    }
}

#[test]
fn only_the_dialects_listed_are_unfit() {
    for exhibit in gallery() {
        for dialect in Dialect::ALL {
            let is_unfit = exhibit.schema(*dialect).is_err();
            assert_eq!(is_unfit, exhibit.unfit.contains(dialect), "{} in {dialect}", exhibit.name);
        }
    }
}

/// Each distinct schema, with the dialects that it is for.
fn schemas(exhibit: &Exhibit) -> Vec<(Vec<&'static str>, String)> {
    let mut distinct: Vec<(Vec<_>, String)> = Vec::new();
    for &dialect in Dialect::ALL {
        let schema = exhibit.schema(dialect);
        let text = schema.map_or_else(|unfit| unfit.to_string(), |schema| laid_out(&schema));
        match distinct.iter_mut().find(|(_, known)| *known == text) {
            Some((dialects, _)) => dialects.push(dialect.as_str()),
            None => distinct.push((vec![dialect.as_str()], text)),
        }
    }
    distinct
}

/// JSON in which whatever is short stays on one line.
fn laid_out(value: &Value) -> String {
    let compact = value.to_string();
    let (open, close, parts): (_, _, Vec<_>) = match value {
        Value::Array(items) if compact.len() > 120 => {
            ('[', ']', items.iter().map(laid_out).collect())
        }
        Value::Object(map) if compact.len() > 120 => {
            ('{', '}', map.iter().map(|(key, it)| format!("{key:?}: {}", laid_out(it))).collect())
        }
        _ => return compact,
    };
    format!("{open}\n  {}\n{close}", parts.join(",\n").replace('\n', "\n  "))
}
