//! The stable name of each kind of violation.

use crate::shape::Action;
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! codes {
    ($($(#[$doc:meta])+ $code:ident = $name:literal => $action:ident,)+) => {
        /// What kind of violation this is.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])+ #[serde(rename = $name)] $code,)+
        }

        impl Code {
            /// The name in snake case, such as `unknown_field`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)+
                }
            }

            /// Where it goes unless an `else` says otherwise.
            pub(crate) const fn action(self) -> Action {
                match self {
                    $(Code::$code => Action::$action,)+
                }
            }
        }
    };
}

codes! {
    /// The reply holds no answer in JSON.
    NoJson = "no_json" => Retry,
    /// The JSON does not parse, or would parse to something that was not meant.
    Syntax = "syntax" => Retry,
    /// The reply stops before its end.
    Truncated = "truncated" => Retry,
    /// The reply holds two different answers.
    Ambiguous = "ambiguous" => Retry,
    /// The reply is past a limit.
    TooLarge = "too_large" => Fail,
    /// A required key is absent.
    Missing = "missing" => Retry,
    /// A key is not in the contract.
    UnknownField = "unknown_field" => Retry,
    /// A key is given twice.
    Duplicate = "duplicate" => Retry,
    /// A value is of the wrong kind.
    Type = "type" => Retry,
    /// A name is not among those allowed.
    Enum = "enum" => Retry,
    /// A number is outside its type or its bounds, or is not the multiple asked for.
    Range = "range" => Retry,
    /// A string, list or map is too short or too long.
    Length = "length" => Retry,
    /// A string does not match its pattern.
    Pattern = "pattern" => Retry,
    /// A string is not in its format.
    Format = "format" => Retry,
    /// Two items of a list are equal.
    Unique = "unique" => Retry,
    /// A rule does not hold.
    Invariant = "invariant" => Retry,
    /// A quote or value is not borne out by the source.
    Evidence = "evidence" => Retry,
    /// The model says that it does not know.
    Abstained = "abstained" => Review,
    /// A check lacks its source, list or value.
    NoGrounds = "no_grounds" => Fail,
    /// The model declined to answer.
    Refused = "refused" => Fail,
    /// A content filter stopped the answer.
    Filtered = "filtered" => Fail,
    /// The provider failed.
    Provider = "provider" => Fail,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
