//! Items with attributes, visibilities and places that generated code must not trip on.

use renamed::LlmContract;

/// Deprecated as a whole.
#[deprecated]
#[derive(LlmContract)]
#[contract(crate = renamed)]
#[invariant(self.0 > 0, "it is positive")]
pub struct Old(u8);

/// Holds what is deprecated, knowingly.
#[allow(deprecated)]
#[derive(LlmContract)]
#[contract(crate = renamed)]
pub struct Legacy(Old);

/// Deprecated in part.
#[derive(LlmContract)]
#[contract(crate = renamed)]
#[enum_closed]
pub enum Ageing {
    /// Still read.
    #[deprecated]
    Old,
    /// In use.
    New,
}

/// Public, with a private type, a deprecated field, and fields that are configured in and out.
#[derive(LlmContract)]
#[contract(crate = renamed)]
#[cfg_attr(all(), serde(rename_all = "UPPERCASE"))]
#[non_exhaustive]
pub struct Configured {
    #[cfg(any())]
    absent: NoSuchType,
    #[cfg_attr(all(), contract(range = 1..), invariant(self.hidden.0 != 7, "it is not seven"))]
    #[cfg_attr(any(), contract(no_such_key))]
    hidden: Hidden,
    /// Still read.
    #[deprecated]
    pub old: Option<u8>,
}

#[derive(LlmContract)]
#[contract(crate = renamed)]
struct Hidden(u8);

/// Nothing can be moved out of it.
#[derive(LlmContract)]
#[contract(crate = renamed)]
pub struct Dropped {
    #[contract(len = ..=3)]
    #[serde(default)]
    name: String,
}

impl Drop for Dropped {
    fn drop(&mut self) {
        self.name.clear();
    }
}

/// Its parameters have defaults and bounds, and its own methods are named as ours are.
#[derive(LlmContract)]
#[contract(crate = renamed)]
#[invariant(self.read() > 0, "it holds something")]
pub struct Bounded<T = u8, const N: usize = 1>([T; N])
where
    T: Clone + Send;

impl<T: Clone + Send, const N: usize> Bounded<T, N> {
    const SHAPE: usize = N;

    const fn read(&self) -> usize {
        self.0.len() * Self::SHAPE
    }
}

/// No variant holds anything, and one is never read.
#[derive(LlmContract)]
#[contract(crate = renamed)]
pub enum Numbered {
    /// Read.
    One = 1,
    /// Not read.
    #[serde(skip)]
    Two = 2,
}

/// Nothing at all.
#[derive(LlmContract)]
#[contract(crate = renamed)]
pub struct Unit;

#[cfg(test)]
mod tests {
    use super::{Configured, Dropped};
    use renamed::prelude::*;

    #[test]
    fn configured_attributes_take_effect() {
        assert!(Configured::from_reply(r#"{"HIDDEN": 1}"#).is_ok());
        assert!(Configured::from_reply(r#"{"HIDDEN": 0}"#).is_err());
        assert!(Configured::from_reply(r#"{"HIDDEN": 7}"#).is_err());
    }

    #[test]
    fn a_type_with_drop_has_its_default() {
        assert!(Dropped::from_reply("{}").is_ok_and(|dropped| dropped.name.is_empty()));
    }

    #[test]
    fn types_within_a_function_see_its_items() {
        const MOST: u8 = 5;

        #[derive(Debug, LlmContract)]
        #[contract(crate = renamed, fits(openai))]
        struct Local {
            #[contract(range = ..=MOST)]
            stars: u8,
            next: Option<Box<Self>>,
        }

        let refused = Local::from_reply(r#"{"stars": 5, "next": {"stars": 6}}"#).unwrap_err();
        assert_eq!(refused.violations()[0].path().to_string(), "next.stars");
    }
}
