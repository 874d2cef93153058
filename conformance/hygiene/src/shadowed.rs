//! No prelude, and every name that generated code might lean on means something else.

#![no_implicit_prelude]

macro_rules! shadow {
    ($($name:ident)+) => {$(
        #[doc = "Not the usual one."]
        #[allow(non_camel_case_types)]
        pub struct $name;
    )+};
}

shadow!(Result Option Some None Ok Err Default TryFrom From Into Vec String Box Sized Contract);
shadow!(bool str usize i128 u128 u32 f64 std core alloc serde schemars llm_contract);
// A unit struct is also a pattern, so each of these would break a binding of its name.
shadow!(value reader at index slot object field fields checker visitor constraints given);

/// Not the usual one.
#[macro_export]
macro_rules! concat {
    () => {};
}

/// Not the usual one.
#[macro_export]
macro_rules! line {
    () => {};
}

const MOST: u8 = 5;

const fn clamp(stars: &mut u8) {
    *stars &= 7;
}

/// A struct with every attribute.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed, name = "Everything", version = 2, fits(openai))]
#[invariant(self.stars != *banned, "it is not banned", with(banned: u8), else = review)]
#[invariant(self.is_sound(), "it is sound")]
pub struct Record {
    #[doc = ::core::stringify!(Documented by a macro)]
    #[contract(range = 1..=MOST, multiple_of = 1, normalize = clamp)]
    #[serde(default)]
    stars: u8,
    #[contract(range = 0.5..=1.0 + 1.0)]
    share: f32,
    #[evidence(states(stars), source = chunk)]
    #[contract(len = 1..9, pattern = r"\d")]
    quote: ::std::string::String,
    #[enum_closed("a", "b")]
    chunk: ::std::string::String,
    #[contract(required, unique, each(format = email))]
    emails: ::std::option::Option<::std::vec::Vec<::std::string::String>>,
    #[serde(flatten)]
    rest: Generic<Names>,
    choice: Choice,
    converted: Converted,
}

impl Record {
    const fn is_sound(&self) -> ::core::primitive::bool {
        self.stars > 0
    }
}

/// A generic struct.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
pub struct Generic<T> {
    inner: T,
    #[serde(skip)]
    #[invariant(self.count == 0, "it starts at nothing")]
    count: u8,
}

/// A closed enum.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
#[enum_closed]
pub enum Names {
    /// An answer.
    Some,
    /// No answer.
    #[contract(abstain, else = clarify)]
    None,
}

/// An enum with contents.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
#[serde(tag = "t", content = "c")]
#[invariant(!::core::matches!(self, Self::Contract), "it holds something")]
pub enum Choice {
    /// Named as our trait is.
    Contract,
    /// Named as an associated type of `TryFrom` is.
    #[invariant(self.0 < self.1, "they are in order")]
    Error(u8, u8),
}

/// A converted type.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
#[serde(from = "u8")]
#[invariant(self.0 > 0, "it is positive")]
pub struct Converted(u8);

impl ::core::convert::From<u8> for Converted {
    fn from(number: u8) -> Self {
        Self(number)
    }
}

/// A foreign field.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
pub struct Foreign<T>(#[contract(serde)] pub T, #[contract(serde)] pub ::std::option::Option<T>);

/// A transparent struct.
#[derive(::renamed::LlmContract)]
#[contract(crate = ::renamed)]
#[serde(transparent)]
pub struct Transparent(pub ::std::option::Option<u8>);
