use contract_core::source::{Conventions, Doubt, Number, Source};

use crate::Outcome::{Doubtful, Found, Missing};
use crate::{expect, matches, number, outcome_with};

#[test]
fn every_usual_spelling_is_read() {
    expect(
        Found,
        number,
        &[
            ("1,250.00", "1250"),
            ("1.250,00", "1250"),
            ("1 250,00", "1250"),
            ("1'250.00", "1250"),
            ("1’250.50", "1250.5"),
            ("1,25,000", "125000"),
            ("1\u{202f}250.00", "1250"),
            ("1.250.000", "1250000"),
            ("12 500 000", "12500000"),
            ("RM12.50", "12.5"),
            ("€12", "12"),
            ("12.5%", "12.5"),
            ("Rs.500", "500"),
            ("RM.50", "0.5"),
            ("RM.12.50", "12.5"),
            ("tax .50", "0.5"),
            ("0,250", "0.25"),
            ("12,-", "12"),
            ("CHF 12.–", "12"),
            ("007", "7"),
            ("１２．５", "12.5"),
            ("١٢٫٥", "12.5"),
            ("१२५", "125"),
            ("共4件", "4"),
            ("50kg", "50"),
            ("a 2.5-mg dose", "2.5"),
            ("1,200-sq-ft", "1200"),
            ("Sodium 140 135-145", "140"),
            ("One Thousand Dollars ($1,000.00)", "1000"),
            ("3-5 days", "5"),
            ("INV-123", "123"),
            ("was 100.", "100"),
            ("TOTAL:12.50", "12.5"),
            ("*12.50", "12.5"),
            ("12.50SR", "12.5"),
            ("1x12.50", "12.5"),
            ("1x12.50", "1"),
            ("-----12.50", "12.5"),
            ("TOTAL....12.50", "12.5"),
            ("TOTAL12.50", "12.5"),
            ("TOTAL-12.50", "12.5"),
            ("TOTAL - 12.50", "12.5"),
            ("12.50-----", "12.5"),
            ("TOTAL 12. 50", "12.5"),
            ("RM 12 .50", "12.5"),
            ("SUMME EUR 12, 50", "12.5"),
            ("17,2026-03-24,12.50", "17"),
            ("2026-03-24,12.50", "12.5"),
            ("It cost $12. 50 people paid.", "12"),
            ("3,12.50,37.50", "37.5"),
            ("1:12.50", "12.5"),
            ("1 SET 12.50", "12.5"),
            ("$10-$20", "20"),
            ("10€-20€", "20"),
            ("thirty (30) days", "30"),
            ("(12.5%)", "12.5"),
            ("25/12/2018 12.50", "12.5"),
            ("9007199254740993", "9007199254740993"),
            ("SUMME EUR 1 250.00", "1250"),
            ("TOTAL:- 12.50", "12.5"),
            ("- - - - -12.50", "12.5"),
            ("2 MAR 12.50", "12.5"),
        ],
    );
}

#[test]
fn signs_are_read() {
    expect(
        Found,
        number,
        &[
            ("-12", "-12"),
            ("−12.5", "-12.5"),
            ("(12.00)", "-12"),
            ("($1,200.00)", "-1200"),
            ("12.00-", "-12"),
            ("12,00-A", "-12"),
            ("-RM12.50", "-12.5"),
            ("RM-0.02", "-0.02"),
            ("RM -0.02", "-0.02"),
            ("-$ 5", "-5"),
            ("ADJ:-.02", "-0.02"),
            ("− 5", "-5"),
            ("-0.00", "0"),
            ("(12,00 €)", "-12"),
        ],
    );
    expect(
        Missing,
        number,
        &[
            ("-12", "12"),
            ("12", "-12"),
            ("12.00-", "12"),
            ("-RM12.50", "12.5"),
            ("3-5", "-5"),
            ("3-5", "-3"),
            ("-----12.50", "-12.5"),
            ("A-5", "-5"),
            ("a 2.5-mg dose", "-2.5"),
        ],
    );
    expect(
        Doubtful(Doubt::Sign),
        number,
        &[("(12.00)", "12"), ("Discount - 5.00", "-5"), ("thirty (30) days", "-30")],
    );
}

#[test]
fn a_part_of_something_else_is_no_number() {
    expect(
        Missing,
        number,
        &[
            ("112.50", "12.5"),
            ("Sodium 140 135-145", "140135"),
            ("12.55", "12.5"),
            ("12.50", "12"),
            ("12.50", "50"),
            ("12.50", "1250"),
            ("1,250.00", "250"),
            ("1\u{a0}250,00", "250"),
            ("25/12/2018", "12"),
            ("25.12.2018", "25.12"),
            ("2026-03-04", "2026"),
            ("12 MAR 18", "18"),
            ("March 4th, 2026", "4"),
            ("2026年3月4日", "3"),
            ("8:13:39", "13"),
            ("10²", "10"),
            ("10²", "102"),
            ("1½", "1"),
            ("AB123", "123"),
            ("3fa85f", "3"),
            ("1.2.3", "1.2"),
            ("tax .50", "50"),
            ("9007199254740993", "9007199254740992"),
            ("0.10000000000000001", "0.1"),
            ("12 000", "0"),
        ],
    );
}

#[test]
fn other_numbers_settle_the_decimal_mark() {
    expect(
        Found,
        number,
        &[
            ("1.250", "1.25"),
            ("1,250", "1250"),
            ("$1,250", "1250"),
            ("1.250 € und 3,50 €", "1250"),
            ("€1.250 and €3.50", "1.25"),
            ("1,250 kg 3,50", "1.25"),
        ],
    );
    expect(Missing, number, &[("1.250 € und 3,50 €", "1.25"), ("1,250 and 3.50", "1.25")]);
    expect(
        Doubtful(Doubt::DecimalMark),
        number,
        &[("1.250", "1250"), ("1,250", "1.25"), ("1.250 or 3,50 or 3.50", "1250")],
    );
    expect(
        Doubtful(Doubt::BesideCurrency),
        number,
        &[
            ("€1.250", "1.25"),
            ("1.250 EUR", "1250"),
            ("3.1 Preis\n1.250 €", "1.25"),
            ("um 10.30 Uhr 1.250 €", "1.25"),
        ],
    );
}

#[test]
fn a_space_may_part_thousands_or_two_numbers() {
    expect(
        Doubtful(Doubt::Spacing),
        number,
        &[
            ("1 250,00", "250"),
            ("TEA 2 125.00", "125"),
            ("TEA 2 125.00", "2125"),
            ("item 1 250,000", "1250"),
            ("TEL 1 800 088\nTEA 2 125.00", "2125"),
        ],
    );
    expect(
        Found,
        number,
        &[
            ("TEA 2 125.00\nSUM 1,300.00", "125"),
            ("TEA 2 125.00\nSUM 3 000.00", "2125"),
            ("TEA 2  125.00", "125"),
            ("9.00 125.00", "125"),
        ],
    );
}

#[test]
fn the_callers_decimal_mark_comes_first() {
    let comma = Conventions { decimal_mark: Some(','), ..Conventions::default() };
    assert_eq!(outcome_with("€1.250 and 3.50", &number("1250"), comma), Found);
    assert_eq!(outcome_with("€1.250 and 3.50", &number("1.25"), comma), Missing);
    assert_eq!(outcome_with("€1.250 and 3.50", &number("3.5"), comma), Found);
}

#[test]
fn a_narrow_search_sees_the_whole_source() {
    let source =
        Source::new(format!("112.50 1.250{} 3,50 1,20 2,30 4,40 5,10", " ".repeat(500)).into());
    let doubt = |value, within| {
        source.find(&number(value), within, Conventions::default()).map(|place| place.doubt)
    };
    assert_eq!(
        [doubt("12.5", 1..6), doubt("112.5", 1..6), doubt("1250", 7..12)],
        [None, None, Some(None)]
    );
}

#[test]
fn a_span_holds_the_number_and_its_sign() {
    assert_eq!(matches("RM12.50, 12,5 and 112.5", &number("12.5")), ["12.50", "12,5"]);
    assert_eq!(matches("-$3.00 (3.00) 3.00- ", &number("-3")), ["-$3.00", "(3.00)", "3.00-"]);
}

#[test]
fn parse_takes_what_display_prints() {
    for text in
        [u128::MAX.to_string(), i128::MIN.to_string(), f64::MAX.to_string(), 5e-324.to_string()]
    {
        assert_eq!(matches(&text, &number(&text)), [&text]);
    }
    assert_eq!(Number::parse("-0"), Number::parse("0.00"));
    assert_eq!(
        ["", "-", "NaN", "inf", "1.2.3", "1,5", &"7".repeat(40)].map(Number::parse),
        [None; 7]
    );
}
