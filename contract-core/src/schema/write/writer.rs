//! The structure of one schema: its types, its unions and its definitions.

use super::Request;
use crate::schema::Unfit;
use crate::schema::dialect::{Abilities, AnyJson, Optional, Recursion};
use crate::schema::outline::{Kind, Name, Node};
use crate::schema::reshape::Reshaped;
use crate::schema::unfit::Cause;
use crate::schema::usage::Usage;
use crate::schema::words::{self, Blank, Notes, Voice};
use schemars::Schema;
use serde_json::{Map, Value, json};

pub(super) type Object = Map<String, Value>;

/// How many keys down a type is still written in place. Servers limit the depth of a request.
const MAX_INLINED: usize = 12;

pub(super) struct Writer<'a, 'r, 'l> {
    pub request: &'r mut Request<'l>,
    pub abilities: &'static Abilities,
    contract: &'a Reshaped,
    /// Whether lists given at run time are sent as enums.
    pub sends_lists: bool,
    /// The properties, enum values and characters so far.
    pub text: Usage,
    /// The keys down to what is being written, and whether each is required.
    pub path: Vec<(&'a str, bool)>,
    /// A root that holds itself is written twice, so what it holds must stand apart.
    inlines: bool,
    states: Vec<State>,
    definitions: Object,
}

#[derive(Clone, Copy)]
enum State {
    Unwritten,
    /// Being written, from this far along the path.
    Open(usize),
    Defined,
}

impl<'a, 'r, 'l> Writer<'a, 'r, 'l> {
    pub fn new(request: &'r mut Request<'l>, contract: &'a Reshaped, sends_lists: bool) -> Self {
        Writer {
            abilities: request.dialect.abilities(),
            request,
            contract,
            sends_lists,
            text: Usage::NONE,
            path: Vec::new(),
            inlines: true,
            states: vec![State::Unwritten; contract.uses.len()],
            definitions: Object::new(),
        }
    }

    pub fn schema(mut self) -> Result<Schema, Unfit> {
        let outline = &self.contract.outline;
        // The root is written out even if it holds itself: few providers can follow `"$ref": "#"`.
        let (mut root, mut notes) = (&outline.root, Notes::new());
        while let (&Kind::Reference(place), []) = (&root.kind, &root.bounds[..]) {
            words::describe(root, Blank::Never, Voice::Full, &mut notes);
            self.inlines &= self.contract.uses[place] == 1;
            root = &outline.types[place].node;
        }
        let body = self.node(root, Blank::Never, &mut notes)?;
        let mut schema = Object::with_capacity(body.len() + 4);
        if self.abilities.validates {
            schema.insert("$schema".into(), schemars::consts::meta_schemas::DRAFT2020_12.into());
        }
        if !outline.name.is_empty() {
            schema.insert("title".into(), outline.name.as_ref().into());
        }
        schema.extend(self.with_notes(body, &notes));
        if let Some(cause) = self.text.excess(&self.abilities.limits) {
            return Err(self.unfit(cause));
        }
        if !self.definitions.is_empty() {
            schema.insert("$defs".into(), self.definitions.into());
        }
        Ok(schema.into())
    }

    /// A node's schema, with its description.
    fn described(&mut self, node: &'a Node) -> Result<Value, Unfit> {
        let mut notes = Notes::new();
        let schema = self.node(node, Blank::Never, &mut notes)?;
        Ok(self.with_notes(schema, &notes).into())
    }

    pub fn with_notes(&self, mut schema: Object, notes: &Notes) -> Object {
        if !notes.is_empty() {
            if !self.abilities.description_beside_ref && schema.contains_key("$ref") {
                schema = object("anyOf", vec![schema]);
            }
            schema.insert("description".into(), notes.join("\n").into());
        }
        schema
    }

    /// A node's schema. What has to be said in words is added to the notes.
    pub fn node(
        &mut self,
        node: &'a Node,
        blank: Blank,
        notes: &mut Notes<'a>,
    ) -> Result<Object, Unfit> {
        words::describe(node, blank, Voice::Full, notes);
        let mut schema = match &node.kind {
            Kind::Any => self.any_json(),
            Kind::Null => Ok(typed("null")),
            Kind::Bool => Ok(typed("boolean")),
            Kind::Integer(_) => Ok(typed("integer")),
            Kind::Decimal if self.abilities.validates => Ok(number_or_digits()),
            Kind::F32 | Kind::F64 | Kind::Decimal => Ok(typed("number")),
            Kind::Text => Ok(typed("string")),
            Kind::Names(names) => Ok(self.names(names, notes)),
            Kind::Nullable(inner) => {
                self.node(inner, Blank::Never, notes).map(|it| self.or_null(it))
            }
            Kind::List(item) => self.described(item).map(|it| typed_with("array", [("items", it)])),
            Kind::Tuple { items, .. } => self.tuple(items),
            Kind::Map { key, value, .. } => self.map(key, value, notes),
            Kind::Record(properties) => self.record(properties),
            Kind::Union(branches) => self.union(branches),
            &Kind::Reference(place) => self.reference(place, notes),
        }?;
        self.constrain(node, &mut schema, notes);
        Ok(schema)
    }

    fn any_json(&self) -> Result<Object, Unfit> {
        match self.abilities.any_json {
            AnyJson::EmptySchema => Ok(Object::new()),
            AnyJson::EveryType => {
                let open = typed_with("object", [("additionalProperties", true.into())]);
                let others = ["array", "string", "number", "boolean", "null"].map(typed);
                Ok(object("anyOf", Value::from_iter([open].into_iter().chain(others))))
            }
            AnyJson::Refused => Err(self.unfit(Cause::AnyJson)),
        }
    }

    fn names(&mut self, names: &'a [Name], notes: &mut Notes<'a>) -> Object {
        let mut values: Vec<&str> = names.iter().map(|name| &*name.name).collect();
        if self.abilities.validates {
            values.extend(names.iter().flat_map(|name| &name.aliases).map(|alias| &**alias));
        }
        let mut schema = typed("string");
        match self.enumeration(&values) {
            Some(values) => drop(schema.insert("enum".into(), values)),
            None => notes.push(words::sentence(words::one_of(&values))),
        }
        match names.iter().find_map(|name| name.catches_all_but.as_ref()) {
            Some(others) if self.abilities.validates && others.is_empty() => typed("string"),
            Some(others) if self.abilities.validates => {
                let rest = typed_with("string", [("not", json!({ "enum": others }))]);
                object("anyOf", [schema, rest])
            }
            _ => schema,
        }
    }

    fn tuple(&mut self, items: &'a [Node]) -> Result<Object, Unfit> {
        if !self.abilities.tuples {
            return Err(self.unfit(Cause::ForeignForm));
        }
        let mut schema = typed("array");
        if !items.is_empty() {
            let items = items.iter().map(|item| self.described(item));
            schema.insert("prefixItems".into(), items.collect::<Result<_, _>>()?);
        }
        // Never `items: false`, which llama.cpp refuses.
        schema.extend(["minItems", "maxItems"].map(|end| (end.into(), items.len().into())));
        Ok(schema)
    }

    fn map(
        &mut self,
        key: &'a Node,
        value: &'a Node,
        notes: &mut Notes<'a>,
    ) -> Result<Object, Unfit> {
        if !self.abilities.maps {
            return Err(self.unfit(Cause::ForeignForm));
        }
        let mut schema = typed_with("object", [("additionalProperties", self.described(value)?)]);
        let names = match key.kind {
            _ if *key == Kind::Text.into() => return Ok(schema),
            Kind::Integer(_) => json!({ "pattern": "^(0|-?[1-9][0-9]*)$" }),
            _ => self.described(key)?,
        };
        if self.abilities.validates {
            schema.insert("propertyNames".into(), names);
        } else {
            notes.push(format!("Each key fits the schema {names}.").into());
        }
        Ok(schema)
    }

    fn union(&mut self, branches: &'a [Node]) -> Result<Object, Unfit> {
        match (branches, self.abilities.validates) {
            ([], true) => Ok(object("not", Object::new())),
            ([], false) => Err(self.unfit(Cause::NoVariants)),
            _ => {
                self.request.spent.unions += 1;
                let branches = branches.iter().map(|branch| self.described(branch));
                Ok(object("anyOf", branches.collect::<Result<Value, _>>()?))
            }
        }
    }

    /// Never a list of types, which leaves it unclear whether an `enum` must list null too.
    pub fn or_null(&mut self, mut schema: Object) -> Object {
        let null = Value::from(typed("null"));
        match (schema.len(), schema.get_mut("anyOf")) {
            (0, _) => {}
            (1, Some(Value::Array(branches))) if branches.contains(&null) => {}
            (1, Some(Value::Array(branches))) => branches.push(null),
            _ => {
                self.request.spent.unions += 1;
                return object("anyOf", vec![schema.into(), null]);
            }
        }
        schema
    }

    /// A type that is used once is written in its place, and any other under `$defs`.
    fn reference(&mut self, place: usize, notes: &mut Notes<'a>) -> Result<Object, Unfit> {
        let named = &self.contract.outline.types[place];
        match self.states[place] {
            _ if self.inlines
                && self.contract.uses[place] == 1
                && self.path.len() < MAX_INLINED =>
            {
                return self.node(&named.node, Blank::Never, notes);
            }
            State::Unwritten => {
                let (before, mut own_notes) = (self.request.spent, Notes::new());
                self.states[place] = State::Open(self.path.len());
                let schema = self.node(&named.node, Blank::Never, &mut own_notes)?;
                if self.has_drawn_on_budgets(&before)? {
                    self.states[place] = State::Unwritten;
                    notes.append(&mut own_notes);
                    return Ok(schema);
                }
                self.states[place] = State::Defined;
                self.text.characters += named.name.len();
                let schema = self.with_notes(schema, &own_notes);
                self.definitions.insert(named.name.to_string(), schema.into());
            }
            State::Open(start) => {
                let is_endless = self.path[start..].iter().all(|&(_, required)| required);
                match self.abilities.recursion {
                    Recursion::Free => {}
                    Recursion::ThroughOptional if !is_endless => {}
                    _ => return Err(self.unfit(Cause::Recursion)),
                }
            }
            State::Defined => {}
        }
        Ok(object("$ref", format!("#/$defs/{}", named.name)))
    }

    /// It is not documented whether a definition draws on the budgets once or at each use. One that
    /// draws on them at all is written out at each use, so that both counts are the same.
    fn has_drawn_on_budgets(&self, before: &Usage) -> Result<bool, Unfit> {
        let (spent, limits) = (&self.request.spent, &self.abilities.limits);
        if self.abilities.optional != Optional::Budgeted {
            return Ok(false);
        }
        match spent.unions + spent.optional {
            both if both > limits.unions + limits.optional => {
                Err(self.unfit(Cause::Optional(both)))
            }
            both => Ok(both > before.unions + before.optional),
        }
    }

    fn unfit(&self, cause: Cause) -> Unfit {
        let keys = self.path.iter().map(|&(key, _)| key);
        let place: Vec<_> = [self.contract.name()].into_iter().chain(keys).collect();
        Unfit::new(self.request.dialect, cause, &place.join("."))
    }
}

fn object(keyword: &str, value: impl Into<Value>) -> Object {
    Object::from_iter([(keyword.to_owned(), value.into())])
}

fn number_or_digits() -> Object {
    let mut schema = object("type", ["number", "string"]);
    schema.insert("pattern".into(), r"^-?[0-9]+(\.[0-9]+)?$".into());
    schema
}

fn typed(name: &str) -> Object {
    object("type", name)
}

pub(super) fn typed_with<const N: usize>(name: &str, keywords: [(&str, Value); N]) -> Object {
    let keywords = [("type", name.into())].into_iter().chain(keywords);
    keywords.map(|(keyword, value)| (keyword.to_owned(), value)).collect()
}
