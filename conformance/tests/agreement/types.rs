//! Each type that is a contract without being derived.

use crate::differences::*;
use crate::judge::{agree, faults};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZero;
use std::sync::Arc;

/// A test for each line, so that one failure hides no other.
macro_rules! each {
    ($($name:ident: $ty:ty = $samples:tt $(except $($difference:ident),+)?;)+) => {$(
        #[test]
        fn $name() {
            agree::<$ty>(json!($samples), &[$($($difference),+)?]);
        }
    )+};
}

pub(crate) use each;

crate::contracts! {
    #[derive(Eq, PartialOrd, Ord)]
    enum Side { Left, Right }

    #[derive(Eq, PartialOrd, Ord)]
    struct Id(u8);
}

each! {
    unit: () = [null];
    boolean: bool = [true, false];
    character: char = ["a", "😀"];
    i_8: i8 = [i8::MIN, i8::MAX];
    i_16: i16 = [i16::MIN, i16::MAX];
    i_32: i32 = [i32::MIN, i32::MAX];
    i_64: i64 = [i64::MIN + 2, i64::MAX];
    i_128: i128 = [i64::MIN + 1, u64::MAX - 1];
    i_size: isize = [-5, 5];
    u_8: u8 = [0, u8::MAX];
    u_16: u16 = [0, u16::MAX];
    u_32: u32 = [0, u32::MAX];
    u_64: u64 = [0, u64::MAX - 1];
    u_128: u128 = [0, u64::MAX - 1];
    u_size: usize = [0, 5];
    non_zero_unsigned: NonZero<u8> = [1, 255];
    non_zero_signed: NonZero<i16> = [-1, 1, i16::MIN];
    non_zero_wide: (NonZero<u64>, NonZero<i128>) = [[1, -1]];
    f_32: f32 = [0.1, -3, 16_777_217, 1e-7, 3e38];
    f_64: f64 = [0.1, -3, 1e300, 5e-324];
    string: String = ["", "a\"b\\c\n\u{0}é😀"];
    boxed_and_shared_str: (Box<str>, Arc<str>) = [["a", "b"]];
    option: Option<u8> = [null, 1];
    option_of_option: Option<Option<Side>> = [null, "Left"];
    boxed_option: Box<Option<u8>> = [null, 1];
    shared: Arc<Vec<Option<u8>>> = [[1, null]];
    list: Vec<Vec<u8>> = [[], [[1, 2], []]];
    deque: VecDeque<String> = [["a", "a"]];
    slice: Box<[bool]> = [[true]];
    array: [Option<u8>; 2] = [[1, null]];
    empty_array: [u8; 0] = [[]];
    single: (u8,) = [[1], {"0": 1}] except TUPLE_AS_OBJECT;
    tuple: (u8, String, Option<bool>) = [[1, "a", null], {"0": 1, "1": "a", "2": true}] except TUPLE_AS_OBJECT;
    hash_set: HashSet<String> = [["a", "b"]] except CONSTRAINT;
    tree_set: BTreeSet<u8> = [[2, 1]] except CONSTRAINT;
    index_set: indexmap::IndexSet<u8> = [[2, 1]] except CONSTRAINT;
    hash_map: HashMap<String, u8> = [{"a": 1, "": 2}, [{"key": "a", "value": 1}]] except MAP_AS_LIST;
    index_map: indexmap::IndexMap<String, Option<u8>> = [{"b": 1, "a": null}] except MAP_AS_LIST;
    integer_keys: BTreeMap<i8, bool> = [{"-128": true, "0": false}, [{"key": 1, "value": true}]] except MAP_AS_LIST;
    newtype_keys: BTreeMap<Id, bool> = [{"1": true}] except MAP_AS_LIST;
    enum_keys: BTreeMap<Side, u8> = [{"Left": 1}, {"Right": 2}, [{"key": "Left", "value": 1}]] except MAP_AS_LIST;
    char_keys: BTreeMap<char, u8> = [{"a": 1}] except MAP_AS_LIST;
    any_json: Value = [{"a": [1, -2.5, "b", null, {}]}, u64::MAX - 1];
    ip: IpAddr = ["192.0.2.1", "2001:db8::1"];
    ipv4: Ipv4Addr = ["192.0.2.55"];
    ipv6: Ipv6Addr = ["2001:db8::1", "::ffff:192.0.2.1"];
    uuid: uuid::Uuid = ["67e55044-10b1-426f-9247-bb680e5fe0c8"];
    url: url::Url = ["https://example.com/a?b=c#d", "mailto:a@example.com", "https://example.com/é"] except LOOSE_PARSER, URL_IN_ANY_SCRIPT;
    decimal: rust_decimal::Decimal = ["12.50", 12.5, "-0.001", 7];
    chrono_date: chrono::NaiveDate = ["2024-02-29", "2026-12-31"] except LOOSE_PARSER;
    chrono_time: chrono::NaiveTime = ["23:59:59", "00:00:00.125"] except NO_SUCH_FORMAT;
    chrono_local: chrono::NaiveDateTime = ["2026-03-04T05:06:07"] except NO_SUCH_FORMAT;
    chrono_utc: chrono::DateTime<chrono::Utc> = ["2026-03-04T05:06:07Z", "2016-12-31T23:59:60Z"] except LOOSE_PARSER;
    chrono_offset: chrono::DateTime<chrono::FixedOffset> = ["2026-03-04T05:06:07.5-03:30"] except LOOSE_PARSER;
    jiff_date: jiff::civil::Date = ["2024-02-29"];
    jiff_time: jiff::civil::Time = ["23:59:59", "00:00:00.125"] except NO_SUCH_FORMAT;
    jiff_local: jiff::civil::DateTime = ["2026-03-04T05:06:07"] except NO_SUCH_FORMAT;
    jiff_timestamp: jiff::Timestamp = ["2026-03-04T05:06:07Z", "2026-03-04T05:06:07+01:00"];
    jiff_span: Span = ["P1Y2M3DT4H5M6S", "P2W"];
}

#[derive(Debug, serde::Deserialize, llm_contract::LlmContract)]
struct Span(jiff::Span);

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.0.fieldwise() == other.0
    }
}

#[test]
fn a_url_is_the_one_that_was_written() {
    for rewritten in [r"https://example.com\\@example.org", r"\u0001https://example.com"] {
        assert_eq!(faults::<url::Url>(&format!("\"{rewritten}\"")), ["format"]);
    }
}
