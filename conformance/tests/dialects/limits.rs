//! Each limit, met and then passed by one. Contracts this large are put together at run time.

use conformance::gallery;
use llm_contract::__private::Contract;
use llm_contract::Dialect::{self, Anthropic, Gemini, OpenAi};
use llm_contract::schema::{self, Root};
use llm_contract::shape::{Body, Definition, Enum, Field, Fields, Shape, Style, Tagging, Variant};
use llm_contract::{Grounds, LlmContract};
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn define(body: Body) -> &'static Shape {
    static LINE: AtomicU32 = AtomicU32::new(1);
    leak(Shape::named(leak(Definition {
        name: "Big",
        path: "Big",
        line: LINE.fetch_add(1, Ordering::Relaxed),
        parameters: &[],
        type_name: || "Big",
        doc: "",
        version: 1,
        body,
        rules: &[],
    })))
}

fn record(shapes: &[&'static Shape]) -> &'static Shape {
    let field = |(at, shape): (usize, &&'static Shape)| Field::new(format!("f{at}").leak(), shape);
    let fields = shapes.iter().enumerate().map(field).collect::<Vec<_>>().leak();
    define(Body::Struct(leak(Fields::new(Style::Named, fields))))
}

/// An enum whose names are so many characters wide, and about twice as many bytes.
fn names(count: usize, width: usize) -> &'static Shape {
    let variant = |at| Variant::new(format!("{at:я>width$}").leak(), &Fields::UNIT);
    let variants = (0..count).map(variant).collect::<Vec<_>>().leak();
    define(Body::Enum(leak(Enum::new(Tagging::External, variants))))
}

/// What `fits` would say while compiling.
fn const_verdict(shape: &'static Shape, dialect: Dialect) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(|| schema::assert_fits(shape, dialect)))
        .map_err(|panic| *panic.downcast::<String>().unwrap())
}

fn verdict(shape: &'static Shape, dialect: Dialect) -> Result<(), String> {
    let schema = schema::schema(shape, dialect, &Grounds::new());
    let verdict = schema.map(drop).map_err(|unfit| unfit.to_string());
    assert_eq!(verdict, const_verdict(shape, dialect));
    verdict
}

#[track_caller]
fn assert_limit(dialect: Dialect, limit: usize, rule: &str, of: impl Fn(usize) -> &'static Shape) {
    assert_eq!(verdict(of(limit), dialect), Ok(()));
    let message = verdict(of(limit + 1), dialect).unwrap_err();
    assert!(message.contains(rule), "{message}");
}

#[test]
fn openai_counts_properties_with_each_definition_once() {
    assert_limit(OpenAi, 4998, "5000 properties in a schema, and `Big` has 5001", |count| {
        record(&[record(&vec![&Shape::Bool; count]); 2])
    });
}

#[test]
fn openai_counts_enum_values_with_each_definition_once() {
    assert_limit(OpenAi, 1000, "1000 enum values", |count| record(&[names(count, 3); 5]));
}

#[test]
fn openai_counts_the_characters_of_a_long_enum() {
    assert_limit(OpenAi, 50, "15000 characters", |width| record(&[names(300, width)]));
    assert_limit(OpenAi, 250, "over 250 values", |count| record(&[names(count, 100)]));
}

#[test]
fn openai_counts_the_characters_of_all_names() {
    assert_limit(OpenAi, 120_000, "120000 characters", |width| {
        let field = Field::new("a".repeat(width).leak(), &Shape::Bool);
        define(Body::Struct(leak(Fields::new(Style::Named, leak([field])))))
    });
}

#[test]
fn openai_counts_the_wrapper_and_the_entries_of_a_map_as_levels() {
    assert_limit(OpenAi, 9, "10 levels", |maps| {
        (0..maps).fold(&Shape::Bool, |value, _| leak(Shape::Map { key: &Shape::Text(None), value }))
    });
}

#[test]
fn anthropic_counts_a_union_at_each_use() {
    let required_null = record(&[&Shape::Option(&Shape::Bool)]);
    assert_limit(Anthropic, 16, "16 unions", |uses| record(&vec![required_null; uses]));
}

#[test]
fn a_type_that_is_shared_at_every_level_is_visited_once() {
    let tower = |leaf| (0..200).fold(leaf, |below, _| record(&[below; 3]));
    assert_eq!(verdict(tower(&Shape::Bool), Anthropic), Ok(()));
    assert_eq!(verdict(tower(&Shape::Bool), Gemini), Ok(()));
    assert!(verdict(tower(&Shape::Option(&Shape::Bool)), Anthropic).is_err());
}

#[test]
fn a_long_chain_of_types_does_not_exhaust_the_stack() {
    let chain = (0..200).fold(&Shape::Bool, |inner, _| record(&[leak(Shape::Option(inner))]));
    let schema = schema::schema(chain, Gemini, &Grounds::new()).unwrap();
    // Nor is it nested too deep for a server's JSON parser.
    serde_json::from_str::<Value>(&schema.as_value().to_string()).unwrap();
    assert!(schema::instructions(chain, Gemini, &Grounds::new()).contains("boolean"));
}

#[test]
fn only_const_code_runs_out_of_room() {
    let wide = record(&Vec::from_iter((0..3000).map(|_| record(&[]))));
    assert!(schema::schema(wide, OpenAi, &Grounds::new()).is_ok());
    assert!(const_verdict(wide, OpenAi).unwrap_err().contains("too many types"));
}

#[test]
fn fits_says_what_schema_does_or_that_it_cannot_tell() {
    for exhibit in gallery() {
        let is_provable = !exhibit.name.starts_with("foreign") && exhibit.name != "generic_tree";
        for &dialect in Dialect::ALL {
            let compiled = const_verdict(exhibit.shape, dialect);
            if is_provable {
                let run = exhibit.schema(dialect).map(drop).map_err(|unfit| unfit.to_string());
                assert_eq!(compiled, run, "{} in {dialect}", exhibit.name);
            } else {
                assert!(compiled.unwrap_err().contains("cannot be proven"), "{}", exhibit.name);
            }
        }
    }
}

#[test]
fn a_list_too_long_for_the_dialect_is_told_in_words() {
    #[derive(LlmContract)]
    struct Order {
        #[enum_closed(from = "skus")]
        sku: String,
    }
    let sku = |count, dialect| {
        let grounds = Grounds::new().choices("skus", (0..count).map(|at| format!("s{at}")));
        Order::schema_with(dialect, &grounds).unwrap().to_value()["properties"]["sku"].take()
    };
    assert_eq!(sku(1000, OpenAi)["enum"][999], "s999");
    assert_eq!(sku(1001, Gemini)["enum"][1000], "s1000");
    assert_eq!(sku(1001, OpenAi)["enum"], Value::Null);
    assert!(sku(1001, OpenAi)["description"].as_str().unwrap().contains(r#""s1000""#));
    assert_eq!(sku(0, OpenAi)["description"], r#"A value from the list "skus"."#);
}

#[test]
fn a_foreign_types_unions_draw_on_the_same_budget() {
    #[derive(LlmContract)]
    struct Mixed {
        own: Vec<Eight>,
        more: Vec<Eight>,
        #[contract(serde)]
        foreign: Vec<Option<u8>>,
    }
    let schema = serde_json::to_string(&Mixed::schema(Anthropic).unwrap()).unwrap();
    assert_eq!(schema.matches("anyOf").count(), 16);
}

#[derive(LlmContract)]
struct Eight {
    a: Option<u8>,
    b: Option<u8>,
    c: Option<u8>,
    d: Option<u8>,
    e: Option<u8>,
    f: Option<u8>,
    g: Option<u8>,
    h: Option<u8>,
}

#[test]
fn the_tools_of_one_request_share_anthropics_budgets() {
    #[derive(LlmContract)]
    enum Tool {
        Ping,
        Echo(String),
        Search(Eight),
    }
    let Body::Enum(tools) = &Tool::SHAPE.definitions()[0].body else { unreachable!() };
    let [ping, echo, search] = [0, 1, 2].map(|at| Root::Arguments(&tools.variants[at]));
    let offer = |tools: &[Root]| schema::schemas(tools, Anthropic, &Grounds::new());

    let schemas = offer(&[ping, echo, search, search, search, search, search]).unwrap();
    let required = schemas.iter().map(|it| it.get("required").unwrap().as_array().unwrap().len());
    assert_eq!(Vec::from_iter(required), [0, 1, 8, 8, 0, 0, 0]);
    assert!(offer(&[search; 6]).unwrap_err().to_string().contains("needs 48 in all"));
}
