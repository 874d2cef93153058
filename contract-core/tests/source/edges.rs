//! The last case on each side of a line.

use contract_core::source::{Script, script_share};

use crate::Outcome::{Found, Missing};
use crate::{date, expect, number, text};

#[test]
fn only_days_of_the_calendar_are_dates() {
    expect(
        Found,
        date,
        &[
            ("29/02/2024", "2024-02-29"),
            ("29/02/2000", "2000-02-29"),
            ("31/12/49", "2049-12-31"),
            ("31/12/50", "1950-12-31"),
        ],
    );
    expect(
        Missing,
        date,
        &[
            ("29/02/2100", "2100-02-29"),
            ("31/04/2026", "2026-04-31"),
            ("24 03 26", "2026-03-24"),
            ("24.03/26", "2026-03-24"),
            ("24.03.26.7", "2026-03-24"),
            ("ID20260324", "2026-03-24"),
            ("20260324.50", "2026-03-24"),
        ],
    );
}

#[test]
fn digits_are_joined_only_as_numbers_are_written() {
    expect(
        Found,
        number,
        &[
            ("๑๒๕", "125"),
            ("١٬٢٥٠٫٥", "1250.5"),
            ("1234 567", "567"),
            ("25:61", "61"),
            ("12.50-ABC", "12.5"),
        ],
    );
    expect(
        Missing,
        number,
        &[
            ("1234 567", "1234567"),
            ("1234,567,890", "1234567890"),
            ("1.25.000", "125000"),
            ("Seats 12, 50\n", "12.5"),
            ("It cost $12. 50 people paid.", "12.5"),
            ("On page 12. 50 people paid.", "12.5"),
            ("3 - 5", "-5"),
        ],
    );
}

#[test]
fn a_code_is_one_word() {
    expect(
        Missing,
        text,
        &[("123AB", "123"), ("INV1234567", "INV"), ("ROOM12", "ROOM"), ("O'Neil", "O")],
    );
}

#[test]
fn a_script_has_its_share_of_the_letters() {
    assert_eq!(script_share("abc, я 12", Script::Latin), 0.75);
}
