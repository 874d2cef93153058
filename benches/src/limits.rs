//! How long each hostile reply takes, feedback included.

use crate::hostile;
use crate::race::{heading, race, time};

pub fn hostile_replies(filter: &str) {
    heading(&["Reply", "Verdict", "Time"]);
    for case in hostile::cases().iter().filter(|case| case.name.contains(filter)) {
        let [seconds] = race([&mut || assert_eq!((case.check)(), case.expected)]);
        println!("| {} | {} | {} |", case.name, case.expected, time(seconds));
    }
}
