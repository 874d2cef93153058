//! Structs, and the serde attributes on them.

use crate::differences::*;
use crate::judge::{agree, faults, read};
use crate::types::each;
use serde_json::{Value, json};
use std::marker::PhantomData;
use std::path::PathBuf;

crate::contracts! {
    struct Unit;
    struct Empty {}
    struct Newtype(Option<u8>);
    struct Tuple(u8, #[serde(skip)] bool, String, #[serde(default)] u8);

    #[serde(rename_all(deserialize = "camelCase", serialize = "UPPERCASE"))]
    struct Renamed {
        first_name: u8,
        r#type: u8,
        #[serde(rename = "naïve \"key\"", alias = "aka", alias = "aka2")]
        odd: Option<u8>,
        #[serde(rename = "")]
        blank: u8,
        #[serde(skip_deserializing)]
        hidden: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        a_key_that_is_longer_than_sixteen_bytes_1: Option<u8>,
        a_key_that_is_longer_than_sixteen_bytes_2: Option<bool>,
    }

    struct Defaults {
        #[serde(default)]
        zero: u8,
        #[serde(default = "seven")]
        seven: Option<u8>,
        #[serde(skip, default = "seven")]
        skipped: Option<u8>,
    }

    struct Required { #[contract(required)] a: Option<u8>, b: u8 }

    #[serde(transparent)]
    struct Transparent<T> { inner: T, marker: PhantomData<T> }

    struct Page<T> { page: u8, #[serde(flatten)] inner: T, last: Option<bool> }
    struct Address { #[serde(alias = "aka")] address: String, #[serde(flatten)] zip: Zip }
    struct Zip { zip: u16, note: Option<String> }
    struct Both { #[serde(flatten)] zip: Box<Zip>, #[serde(flatten)] page: Page<Empty> }

    struct Tree { value: u8, children: Vec<Tree>, next: Option<Box<Tree>> }

    #[serde(from = "Zip")]
    struct Converted(u16);

    #[serde(try_from = "u8")]
    struct Even(u8);

    struct Foreign {
        #[contract(serde)]
        path: PathBuf,
        #[contract(serde)]
        span: Option<std::ops::Range<u8>>,
    }
}

// Apart, since serde cannot name this default from within a macro.
#[derive(Debug, PartialEq, serde::Deserialize, llm_contract::LlmContract)]
#[serde(default = "whole")]
struct WholeDefault {
    a: u8,
    b: Option<u8>,
    #[serde(default)]
    c: u8,
    #[serde(skip)]
    d: u8,
}

fn seven() -> Option<u8> {
    Some(7)
}

fn whole() -> WholeDefault {
    WholeDefault { a: 1, b: Some(2), c: 3, d: 4 }
}

impl From<Zip> for Converted {
    fn from(zip: Zip) -> Self {
        Converted(zip.zip)
    }
}

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        number.is_multiple_of(2).then_some(Even(number)).ok_or("it is odd")
    }
}

each! {
    unit: Unit = [null];
    empty: Empty = [{}];
    newtype: Newtype = [null, 1];
    tuple: Tuple = [[1, "a", 2], [1, "a"]] except LEFT_OUT, NULL_FOR_DEFAULT;
    renamed: Renamed = [
        {"firstName": 1, "type": 2, "naïve \"key\"": 3, "": 4, "aKeyThatIsLongerThanSixteenBytes2": true},
        {"": 4, "aka": 3, "type": 2, "firstName": 1, "aKeyThatIsLongerThanSixteenBytes1": 5}
    ];
    defaults: Defaults = [{}, {"zero": 1, "seven": null}] except NULL_FOR_DEFAULT;
    whole_default: WholeDefault = [{}, {"a": 5, "b": null, "c": 6}] except NULL_FOR_DEFAULT;
    required: Required = [{"a": null, "b": 1}] except REQUIRED;
    transparent: Transparent<Vec<u8>> = [[1]];
    transparent_option: Transparent<Option<u8>> = [1, null];
    flatten: Page<Address> = [
        {"page": 1, "address": "a", "zip": 2, "note": "b", "last": true},
        {"zip": 2, "aka": "a", "page": 1}
    ];
    flatten_twice: Both = [{"zip": 1, "page": 2}];
    flatten_converted: Page<Converted> = [{"page": 1, "zip": 2}];
    recursive: Tree = [{"value": 1, "children": [{"value": 2, "children": []}], "next": null}];
    from: Vec<Converted> = [[{"zip": 1}]];
    try_from: Even = [2] except RULE;
    foreign: Foreign = [{"path": "a/b", "span": {"start": 1, "end": 2}}];
}

#[test]
fn a_key_and_its_alias_are_one_key() {
    let twice = r#"{"address": "a", "aka": "b", "zip": 1}"#;
    assert_eq!(faults::<Address>(twice), ["duplicate"]);
}

#[test]
fn the_name_of_a_flattened_field_is_no_key() {
    assert_eq!(faults::<Page<Empty>>(r#"{"page": 1, "inner": {}}"#), ["unknown_field"]);
}

/// A struct with these fields, of which the last of each row is an `Option` with a bound.
macro_rules! wide {
    ($name:ident $([$($field:ident)+; $last:ident])+) => {
        crate::contracts! {
            struct $name { $($($field: u8,)+ #[contract(range = 1..)] $last: Option<u8>,)+ }
        }

        impl $name {
            const KEYS: &[&str] = &[$($(stringify!($field),)+ stringify!($last),)+];
        }
    };
}

wide! { Hundred
    [a0 a1 a2 a3 a4 a5 a6 a7 a8; a9]
    [b0 b1 b2 b3 b4 b5 b6 b7 b8; b9]
    [c0 c1 c2 c3 c4 c5 c6 c7 c8; c9]
    [d0 d1 d2 d3 d4 d5 d6 d7 d8; d9]
    [e0 e1 e2 e3 e4 e5 e6 e7 e8; e9]
    [f0 f1 f2 f3 f4 f5 f6 f7 f8; f9]
    [g0 g1 g2 g3 g4 g5 g6 g7 g8; g9]
    [h0 h1 h2 h3 h4 h5 h6 h7 h8; h9]
    [i0 i1 i2 i3 i4 i5 i6 i7 i8; i9]
    [j0 j1 j2 j3 j4 j5 j6 j7 j8; j9]
}

wide! { TwoHundred
    [a0 a1 a2 a3 a4 a5 a6 a7 a8; a9]
    [b0 b1 b2 b3 b4 b5 b6 b7 b8; b9]
    [c0 c1 c2 c3 c4 c5 c6 c7 c8; c9]
    [d0 d1 d2 d3 d4 d5 d6 d7 d8; d9]
    [e0 e1 e2 e3 e4 e5 e6 e7 e8; e9]
    [f0 f1 f2 f3 f4 f5 f6 f7 f8; f9]
    [g0 g1 g2 g3 g4 g5 g6 g7 g8; g9]
    [h0 h1 h2 h3 h4 h5 h6 h7 h8; h9]
    [i0 i1 i2 i3 i4 i5 i6 i7 i8; i9]
    [j0 j1 j2 j3 j4 j5 j6 j7 j8; j9]
    [k0 k1 k2 k3 k4 k5 k6 k7 k8; k9]
    [l0 l1 l2 l3 l4 l5 l6 l7 l8; l9]
    [m0 m1 m2 m3 m4 m5 m6 m7 m8; m9]
    [n0 n1 n2 n3 n4 n5 n6 n7 n8; n9]
    [o0 o1 o2 o3 o4 o5 o6 o7 o8; o9]
    [p0 p1 p2 p3 p4 p5 p6 p7 p8; p9]
    [q0 q1 q2 q3 q4 q5 q6 q7 q8; q9]
    [r0 r1 r2 r3 r4 r5 r6 r7 r8; r9]
    [s0 s1 s2 s3 s4 s5 s6 s7 s8; s9]
    [t0 t1 t2 t3 t4 t5 t6 t7 t8; t9]
}

fn each_field_counts<T: crate::judge::Judged>(keys: &[&str]) {
    let members = || keys.iter().zip(1..u8::MAX).map(|(key, value)| (*key, value));
    for text in [Value::from_iter(members()), members().rev().collect()].map(|it| it.to_string()) {
        assert_eq!(read::<T>(&text), serde_json::from_str(&text).unwrap());
    }
    let whole = Value::from_iter(members()).to_string();
    for key in keys {
        let without = Value::from_iter(members().filter(|(other, _)| other != key)).to_string();
        let zero = without.replace('}', &format!(r#","{key}":0}}"#));
        let expected: [&[_]; 2] =
            if key.ends_with('9') { [&[], &["range"]] } else { [&["missing"], &[]] };
        assert_eq!([faults::<T>(&without), faults::<T>(&zero)], expected, "{key}");
        assert_eq!(faults::<T>(&whole.replace('}', &format!(r#","{key}":1}}"#))), ["duplicate"]);
    }
}

#[test]
fn a_hundred_fields_and_two_hundred() {
    each_field_counts::<Hundred>(Hundred::KEYS);
    each_field_counts::<TwoHundred>(TwoHundred::KEYS);
}
