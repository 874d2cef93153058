//! What each provider takes of JSON Schema, as one table.

use super::usage::Usage;
use crate::shape::Format::{self, *};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The subset of JSON Schema that a provider accepts.
///
/// What a dialect cannot enforce is told to the model in the schema's descriptions, and is checked
/// when the reply is read, like everything else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dialect {
    /// Plain JSON Schema, draft 2020-12.
    Standard,
    /// OpenAI's strict mode.
    #[serde(rename = "openai")]
    OpenAi,
    /// Anthropic's structured outputs and strict tools.
    Anthropic,
    /// Gemini's `responseJsonSchema` and `parametersJsonSchema`.
    Gemini,
    /// Structured output in AWS Bedrock's Converse API.
    Bedrock,
    /// llama.cpp's server, and Ollama.
    LlamaCpp,
    /// vLLM, with xgrammar or llguidance behind it.
    Vllm,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Dialect] = &[
        Dialect::Standard,
        Dialect::OpenAi,
        Dialect::Anthropic,
        Dialect::Gemini,
        Dialect::Bedrock,
        Dialect::LlamaCpp,
        Dialect::Vllm,
    ];

    /// The name that `#[contract(fits(..))]` knows it by, such as `llama_cpp`.
    pub const fn as_str(self) -> &'static str {
        self.abilities().name
    }

    pub(super) const fn abilities(self) -> &'static Abilities {
        match self {
            Dialect::Standard => &STANDARD,
            Dialect::OpenAi => &OPENAI,
            Dialect::Anthropic => &ANTHROPIC,
            Dialect::Gemini => &GEMINI,
            Dialect::Bedrock => &BEDROCK,
            Dialect::LlamaCpp => &LLAMA_CPP,
            Dialect::Vllm => &VLLM,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

pub(super) const UNLIMITED: usize = usize::MAX;

/// What a provider both accepts and enforces. Where its documents leave doubt, the answer is no.
pub(super) struct Abilities {
    pub name: &'static str,
    /// The schema is for a validator, and so describes all that is read: a bare root, aliases, the
    /// whole range of each integer type. A model is offered one spelling of each value.
    pub validates: bool,
    pub optional: Optional,
    pub recursion: Recursion,
    pub any_json: AnyJson,
    pub maps: bool,
    pub tuples: bool,
    pub description_beside_ref: bool,
    /// Whether an enum's value may hold a double quote or a line break.
    pub escapes_in_enums: bool,
    pub integer_bounds: bool,
    pub float_bounds: bool,
    pub exclusive_bounds: bool,
    pub multiple_of: bool,
    /// The largest `minLength` or `maxLength`, then `minItems`, then `maxItems`, that is sent.
    pub length: Option<usize>,
    pub min_items: Option<usize>,
    pub max_items: Option<usize>,
    pub patterns: Patterns,
    pub formats: &'static [Format],
    /// Whether a string obeys its pattern, format and length together, or just one of them.
    pub combines_string_rules: bool,
    pub limits: Usage,
    pub max_depth: usize,
    /// How many strict tools one request may have.
    pub max_tools: usize,
    pub long_enum: LongEnum,
}

/// How a key that may be left out is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Optional {
    AbsentOrNull,
    /// Every key is required. In llama.cpp that is what keeps them in order.
    Null,
    /// Null while the budget for unions lasts, then absent.
    Budgeted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recursion {
    Free,
    /// Each cycle must pass through a key that is not required.
    ThroughOptional,
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnyJson {
    EmptySchema,
    /// As a union of JSON's six types.
    EveryType,
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patterns {
    All,
    /// Those in the syntax that regex engines share, with no count above this.
    Common(u32),
    /// Those that can be written as a grammar over a JSON string's own characters.
    Grammar,
    Ignored,
}

/// An enum of more than `values` values may have `characters` in all.
pub(super) struct LongEnum {
    pub values: usize,
    pub characters: usize,
}

impl LongEnum {
    pub const fn allows(&self, values: usize, characters: usize) -> bool {
        values <= self.values || characters <= self.characters
    }
}

const STANDARD: Abilities = Abilities {
    name: "standard",
    validates: true,
    optional: Optional::AbsentOrNull,
    recursion: Recursion::Free,
    any_json: AnyJson::EmptySchema,
    maps: true,
    tuples: true,
    description_beside_ref: true,
    escapes_in_enums: true,
    integer_bounds: true,
    float_bounds: true,
    exclusive_bounds: true,
    multiple_of: true,
    length: Some(UNLIMITED),
    min_items: Some(UNLIMITED),
    max_items: Some(UNLIMITED),
    patterns: Patterns::All,
    formats: &[Date, Time, DateTime, Duration, Email, Hostname, Ipv4, Ipv6, Uri, Uuid],
    combines_string_rules: true,
    limits: Usage::UNLIMITED,
    max_depth: UNLIMITED,
    max_tools: UNLIMITED,
    long_enum: LongEnum { values: UNLIMITED, characters: UNLIMITED },
};

const PROVIDER: Abilities = Abilities { validates: false, ..STANDARD };

const OPENAI: Abilities = Abilities {
    name: "openai",
    optional: Optional::Null,
    any_json: AnyJson::Refused,
    maps: false,
    tuples: false,
    description_beside_ref: false,
    escapes_in_enums: false,
    patterns: Patterns::Common(1000),
    formats: &[Date, Time, DateTime, Duration, Email, Hostname, Ipv4, Ipv6, Uuid],
    limits: Usage { properties: 5000, enum_values: 1000, characters: 120_000, ..Usage::UNLIMITED },
    max_depth: 10,
    long_enum: LongEnum { values: 250, characters: 15_000 },
    ..PROVIDER
};

const ANTHROPIC: Abilities = Abilities {
    name: "anthropic",
    optional: Optional::Budgeted,
    recursion: Recursion::Refused,
    any_json: AnyJson::Refused,
    maps: false,
    tuples: false,
    integer_bounds: false,
    float_bounds: false,
    exclusive_bounds: false,
    multiple_of: false,
    length: None,
    min_items: Some(1),
    max_items: None,
    patterns: Patterns::Common(64),
    limits: Usage { unions: 16, optional: 24, ..Usage::UNLIMITED },
    max_tools: 20,
    ..PROVIDER
};

const BEDROCK: Abilities = Abilities { name: "bedrock", ..ANTHROPIC };

const GEMINI: Abilities = Abilities {
    name: "gemini",
    recursion: Recursion::ThroughOptional,
    description_beside_ref: false,
    exclusive_bounds: false,
    multiple_of: false,
    length: None,
    min_items: Some(16),
    // Several of them together exhaust a budget whose size is not published.
    max_items: None,
    patterns: Patterns::Ignored,
    formats: &[Date, Time, DateTime],
    ..PROVIDER
};

const LLAMA_CPP: Abilities = Abilities {
    name: "llama_cpp",
    optional: Optional::Null,
    any_json: AnyJson::EveryType,
    float_bounds: false,
    multiple_of: false,
    // From about 2,000 repetitions the server drops the whole grammar, and says nothing.
    length: Some(1000),
    min_items: Some(1000),
    max_items: Some(1000),
    patterns: Patterns::Grammar,
    formats: &[Date, Time, DateTime, Uuid],
    combines_string_rules: false,
    ..PROVIDER
};

const VLLM: Abilities = Abilities {
    name: "vllm",
    multiple_of: false,
    // Both engines unroll a repetition, at a cost that grows with it.
    length: Some(10_000),
    min_items: Some(1000),
    max_items: Some(1000),
    patterns: Patterns::Grammar,
    combines_string_rules: false,
    ..PROVIDER
};
