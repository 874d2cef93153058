//! Contracts written by `macro_rules!`, which hands the derive its pieces in invisible groups.

macro_rules! pieces {
    (
        $name:ident, $field:ident: $ty:ty, $foreign:ty, $doc:literal, $key:literal, $range:expr,
        $most:expr, $pattern:literal, $format:ident, $normalize:path, $version:literal,
        $choice:literal, $sentence:literal, #[$attribute:meta], $this:ident => $rule:expr
    ) => {
        #[doc = $doc]
        #[derive(Debug, renamed::LlmContract)]
        #[contract(crate = renamed, version = $version)]
        #[invariant($rule, $sentence)]
        #[invariant($this.$field != 4, "it is not four")]
        #[invariant(self.$field.is_power_of_two(), "it is a power of two")]
        pub struct $name {
            #[serde(rename = $key)]
            #[contract(range = $range)]
            $field: $ty,
            #[contract(len = ..$most, pattern = $pattern, format = $format, normalize = $normalize)]
            #[$attribute]
            host: String,
            #[contract(serde)]
            path: $foreign,
            #[enum_closed($choice)]
            #[evidence(states($field))]
            quote: Option<String>,
        }
    };
}

pieces!(
    Pieces, count: u8, Option<std::path::PathBuf>, "Made of pieces.", "n", 1..=8,
    2 + 3, "^a", hostname, str::make_ascii_lowercase, 3,
    "two 2", "it is not one", #[serde(default)], self => self.count != 1
);

/// The derive is written here, and the item by whoever calls.
macro_rules! whole {
    ($item:item) => {
        #[derive(Debug, renamed::LlmContract)]
        #[contract(crate = renamed)]
        $item
    };
}

whole! {
    /// Passed in whole.
    #[invariant(self.0.0 < self.1 && self.is_small(), "they are in order", with(_unit: ()))]
    pub struct Whole((u8,), #[contract(normalize = halve)] u8);
}

impl Whole {
    const fn is_small(&self) -> bool {
        self.1 < 9
    }
}

const fn halve(number: &mut u8) {
    *number /= 2;
}

#[cfg(test)]
mod tests {
    use super::{Pieces, Whole};
    use renamed::prelude::*;

    #[test]
    fn each_piece_takes_effect() {
        let grounds = Grounds::new().source("two 2").with(std::sync::Arc::new(()));
        let verdict = |reply| Pieces::from_reply_with(reply, &grounds).map_err(|it| it.to_string());
        assert_eq!(verdict(r#"{"n": 2, "host": "ABCD", "quote": "two 2"}"#).unwrap().host, "abcd");
        let refused = verdict(r#"{"n": 1, "host": "abcde", "quote": "two 2"}"#).unwrap_err();
        assert!(
            refused.contains("length at host") && refused.contains("it_is_not_one"),
            "{refused}"
        );
        assert_eq!(Whole::from_reply_with("[[1], 4]", &grounds).unwrap().1, 2);
        assert!(Whole::from_reply_with("[[2], 4]", &grounds).is_err());
    }
}
