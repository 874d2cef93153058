//! False alarms and missed changes, on seeded streams of a contract with ten fields.
//!
//! The baseline is 1,000 replies. After every 100 more, the latest 500 are compared with it.

use llm_contract::prelude::*;
use llm_contract::{Alarm, Monitor, Snapshot};
use std::collections::VecDeque;

#[derive(LlmContract)]
#[invariant(!(self.refund && self.angry && self.vip), "this needs a person", else = review)]
struct Case {
    topic: Five,
    product: Five,
    language: Five,
    priority: Three,
    refund: bool,
    angry: bool,
    vip: bool,
    order: Option<u32>,
    mood: Option<Three>,
    tags: Vec<Five>,
}

#[derive(Clone, Copy, LlmContract)]
enum Five {
    A,
    B,
    C,
    D,
    E,
}

#[derive(Clone, Copy, LlmContract)]
enum Three {
    Low,
    High,
    #[contract(abstain)]
    Unknown,
}

struct Model {
    random: fastrand::Rng,
    /// The share of `topic` that is `A`.
    share: f64,
}

impl Model {
    fn pick<T: Copy, const N: usize>(&mut self, values: [T; N], shares: [f64; N]) -> T {
        let mut left = self.random.f64();
        let found = shares.iter().position(|share| {
            left -= share;
            left < 0.0
        });
        values[found.unwrap_or(0)]
    }

    fn five(&mut self, shares: [f64; 5]) -> Five {
        self.pick([Five::A, Five::B, Five::C, Five::D, Five::E], shares)
    }

    fn three(&mut self) -> Three {
        self.pick([Three::Low, Three::High, Three::Unknown], [0.6, 0.38, 0.02])
    }

    fn case(&mut self) -> Case {
        let rest = (1.0 - self.share) / 4.0;
        Case {
            topic: self.five([self.share, rest, rest, rest, rest]),
            product: self.five([0.4, 0.3, 0.15, 0.1, 0.05]),
            language: self.five([0.9, 0.07, 0.02, 0.009, 0.001]),
            priority: self.three(),
            refund: self.random.f64() < 0.5,
            angry: self.random.f64() < 0.2,
            vip: self.random.f64() < 0.05,
            order: (self.random.f64() < 0.7).then_some(1),
            mood: (self.random.f64() < 0.4).then(|| self.three()),
            // The items of one list all agree, which is the hardest case for a test.
            tags: vec![self.five([0.2; 5]); self.random.usize(0..6)],
        }
    }
}

struct Stream {
    model: Model,
    monitor: Monitor<Case>,
    baseline: Snapshot,
    latest: VecDeque<Snapshot>,
}

impl Stream {
    fn new(seed: u64) -> Self {
        let (model, monitor) =
            (Model { random: fastrand::Rng::with_seed(seed), share: 0.2 }, Monitor::new());
        let mut stream = Stream { model, baseline: monitor.take(), monitor, latest: [].into() };
        stream.baseline = stream.replies(1000);
        stream
    }

    fn replies(&mut self, count: usize) -> Snapshot {
        (0..count).for_each(|_| self.monitor.observe(&Valid::new(self.model.case())));
        self.monitor.take()
    }

    fn next_hundred(&mut self) -> Vec<Alarm> {
        let mut window = self.replies(100);
        self.latest.push_front(window.clone());
        self.latest.truncate(5);
        self.latest.iter().skip(1).for_each(|earlier| window.merge(earlier).unwrap());
        window.drift_from(&self.baseline)
    }
}

fn simulate(streams: u64) {
    let has_false_alarm = |&seed: &u64| {
        let mut stream = Stream::new(seed);
        (0..100).any(|_| !stream.next_hundred().is_empty())
    };
    let is_caught = |&seed: &u64| {
        let mut stream = Stream::new(!seed);
        (0..5).for_each(|_| drop(stream.next_hundred()));
        stream.model.share = 0.4;
        let is_it = |alarm: &Alarm| alarm.current.subject() == "topic" && alarm.value == "A";
        (0..5).any(|_| stream.next_hundred().iter().any(is_it))
    };
    let false_alarms = (0..streams).filter(has_false_alarm).count() as u64;
    let caught = (0..streams).filter(is_caught).count() as u64;
    println!("of {streams} streams, {false_alarms} had a false alarm and {caught} were caught");
    assert!(false_alarms * 100 <= streams && caught * 100 >= streams * 95);
}

#[test]
fn false_alarms_are_rare_and_changes_are_caught() {
    simulate(100);
}

#[test]
#[ignore = "takes minutes unless optimised: .ci/run drift"]
fn many_streams() {
    simulate(2000);
}
