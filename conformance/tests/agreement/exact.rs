//! Numbers that a pass through `f64` would corrupt, and so are written here as text.

use crate::judge::{faults, read};
use llm_contract::prelude::*;
use rust_decimal::Decimal;
use serde_json::json;
use std::collections::BTreeMap;

const TENTH: f32 = 0.1;

crate::contracts! {
    struct Big(#[contract(range = 9_007_199_254_740_993..)] u64);
    struct Huge(#[contract(range = ..u128::MAX, multiple_of = 2)] u128);
    struct Literal(#[contract(range = 0.1..=0.1)] f32);
    struct Constant(#[contract(range = ..=TENTH, multiple_of = TENTH)] f32);
    struct Tenths(#[contract(multiple_of = 0.1)] f64);
    struct Price(#[contract(gt = 0.1, multiple_of = 0.000_000_000_000_000_000_01)] Decimal);
}

#[test]
fn the_ends_of_the_widest_integers() {
    assert_eq!(read::<u128>(&u128::MAX.to_string()), u128::MAX);
    assert_eq!(read::<i128>(&i128::MIN.to_string()), i128::MIN);
    assert_eq!(read::<i64>(&i64::MIN.to_string()), i64::MIN);
    assert_eq!(faults::<u128>("340282366920938463463374607431768211456"), ["range"]);
    assert_eq!(faults::<u64>("18446744073709551616"), ["range"]);
    assert_eq!(faults::<i64>("-9223372036854775809"), ["range"]);
    assert_eq!(faults::<u64>("9007199254740993.5"), ["type"]);
    assert_eq!(faults::<f32>("1e39"), ["range"]);
    assert_eq!(faults::<BTreeMap<u8, u8>>(r#"{"256": 1, "01": 1}"#), ["range", "type"]);
}

#[test]
fn bounds_keep_the_type_of_their_field() {
    assert_eq!(read::<Big>("9007199254740993").0, (1 << 53) + 1);
    assert_eq!(faults::<Big>("9007199254740992"), ["range"]);
    assert!(Valid::new(Big(1 << 53)).is_err());
    assert_eq!(read::<Huge>(&(u128::MAX - 1).to_string()).0, u128::MAX - 1);
    assert_eq!(faults::<Huge>(&(u128::MAX - 2).to_string()), ["range"]);
    assert_eq!((read::<Literal>("0.1").0, read::<Constant>("0.1").0), (0.1, 0.1));
    assert_eq!(faults::<Literal>("0.10000001"), ["range"]);
    assert_eq!(read::<Constant>("-0.7").0, -0.7);
}

#[test]
fn the_schema_has_the_bounds_as_they_were_written() {
    let big = Big::schema(Dialect::Standard).unwrap();
    assert_eq!(big.get("minimum"), Some(&json!(9_007_199_254_740_993_u64)));
    let constant = Constant::schema(Dialect::Standard).unwrap();
    assert_eq!(constant.get("maximum"), Some(&json!(0.1)));
}

#[test]
fn multiples_are_decided_in_decimal() {
    for tenths in -300..300 {
        let text = format!("{:.1}", f64::from(tenths) / 10.0);
        assert_eq!(read::<Tenths>(&text).0, text.parse::<f64>().unwrap());
        assert_eq!(faults::<Tenths>(&format!("{text}000001")), ["range"]);
    }
}

#[test]
fn a_decimal_is_exact_or_refused() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let mantissa = random.i128(-(1 << 95)..1 << 95) >> random.u32(..90);
        let text = Decimal::from_i128_with_scale(mantissa, random.u32(..=28)).to_string();
        assert_eq!(read::<Decimal>(&text).to_string(), text);
        assert_eq!(read::<Decimal>(&format!("{text:?}")).to_string(), text);
    }
    for too_fine in ["1e-29", "79228162514264337593543950336", "1.00000000000000000000000000001"] {
        assert_eq!(faults::<Decimal>(too_fine), ["range"]);
    }
    assert_eq!(read::<Price>("0.10000000000000000001").0.scale(), 20);
    assert_eq!(faults::<Price>("0.10000000000000000000"), ["range"]);
    assert_eq!(faults::<Price>("0.100000000000000000001"), ["range"]);
}
