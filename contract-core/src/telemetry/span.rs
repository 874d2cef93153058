//! Spans around a task and around each request, and the events within them.
#![cfg_attr(not(feature = "tracing"), expect(unused_variables))]

use super::meter::Metric;
use super::{METRICS, Origin};
use crate::exchange::{Delivery, Task};
use crate::shape::Shape;
use crate::verdict::{Log, Repairs};
use crate::wire::{Api, Provider, Response};
#[cfg(feature = "tracing")]
use tracing::field::Empty;

/// A `tracing` span or event, with the fields that name the contract and the origin.
#[cfg(feature = "tracing")]
macro_rules! about {
    ($emit:ident!($level:ident $(, $name:literal)?), $shape:expr, $origin:expr, $($rest:tt)*) => {{
        let contract = |part: usize| super::Subject::of($shape, $origin).contract[part].1;
        tracing::$emit!(
            target: "llm_contract",
            tracing::Level::$level,
            $($name,)?
            llm_contract.name = contract(0),
            llm_contract.version = contract(1),
            llm_contract.fingerprint = contract(2),
            gen_ai.request.model = given($origin.model),
            gen_ai.prompt.version = given($origin.prompt_version),
            $($rest)*
        )
    }};
}

#[cfg(feature = "tracing")]
fn given(value: &str) -> Option<&str> {
    Some(value).filter(|value| !value.is_empty())
}

pub(super) fn judged(shape: &'static Shape, outcome: &str, log: Option<&Log>, repairs: Repairs) {
    #[cfg(feature = "tracing")]
    {
        let repairs = || Vec::from_iter(repairs.to_vec().iter().map(|it| it.as_str())).join(", ");
        let violations = |log: &Log| {
            let words = |violation| {
                let labels = super::describe(shape, violation);
                Vec::from_iter(labels.iter().filter_map(|label| given(label.1))).join(" ")
            };
            Vec::from_iter(log.violations.iter().take(10).map(words)).join(", ")
        };
        match log {
            None => about!(
                event!(DEBUG),
                shape,
                Origin::current(),
                llm_contract.outcome = outcome,
                llm_contract.repairs = given(&repairs()),
                "reply accepted"
            ),
            Some(log) => about!(
                event!(INFO),
                shape,
                Origin::current(),
                llm_contract.outcome = outcome,
                llm_contract.violations = violations(log),
                "reply rejected"
            ),
        }
    }
}

pub(super) fn finished(
    shape: &'static Shape,
    origin: Origin,
    outcome: &str,
    cause: &str,
    attempts: usize,
) {
    #[cfg(feature = "tracing")]
    about!(
        event!(INFO),
        shape,
        origin,
        llm_contract.outcome = outcome,
        llm_contract.cause = given(cause),
        llm_contract.attempts = attempts as i64,
        "task finished"
    );
}

/// What a client wraps its work in.
pub struct Span {
    #[cfg(feature = "tracing")]
    span: tracing::Span,
}

impl Span {
    /// Around a whole retry loop.
    pub fn task(shape: &'static Shape, task: &Task) -> Self {
        Span {
            #[cfg(feature = "tracing")]
            span: about!(span!(INFO, "extract"), shape, task.origin,),
        }
    }

    /// Around one request to a model, resends included.
    pub fn request(provider: Provider, model: &str) -> Self {
        Span {
            #[cfg(feature = "tracing")]
            span: tracing::info_span!(
                target: "llm_contract",
                "inference",
                otel.name = format!("{} {model}", operation(provider)),
                otel.kind = "client",
                otel.status_code = Empty,
                gen_ai.operation.name = operation(provider),
                gen_ai.provider.name = provider_name(provider),
                gen_ai.request.model = model,
                gen_ai.response.model = Empty,
                gen_ai.response.id = Empty,
                gen_ai.usage.input_tokens = Empty,
                gen_ai.usage.output_tokens = Empty,
                llm_contract.request_id = Empty,
                llm_contract.resends = Empty,
                error.type = Empty,
            ),
        }
    }

    /// The work, within this span whenever it is polled.
    pub fn around<F: Future>(&self, work: F) -> impl Future<Output = F::Output> + use<F> {
        #[cfg(feature = "tracing")]
        let work = tracing::Instrument::instrument(work, self.span.clone());
        work
    }

    /// Ends a [`request`](Self::request). An error is given as its type and its request id.
    pub fn answered(
        self,
        provider: Provider,
        model: &str,
        answer: Result<&Response, (&'static str, Option<&str>)>,
        delivery: Delivery,
    ) {
        let (usage, error) = (answer.ok().map(Response::usage), answer.err().map(|error| error.0));
        #[cfg(feature = "tracing")]
        {
            // OpenTelemetry has no unsigned numbers, and would get them as strings.
            let number = |count: u64| i64::try_from(count).ok();
            let request_id = answer.map_or_else(|error| error.1, Response::request_id);
            self.span
                .record("gen_ai.response.model", answer.ok().and_then(Response::model))
                .record("gen_ai.response.id", answer.ok().and_then(Response::id))
                .record("gen_ai.usage.input_tokens", usage.and_then(|it| number(it.input_tokens)))
                .record("gen_ai.usage.output_tokens", usage.and_then(|it| number(it.output_tokens)))
                .record("llm_contract.request_id", request_id)
                .record("llm_contract.resends", i64::from(delivery.resends))
                .record("otel.status_code", error.map(|_| "error"))
                .record("error.type", error);
        }
        if METRICS {
            let labels = [
                ("gen_ai.operation.name", operation(provider)),
                ("gen_ai.provider.name", provider_name(provider)),
                Origin::new().model(model).labels()[0],
                ("error.type", error.unwrap_or_default()),
            ];
            let usage = usage.unwrap_or_default();
            Metric::Inference.record(delivery.elapsed.as_secs_f64(), labels);
            Metric::InputTokens.add(usage.input_tokens, labels);
            Metric::OutputTokens.add(usage.output_tokens, labels);
            Metric::CachedTokens.add(usage.cached_tokens, labels);
            Metric::ReasoningTokens.add(usage.reasoning_tokens, labels);
        }
    }
}

fn operation(provider: Provider) -> &'static str {
    if provider.api() == Api::Gemini { "generate_content" } else { "chat" }
}

/// The conventions' name, where they have one.
fn provider_name(provider: Provider) -> &'static str {
    match provider {
        Provider::OpenAiChat => "openai",
        Provider::Gemini => "gcp.gemini",
        Provider::Bedrock => "aws.bedrock",
        Provider::Azure => "azure.ai.openai",
        Provider::Mistral => "mistral_ai",
        Provider::XAi => "x_ai",
        _ => provider.name(),
    }
}
