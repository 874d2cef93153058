//! serde's `rename_all`, which takes fields for snake case and splits variants at every capital.

use crate::errors::suggestion;
use syn::{Error, LitStr, Result};

#[derive(Clone, Copy)]
pub enum Case {
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

const CASES: [(&str, Case); 8] = [
    ("lowercase", Case::Lower),
    ("UPPERCASE", Case::Upper),
    ("PascalCase", Case::Pascal),
    ("camelCase", Case::Camel),
    ("snake_case", Case::Snake),
    ("SCREAMING_SNAKE_CASE", Case::ScreamingSnake),
    ("kebab-case", Case::Kebab),
    ("SCREAMING-KEBAB-CASE", Case::ScreamingKebab),
];

impl Case {
    pub fn parse(name: &LitStr) -> Result<Self> {
        let written = name.value();
        CASES.iter().find(|(known, _)| *known == written).map(|(_, case)| *case).ok_or_else(|| {
            let hint = suggestion(&written, &CASES.map(|(known, _)| known), "use one of");
            Error::new(
                name.span(),
                format!("`{written}` is no letter case that serde knows; {hint}"),
            )
        })
    }

    pub fn of_field(self, field: &str) -> String {
        let pascal = || {
            field
                .split('_')
                .map(|word| with_first(word, char::to_ascii_uppercase))
                .collect::<String>()
        };
        match self {
            Case::Lower | Case::Snake => field.into(),
            Case::Upper | Case::ScreamingSnake => field.to_ascii_uppercase(),
            Case::Pascal => pascal(),
            Case::Camel => with_first(&pascal(), char::to_ascii_lowercase),
            Case::Kebab => field.replace('_', "-"),
            Case::ScreamingKebab => field.to_ascii_uppercase().replace('_', "-"),
        }
    }

    pub fn of_variant(self, variant: &str) -> String {
        match self {
            Case::Lower => variant.to_ascii_lowercase(),
            Case::Upper => variant.to_ascii_uppercase(),
            Case::Pascal => variant.into(),
            Case::Camel => with_first(variant, char::to_ascii_lowercase),
            Case::Snake | Case::ScreamingSnake | Case::Kebab | Case::ScreamingKebab => {
                let gap = |at: usize, c: char| (at > 0 && c.is_uppercase()).then_some('_');
                let snake = variant
                    .char_indices()
                    .flat_map(|(at, c)| gap(at, c).into_iter().chain([c.to_ascii_lowercase()]));
                self.of_field(&snake.collect::<String>())
            }
        }
    }
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut chars = word.chars();
    chars.next().iter().map(change).chain(chars).collect()
}
