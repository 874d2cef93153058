use contract_core::source::{Conventions, DateOrder, Doubt};

use crate::Outcome::{Doubtful, Found, Missing};
use crate::{date, expect, matches, outcome, outcome_with};

#[test]
fn every_usual_spelling_is_read() {
    let spellings = [
        "2026-03-24",
        "2026/3/24",
        "2026.03.24",
        "2026-03-24T10:15:00Z",
        "24/03/26",
        "03/24/2026",
        "24.3.2026",
        "24. 3. 2026",
        "24-03-26",
        "24 / 03 / 2026",
        "24/3-2026",
        "24 03 2026",
        "20260324",
        "24032026",
        "DATE:24/03/2026 8:13:39 PM",
        "DATE24/03/26",
        "24/03/202620:13",
        "24/03/2620:13",
        "2026-03-2420:13",
        "17,2026-03-24,12.50",
        "24-Mar-26,12.50",
        "001/24/03/2026",
        "24-го марта 2026",
        "the 24th day of March 2026",
        "24 de març de 2026",
        "24/03/2026:10:30:00",
        "QTY 3\nMAR 24 2026",
        "20:13 24/03/26",
        "24-03-2026-20:13",
        "24.03.26-20:13",
        "01/03/2026-24/03/2026",
        "#12 24-03-26 0042",
        "24 MAR 2026",
        "24MAR26",
        "24-Mar-26",
        "24/Mar/2026",
        "24 MAR 26 18:30",
        "24 Mar '26",
        "24 March\n2026",
        "the 24th of March, 2026",
        "March 24th, 2026",
        "MAR 24,2026",
        "Mar. 24 2026",
        "Tue Mar 24 20:13:39 2026",
        "2026-Mar-24",
        "No. 1234 March 24, 2026",
        "24. März 2026",
        "24. Mrz. 26",
        "24 mars 2026",
        "24 de marzo de 2026",
        "24 de março de 2026",
        "24 maart 2026",
        "24 marca 2026 r.",
        "24. března 2026",
        "24. maaliskuuta 2026",
        "2026. március 24.",
        "24 Mart 2026",
        "24 MAC 2026",
        "24 марта 2026 г.",
        "«24» марта 2026 г.",
        "24 березня 2026",
        "24 Μαρτίου 2026",
        "2026年3月24日",
        "２０２６年０３月２４日",
        "2026년 3월 24일",
        "٢٤/٠٣/٢٠٢٦",
        "T1 24 MAR 2026",
        "10:15 24 MAR 2026",
        "TILL 3 MAR 24, 2026",
        "DATE:-24/03/2026",
    ];
    let missed: Vec<_> =
        spellings.into_iter().filter(|it| outcome(it, &date("2026-03-24")) != Found).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn short_names_of_months_are_told_apart() {
    expect(
        Found,
        date,
        &[
            ("1er juil. 2026", "2026-07-01"),
            ("1 juin 2026", "2026-06-01"),
            ("1 Sept 2026", "2026-09-01"),
            ("1 AOUT 2026", "2026-08-01"),
            ("1. července 2026", "2026-07-01"),
            ("1. června 2026", "2026-06-01"),
            ("1 DIS 2026", "2026-12-01"),
            ("1 мая 2026", "2026-05-01"),
            ("1 DEC 98", "1998-12-01"),
            ("1 OCT 2026", "2026-10-01"),
        ],
    );
}

#[test]
fn what_is_not_the_date_is_not_found() {
    expect(
        Missing,
        date,
        &[
            ("24/03/2026", "2026-03-04"),
            ("124/03/2026", "2026-03-24"),
            ("24/03/20261", "2026-03-24"),
            ("24/03/2026", "2020-03-24"),
            ("24/03/26", "1926-03-24"),
            ("24-03-26", "2024-03-26"),
            ("2026-03-04", "2026-04-03"),
            ("10.24.3.26", "2026-03-24"),
            ("29/02/2026", "2026-02-29"),
            ("24 MAR 18:30", "2018-03-24"),
            ("24 MAR 18.50", "2018-03-24"),
            ("on 24 March 12 people came", "2012-03-24"),
            ("120260324", "2026-03-24"),
            ("24 markets 2026", "2026-03-24"),
            ("1 jui 2026", "2026-06-01"),
            ("1 jui 2026", "2026-07-01"),
            ("TILL 3 MAR 24, 2026", "2024-03-03"),
        ],
    );
}

#[test]
fn other_dates_settle_the_order() {
    expect(
        Doubtful(Doubt::DateOrder),
        date,
        &[
            ("03/04/2026", "2026-04-03"),
            ("03/04/2026", "2026-03-04"),
            ("4.3.2026", "2026-03-04"),
            ("03/04/26 13/04/26 04/13/26", "2026-04-03"),
        ],
    );
    expect(
        Found,
        date,
        &[
            ("03/04/2026, due 17/04/2026", "2026-04-03"),
            ("03/04/2026, due 03/18/2026", "2026-03-04"),
            ("04/04/2026", "2026-04-04"),
            ("03/04/2026 (3 April 2026)", "2026-04-03"),
        ],
    );
    expect(Missing, date, &[("03/04/2026, due 17/04/2026", "2026-03-04")]);
}

#[test]
fn the_callers_order_comes_first() {
    let readings = [
        (DateOrder::DayFirst, "2026-04-03"),
        (DateOrder::MonthFirst, "2026-03-04"),
        (DateOrder::YearFirst, "2003-04-26"),
    ];
    for (order, _) in readings {
        let given = Conventions { date_order: Some(order), ..Conventions::default() };
        for (needed, value) in readings {
            let expected = if needed == order { Found } else { Missing };
            assert_eq!(outcome_with("03/04/26, due 17/04/2026", &date(value), given), expected);
        }
        assert_eq!(outcome_with("12/25/2018", &date("2018-12-25"), given), Found);
    }
}

#[test]
fn a_span_holds_the_date_and_no_time() {
    let document = "On March 24th, 2026 at 9, or 24/03/202620:13, or 2026年3月24日。";
    assert_eq!(
        matches(document, &date("2026-03-24")),
        ["March 24th, 2026", "24/03/2026", "2026年3月24日"]
    );
}
