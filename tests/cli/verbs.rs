use crate::Folder;
use serde_json::{Value, json};

#[test]
fn schema_and_prompt_follow_the_dialect() {
    let folder = Folder::new();
    let required = |call| {
        let schema: Value = serde_json::from_str(&folder.run(call).says(0, "").out).unwrap();
        schema["required"].as_array().unwrap().contains(&json!("assignee"))
    };
    assert!(required("schema Ticket --dialect openai") && !required("schema Ticket --json"));
    folder.run("schema Ticket --dialect gpt").says(2, "llama_cpp");
    folder.run("prompt Invoice").says(0, "the line amounts add up to the total");
}

#[test]
fn a_breaking_change_is_locked_only_with_a_new_version() {
    let folder = Folder::new();
    folder.run("lock new.lock").says(0, "new.lock is written");
    folder.run("lock new.lock").says(0, "up to date");
    folder.run("diff contracts.lock new.lock --json").says(1, r#""path":"currency""#);

    let narrower = folder.read("contracts.lock").replace("\"version\": 1", "\"version\": 2");
    assert_ne!(narrower, folder.read("contracts.lock"));
    folder.write("contracts.lock", &narrower).run("lock").says(1, "--force");
    assert_eq!(folder.read("contracts.lock"), narrower);
    folder.run("lock --force").says(0, "written");
    folder.run("diff").says(0, "Nothing has changed");

    folder.run("lock cases.yaml").says(2, "cases.yaml");
    folder.run("diff none.lock").says(2, "none.lock");
}

#[test]
fn thresholds_decide_the_status_of_eval() {
    let folder = Folder::new();
    let eval = |flags| folder.run(&format!("eval Invoice cases.yaml recording-v2.jsonl {flags}"));
    eval("").says(1, "not met: passed");
    eval("--min-accepted 0.9 --max-wrong 30% --min-field currency=1").says(0, "");
    eval("--min-accepted 0.9 --by-interval").says(1, "its whole interval");
    eval("--min-field curency=1").says(2, "the fields are: currency, due");
    eval("--max-wrong 5").says(2, "from 0 to 1");
    assert_eq!(eval("--json").json()[0]["score"]["wrongly_accepted"]["count"], 3);
    folder
        .run("eval Ticket cases.yaml recording-v2.jsonl")
        .says(2, "the contract has no `total.value`");
}

#[cfg(feature = "client")]
#[test]
fn a_live_eval_leaves_a_recording() {
    use crate::mock::{Answer, Server};
    let folder = Folder::new();
    let server =
        Server::start([Answer::says(folder.read("tickets.jsonl").lines().next().unwrap())]);
    let case =
        json!({"id": "a", "input": "Charged twice", "expect": {"equals": {"category": "billing"}}});
    folder.write("set.jsonl", case.to_string()).write("system.txt", "Be brief.");
    let live =
        format!("--provider llama-cpp --model m --base-url {} --system system.txt", server.url);
    folder.run(&format!("eval Ticket set.jsonl new.jsonl {live}")).says(0, "1 of 1");
    folder.run("eval Ticket set.jsonl new.jsonl").says(0, "1 of 1");
    assert!(server.seen()[0].body.to_string().contains("Be brief."));
    assert_eq!(server.seen().len(), 1);
}

#[test]
fn snapshots_are_saved_added_up_and_compared() {
    let folder = Folder::new();
    folder.run("drift Invoice invoices.jsonl --records --save today.json").says(0, "open 98.8%");
    let twice = "drift Invoice today.json invoices.jsonl --records --baseline today.json";
    folder.run(twice).says(0, "0 alarms in 160 replies");
    let alarms =
        folder.run("drift Invoice today.json --baseline baseline.json --json").says(1, "").json();
    assert_eq!(alarms[0]["alarms"][0]["drift"], "collapse");

    folder.run("drift Ticket today.json").says(2, "a snapshot of Invoice");
    folder.run("drift Invoice - --baseline today.json").says(2, "has no replies");
    folder.pipe(b"{}\n\xff", "drift Ticket -").says(1, "<stdin>:2: unreadable");
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = Folder::new();
    let set = "report Invoice --cases cases.yaml --recording recording-v1.jsonl -o";
    for (call, file) in [
        (set, "recording-v1.jsonl"),
        (set, "./cases.yaml"),
        ("report Invoice baseline.json --source invoice.txt -o", "invoice.txt"),
        ("drift Invoice invoices.jsonl --records --save", "invoices.jsonl"),
        ("drift Invoice invoices.jsonl --records --baseline baseline.json --save", "baseline.json"),
    ] {
        let before = folder.read(file);
        folder.run(&format!("{call} {file}")).says(2, "would be overwritten");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn a_junk_baseline_is_no_good_news() {
    let folder = Folder::new();
    folder.run("drift Ticket tickets.jsonl --save snap").says(2, "ends in .json");
    folder.write("snap", folder.read("baseline.json"));
    for verb in ["drift", "report"] {
        for baseline in ["invoices.jsonl", "snap"] {
            let call = format!("{verb} Invoice invoices.jsonl --baseline {baseline}");
            folder.run(&call).says(2, "yields a value");
        }
    }
}

#[test]
fn counts_are_split_by_label() {
    let folder = Folder::new();
    let records = folder.read("invoices.jsonl");
    folder.write("both.jsonl", records.replace("\"v2\"", "\"v3\"") + &records);
    let call = "drift Invoice both.jsonl --records";
    folder.run(call).says(0, "160 replies\n\nunder \"prompt\": \"v2\"\n").says(0, "  80 replies");
    assert_eq!(folder.run(&format!("{call} --json")).json()[0]["by_label"][1]["value"], "v3");
}

#[test]
fn a_percentage_is_met_exactly() {
    let folder = Folder::new();
    let reply = folder.read("tickets.jsonl").lines().next().unwrap().to_owned();
    let lines = |line: &dyn Fn(String) -> Value| {
        String::from_iter((0..1000).map(|id| format!("{}\n", line(id.to_string()))))
    };
    let action = |id: &str| if id == "0" { "fail" } else { "accept" };
    let replies = json!([{"text": reply, "stop": "complete"}]);
    folder
        .write(
            "set",
            lines(&|id| json!({"id": id, "input": "", "expect": {"action": action(&id)}})),
        )
        .write("run", lines(&|id| json!({"format": 1, "case": id, "replies": replies})));
    folder.run("eval Ticket set run --min-passed 99.9% --max-wrong 0.1%").says(0, "999 of 1000");
}

#[test]
fn a_lock_keeps_its_versions_and_names_what_only_it_has() {
    let folder = Folder::new();
    folder.run("lock").says(0, "written");
    let locked = folder.read("contracts.lock");
    folder.write("later.lock", locked.replace("\"version\": 2", "\"version\": 3"));
    folder.run("lock later.lock").says(1, "Invoice has a lower version");
    folder.write("contracts.lock", locked.replace("\"Ticket\"", "\"Old\""));
    folder.run("lock").says(0, "written");
    folder.run("diff").says(0, "Old is only in the lock");
    assert_eq!(folder.run("diff --json").json()[0]["only_in_lock"], json!(["Old"]));
}
