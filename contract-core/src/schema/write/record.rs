//! Objects, and the ways that dialects have of making a key optional.

use super::writer::{Object, Writer, typed_with};
use crate::schema::Unfit;
use crate::schema::dialect::Optional;
use crate::schema::outline::{Absence, Property, Text};
use crate::schema::words::{self, Blank, Notes};
use serde_json::{Value, json};

impl<'a> Writer<'a, '_, '_> {
    pub fn record(&mut self, properties: &'a [Property]) -> Result<Object, Unfit> {
        let mut schemas = Object::with_capacity(properties.len());
        let (mut required, mut spellings) = (Vec::new(), Vec::new());
        for property in properties {
            let (is_required, blank) = self.presence(property.absence);
            let schema = self.property(property, is_required, blank)?;
            if self.abilities.validates && !property.aliases.is_empty() {
                let names = [&property.name].into_iter().chain(&property.aliases);
                schemas.extend(names.clone().map(|name| (name.to_string(), schema.clone())));
                spellings.push(one_spelling(names, is_required));
                continue;
            }
            schemas.insert(property.name.to_string(), schema);
            required.extend(is_required.then(|| Value::from(&*property.name)));
        }
        Ok(closed_object(schemas, required, spellings))
    }

    /// Whether the key is sent as required, and how it is left blank.
    fn presence(&mut self, absence: Absence) -> (bool, Blank) {
        match (absence, self.abilities.optional) {
            (Absence::Refused, _) => (true, Blank::Never),
            (Absence::Omitted, optional) => (optional != Optional::AbsentOrNull, Blank::Never),
            (_, Optional::AbsentOrNull) => (false, Blank::Null),
            (_, Optional::Null) => (true, Blank::Null),
            // Null comes first: a model may pass over an optional key that has a value.
            (_, Optional::Budgeted) if self.request.spare_unions > 0 => {
                self.request.spare_unions -= 1;
                (true, Blank::Null)
            }
            (_, Optional::Budgeted) => {
                self.request.spent.optional += 1;
                (false, Blank::Absent)
            }
        }
    }

    fn property(
        &mut self,
        property: &'a Property,
        is_required: bool,
        blank: Blank,
    ) -> Result<Value, Unfit> {
        self.text.properties += 1;
        self.text.characters += property.name.len();
        self.path.push((&property.name, is_required));
        let mut notes = Notes::new();
        let mut schema = self.node(&property.node, blank, &mut notes)?;
        self.path.pop();
        if let Blank::Null = blank {
            schema = self.or_null(schema);
            if is_required && property.absence == Absence::Default {
                notes.push(words::NULL_IS_DEFAULT.into());
            }
        }
        Ok(self.with_notes(schema, &notes).into())
    }
}

/// That a key is given under only one of its names.
fn one_spelling<'a>(names: impl Iterator<Item = &'a Text>, is_required: bool) -> Value {
    let mut ways: Vec<_> = names.map(|name| json!({ "required": [name] })).collect();
    if !is_required {
        ways.push(json!({ "not": { "anyOf": ways } }));
    }
    json!({ "oneOf": ways })
}

fn closed_object(properties: Object, required: Vec<Value>, spellings: Vec<Value>) -> Object {
    let keywords = [
        ("properties", properties.into()),
        ("required", required.into()),
        ("additionalProperties", false.into()),
    ];
    let mut schema = typed_with("object", keywords);
    if !spellings.is_empty() {
        schema.insert("allOf".into(), spellings.into());
    }
    schema
}
