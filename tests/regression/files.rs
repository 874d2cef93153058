use crate::ticket::Ticket;
use crate::{file, take, ticket};
use llm_contract::{Decision, RegressionSet, Thresholds};

const YAML: &str = "\
- id: a
  input: text
  expect:
    equals: { category: bug, summary: NO, needs_human: false, tags: [007] }
";
const JSON: &str = r#"{"id": "a", "input": "text", "expect": {"equals": {"category": "bug"}}}"#;

fn error(suffix: &str, cases: &str, recording: &str) -> String {
    let set = RegressionSet::open(file(suffix, cases));
    set.and_then(|set| set.replay::<Ticket>(file("", recording))).unwrap_err().to_string()
}

#[test]
fn files_as_people_save_them_are_read() {
    let saved = |text: &str| format!("\u{feff}\r\n{}", text.trim_end().replace('\n', "\r\n"));
    let recording = file("", saved(&take("a", &[&ticket("bug")])));
    for (suffix, cases) in [(".yaml", YAML), (".YML", YAML), (".jsonl", JSON)] {
        let set = RegressionSet::open(file(suffix, saved(cases))).unwrap();
        set.replay::<Ticket>(&recording).unwrap().assert(&Thresholds::new());
    }
}

#[test]
fn what_cannot_be_used_is_named() {
    let good = take("a", &[&ticket("bug")]);
    for (error, cause) in [
        (error(".jsonl", "\n", &good), "there are no cases"),
        (error(".jsonl", &format!("{JSON}\n{JSON}"), &good), "two cases have the id `a`"),
        (error(".jsonl", &format!("{JSON}\n\n{{"), &good), "line 3"),
        (
            error(".jsonl", &JSON.replace("\"bug\"", "\"bug\", \"category\": \"abuse\""), &good),
            "`category` is there twice",
        ),
        (error(".jsonl", &format!("[{JSON}]"), &good), "one JSON array"),
        (error(".jsonl", &format!("{JSON}\r{JSON}"), &good), "carriage return"),
        (error(".jsonl", JSON, "7"), "expected a line of a recording"),
        (error(".yaml", &YAML.replace("input", "imput"), &good), "imput"),
        (error(".jsonl", JSON, &take("b", &[&ticket("bug")])), "not in the recording"),
        (error(".jsonl", JSON, &take("a", &[])), "not in the recording"),
        (error(".jsonl", JSON, &good.replace(":1,", ":1,\"input\":\"0\",")), "changed after"),
        (error(".jsonl", JSON, &good.replace(":1,", ":2,")), "format 2"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn many_cases_share_an_anchor_but_cannot_expand_without_bound() {
    let open = |shared: &str, cases| {
        let more = (0..cases).map(|id| format!("- {{id: c{id}, input: x, expect: *e}}\n"));
        let first = format!("- {{id: a, input: x, expect: &e {shared}}}\n");
        RegressionSet::open(file(".yaml", first + &String::from_iter(more)))
    };
    open("{action: accept}", 2000).unwrap();
    open(&format!("{{is_null: [{}]}}", "a,".repeat(1000)), 2000).unwrap_err();
    open(&format!("{{is_null: [{}]}}", "a".repeat(1 << 20)), 100).unwrap_err();
}

#[test]
fn a_recording_of_two_runs_is_refused() {
    let cases = format!("{JSON}\n{}", JSON.replace("\"a\"", "\"b\""));
    for key in ["model", "system"] {
        let run = |id, name| {
            take(id, &[&ticket("bug")]).replace(":1,", &format!(":1,\"{key}\":\"{name}\","))
        };
        let error = error(".jsonl", &cases, &(run("a", "old") + &run("b", "new")));
        assert!(["mixes", "old", "new"].iter().all(|part| error.contains(part)), "{error}");
    }
}

/// Never change these two files: every release must score them so.
#[test]
fn a_recording_of_format_1_is_read() {
    let set = RegressionSet::open("tests/regression/cases-v1.jsonl").unwrap();
    let score = set.replay::<Ticket>("tests/regression/recording-v1.jsonl").unwrap();
    let ends = Vec::from_iter(score.cases.iter().map(|case| (case.decision, case.attempts)));
    assert_eq!(ends, [(Decision::Accept, 1), (Decision::Accept, 2), (Decision::Fail, 1)]);
}
