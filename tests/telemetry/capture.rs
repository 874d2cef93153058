//! Writes down each metric, span and event of this thread as a line.

use metrics::{
    Counter, CounterFn, Gauge, Histogram, HistogramFn, Key, KeyName, SharedString, Unit,
};
use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};
use tracing::{Event, field::Field, span};

#[derive(Clone, Default)]
pub struct Capture {
    lines: Arc<Mutex<Vec<String>>>,
    entered: Arc<Mutex<Vec<usize>>>,
}

pub fn capture(work: impl FnOnce()) -> Capture {
    let capture = Capture::default();
    metrics::with_local_recorder(&capture, || {
        tracing::subscriber::with_default(capture.clone(), work)
    });
    capture
}

impl Capture {
    pub fn text(&self) -> String {
        self.lines.lock().unwrap().join("\n")
    }

    /// The lines that hold all of these words.
    pub fn lines(&self, words: &str) -> Vec<String> {
        let has_all =
            |line: &&str| words.split(' ').all(|word| line.split(' ').any(|it| it == word));
        self.text().lines().filter(has_all).map(Into::into).collect()
    }

    /// The sum of the metrics that hold all of these words.
    pub fn sum(&self, words: &str) -> f64 {
        self.lines(words)
            .iter()
            .map(|it| it.rsplit(' ').next().unwrap().parse::<f64>().unwrap())
            .sum()
    }

    fn push(&self, line: String) -> usize {
        let mut lines = self.lines.lock().unwrap();
        lines.push(line);
        lines.len()
    }

    fn series(&self, key: &Key) -> Arc<Series> {
        let labels =
            String::from_iter(key.labels().map(|it| format!(" {}={}", it.key(), it.value())));
        Arc::new(Series(self.clone(), format!("metric {}{labels}", key.name())))
    }

    /// Begins a line with the name of the span that it is in.
    fn start(&self, kind: &str) -> String {
        let lines = self.lines.lock().unwrap();
        let parent = self.entered.lock().unwrap().last().map(|&id| lines[id - 1].clone());
        format!("{kind} in={}", parent.unwrap_or_default().split(' ').next().unwrap())
    }
}

struct Series(Capture, String);

impl CounterFn for Series {
    fn increment(&self, value: u64) {
        self.record(value as f64);
    }

    fn absolute(&self, _: u64) {
        unreachable!("counters only grow")
    }
}

impl HistogramFn for Series {
    fn record(&self, value: f64) {
        self.0.push(format!("{} {value}", self.1));
    }
}

impl metrics::Recorder for Capture {
    fn describe_counter(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}
    fn describe_gauge(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}
    fn describe_histogram(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}

    fn register_counter(&self, key: &Key, _: &metrics::Metadata<'_>) -> Counter {
        Counter::from_arc(self.series(key))
    }

    fn register_gauge(&self, _: &Key, _: &metrics::Metadata<'_>) -> Gauge {
        unreachable!("there are no gauges")
    }

    fn register_histogram(&self, key: &Key, _: &metrics::Metadata<'_>) -> Histogram {
        Histogram::from_arc(self.series(key))
    }
}

fn fields(line: &mut String) -> impl FnMut(&Field, &dyn Debug) {
    |field, value| write!(line, " {field}={}", format!("{value:?}").trim_matches('"')).unwrap()
}

impl tracing::Subscriber for Capture {
    fn enabled(&self, metadata: &tracing::Metadata<'_>) -> bool {
        metadata.target().starts_with("llm_contract")
    }

    fn new_span(&self, span: &span::Attributes<'_>) -> span::Id {
        let mut line = self.start(span.metadata().name());
        span.record(&mut fields(&mut line));
        span::Id::from_u64(self.push(line) as u64)
    }

    fn record(&self, span: &span::Id, values: &span::Record<'_>) {
        values.record(&mut fields(&mut self.lines.lock().unwrap()[span.into_u64() as usize - 1]));
    }

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn event(&self, event: &Event<'_>) {
        let mut line = self.start("event");
        event.record(&mut fields(&mut line));
        self.push(line);
    }

    fn enter(&self, span: &span::Id) {
        self.entered.lock().unwrap().push(span.into_u64() as usize);
    }

    fn exit(&self, _: &span::Id) {
        self.entered.lock().unwrap().pop();
    }
}
