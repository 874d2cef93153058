//! An enum whose variants are tools: their definitions, and the check of a call.

use super::{Call, arguments::Arguments};
use crate::contract::LlmContract;
use crate::read;
use crate::rules::Grounds;
use crate::schema::{self, Dialect, Root, Unfit};
use crate::shape::{Action, Body, Definition, Shape, Variant};
use crate::verdict::{Allowed, Fault, Findings, Rejection, Valid, Written};
use crate::wire::{Provider, ToolDefinition};
use rustc_hash::FxHashMap;
use schemars::json_schema;
use serde_json::Value;
use std::{fmt, marker::PhantomData, sync::Arc};

/// The tools on offer: the variants of the enum `T`, or some of them.
///
/// A variant's name is the tool's, its doc comment is the description, and its fields are the
/// arguments. A `#[serde(other)]` variant is no tool.
pub struct ToolSet<T> {
    offer: Offer,
    tools: PhantomData<fn() -> T>,
}

/// The part of a set that does not depend on its type.
#[derive(Clone)]
struct Offer {
    definition: &'static Definition,
    /// Each with its index in the enum, in the order declared.
    tools: Vec<(usize, &'static Variant)>,
    by_name: FxHashMap<&'static str, (usize, &'static Variant)>,
}

/// A name given to [`ToolSet::only`] that is not in the set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NoSuchTool {
    position: usize,
    names: Vec<&'static str>,
}

impl<T: LlmContract> ToolSet<T> {
    /// The name of the [`chooser`](Self::chooser).
    pub const CHOOSER: &'static str = "choose_tool";

    /// Every tool. It does not build unless `T` is an enum whose names every API takes.
    pub fn new() -> Self {
        let (definition, variants) = const { tools_of(T::SHAPE) };
        Self::of(definition, variants.iter().enumerate().filter(|(_, tool)| !tool.catch_all))
    }

    fn of(
        definition: &'static Definition,
        tools: impl Iterator<Item = (usize, &'static Variant)>,
    ) -> Self {
        let tools = Vec::from_iter(tools);
        let named = tools.iter().flat_map(|&tool| tool.1.names().map(move |name| (name, tool)));
        let by_name = named.collect();
        ToolSet { offer: Offer { definition, tools, by_name }, tools: PhantomData }
    }

    /// The subset with these names. A call to any other tool is refused as unknown.
    pub fn only(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, NoSuchTool> {
        let mut kept = Vec::new();
        for (position, name) in names.into_iter().enumerate() {
            let missing = || NoSuchTool { position, names: self.names().collect() };
            kept.push(self.variant(name.as_ref()).ok_or_else(missing)?.name);
        }
        Ok(self.filter(|name| kept.contains(&name)))
    }

    /// The names, in the order declared.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.offer.variants().map(|tool| tool.name)
    }

    /// The names of those that are not marked `#[contract(read_only)]`.
    #[doc(hidden)]
    pub fn with_side_effects(&self) -> impl Iterator<Item = &'static str> {
        let may_run = |tool: &&Variant| !tool.read_only && tool.abstain.is_none();
        self.offer.variants().filter(may_run).map(|tool| tool.name)
    }

    /// Strict definitions for a [`Provider`] or an [`Api`](crate::Api), within the limits that count
    /// across a whole request. The grounds give the lists of `#[enum_closed(from)]`.
    pub fn definitions(
        &self,
        provider: impl Into<Provider>,
        grounds: &Grounds,
    ) -> Result<Vec<ToolDefinition>, Unfit> {
        self.offer.strict(provider.into().dialect(), grounds)
    }

    /// Definitions that the server is not asked to enforce, for a set that is past its limits.
    /// Calls are checked just the same.
    pub fn loose_definitions(
        &self,
        provider: impl Into<Provider>,
        grounds: &Grounds,
    ) -> Result<Vec<ToolDefinition>, Unfit> {
        self.offer.loose(provider.into().dialect(), grounds)
    }

    /// Checks a call's name and its arguments, which are JSON text.
    #[inline]
    pub fn check(
        &self,
        name: &str,
        arguments: &str,
        grounds: &Grounds,
    ) -> Result<Valid<T>, Rejection<T>> {
        let (index, tool) = self.find(name, grounds)?;
        read::arguments(index, tool, arguments, grounds)
    }

    /// As [`check`](Self::check), keeping what it takes to run the call once only.
    pub fn call(
        &self,
        name: &str,
        arguments: &str,
        grounds: &Grounds,
    ) -> Result<Call<T>, Rejection<T>> {
        let (_, tool) = self.find(name, grounds)?;
        Ok(Call::new(
            self.check(name, arguments, grounds)?,
            &Arguments { tool, text: arguments, grounds },
        ))
    }

    /// The first of two steps: one small tool by which the model says which of these it wants.
    pub fn chooser(&self) -> ToolDefinition {
        let lines = self.offer.variants().map(|tool| format!("\n- {}: {}", tool.name, tool.doc));
        let description = format!(
            "Chooses the tool to call next. You are then asked for its arguments.{}",
            String::from_iter(lines)
        );
        let schema = json_schema!({
            "type": "object",
            "properties": {"tool": {"type": "string", "enum": Vec::from_iter(self.names())}},
            "required": ["tool"],
            "additionalProperties": false,
        });
        ToolDefinition::new(Self::CHOOSER, description, schema)
    }

    /// The second step: the set of the one tool named in the arguments of a call to the
    /// [`chooser`](Self::chooser).
    pub fn chosen(&self, arguments: &str) -> Result<Self, Rejection<T>> {
        let choice = crate::telemetry::unreported(|| Value::from_reply(arguments))
            .map(Valid::into_inner)
            .unwrap_or_default();
        let (_, tool) = self.find(choice["tool"].as_str().unwrap_or_default(), &Grounds::new())?;
        Ok(self.filter(|name| name == tool.name))
    }

    pub(super) fn filter(&self, keeps: impl Fn(&str) -> bool) -> Self {
        let tools = self.offer.tools.iter().copied().filter(|(_, tool)| keeps(tool.name));
        Self::of(self.offer.definition, tools)
    }

    /// A name for a tool of the loop's own that none of these has.
    pub(super) fn free_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.variant(&name).is_some() {
            name.push('_');
        }
        name
    }

    pub(super) fn variant(&self, name: &str) -> Option<&'static Variant> {
        self.offer.by_name.get(name).map(|&(_, tool)| tool)
    }

    #[inline]
    fn find(
        &self,
        name: &str,
        grounds: &Grounds,
    ) -> Result<(usize, &'static Variant), Rejection<T>> {
        self.offer.by_name.get(name).copied().ok_or_else(|| self.unknown(name, grounds))
    }

    #[cold]
    fn unknown(&self, name: &str, grounds: &Grounds) -> Rejection<T> {
        let offered = Arc::from_iter(self.names());
        let fault = Fault::Enum { written: Written::text(name), allowed: Allowed::Tools(offered) };
        Rejection::without_draft(Findings::without_draft(fault), name, grounds).of_call()
    }
}

impl Offer {
    fn variants(&self) -> impl Iterator<Item = &'static Variant> {
        self.tools.iter().map(|&(_, tool)| tool)
    }

    fn strict(&self, dialect: Dialect, grounds: &Grounds) -> Result<Vec<ToolDefinition>, Unfit> {
        let roots = Vec::from_iter(self.variants().map(Root::Arguments));
        let schemas = schema::schemas(&roots, dialect, grounds)?;
        Ok(self.variants().zip(schemas).map(|(tool, schema)| self.define(tool, schema)).collect())
    }

    fn loose(&self, dialect: Dialect, grounds: &Grounds) -> Result<Vec<ToolDefinition>, Unfit> {
        let define = |tool| {
            // Arguments must be an object, and only a provider's dialect wraps them in one.
            let root = Root::Arguments(tool);
            let dialect = if root.is_record() { Dialect::Standard } else { dialect };
            let schema = schema::schemas(&[root], dialect, grounds)?.remove(0);
            Ok(ToolDefinition { strict: false, ..self.define(tool, schema) })
        };
        self.variants().map(define).collect()
    }

    /// The rules written on the enum hold for each tool, and no tool's schema has them.
    fn define(&self, tool: &Variant, mut schema: schemars::Schema) -> ToolDefinition {
        let told = self.definition.rules.iter().filter(|rule| rule.otherwise == Action::Retry);
        let rules = String::from_iter(told.map(|rule| format!("\nRule: {}", rule.sentence)));
        schema.remove("$schema");
        ToolDefinition::new(tool.name, format!("{}{rules}", tool.doc).trim_start(), schema)
    }
}

const fn tools_of(shape: &Shape) -> (&'static Definition, &'static [Variant]) {
    let definition = if let Shape::Named(link) = shape { link.direct() } else { None };
    let Some(definition @ Definition { body: Body::Enum(tools), .. }) = definition else {
        panic!("a set of tools must be an enum that derives `LlmContract`");
    };
    let mut rest = tools.variants;
    while let [tool, tail @ ..] = rest {
        assert!(
            is_tool_name(tool.name.as_bytes()),
            "a tool's name must be 1 to 64 ASCII letters, digits, `_` and `-`"
        );
        rest = tail;
    }
    (definition, tools.variants)
}

const fn is_tool_name(name: &[u8]) -> bool {
    let mut rest = name;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && matches!(name.len(), 1..=64)
}

impl<T: LlmContract> Default for ToolSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for ToolSet<T> {
    fn clone(&self) -> Self {
        ToolSet { offer: self.offer.clone(), tools: PhantomData }
    }
}

impl<T> fmt::Debug for ToolSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.offer.variants().map(|tool| tool.name)).finish()
    }
}

impl fmt::Display for NoSuchTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "name [{}] is no tool's; the tools are {}", self.position, self.names.join(", "))
    }
}

impl std::error::Error for NoSuchTool {}
