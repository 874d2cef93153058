//! Enums in each of serde's taggings.

use crate::differences::*;
use crate::judge::{agree, faults, read};
use crate::types::each;
use serde_json::json;

crate::contracts! {
    struct Point { x: u8, y: Option<u8> }

    #[serde(rename_all = "SCREAMING-KEBAB-CASE")]
    enum Plain {
        HTTPError,
        /// Described.
        #[serde(rename = "a \"b\"", alias = "aka")]
        Quoted,
        AVeryLongNameThatPassesSixteenBytes,
        #[serde(skip)]
        _Hidden,
    }

    #[enum_closed]
    #[serde(rename_all = "snake_case")]
    enum Closed { NotPaid, Paid, #[contract(abstain)] Unknown }

    enum Open { Known, #[serde(other)] Other }

    #[serde(rename_all = "camelCase", rename_all_fields = "PascalCase")]
    enum External {
        JustUnit,
        Newtype(Option<u8>),
        Tuple(u8, String),
        Record { first_name: String },
        #[serde(rename_all = "kebab-case", alias = "aka")]
        Own { last_name: Option<String> },
    }

    #[serde(tag = "type")]
    enum Internal {
        Unit,
        Newtype(Point),
        Boxed(Box<Point>),
        Empty {},
        #[serde(alias = "aka")]
        Record { x: String, #[serde(flatten)] rest: Rest, next: Option<Box<Internal>> },
    }

    struct Rest { z: bool }

    #[serde(tag = "type")]
    enum InternalOpen { Known { x: u8 }, #[serde(other)] Other }

    #[serde(tag = "t", content = "c")]
    enum Adjacent { Unit, Newtype(u8), Maybe(Option<u8>), Tuple(u8, bool), Record { x: u8 }, Inner(Internal) }

    #[serde(untagged)]
    enum Untagged {
        Unit,
        Small(u8),
        Number(f64),
        Text(String),
        Pair(u8, String),
        Narrow { x: u8 },
        Wide { x: String, y: bool },
        Many(Vec<Untagged>),
    }

    enum Fallback { Low, Level(u8), #[serde(untagged)] Nothing, #[serde(untagged)] Number(u8) }

    #[serde(tag = "type")]
    enum InternalFallback { Known { x: u8 }, #[serde(untagged)] Bare { y: u8 } }

    #[serde(tag = "type")]
    enum Generic<T> { One(T), Two { both: (T, T) } }
}

each! {
    plain: Plain = ["H-T-T-P-ERROR", "a \"b\"", "aka", "A-VERY-LONG-NAME-THAT-PASSES-SIXTEEN-BYTES"];
    open: Open = ["Known", "Other", "new"];
    external: External = [
        "justUnit", {"justUnit": null}, {"newtype": 1}, {"tuple": [1, "a"]},
        {"record": {"FirstName": "a"}}, {"own": {"last-name": "a"}}, {"aka": {}}
    ] except UNIT_WITH_NULL;
    internal: Internal = [
        {"type": "Unit"}, {"type": "Newtype", "x": 1}, {"x": 1, "y": 2, "type": "Boxed"}, {"type": "Empty"},
        {"x": "a", "type": "Record", "z": true, "next": {"x": 1, "type": "Newtype"}},
        {"type": "aka", "z": true, "x": "a"}
    ] except NUMBER_FOR_TAG;
    internal_open: InternalOpen = [{"type": "Known", "x": 1}, {"type": "new"}] except CASE_BEFORE_FALLBACK;
    adjacent: Adjacent = [
        {"t": "Unit"}, {"t": "Newtype", "c": 1}, {"c": null, "t": "Maybe"}, {"t": "Tuple", "c": [1, true]},
        {"c": {"x": 1}, "t": "Record"}, {"t": "Inner", "c": {"type": "Unit"}}
    ] except LEFT_OUT;
    untagged: Untagged = [null, 1, 300, "a", [1, "a"], {"x": 1}, {"x": "a", "y": true}, [[1], "a"]];
    fallback: Fallback = ["Low", {"Level": 1}, null, 2];
    internal_fallback: InternalFallback = [{"type": "Known", "x": 1}, {"y": 1}] except NUMBER_FOR_TAG, FALLBACK_DROPS_TAG;
    generic: Generic<Point> = [{"x": 1, "type": "One"}, {"type": "Two", "both": [{"x": 1}, {"x": 2}]}];
}

#[test]
fn closed() {
    agree::<Closed>(json!(["not_paid", "paid"]), &[]);
    assert_eq!(Closed::VALUES, ["not_paid", "paid", "unknown"]);
    assert_eq!(faults::<Closed>(r#""unknown""#), ["abstained"]);
}

#[test]
fn a_tag_or_content_given_twice_is_refused_wherever_it_stands() {
    for twice in [
        r#"{"type": "Unit", "type": "Unit"}"#,
        r#"{"type": "Newtype", "x": 1, "type": "Boxed"}"#,
        r#"{"x": 1, "type": "Newtype", "type": "Newtype"}"#,
        r#"{"type": "Record", "x": "a", "z": true, "type": "Record"}"#,
        r#"{"type": "Record", "x": "a", "z": true, "z": true}"#,
    ] {
        assert_eq!(faults::<Internal>(twice), ["duplicate"], "{twice}");
    }
    assert_eq!(faults::<Adjacent>(r#"{"t": "Newtype", "c": 1, "t": "Maybe"}"#), ["duplicate"]);
    assert_eq!(faults::<Adjacent>(r#"{"c": 1, "t": "Newtype", "c": 1}"#), ["duplicate"]);
    assert_eq!(faults::<External>(r#"{"newtype": 1, "newtype": 1}"#), ["type"]);
    assert_ne!(faults::<Untagged>(r#"{"x": 1, "x": 1}"#), [""; 0]);
}

#[test]
fn the_name_of_an_untagged_or_skipped_variant_is_no_value() {
    assert_ne!(faults::<Fallback>(r#""Nothing""#), [""; 0]);
    assert_ne!(faults::<InternalFallback>(r#"{"type": "Bare", "y": 1}"#), [""; 0]);
    assert_eq!(faults::<Plain>(r#""_-HIDDEN""#), ["enum"]);
}

#[test]
fn the_first_untagged_variant_whose_shape_fits_wins() {
    crate::contracts! {
        #[serde(untagged)]
        enum Either { Low(#[contract(range = ..=5)] u8), Any(u8) }
    }
    assert_eq!(read::<Either>("5"), Either::Low(5));
    assert_eq!(faults::<Either>("6"), ["range"]);
    assert_eq!(read::<Untagged>("3.0"), Untagged::Small(3));
}
