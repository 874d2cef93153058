//! What was set right, beyond doubt, on the way to an answer.

use serde::{Deserialize, Serialize};

macro_rules! repairs {
    ($($(#[$doc:meta])+ $repair:ident = $name:literal,)+) => {
        /// A way in which an accepted reply was not plain JSON. None of them changes a value.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Repair {
            $($(#[$doc])+ #[serde(rename = $name)] $repair,)+
        }

        impl Repair {
            const ALL: &[Repair] = &[$(Repair::$repair),+];

            /// The name in snake case, such as `trailing_comma`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Repair::$repair => $name,)+
                }
            }
        }
    };
}

repairs! {
    /// The reply has a Markdown fence.
    Fence = "fence",
    /// There is text around the answer.
    Prose = "prose",
    /// A reasoning block came first.
    Reasoning = "reasoning",
    /// The JSON has comments.
    Comment = "comment",
    /// A list or object ends with a comma.
    TrailingComma = "trailing_comma",
    /// A string is between single or curly quotes.
    Quotes = "quotes",
    /// A key has no quotes.
    BareKey = "bare_key",
    /// `True`, `False` or `None`.
    PythonLiteral = "python_literal",
    /// `\'`, `\xe9` or `\U0001f600`.
    PythonEscape = "python_escape",
    /// A string holds a line break or a tab as it is.
    RawNewline = "raw_newline",
    /// An integer is written as `3.0` or `5e0`.
    IntegerSpelling = "integer_spelling",
    /// An allowed name is in another letter case.
    EnumCase = "enum_case",
    /// The whole answer is inside a JSON string.
    DoubleEncoded = "double_encoded",
    /// The same answer is given more than once.
    Repeated = "repeated",
}

/// A set of repairs, in one word.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Repairs(u32);

impl Repairs {
    #[inline]
    pub fn insert(&mut self, repair: Repair) {
        self.0 |= 1 << repair as u32;
    }

    pub fn extend(&mut self, other: Repairs) {
        self.0 |= other.0;
    }

    pub fn contains(self, repair: Repair) -> bool {
        self.0 >> repair as u32 & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn to_vec(self) -> Vec<Repair> {
        Repair::ALL.iter().copied().filter(|&repair| self.contains(repair)).collect()
    }
}
