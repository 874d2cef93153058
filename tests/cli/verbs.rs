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
