use contract_core::source::{Conventions, DateOrder};

use crate::Outcome::Found;
use crate::{date, number, outcome_with, text};

/// Each receipt begins with a line of
/// `=== name | address | date | total | amounts that it does not state`.
const RECEIPTS: &str = include_str!("receipts.txt");

#[test]
fn true_values_are_found_and_false_ones_are_not() {
    let given = Conventions { date_order: Some(DateOrder::DayFirst), ..Conventions::default() };
    let mut wrong = Vec::new();
    for receipt in RECEIPTS.split("=== ").skip(1) {
        let (labels, scan) = receipt.split_once('\n').unwrap();
        let [name, address, day, total, absent] =
            labels.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("five labels: {labels}");
        };
        let misspelt =
            [format!("{name}s"), name.replacen(['a', 'e'], "u", 1), format!("{name} Holdings")];
        let misdated =
            [format!("{}{}", &day[..9], (day.as_bytes()[9] + 3) % 10), day.replacen("20", "19", 1)];
        let negated = format!("-{total}").replace("--", "");
        let truths = [text(name), text(address), date(day), number(total)].map(|fact| (fact, true));
        let lies = (misspelt.iter().map(|it| text(it)))
            .chain(misdated.iter().map(|it| date(it)))
            .chain(absent.split(' ').chain([negated.as_str()]).map(|it| number(it)));
        for (fact, is_true) in truths.into_iter().chain(lies.map(|fact| (fact, false))) {
            for scan in [scan.to_owned(), scan.replace('\n', "\r\n"), scan.replace('\n', " ")] {
                if (outcome_with(&scan, &fact, given) == Found) != is_true {
                    wrong.push(format!("{name}: {fact:?} is {is_true}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
