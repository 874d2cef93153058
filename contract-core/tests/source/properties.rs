use contract_core::source::{Conventions, Source, avoids, word_count};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

use crate::Outcome::{Found, Missing};
use crate::{date, matches, number, outcome, text};

const PASSAGES: &[&str] = &[
    "the office confirmed that the \"basic\" plan doesn't renew, and refunded 4,280.50 euros on day 12",
    "keep the long-term samples at -18 degrees for 3-5 days (never above 7) before the final filtration",
    "le dépôt de 1250 € a été refusé: l'équipe n'a reçu que 980,50 après la clôture",
    "die Größe der Lieferung beträgt 36 Stück, außerdem fehlen 2 Kartons für München",
    "клиент не получил 15 посылок, и её счёт на -300 рублей остаётся неоплаченным",
    "ο πελάτης πλήρωσε 45 ευρώ για τις επισκευές της οροφής",
    "khách hàng đã trả 250 nghìn đồng cho việc sửa chữa",
    "고객은 3 개의 상자를 받지 못했다고 말했습니다",
];

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Sets each character of `plain` in the way that its die says.
fn typeset(plain: &str, dice: &[u8]) -> String {
    let chars: Vec<char> = plain.chars().collect();
    let set = |(at, (&c, &die)): (usize, (&char, &u8))| {
        let inside_word = at > 0 && c.is_alphabetic() && chars[at - 1].is_alphabetic();
        let pick = |ways: &[&str]| ways[usize::from(die) % ways.len()].to_owned();
        match (c, die % 16) {
            (' ', _) => pick(&[" ", " ", "\n", "\r\n   ", "\t", "\u{a0}", "  "]),
            ('"', _) => pick(&["\"", "“", "”", "„"]),
            ('\'', _) => pick(&["'", "’", "ʼ"]),
            ('-', _) => pick(&["-", "–", "−", "‑"]),
            (_, 0..4) => c.to_uppercase().collect(),
            (_, 4..=6) => c.nfd().collect(),
            ('!'..='~', 7) => char::from_u32(c as u32 + 0xfee0).into_iter().collect(),
            (_, 8) if inside_word => pick(&["\u{ad}", "\u{200b}", "\u{200e}"]) + &c.to_string(),
            (_, 9) if inside_word && c < '\u{1100}' => {
                pick(&["-\n", "-\r\n  ", "\u{ad}\n"]) + &c.to_string()
            }
            _ => c.to_string(),
        }
    };
    chars
        .iter()
        .zip(dice.iter().cycle())
        .enumerate()
        .map(set)
        .collect::<String>()
        .replace("fi", "ﬁ")
}

fn dice() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 1..60)
}

/// Pieces that the matcher treats specially, to be thrown together.
fn jumble(most: usize) -> impl Strategy<Value = String> {
    let pieces = "0|1|12|250|2026|.|,|'|\"|-|−|/|:|(|)| | |\n|\u{a0}|\u{ad}|\u{200b}|\u{301}|\u{323}|a|A|e|é|i|İ|ı|ß|SS|ﬁ|…|™|²|½\
        |RM|€|x|Mar|年|月|金|ｶ|ﾞ|ᄒ|ᅡ|ﷺ|¨|я|٣|１|🚚|𝐀|ŉ|ำ|㈱|=|\u{338}";
    let piece = prop_oneof![20 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_typographic_change_is_found_with_its_span(
        passage in select(PASSAGES), ends in any::<[Index; 2]>(), in_source in dice(), in_quote in dice(),
    ) {
        let words: Vec<_> = passage.split(' ').collect();
        let first = ends[0].index(words.len() - 2);
        let last = first + 3 + ends[1].index(words.len() - first - 2);
        let [before, part, after] = [&words[..first], &words[first..last], &words[last..]].map(|it| it.join(" "));
        let printed = typeset(&part, &in_source);
        let document = format!("{} {printed} {}", typeset(&before, &in_quote), typeset(&after, &in_source));
        let quote = typeset(&part, &in_quote);
        prop_assert_eq!(outcome(&document, &text(&quote)), Found);
        prop_assert_eq!(matches(&document, &text(&quote)), [&printed]);
    }

    #[test]
    fn a_changed_digit_sign_or_word_is_never_found(
        passage in select(PASSAGES), which in any::<Index>(), how in 0..4, in_source in dice(), in_quote in dice(),
    ) {
        let mut words: Vec<String> = passage.split(' ').map(String::from).collect();
        let is_number = |at: &usize| words[*at].contains(|c: char| c.is_ascii_digit());
        let numbers: Vec<_> = (0..words.len()).filter(is_number).collect();
        let (number, inner) = (*which.get(&numbers), 1 + which.index(words.len() - 2));
        let word = &mut words[if how < 2 { number } else { inner }];
        let digit = word.rfind(|c: char| c.is_ascii_digit()).unwrap_or(0);
        match how {
            0 => word.replace_range(digit..=digit, &((word.as_bytes()[digit] + 3) % 10).to_string()),
            1 => *word = word.strip_prefix('-').map_or(format!("-{word}"), String::from),
            2 => word.clear(),
            _ => word.insert_str(0, "un"),
        }
        let changed = words.join(" ");
        prop_assume!(changed != passage);
        prop_assert_eq!(outcome(&typeset(passage, &in_source), &text(&typeset(&changed, &in_quote))), Missing);
    }

    #[test]
    fn an_amount_is_found_in_any_style_and_no_other_is(
        cents in 1..99_999_999_999_u64, shift in 0..9_u32, other in 1..1000_u64,
        (group, mark) in select(&[("", "."), ("", ","), (",", "."), (".", ","), (" ", ","), ("\u{a0}", "."), ("'", ".")][..]),
        before in select(&["", "RM", "RM ", "€", "TOTAL:", "*", "1x", "-----", "Total.... ", "25/12/2018\n"][..]),
        after in select(&["", "SR", " €", "*", ".", ", and", "\n12", "-----", " A"][..]),
    ) {
        let cents = (cents / 10_u64.pow(shift)).max(1);
        let whole = (cents / 100).to_string();
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(|it| str::from_utf8(it).unwrap()).collect();
        let document = format!("{before}{}{mark}{:02}{after}", groups.join(group), cents % 100);
        let value = |cents: u64| format!("{}.{:02}", cents / 100, cents % 100);
        prop_assert_eq!(outcome(&document, &number(&value(cents))), Found, "{}", document);
        for wrong in [format!("-{}", value(cents)), value(cents + other), value(cents * 10)] {
            let stands_beside = ["1.00", "12.00"].contains(&wrong.as_str());
            prop_assert!(stands_beside || outcome(&document, &number(&wrong)) == Missing, "{} in {}", wrong, document);
        }
    }

    #[test]
    fn every_way_of_asking_agrees_and_none_panics(
        document in jumble(40), other in jumble(4), ends in any::<[Index; 2]>(), range in (0..150_usize, 0..150_usize),
    ) {
        let chars: Vec<char> = document.chars().collect();
        let part: String = chars.iter().skip(ends[0].index(chars.len() + 1)).take(ends[1].index(12)).collect();
        let (source, upper) = (Source::new(document.as_str().into()), part.to_uppercase());
        for fact in [text(&part), text(&upper), text(&other), number("12"), number("-1.25"), date("2026-01-12")] {
            outcome(&document, &fact);
            let places = source.places(&fact, range.0..range.1, Conventions::default()).map(|place| place.span);
            for span in places.chain(source.nearest(&fact)).chain([source.sentence(range.0..range.1)]) {
                prop_assert!(document.get(span).is_some());
            }
        }
        prop_assert_eq!(avoids(&document, [&part]).is_err(), outcome(&document, &text(&part)) == Found);
        prop_assert!(word_count(&document) <= chars.len());
    }
}
