//! Seeded text, and the ways in which models lay JSON out.

use fastrand::Rng;
use serde_json::Value;

const ENGLISH: &str = "the a of to and in was for on with invoice customer delivery payment account report quarter \
    engineer warehouse contract renewal delayed missing replaced approved urgent monthly northern estimate \
    subscription dashboard export timeout refund duplicate shipment inspection temperature calibration";
const OTHERS: &str = "Lieferung Größe überfällig Straße café reçu échéance año dirección счёт доставка оплата \
    клиент просрочен 发票 客户 付款 延迟 請求書 配送 φόρος";

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

/// So many words, about `foreign` in a hundred of them not ASCII.
pub fn words(rng: &mut Rng, count: std::ops::RangeInclusive<usize>, foreign: u8) -> String {
    let (english, others): (Vec<_>, Vec<_>) =
        (ENGLISH.split(' ').collect(), OTHERS.split(' ').collect());
    let count = rng.usize(count);
    let word = |_| {
        let vocabulary = if rng.u8(..100) < foreign { &others } else { &english };
        pick(rng, vocabulary)
    };
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}

/// Sentences with quotations and line breaks, which JSON must escape.
pub fn paragraphs(rng: &mut Rng, sentences: usize) -> String {
    let sentence = |_| {
        let quotation =
            if rng.u8(..4) == 0 { format!(" \"{}\"", words(rng, 1..=4, 5)) } else { String::new() };
        format!(
            "{}{quotation}.{}",
            words(rng, 6..=22, 5),
            pick(rng, &[" ", " ", " ", "\n", "\n\n", "\n- "])
        )
    };
    (0..sentences).map(sentence).collect()
}

pub fn compact(value: &Value) -> String {
    value.to_string()
}

pub fn pretty(value: &Value) -> String {
    format!("{value:#}")
}

/// On one line, with a space after each comma and colon.
pub fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(spaced).collect::<Vec<_>>().join(", "))
        }
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(key, value)| format!("{}: {}", Value::from(key.as_str()), spaced(value)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}

/// With all that is not ASCII written as `\u` escapes.
pub fn ascii(value: &Value) -> String {
    let escape = |unit: u16| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii)
            .map_or(format!("\\u{unit:04x}"), |byte| char::from(byte).into())
    };
    value.to_string().encode_utf16().map(escape).collect()
}

pub type Members = Vec<(String, Value)>;

/// Changes the members of every object within the value.
pub fn edit_objects(value: &mut Value, edit: &mut dyn FnMut(&mut Members)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| edit_objects(item, edit)),
        Value::Object(object) => {
            let mut members: Vec<_> = std::mem::take(object).into_iter().collect();
            edit(&mut members);
            members.iter_mut().for_each(|(_, member)| edit_objects(member, edit));
            object.extend(members);
        }
        _ => {}
    }
}
