//! The last value on each side of a line.

use crate::faults;
use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use llm_contract::checked_sum;
use llm_contract::prelude::*;
use serde_json::{Value, json};

/// With text after the value, as most values have.
fn read<T: LlmContract>(text: &str) -> Option<T> {
    Vec::<T>::from_reply(&format!("[{text}{:40}]", "")).ok()?.into_inner().pop()
}

#[test]
fn numbers() {
    for malformed in ["1.", "1.e1", "-1.", "-", ".5", "00", "-01", "1e", "+1", "1.5.2"] {
        assert_eq!(read::<f64>(malformed), None, "{malformed}");
    }
    assert_eq!(
        ["10e-1", "1e2", "-0", "1.28e2"].map(read::<i8>),
        [Some(1), Some(100), Some(0), None]
    );
    // Half-way between two floats, and a little to each side.
    for tie in ["9007199254740993.000", "9007199254740993.001", "9007199254740994.999"] {
        assert_eq!(read::<f64>(tie), tie.parse().ok(), "{tie}");
    }
}

#[test]
fn escapes_and_quote_marks() {
    for (written, meant) in [
        (r#""\b\f\U0001F600\/""#, Some("\u{8}\u{c}😀/")),
        (r#"'a "b" \'c\''"#, Some("a \"b\" 'c'")),
        ("‘a’", Some("a")),
        (r#""\u00g9""#, None),
        (r#""\U00110000""#, None),
    ] {
        assert_eq!(read::<String>(written).as_deref(), meant, "{written}");
    }
}

#[derive(Debug, PartialEq, LlmContract)]
enum Size {
    AVeryLongNameIndeedOne,
    Mb,
    MB,
}

#[test]
fn a_name_must_match_to_its_end_and_beyond_doubt() {
    assert_eq!(read(r#""AVeryLongNameIndeedOne""#), Some(Size::AVeryLongNameIndeedOne));
    assert_eq!(read::<Size>(r#""AVeryLongNameIndeedTwo""#), None);
    assert_eq!((read(r#""MB""#), read::<Size>(r#""mb""#)), (Some(Size::MB), None));
}

#[test]
fn dates_and_times() {
    let is_date = |text: &str| read::<NaiveDate>(&json!(text).to_string()).is_some();
    assert_eq!(
        ["2024-02-29", "2000-02-29", "1900-02-29", "2026-02-29"].map(is_date),
        [true, true, false, false]
    );
    let is_time = |text: &str| read::<NaiveTime>(&json!(text).to_string()).is_some();
    assert_eq!(
        ["23:59:59", "24:00:00", "12:60:00", "12:00:60"].map(is_time),
        [true, false, false, false]
    );
    let instant = read::<DateTime<Utc>>(r#""2026-03-04T12:00:00+05:30""#);
    assert_eq!(instant.unwrap().to_rfc3339(), "2026-03-04T06:30:00+00:00");
}

#[derive(Debug, Default, LlmContract)]
#[serde(default)]
struct Formats {
    #[contract(format = date)]
    day: Option<String>,
    #[contract(format = time)]
    time: Option<String>,
    #[contract(unique)]
    sizes: Vec<Size>,
    #[contract(len = ..=2, each(range = ..=5))]
    few: Vec<u8>,
    #[enum_closed(from = "skus")]
    sku: Option<String>,
    #[contract(range = 1..)]
    count: Option<u8>,
}

#[test]
fn constraints() {
    let grounds = Grounds::new().choices("skus", ["A-1"]);
    for (reply, expected) in [
        (json!({"day": "2024-02-29", "time": "18:59:60-05:00", "sizes": ["Mb", "MB"]}), &[][..]),
        (
            json!({"day": "2100-02-29", "time": "23:59:60-05:00"}),
            &["format at day", "format at time"],
        ),
        (json!({"day": "2024-02-30", "time": "24:00:00Z"}), &["format at day", "format at time"]),
        (json!({"sizes": ["Mb", "Mb"], "sku": "A-2"}), &["unique at sizes", "enum at sku"]),
        (json!({"few": ["x", 6, 1]}), &["type at few[0]", "length at few", "range at few[1]"]),
    ] {
        assert_eq!(faults(Formats::from_reply_with(&reply.to_string(), &grounds)), expected);
    }
}

#[test]
fn depth_is_given_back_after_each_item() {
    let item =
        json!({"day": null, "time": null, "sizes": ["Mb"], "few": [], "sku": null, "count": 1});
    let reply = Value::from(vec![item; 10]).to_string();
    let check = |depth| Vec::<Formats>::from_reply_with(&reply, &Grounds::new().max_depth(depth));
    assert_eq!((check(3).is_ok(), check(2).is_ok()), (true, false));
}

#[test]
fn rule_helpers() {
    assert!(close_to(0.1 + 0.2, 0.3, 0.0).is_ok() && close_to(1e6 + 0.005, 1e6, 0.005).is_ok());
    assert!(close_to(1.0051, 1.0, 0.005).is_err() && close_to(f64::NAN, f64::NAN, 1.0).is_err());
    assert_eq!((checked_sum(&[200_u8, 55]), checked_sum([200_u8, 56])), (Some(255), None));
    assert_eq!(checked_sum([f64::MAX, f64::MAX]), None);
}
