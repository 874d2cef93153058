//! Values near to valid ones.

use serde_json::{Value, json};

const DOUBLE_MUTATIONS: usize = 200;

/// The samples, each with every single change, and a seeded choice of them changed twice.
pub fn neighbours(samples: &[Value]) -> Vec<Value> {
    let mut pool = vec![json!(null), json!(true), json!(0), json!(-1), json!(1.5), json!(256)];
    pool.extend([json!(""), json!("1"), json!("é😀"), json!([]), json!({})]);
    for part in samples.iter().flat_map(parts) {
        if pool.len() < 40 && !pool.contains(part) {
            pool.push(part.clone());
        }
    }
    let mut all: Vec<_> = samples.iter().flat_map(|sample| changes(sample, &pool)).collect();
    let (mut random, once) = (fastrand::Rng::with_seed(7), all.len());
    for _ in 0..DOUBLE_MUTATIONS {
        let few = random.choose_multiple(pool.iter().cloned(), 2);
        let again = changes(&all[random.usize(..once)], &few);
        all.extend(random.choice(again));
    }
    all
}

/// The value and all that it holds.
pub fn parts(value: &Value) -> Vec<&Value> {
    let within: Vec<_> = match value {
        Value::Array(items) => items.iter().flat_map(parts).collect(),
        Value::Object(members) => members.values().flat_map(parts).collect(),
        _ => Vec::new(),
    };
    [vec![value], within].concat()
}

fn changes(value: &Value, pool: &[Value]) -> Vec<Value> {
    let mut all = [pool, &[json!([value])]].concat();
    match value {
        Value::Number(number) => all.extend([-1, 1].map(|step| match number.as_i128() {
            Some(whole) => serde_json::from_str(&(whole + step).to_string()).unwrap(),
            None => json!(number.as_f64().unwrap() + step as f64 / 4.0),
        })),
        Value::String(text) => {
            let mut cut = text.clone();
            cut.pop();
            let longer = [format!("{text}1"), format!(" {text}"), format!("{text}\n")];
            all.extend([cut, text.to_uppercase()].into_iter().chain(longer).map(Value::from));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let with =
                    |new: &[Value]| json!([&items[..index], new, &items[index + 1..]].concat());
                all.extend([with(&[]), with(&[item.clone(), item.clone()])]);
                all.extend(changes(item, pool).into_iter().map(|new| with(&[new])));
            }
        }
        Value::Object(members) => {
            all.push(members.clone().into_iter().rev().collect());
            let with = |key: &str, new: Value| {
                let mut members = members.clone();
                members.insert(key.into(), new);
                Value::Object(members)
            };
            let others = pool.iter().filter_map(Value::as_object).flatten();
            all.extend(others.map(|(key, new)| with(key, new.clone())));
            all.push(with("stray", json!(1)));
            for (key, member) in members {
                all.push(members.clone().into_iter().filter(|(other, _)| other != key).collect());
                all.extend(changes(member, pool).into_iter().map(|new| with(key, new)));
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
    all
}
