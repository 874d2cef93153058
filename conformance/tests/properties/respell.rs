//! The same value, spelt in one of the many ways that models spell it.

use fastrand::Rng;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Any blanks, escapes and order of keys.
    Json,
    /// Also comments, trailing commas, single quotes, bare keys and Python's literals.
    Loose,
}

pub fn respelt(value: &Value, style: Style, random: &mut Rng) -> String {
    Speller { style, random }.value(value)
}

struct Speller<'r> {
    style: Style,
    random: &'r mut Rng,
}

impl Speller<'_> {
    fn strays(&mut self) -> bool {
        self.style == Style::Loose && self.random.u8(..4) == 0
    }

    fn gap(&mut self) -> &'static str {
        let gaps: &[_] = match self.strays() {
            true => &["/* a, b */", " // \"c\n", "\t# d\r\n"],
            false => &["", "", "", " ", " ", "\n  ", "\r\n\t", "\n                    "],
        };
        gaps[self.random.usize(..gaps.len())]
    }

    fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Null if self.strays() => "None".into(),
            Value::Bool(value) if self.strays() => if *value { "True" } else { "False" }.into(),
            Value::String(text) => self.string(text),
            Value::Array(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                format!("[{}]", self.joined(items))
            }
            Value::Object(members) => {
                let mut members: Vec<_> = members.iter().map(|it| self.member(it)).collect();
                if self.random.bool() {
                    self.random.shuffle(&mut members);
                }
                format!("{{{}}}", self.joined(members))
            }
            plain => plain.to_string(),
        }
    }

    fn member(&mut self, (key, value): (&String, &Value)) -> String {
        let is_word = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let key = if is_word && self.strays() { key.clone() } else { self.string(key) };
        [&key, self.gap(), ":", self.gap(), &self.value(value)].concat()
    }

    fn joined(&mut self, members: Vec<String>) -> String {
        let mut members =
            Vec::from_iter(members.iter().map(|it| [self.gap(), it, self.gap()].concat()));
        if !members.is_empty() && self.strays() {
            members.push(String::new());
        }
        members.join(",")
    }

    fn string(&mut self, text: &str) -> String {
        let quote = if self.strays() { '\'' } else { '"' };
        let escapes = self.random.u8(..4) == 0;
        let spell = |letter: char| match letter {
            '\n' | '\t' if self.strays() => letter.to_string(),
            '\n' => r"\n".into(),
            _ if letter == quote || letter == '\\' => format!("\\{letter}"),
            _ if letter < ' ' || (escapes && self.random.u8(..4) == 0) => letter
                .encode_utf16(&mut [0; 2])
                .iter()
                .map(|unit| format!("\\u{unit:04X}"))
                .collect(),
            _ => letter.to_string(),
        };
        format!("{quote}{}{quote}", String::from_iter(text.chars().map(spell)))
    }
}
