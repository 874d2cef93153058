use crate::Folder;
use serde_json::{Value, json};

const GOOD: &str =
    r#"{"category":"bug","priority":2,"needs_human":false,"summary":"Café","tags":[]}"#;

fn bad() -> String {
    GOOD.replace('2', "9")
}

#[test]
fn the_status_says_whether_all_passed_or_the_call_was_wrong() {
    let folder = Folder::new();
    folder
        .pipe(format!("Sure:\n```json\n{GOOD}\n```"), "check Ticket")
        .says(0, "1 reply: 1 accepted");
    folder.pipe(bad(), "check ticket -").says(1, "--> <stdin>:1:30");
    folder.pipe("", "check Ticket").says(1, "error[no_json]");
    folder.run("check Tickets").says(2, "there are: Ticket, Invoice");
    folder.run("check Ticket nowhere.jsonl").says(2, "nowhere.jsonl");
    folder.run("check Ticket --fast").says(2, "--fast");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_verdicts() {
    let saved = format!("\u{feff}{GOOD}\r\n\r\n \t\r\n{}\r\n\u{feff}{GOOD}", bad());
    let lines = Folder::new().write("a.JSONL", saved).run("check Ticket a.JSONL --json").json();
    let verdicts = Value::from_iter(lines.iter().map(|it| json!([it["line"], it["action"]])));
    assert_eq!(verdicts, json!([[1, "accept"], [4, "retry"], [5, "accept"]]));
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let long = "x".repeat(17 << 20);
    let input = [b"\xff\n", long.as_bytes(), b"\n{\"category\n", GOOD.as_bytes()].concat();
    let ran = Folder::new().pipe(input, "check Ticket --lines --draw 0");
    assert_eq!(
        ran.says(1, "").out,
        "<stdin>:1: unreadable: it is not UTF-8\n\
         <stdin>:2: unreadable: it is longer than 16 MiB\n\
         <stdin>:3: retry: truncated\n\
         4 replies: 1 accepted, 1 to retry, 2 unreadable\n"
    );
}

#[test]
fn many_blocks_keep_their_order_and_their_line_numbers() {
    let line = |number: u64| if number.is_multiple_of(997) { bad() } else { GOOD.into() } + "\n";
    let folder = Folder::new();
    folder.write("many.jsonl", String::from_iter((1..=20_000).map(line)));
    let lines = folder.run("check Ticket many.jsonl --json").json();
    assert_eq!(lines.len(), 20_000);
    for (line, number) in lines.iter().zip(1u64..) {
        assert_eq!((&line["line"], &line["ok"]), (&json!(number), &json!(number % 997 != 0)));
    }
    let ran = folder.run("check Ticket many.jsonl --draw 3");
    ran.says(1, "--> many.jsonl:2991:30").says(1, "many.jsonl:3988: retry: range at priority");
    assert_eq!(ran.out.matches("error[range]").count(), 3);
}

#[test]
fn a_record_brings_its_own_sources_and_labels() {
    let folder = Folder::new();
    let good: Value =
        serde_json::from_str(folder.read("invoices.jsonl").lines().next().unwrap()).unwrap();
    let parsed: Value = serde_json::from_str(good["reply"].as_str().unwrap()).unwrap();
    let records = [
        good.clone(),
        json!({"reply": parsed, "sources": {"mail": good["source"]}, "labels": {"try": 2}, "other": 1}),
        json!({"reply": good["reply"], "sources": ["Another document."]}),
        json!({"reply": good["reply"]}),
        json!({"text": "?"}),
    ];
    let input = records.map(|record| record.to_string()).join("\n");
    let lines = folder.pipe(input, "check Invoice --records --json --values").says(1, "").json();
    assert_eq!((&lines[0]["id"], &lines[0]["value"]["vendor"]), (&good["id"], &parsed["vendor"]));
    assert_eq!(lines[1]["labels"], json!({"try": "2"}));
    assert_eq!(lines[1]["evidence"][0]["source_id"], "mail");
    assert_eq!(lines[2]["violations"][0]["code"], "evidence");
    assert_eq!(lines[3]["violations"][0]["code"], "no_grounds");
    assert!(lines[4]["error"].as_str().unwrap().contains("missing field `reply`"));
}

#[test]
fn a_call_that_lacks_a_flag_is_told_which() {
    let folder = Folder::new();
    folder.pipe(folder.read("tickets.jsonl"), "check Ticket").says(1, "add --lines");
    folder.run("check Invoice invoices.jsonl").says(1, "add --records");
    folder.run("check Invoice invoice-reply.txt").says(1, "--source FILE");
}

#[test]
fn a_reply_cannot_drive_the_terminal() {
    let active = "\u{1b}[2J\u{9b}31m\u{202e}\u{7}\r";
    let keyed = json!({"category": active, active: 1, "summary": active}).to_string();
    let record = json!({"reply": keyed, "id": active, "labels": {active: active}}).to_string();
    let folder = Folder::new();
    for (input, flags) in [
        (format!("{active} {}", bad()), ""),
        (keyed.clone(), ""),
        (keyed, "--json"),
        (record.clone(), "--records"),
        (record, "--records --json"),
    ] {
        let ran = folder.pipe(input, &format!("check Ticket {flags}"));
        let is_active = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!ran.says(1, "").out.contains(is_active), "{:?}", ran.out);
    }
}

#[test]
fn every_shared_reply_can_be_drawn() {
    let ran = Folder::new().pipe(
        include_str!("../cases/replies.jsonl").replace("\"source\":", "\"origin\":"),
        "check Ticket --records --draw 9999",
    );
    let accepted = include_str!("../cases/replies.jsonl").matches(r#""expect": {"accept""#).count();
    ran.says(1, &format!(": {accepted} accepted"));
}

#[test]
fn a_file_with_no_replies_does_not_pass() {
    for empty in ["", "\u{feff}\r\n\n"] {
        Folder::new().pipe(empty, "check Ticket --lines").says(2, "<stdin> has no replies");
    }
}

#[test]
fn a_file_that_is_not_json_lines_is_told_why() {
    let folder = Folder::new();
    for flag in ["--lines", "--records"] {
        let check = |input: &[u8]| folder.pipe(input, &format!("check Ticket {flag}"));
        check(format!("{GOOD}\r{GOOD}\r").as_bytes()).says(1, "must end in LF or CRLF");
        check(format!("[\n{GOOD}\n]").as_bytes()).says(1, "one JSON array");
        check(format!("[{GOOD},{}]", bad()).as_bytes()).says(1, "one JSON array");
        let text = format!("\u{feff}{GOOD}\n{GOOD}\n{GOOD}").replace('é', "e");
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        check(&wide).says(1, "must be UTF-8").says(1, "3 replies: 0 accepted, 3 unreadable");
    }
}

#[test]
fn long_lines_keep_their_places_among_very_short_ones() {
    let (short, long) = ("{}\n".repeat(3000), format!("{}{GOOD}\n", " ".repeat(1 << 20)));
    let input = [&*long, &short, &long, &long, &short].concat();
    let lines = Folder::new().pipe(input, "check Ticket --lines --json").json();
    assert!(lines.iter().map(|it| it["line"].as_u64().unwrap()).eq(1..=6003));
    let accepted = lines.iter().filter(|it| it["ok"] == true).map(|it| it["line"].clone());
    assert_eq!(Value::from_iter(accepted), json!([1, 3002, 3003]));
}
