//! Every metric. Those under `gen_ai` are named by OpenTelemetry's GenAI conventions, version 0.1.
#![cfg_attr(not(feature = "metrics"), expect(unused_variables))]

use super::labels::Label;

macro_rules! catalogue {
    ($($metric:ident = $name:literal, $describe:ident, $unit:ident, $help:literal;)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Metric {
            $($metric,)+
        }

        #[cfg(feature = "metrics")]
        impl Metric {
            fn name(self) -> &'static str {
                // At the first use, when the program has had the time to install its recorder.
                static DESCRIBED: std::sync::Once = std::sync::Once::new();
                DESCRIBED.call_once(|| {
                    $(metrics::$describe!($name, metrics::Unit::$unit, $help);)+
                });
                match self {
                    $(Metric::$metric => $name,)+
                }
            }
        }
    };
}

catalogue! {
    Replies = "llm_contract.replies", describe_counter, Count, "Replies judged";
    Violations = "llm_contract.violations", describe_counter, Count, "Violations found";
    Repairs = "llm_contract.repairs", describe_counter, Count, "Replies that needed a repair";
    Tokens = "llm_contract.tokens", describe_counter, Count, "Tokens spent on a contract";
    AttemptDuration = "llm_contract.attempt.duration", describe_histogram, Seconds, "Time of one attempt";
    Tasks = "llm_contract.tasks", describe_counter, Count, "Retry loops finished";
    TaskAttempts = "llm_contract.task.attempts", describe_histogram, Count, "Attempts in one retry loop";
    TaskDuration = "llm_contract.task.duration", describe_histogram, Seconds, "Time of all attempts in one retry loop";
    ToolCalls = "llm_contract.tool.calls", describe_counter, Count, "Tool calls that a model made";
    ToolDuration = "gen_ai.execute_tool.duration", describe_histogram, Seconds, "Time that a tool ran";
    Inference = "gen_ai.client.inference.duration", describe_histogram, Seconds, "Time of one request to a model";
    InputTokens = "gen_ai.client.inference.usage.input_tokens", describe_counter, Count, "Tokens of prompts";
    OutputTokens = "gen_ai.client.inference.usage.output_tokens", describe_counter, Count, "Tokens generated";
    CachedTokens = "gen_ai.client.inference.usage.cache_read.input_tokens", describe_counter, Count, "Tokens of prompts read from a cache";
    ReasoningTokens = "gen_ai.client.inference.usage.reasoning.output_tokens", describe_counter, Count, "Tokens of reasoning";
}

impl Metric {
    pub fn add(self, count: u64, labels: impl IntoIterator<Item = Label>) {
        #[cfg(feature = "metrics")]
        if count > 0 {
            metrics::counter!(target: "llm_contract", self.name(), given(labels)).increment(count);
        }
    }

    pub fn record(self, value: f64, labels: impl IntoIterator<Item = Label>) {
        #[cfg(feature = "metrics")]
        metrics::histogram!(target: "llm_contract", self.name(), given(labels)).record(value);
    }
}

#[cfg(feature = "metrics")]
fn given(labels: impl IntoIterator<Item = Label>) -> Vec<metrics::Label> {
    let given = labels.into_iter().filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| metrics::Label::from_static_parts(name, value)).collect()
}
