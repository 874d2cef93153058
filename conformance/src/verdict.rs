//! The outcome of a reply, with the contract's type erased.

use llm_contract::__private::canonical;
use llm_contract::{Action, LlmContract, Rejection, Valid};

/// All that a user can see of an outcome.
#[derive(Debug, Default, PartialEq)]
pub struct Verdict {
    /// The accepted value as JSON, with null for what is converted or foreign.
    pub value: Option<String>,
    /// The code of each violation.
    pub codes: Vec<&'static str>,
    /// What the model is told.
    pub feedback: String,
    /// The rejection's `Display` and `Debug`.
    pub logged: String,
}

impl Verdict {
    /// Also checks what is promised of every rejection.
    pub fn of<T: LlmContract>(outcome: Result<Valid<T>, Rejection<T>>) -> Self {
        let rejection = match outcome {
            Ok(valid) => {
                return Verdict { value: Some(canonical(&*valid).json), ..Self::default() };
            }
            Err(rejection) => rejection,
        };
        let (violations, feedback) = (rejection.violations(), rejection.feedback());
        assert!(!violations.is_empty() && feedback.chars().count() <= 2000);
        match rejection.action() {
            Action::Retry => assert!(!feedback.is_empty()),
            Action::Review | Action::Clarify => assert!(rejection.review().is_some()),
            Action::Fail => {}
        }
        violations.iter().for_each(|violation| _ = rejection.span(violation));
        let codes = violations.iter().map(|violation| violation.code().as_str()).collect();
        Verdict { value: None, codes, feedback, logged: format!("{rejection} {rejection:?}") }
    }
}
