//! Puts one value before the schema, the reader and serde.

use crate::differences::{self, Difference};
use crate::mutate::{neighbours, parts};
use llm_contract::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt::Debug;

pub trait Judged: LlmContract + DeserializeOwned + PartialEq + Debug {}

impl<T: LlmContract + DeserializeOwned + PartialEq + Debug> Judged for T {}

crate::contracts! {
    struct Holder<T> {
        it: T,
    }
}

/// What each of the three said of one value.
#[derive(Debug)]
pub struct Case {
    pub text: String,
    pub schema: bool,
    pub reader: bool,
    pub serde: bool,
    /// False if the reader and serde both gave a value, and not the same one.
    pub same: bool,
    pub repaired: bool,
    pub codes: Vec<&'static str>,
}

impl Case {
    fn of<T: Judged>(schema: &jsonschema::Validator, value: &Value) -> Self {
        let reply = json!({ "it": value });
        let ours = Holder::<T>::from_reply(&reply.to_string());
        let serde = serde_json::from_str::<Holder<T>>(&reply.to_string()).ok();
        let case = Case {
            text: value.to_string(),
            schema: schema.is_valid(&reply),
            reader: ours.is_ok(),
            serde: serde.is_some(),
            same: ours.as_ref().ok().zip(serde.as_ref()).is_none_or(|(ours, it)| **ours == *it),
            repaired: ours.as_ref().is_ok_and(|valid| !valid.repairs().is_empty()),
            codes: ours.as_ref().err().map(codes).unwrap_or_default(),
        };
        if let Err(rejection) = &ours {
            assert!(!rejection.feedback().is_empty() || rejection.action() != Action::Retry);
        }
        // What was read passes as a value built in code, and what broke a bound does not.
        if let Ok(Err(again)) = ours.map(|valid| Valid::new(valid.into_inner())) {
            assert!(codes(&again).iter().all(|code| *code == "no_grounds"), "{again}: {case:?}");
        }
        if !case.reader && case.only("range pattern") {
            assert!(serde.is_none_or(|built| Valid::new(built).is_err()), "{case:?}");
        }
        case
    }

    fn is_agreed(&self) -> bool {
        self.schema == self.reader && self.reader == self.serde && self.same
    }

    /// Whether each violation has one of these codes.
    pub fn only(&self, codes: &str) -> bool {
        self.codes.iter().all(|code| codes.split(' ').any(|known| known == *code))
    }

    pub fn holds(&self, test: impl Fn(&Value) -> bool) -> bool {
        parts(&serde_json::from_str(&self.text).unwrap()).into_iter().any(test)
    }
}

pub fn codes<T>(rejection: &Rejection<T>) -> Vec<&'static str> {
    rejection.violations().iter().map(|violation| violation.code().as_str()).collect()
}

/// `samples` is a list of values that the reader must accept. They and their neighbours may split
/// the judges only by a difference that is general or `expected`, and each expected one must show.
#[track_caller]
pub fn agree<T: Judged>(samples: Value, expected: &[Difference]) {
    let name = std::any::type_name::<T>();
    let schema = Holder::<T>::schema(Dialect::Standard).unwrap().to_value();
    let schema = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let samples = samples.as_array().unwrap();
    let mut cases: Vec<_> = samples.iter().map(|sample| Case::of::<T>(&schema, sample)).collect();
    assert!(cases.iter().all(|case| case.reader), "{name} refuses a sample: {cases:#?}");
    cases.extend(neighbours(samples).iter().map(|value| Case::of::<T>(&schema, value)));
    cases.retain(|case| !case.is_agreed());
    let stale = expected.iter().position(|explains| !cases.iter().any(explains));
    let known = || differences::GENERAL.iter().chain(expected);
    cases.retain(|case| !known().any(|explains| explains(case)));
    cases.sort_by_key(|case| case.text.len());
    cases.dedup_by(|a, b| a.text == b.text);
    let shown: Vec<_> = cases.iter().take(5).map(|case| format!("{case:?}")).collect();
    assert!(shown.is_empty(), "{name}: {} unexplained:\n{}", cases.len(), shown.join("\n"));
    assert_eq!(stale, None, "{name}: an expected difference never shows");
    let absent = (Holder::<T>::from_reply("{}").ok(), serde_json::from_str("{}").ok());
    assert_eq!(absent.0.is_some(), schema.is_valid(&json!({})), "{name} left out");
    assert_eq!(absent.0.map(Valid::into_inner), absent.1, "{name} left out");
}

/// The value of a reply that must be accepted. As text, for what a `Value` cannot hold.
#[track_caller]
pub fn read<T: LlmContract>(text: &str) -> T {
    Holder::<T>::from_reply(&format!(r#"{{"it":{text}}}"#)).unwrap().into_inner().it
}

/// The codes of a reply's violations: none if it is accepted.
pub fn faults<T: LlmContract>(text: &str) -> Vec<&'static str> {
    let verdict = Holder::<T>::from_reply(&format!(r#"{{"it":{text}}}"#));
    verdict.as_ref().err().map(codes).unwrap_or_default()
}
