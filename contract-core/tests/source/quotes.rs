use contract_core::source::{Conventions, Source};

use crate::Outcome::{Found, Missing};
use crate::{expect, matches, text};

#[test]
fn typography_does_not_matter() {
    expect(
        Found,
        text,
        &[
            ("AH HOCK SDN.BHD.", "Ah Hock Sdn. Bhd."),
            ("NO.5 ,JALAN 3/4,\nIPOH", "No. 5, Jalan 3/4, Ipoh"),
            ("A & B(M)", "a&b (m)"),
            ("pay RM 12.50 now", "RM12.50"),
            ("the seal—intact", "the seal - intact"),
            ("the seal -- intact", "the seal–intact"),
            ("a long-\r\n  term lease", "long- term"),
            ("mainte\u{ad}\nnance", "maintenance"),
            ("mainte\u{ad}nance", "maintenance"),
            ("the “basic” plan", "the 'basic' plan"),
            ("HAUPTSTRASSE 5", "Hauptstraße 5"),
            ("Hauptstraße 5", "HAUPTSTRASSE 5"),
            ("KAPI AÇIK", "kapı açık"),
            ("I\u{307}zmir", "İZMİR"),
            ("ΟΔΌΣ", "οδός"),
            ("Việt", "Viê\u{323}t"),
            ("ｶﾞｽ料金", "ガス料金"),
            ("한국", "\u{1112}\u{1161}\u{11ab}\u{1100}\u{116e}\u{11a8}"),
            ("المبلغ ١٢٥", "المبلغ 125"),
            ("12\u{a0}500 kg", "12 500 kg"),
            ("\u{feff}Hello there", "hello there"),
            ("ภาษาไทยง่าย", "ไทย"),
            ("삼성전자는 발표했다", "삼성전자"),
            ("paid: ✓", "✓"),
        ],
    );
}

#[test]
fn meaning_does() {
    expect(
        Missing,
        text,
        &[
            ("they re-sign today", "they resign today"),
            ("they resign today", "they re-sign today"),
            ("now here", "nowhere"),
            ("a 5\" nail", "a 5' nail"),
            ("Add 2.5 ml", "Add 2. 5 ml"),
            ("1,250", "1, 250"),
            ("1 5", "15"),
            ("côte", "cote"),
            ("sık", "sik"),
            ("Balance — 500", "Balance -500"),
            ("Balance -500", "Balance 500"),
            ("Balance 500", "Balance -500"),
            ("eat, Grandma", "eat Grandma"),
            ("it is Maßen", "it is Massen"),
            ("it is Massen", "it is Maßen"),
            ("1½ cups", "11/2 cups"),
            ("a ≠ b", "a = b"),
            ("-----", "---"),
        ],
    );
}

#[test]
fn a_quote_cuts_no_word_or_number() {
    expect(
        Missing,
        text,
        &[
            ("non-refundable fee", "refundable fee"),
            ("NON-REFUNDABLE", "REFUNDABLE"),
            ("Sugar-free gum", "Sugar"),
            ("fail-safe", "safe"),
            ("it is un-\nsafe", "safe"),
            ("mainte-\nnance", "mainte"),
            ("mainte\u{ad}\nnance", "nance"),
            ("cafe\u{301}", "cafe"),
            ("ﬁne", "ine"),
            ("order AB123", "order AB"),
            ("order AB123", "123"),
            ("O'Brien", "Brien"),
            ("can't go", "t go"),
            ("10-15 days", "15 days"),
            ("3-5 days", "-5 days"),
            ("1/2 cup", "2 cup"),
            ("add .5 ml", "5 ml"),
            ("12.50", "12."),
            ("12.50", ".50"),
            ("held 10²", "held 10"),
            ("12 500 boxes", "500 boxes"),
            ("total 1 250,00", "total 1"),
            ("total 12.00-", "total 12.00"),
            ("owes -$12", "$12"),
            ("owes -$12", "12"),
        ],
    );
}

#[test]
fn a_quote_may_stop_where_a_reader_would() {
    expect(
        Found,
        text,
        &[
            ("Acme's offer", "Acme"),
            ("l'option", "option"),
            ("Berlin-based", "Berlin"),
            ("RM12.50", "12.50"),
            ("12.50SR", "12.50"),
            ("-----12.50", "12.50"),
            ("- TAX INVOICE -\nABC SDN BHD", "abc sdn bhd"),
            ("-INVOICE-\nABC SDN BHD", "ABC SDN BHD"),
            ("- TAX INVOICE -\nABC", "- tax invoice -"),
            ("INV-12345", "12345"),
            ("RM-0.02", "-0.02"),
            ("wait—then go", "then go"),
            ("Acme™ tools", "Acme"),
            ("said\"go\"", "go"),
            ("3,12.50,37.50", "12.50"),
            ("items:\n- first one\n- second", "- second"),
        ],
    );
}

#[test]
fn spans_take_in_the_dashes_that_the_quote_has() {
    assert_eq!(matches("at −18 degrees", &text("-18 DEGREES")), ["−18 degrees"]);
    assert_eq!(matches("so — wait — then", &text("- wait -")), ["— wait —"]);
    assert_eq!(matches("so — wait — then", &text("wait")), ["wait"]);
}

#[test]
fn places_do_not_overlap_and_a_cut_one_hides_none() {
    assert_eq!(matches("no No NO nO no", &text("no no")), ["no No", "NO nO"]);
    assert_eq!(matches("piano no No", &text("no no")), ["no No"]);
}

#[test]
fn a_narrow_search_sees_the_boundaries_of_the_whole() {
    let source = Source::new("unsafe and safe".into());
    let span =
        |within| source.find(&text("safe"), within, Conventions::default()).map(|place| place.span);
    assert_eq!(
        [span(2..10), span(2..15), span(2..14), span(2..99)],
        [None, Some(11..15), None, Some(11..15)]
    );
}

#[test]
fn a_match_is_found_in_and_after_a_long_run_of_near_misses() {
    let run = "word ".repeat(3000);
    for tail in ["", &run] {
        let document = format!("{run}ord word {tail}");
        assert_eq!(matches(&document, &text("ORD word")), ["ord word"]);
        let document = format!("{run}word-word word {tail}");
        assert_eq!(matches(&document, &text(&format!("{}word-word", &run[..2000]))).len(), 1);
    }
}

#[test]
fn many_searches_of_a_large_source_all_find_their_place() {
    let line =
        |index: usize| format!("Entry {index} was signed by clerk {}.\n", index * 7919 % 10_007);
    let document: String = (0..16_000).map(line).collect();
    let source = Source::new(document.as_str().into());
    for index in (0..15_990).step_by(13) {
        let passage: String = (index..index + 8).map(line).collect();
        let (quote, whole) = (passage.to_uppercase(), 0..document.len());
        let fact = text(&quote);
        let found = source.find(&fact, whole.clone(), Conventions::default()).unwrap();
        assert_eq!(&document[found.span.clone()], passage.trim_end());
        assert_eq!(
            source.places(&fact, whole, Conventions::default()).collect::<Vec<_>>(),
            [found]
        );
    }
}

#[test]
fn keys_are_equal_up_to_typography() {
    assert!(text("The  “Plan”").key() == text("the \"plan\"").key());
    assert!(text("-5").key() != text("5").key());
    assert!(text("re-sign").key() != text("resign").key());
}

#[test]
fn threads_share_one_source() {
    let source = Source::new("The seal was intact.".into());
    let find = || source.find(&text("SEAL WAS"), 0..20, Conventions::default()).map(|it| it.span);
    std::thread::scope(|scope| {
        for thread in [scope.spawn(find), scope.spawn(find)] {
            assert_eq!(thread.join().unwrap(), Some(4..12));
        }
    });
}
