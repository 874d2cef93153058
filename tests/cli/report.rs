use crate::Folder;
use serde_json::{Value, json};

const MARKUP: &str = "</div><script>document.title='run'</script><img src=x>\"'&";

/// A page on the sample data, whose first reply for review has markup wherever text can be.
fn page(folder: &Folder) -> String {
    let samples = folder.read("invoices.jsonl");
    let mut record: Value = serde_json::from_str(samples.lines().nth(4).unwrap()).unwrap();
    let mut reply: Value = serde_json::from_str(record["reply"].as_str().unwrap()).unwrap();
    reply["vendor"] = MARKUP.into();
    let source =
        format!("{MARKUP}\n{}{}", record["source"].as_str().unwrap(), "é small print".repeat(900));
    record = json!({"id": MARKUP, "reply": reply, "sources": {MARKUP: source}, "labels": {MARKUP: MARKUP}});
    folder.write("all.jsonl", format!("{record}\n{samples}"));
    let set = "--cases cases.yaml --recording recording-v2.jsonl";
    folder
        .run(&format!("report Invoice all.jsonl --records --baseline baseline.json {set}"))
        .says(0, "");
    folder.read("report.html")
}

fn assert_whole(page: &str) {
    for id in ["alarms", "outcomes", "violations", "distributions", "accuracy", "confusions"] {
        assert!(page.contains(&format!("id=\"{id}\"")), "no {id}");
    }
    assert!(page.contains("<mark>issued 4 April 2026</mark><sup>2</sup>"));
    assert!(page.contains("bytes left out"));
    for foreign in ["<script", "<img", "<link", "url(", "href="] {
        assert!(!page.contains(foreign), "{foreign}");
    }
}

#[test]
fn the_page_has_every_part_and_no_markup_of_the_replies() {
    assert_whole(&page(&Folder::new()));
}

#[test]
fn no_control_character_reaches_the_page() {
    let folder = Folder::new();
    let active = "\\u001b\\u202e";
    let records = folder.read("invoices.jsonl").replace("invoice-", active).replace("v2", active);
    folder.pipe(records, "report Invoice - --records").says(0, "");
    assert!(!folder.read("report.html").contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn either_replies_or_a_set_is_enough() {
    let folder = Folder::new();
    folder
        .run("report Invoice --cases cases.yaml --recording recording-v1.jsonl -o set.html")
        .says(0, "");
    assert!(folder.read("set.html").contains("open-in-pounds"));
    folder.run("report Invoice baseline.json -o old.html").says(0, "");
    assert!(folder.read("old.html").contains("lines_add_up"));
    folder.run("report Invoice").says(2, "required");
}

#[test]
fn a_long_queue_is_counted_and_not_all_shown() {
    let folder = Folder::new();
    folder.pipe(folder.read("invoices.jsonl").repeat(30), "report Invoice - --records").says(0, "");
    assert!(folder.read("report.html").contains("50, and 100 more"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium: .ci/run report"]
fn chromium_draws_the_page_and_keeps_text_as_text() {
    use std::{os::unix::fs::MetadataExt, process::Command};
    let folder = Folder::new();
    page(&folder);
    let open = |name: &str, flag: &str| {
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update";
        let mut chromium = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        chromium.args(quiet.split(' ')).args([
            "--user-data-dir=profile",
            "--window-size=1200,1500",
            flag,
        ]);
        // It refuses to start as root otherwise.
        chromium.args((folder.path(name).metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let url = format!("file://{}", folder.path(name).display());
        String::from_utf8(chromium.arg(url).current_dir(&folder.0).output().unwrap().stdout)
            .unwrap()
    };
    let dom = open("report.html", "--dump-dom");
    assert_whole(&dom);
    assert!(dom.contains("<mark>&lt;/div&gt;&lt;script&gt;document.title='run'"));

    // The page allows no script, so the one that measures it stands before its policy.
    let probe = "<script>onload = () => {
        const width = (bar) => bar.getBoundingClientRect().width;
        const bar = document.querySelector('#distributions .bars');
        const error = width(bar.firstElementChild) / width(bar) - parseFloat(bar.nextElementSibling.textContent) / 100;
        document.title = [Math.abs(error) < 0.01, document.documentElement.scrollWidth <= innerWidth];
    }</script>";
    folder.write(
        "probed.html",
        folder.read("report.html").replace("<head>", &format!("<head>{probe}")),
    );
    assert!(
        open("probed.html", "--dump-dom").contains("<title>true,true</title>"),
        "a bar is off, or the page too wide"
    );
}
