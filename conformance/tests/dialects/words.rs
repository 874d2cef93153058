//! No constraint vanishes: each is a keyword or is told in words, and instructions tell them all.

use conformance::gallery;
use llm_contract::{Dialect, Grounds, LlmContract};

macro_rules! assert_told {
    ($constraint:meta, $ty:ty, $keyword:literal, $words:literal) => {{
        #[derive(LlmContract)]
        struct One {
            #[$constraint]
            field: $ty,
        }
        for &dialect in Dialect::ALL {
            let field = One::schema(dialect).unwrap().to_value()["properties"]["field"].take();
            let in_words = field["description"].as_str().unwrap_or("").to_lowercase();
            let (is_sent, is_told) = (field.get($keyword).is_some(), in_words.contains($words));
            assert!(is_sent != is_told, "{dialect}: {field}");
            let terse = $words.replace("at least", "min").replace("at most", "max");
            let instructions = One::instructions_with(dialect, &Grounds::new());
            assert!(instructions.contains(&terse.replace("character", "char")), "{instructions}");
        }
    }};
}

#[test]
fn each_constraint_is_a_keyword_or_is_in_words() {
    assert_told!(contract(range = 3..), i32, "minimum", "at least 3");
    assert_told!(contract(range = ..=3), i32, "maximum", "at most 3");
    assert_told!(contract(range = ..2.5), f64, "exclusiveMaximum", "less than 2.5");
    assert_told!(contract(gt = 0), i32, "exclusiveMinimum", "greater than 0");
    assert_told!(contract(range = ..=u64::MAX - 1), u64, "maximum", "at most 18446744073709551614");
    assert_told!(contract(multiple_of = 5), i32, "multipleOf", "a multiple of 5");
    assert_told!(contract(len = 2..), String, "minLength", "at least 2 characters");
    assert_told!(contract(len = ..=2000), String, "maxLength", "at most 2000 characters");
    assert_told!(contract(len = 2..), Vec<bool>, "minItems", "at least 2 items");
    assert_told!(contract(len = ..=9), Vec<bool>, "maxItems", "at most 9 items");
    assert_told!(contract(unique), Vec<bool>, "uniqueItems", "no two items equal");
    assert_told!(contract(pattern = r"^\d+$"), String, "pattern", r"matching /^\d+$/");
    assert_told!(contract(format = email), String, "format", "an email address");
    assert_told!(enum_closed("a\"", "b"), String, "enum", r#""a\"""#);
}

#[test]
fn the_invoices_instructions_are_about_half_its_schema() {
    let invoice = gallery().into_iter().find(|exhibit| exhibit.name == "invoice").unwrap();
    let schema = invoice.schema(Dialect::OpenAi).unwrap().to_string().len();
    let instructions = invoice.instructions(Dialect::Standard).len();
    assert!(instructions * 100 <= schema * 55, "{instructions} against {schema}");
}
