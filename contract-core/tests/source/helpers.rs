use contract_core::source::{Fact, Script, Source, avoids, is_blank, script_share, word_count};

use crate::{date, number, text};

fn nearest<'a>(document: &'a str, fact: &Fact) -> Option<&'a str> {
    Source::new(document.into()).nearest(fact).map(|span| &document[span])
}

fn sentence<'a>(document: &'a str, part: &str) -> &'a str {
    let start = document.find(part).unwrap();
    &document[Source::new(document.into()).sentence(start..start + part.len())]
}

#[test]
fn a_missed_quote_has_its_nearest_passage() {
    let document = "Read this first. The warranty does not cover damage by frost. We refund 4,280 euros in May. \
        Клиент не получил посылку вовремя. 客户反映发票金额有误并要求重新开具。";
    for (quote, passage) in [
        (
            "the warranty does cover damage by frost",
            Some("The warranty does not cover damage by frost"),
        ),
        ("We refund 4,230 euros", Some("We refund 4,280 euros")),
        ("We refund 9,999", Some("We refund 4,280")),
        ("клиент получил посылку", Some("Клиент не получил посылку")),
        ("反映发票金额无误并要求", Some("反映发票金额有误并要求")),
        ("waranty", Some("warranty")),
        ("the courier was rude to our staff", None),
        ("", None),
    ] {
        assert_eq!(nearest(document, &text(quote)), passage, "{quote}");
    }
}

#[test]
fn a_missed_figure_has_the_one_a_slip_away() {
    let document = "25/12/2018 QTY 3 TOTAL 112.55 ADJ -0.45";
    assert_eq!(nearest(document, &number("112.5")), Some("112.55"));
    assert_eq!(nearest(document, &number("0.45")), Some("-0.45"));
    assert_eq!(nearest(document, &date("2018-12-26")), Some("25/12/2018"));
    assert_eq!(
        [number("4"), number("870"), date("2019-01-25")].map(|it| nearest(document, &it)),
        [None; 3]
    );
}

#[test]
fn a_sentence_runs_over_wrapped_lines_and_abbreviations() {
    let prose = "It rained. Dr. Lee paid 12.50 for the long journey down to\nLisbon, e.g. by train. “Why?” Nobody knew.";
    assert_eq!(
        sentence(prose, "paid"),
        "Dr. Lee paid 12.50 for the long journey down to\nLisbon, e.g. by train."
    );
    assert_eq!(sentence(prose, "Why"), "“Why?”");
    assert_eq!(sentence(prose, "It rained."), "It rained.");
    assert_eq!(sentence("TEA 2.00\r\nTOTAL 12.50\r\nCASH 20.00", "12.50"), "TOTAL 12.50");
    assert_eq!(sentence("下雨了。金额有误。请重开。", "有误"), "金额有误。");
}

#[test]
fn blank_means_nothing_to_match() {
    assert_eq!(["", " \n", "\u{200b}\u{ad}", "…", "“—”", "。", "***"].map(is_blank), [true; 7]);
    assert_eq!(["a", "0", "€", "✓", "金", "½"].map(is_blank), [false; 6]);
}

#[test]
fn words_are_counted_in_any_script() {
    let texts = [
        "",
        "- ...",
        "don't",
        "very good!",
        "12.50 €",
        "满意",
        "非常满意",
        "정말 좋아요",
        "ดี",
        "บริการดีมาก",
    ];
    assert_eq!(texts.map(word_count), [0, 0, 1, 2, 1, 1, 2, 2, 1, 3]);
}

#[test]
fn forbidden_phrases_are_found_as_quotes_are() {
    let error =
        avoids("Secret: we ＧＵＡＲＡＮ\u{200b}ＴＥＥ it", ["refund", "We guarantee"]).unwrap_err();
    assert_eq!(error.to_string(), "it contains \"We guarantee\"");
    assert_eq!(avoids("a classic", ["class", ""]), Ok(()));
}

#[test]
fn a_share_counts_letters_only() {
    assert_eq!(script_share("да, no 123", Script::Latin), 0.5);
    assert_eq!(script_share("123", Script::Latin), 0.0);
}
