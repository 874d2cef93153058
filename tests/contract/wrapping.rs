//! The line between a repair and a guess, where `cases/replies.jsonl` does not draw it.

use crate::faults;
use llm_contract::prelude::*;

#[derive(Debug, PartialEq, LlmContract)]
struct Point {
    x: i8,
    y: Option<String>,
}

/// The repairs of an accepted reply, or its first code.
fn verdict<T: LlmContract>(reply: &str) -> String {
    match T::from_reply(reply) {
        Ok(valid) => Vec::from_iter(valid.repairs().iter().map(|it| it.as_str())).join(" "),
        Err(rejection) => format!("no: {}", rejection.violations()[0].code()),
    }
}

#[test]
fn each_repair_is_noted_and_each_doubt_refused() {
    for (reply, expected) in [
        ("\u{feff}\r\n{\r\n\t\"x\" : 1\r\n}\r\n", ""),
        ("```json\n{\"x\": 1}\n```", "fence"),
        (r#"Use {name} as in [2]: {"x": 1}"#, "prose"),
        (r#"Given {"lang": "en"}, it is {"x": 1}"#, "prose"),
        (r#"Perhaps {"x": 2}? No.</think>{"x": 1}"#, "reasoning"),
        (r#"{"x": 1}</think>{"x": 1}"#, "reasoning repeated"),
        (r#"{"x": 1} The post had a </think> tag."#, "prose"),
        (r#"So: {"x": 1} The post said: </think> {"x": 2}"#, "no: ambiguous"),
        ("{\"x\": 1}\nThe post said:\n</think>\n{\"x\": 2}", "no: ambiguous"),
        (r#"{"x": 1, "y": "a "b" </think> {"x": 2} c"}"#, "no: syntax"),
        (r#"{"x": 1}</think>"#, "no: no_json"),
        (r#"{wrong example: {"x": 1}, note: "no"}"#, "no: syntax"),
        (r#"[NaN, {"x": 1}]"#, "no: syntax"),
        (r#"{'a': nan, 'b': ':-}', 'c': {'x': 1}}"#, "no: syntax"),
        ("{\"x\": 1}\n y: \"a\"}", "no: syntax"),
        (r#"{"x": 1}}"#, "prose"),
        (r#"{"x": 1, "y": "C:\x86\release"}"#, "no: syntax"),
        (r"{'x': 1, 'y': 'a\xa0b'}", "quotes python_escape"),
        ("{/* a */ \"x\": # b\n 1 // c\n}", "comment"),
        (r#"{"x": 1,}"#, "trailing_comma"),
        (r"{'x': 1, y: 'it\'s'}", "quotes bare_key python_escape"),
        (r#"{"x": 1, "y": None}"#, "python_literal"),
        ("{\"x\": 1, \"y\": \"a\nb\"}", "raw_newline"),
        (r#"{"x": 10e-1}"#, "integer_spelling"),
        (r#""{\"x\": 1}""#, "double_encoded"),
        (r#"{"x": 1, "y": null} {"y": null, "x": 1}"#, "repeated"),
        (r#"{"x": 1} {"x": 2}"#, "no: ambiguous"),
        (r#"{"x": 1} or {"x": oops}"#, "no: ambiguous"),
        (r#"{"x": 1} and also {"x": "#, "no: truncated"),
        (r#"<think>{"x": 1}"#, "no: truncated"),
        (r#"{"point": {"x": 1}}"#, "no: unknown_field"),
        (r#""point": {"x": 1}}"#, "no: syntax"),
        (r#"{"x": 1}, "y": "a"}"#, "no: syntax"),
        (r#"{"x": 01}"#, "no: syntax"),
        (r#"{"x": 1, "y": "\ud800"}"#, "no: syntax"),
        (r#"{"x": 1, "x": 1}"#, "no: duplicate"),
    ] {
        assert_eq!(verdict::<Point>(reply), expected, "{reply}");
    }
}

#[test]
fn a_root_that_is_no_object_counts_only_as_a_whole_block() {
    for (reply, expected) in [
        ("[2]", ""),
        ("Here:\n```\n[2]\n```", "fence prose"),
        (r#"Here: {"result": [2]}"#, "prose"),
        ("see [2]", "no: no_json"),
        ("```\n[1]\n```\n```\n[2]\n```", "no: ambiguous"),
    ] {
        assert_eq!(verdict::<Vec<u8>>(reply), expected, "{reply}");
    }
}

#[derive(Debug, PartialEq, LlmContract)]
#[serde(tag = "kind")]
enum Place {
    Town {
        id: u8,
        #[serde(flatten)]
        at: Point,
        name: String,
    },
}

#[test]
fn keys_that_share_an_object_may_come_in_any_order_but_only_once() {
    let members = [r#""kind":"Town""#, r#""id":1"#, r#""x":2"#, r#""y":"a""#, r#""name":"b""#];
    let town = Place::Town { id: 1, at: Point { x: 2, y: Some("a".into()) }, name: "b".into() };
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..600 {
        let (mut members, comma) = (members.to_vec(), random.choice([",", ", ", " ,\n"]).unwrap());
        let read = |members: &[&str]| Place::from_reply(&format!("{{{}}}", members.join(comma)));
        random.shuffle(&mut members);
        assert_eq!(*read(&members).unwrap(), town);

        let again = members[random.usize(..5)];
        members.insert(random.usize(..=5), again);
        let name = again.split('"').nth(1).unwrap();
        assert_eq!(faults(read(&members)), [format!("duplicate at {name}")], "{members:?}");

        members.retain(|member| *member != again);
        members.insert(random.usize(..=4), r#""z":0"#);
        let expected = match name {
            "y" => vec!["unknown_field at *".into()],
            "kind" => vec!["missing at kind".into()],
            _ => vec![format!("missing at {name}"), "unknown_field at *".into()],
        };
        let mut found = faults(read(&members));
        found.sort();
        assert_eq!(found, expected, "{members:?}");
    }
}

#[test]
fn broken_text_and_reasoning_never_let_a_draft_through() {
    for (reply, expected) in [
        (r#"{"a": oops, "b": [{}], "c": {"x": 2}} So: {"x": 1}"#, "no: ambiguous"),
        (r#"{"a": oops, "b": [{}]} So: {"x": 1}"#, "prose"),
        (r#"Given {"a": 1, "x": 2}, it is {"x": 1}"#, "no: ambiguous"),
        (r#"{"x": 1}, "y": "a""#, "no: syntax"),
        (r#"{"x": 1}, "quoted" prose"#, "prose"),
        ("\"y\": \"a\",\n\"point\": {\"x\": 1}", "no: syntax"),
        ("Maybe {\"x\": 2, \"y\": \"a\n</think>\n{\"x\": 1}", "reasoning"),
        ("<think>a</think>So: {\"x\": 2}\n</think>\n{\"x\": 1}", "no: ambiguous"),
        (r#"<|im_start|>{"x": 1}<|im_end|>"#, ""),
    ] {
        assert_eq!(verdict::<Point>(reply), expected, "{reply}");
    }
    for (reply, expected) in [
        ("```\n12", "no: truncated"),
        ("```\n12\n```", "fence"),
        ("12 is my answer", "no: no_json"),
        ("<|message|>12<|return|>", ""),
    ] {
        assert_eq!(verdict::<u8>(reply), expected, "{reply}");
    }
}

#[derive(Debug, LlmContract)]
enum Keyed {
    Move(u8),
}

#[derive(Debug, LlmContract)]
#[serde(tag = "op", content = "by")]
enum Adjacent {
    Move(u8),
}

#[derive(Debug, LlmContract)]
#[serde(untagged)]
enum Loose {
    At(Point),
}

#[test]
fn an_object_competes_only_if_it_has_a_key_of_the_contract() {
    fn check<T: LlmContract>(answer: &str, rivals: &[&str]) {
        assert_eq!(
            verdict::<T>(&format!(r#"{{"a_long_strange_key": "and its long value"}} {answer}"#)),
            "prose"
        );
        for rival in rivals {
            assert_eq!(verdict::<T>(&format!("{rival} {answer}")), "no: ambiguous", "{rival}");
        }
    }
    check::<Keyed>(r#"{"Move": 1}"#, &[r#"{"move": 2}"#, r#"{"result": 2}"#]);
    check::<Adjacent>(r#"{"op": "Move", "by": 1}"#, &[r#"{"op": 2}"#, r#"{"by": 2}"#]);
    check::<Place>(r#"{"kind":"Town","id":1,"x":1,"name":""}"#, &[r#"{"kind": 2}"#, r#"{"x": 2}"#]);
    check::<Option<Loose>>(r#"{"x": 1}"#, &[r#"{"y": 2}"#]);
    let maps = verdict::<std::collections::BTreeMap<String, u8>>(r#"{"a": 1} {"b": 2}"#);
    assert_eq!(maps, "no: ambiguous");
}
