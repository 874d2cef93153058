//! What changes a fingerprint, and what does not. The snapshots pin the values themselves.

use conformance::gallery;
use llm_contract::schema::outline::Outline;
use llm_contract::{Fingerprint, LlmContract};
use std::collections::HashSet;

macro_rules! fingerprint {
    ($(#[$outer:meta])* $name:ident { $($fields:tt)* }) => {{
        #[derive(LlmContract)]
        $(#[$outer])*
        struct $name { $($fields)* }
        $name::fingerprint()
    }};
}

#[test]
fn each_change_to_the_contract_changes_it() {
    let all = [
        fingerprint!(A { n: u8, s: String }),
        fingerprint!(A { s: String, n: u8 }),
        fingerprint!(A { m: u8, s: String }),
        fingerprint!(A { n: u16, s: String }),
        fingerprint!(A { n: Option<u8>, s: String }),
        fingerprint!(A {
            #[serde(default)]
            n: u8,
            s: String
        }),
        fingerprint!(A {
            #[serde(alias = "m")]
            n: u8,
            s: String
        }),
        fingerprint!(A {
            #[doc = "Count."]
            n: u8,
            s: String
        }),
        fingerprint!(A {
            #[contract(range = ..9)]
            n: u8,
            s: String
        }),
        fingerprint!(A {
            #[contract(range = ..=9)]
            n: u8,
            s: String
        }),
        fingerprint!(A {
            n: u8,
            #[contract(pattern = "a")]
            s: String
        }),
        fingerprint!(A {
            n: u8,
            #[evidence]
            s: String
        }),
        fingerprint!(A {
            n: u8,
            #[evidence(states(n))]
            s: String
        }),
        fingerprint!(
            #[doc = "Count."]
            A { n: u8, s: String }
        ),
        fingerprint!(
            #[contract(version = 7)]
            A { n: u8, s: String }
        ),
        fingerprint!(
            #[invariant(true, "one")]
            A { n: u8, s: String }
        ),
        fingerprint!(
            #[invariant(true, "two")]
            A { n: u8, s: String }
        ),
        fingerprint!(
            #[invariant(true, "two", else = review)]
            A { n: u8, s: String }
        ),
    ];
    assert_eq!(HashSet::from(all).len(), all.len());
}

#[test]
fn rust_names_wrappers_and_code_do_not() {
    #[derive(LlmContract)]
    struct Count(u8);

    let all = [
        fingerprint!(
            #[invariant(true, "one")]
            A { n: u8 }
        ),
        fingerprint!(#[invariant(false, "one")] B { n: Box<u8> }),
        fingerprint!(
            #[invariant(true, "one")]
            C {
                #[serde(rename = "n")]
                count: Count
            }
        ),
    ];
    assert_eq!(all, [all[0]; 3]);
    assert_eq!(<(usize, isize)>::fingerprint(), <(u64, i64)>::fingerprint());
}

#[test]
fn it_and_the_outline_survive_storage() {
    for exhibit in gallery() {
        let stored = serde_json::to_string(&(exhibit.fingerprint, Outline::of(exhibit.shape)));
        let (fingerprint, outline): (Fingerprint, Outline) =
            serde_json::from_str(&stored.unwrap()).unwrap();
        assert_eq!(outline, Outline::of(exhibit.shape));
        assert_eq!([fingerprint, outline.fingerprint()], [exhibit.fingerprint; 2]);
    }
    assert!(serde_json::from_str::<Fingerprint>(r#""abc""#).is_err());
}
