//! Rules and evidence, which only words can tell a model.

use crate::Exhibit;
use llm_contract::prelude::*;
use serde_json::json;

/// A supplier's invoice.
#[derive(LlmContract)]
#[contract(version = 2, fits(openai, anthropic, gemini, bedrock, llama_cpp, vllm))]
#[invariant(self.due.is_none_or(|due| due >= self.issued.value), "the due date is not before the issue date")]
#[invariant(close_to(self.lines.iter().map(|line| line.amount).sum(), self.total.value, 0.005),
            "the line amounts add up to the total", id = "lines_add_up")]
#[invariant(self.total.value < 10_000.0, "UNTOLD: large invoices need a person", else = review)]
struct Invoice {
    /// The seller's name, as printed.
    #[evidence]
    vendor: String,
    issued: Cited<chrono::NaiveDate>,
    due: Option<chrono::NaiveDate>,
    #[contract(len = ..=200)]
    lines: Vec<Line>,
    total: Cited<f64>,
    #[enum_closed("USD", "EUR", "GBP")]
    currency: String,
    status: Status,
}

#[derive(LlmContract)]
struct Line {
    #[evidence(states(amount))]
    quote: String,
    #[contract(range = 0.0..)]
    amount: f64,
}

#[derive(LlmContract)]
#[enum_closed]
#[serde(rename_all = "snake_case")]
enum Status {
    /// The invoice says that it is settled.
    Paid,
    Open,
    /// The text does not say.
    #[contract(abstain)]
    Unknown,
}

fn without_spaces(text: &mut String) {
    text.retain(|c| c != ' ');
}

#[derive(LlmContract)]
struct Findings {
    chunk: String,
    #[evidence(supports(polite), source = chunk)]
    quote: Option<String>,
    polite: Option<bool>,
    #[evidence]
    goods: Vec<String>,
    #[evidence]
    #[contract(normalize = without_spaces, pattern = r"^\+\d+$")]
    phone: String,
    #[evidence(else = review)]
    vendor: String,
    #[contract(range = 1.0..=500.0)]
    dearest: Cited<f64>,
    #[invariant(self.confidence > 0.2, "UNTOLD: doubt needs a person", else = clarify)]
    #[invariant(self.confidence != 0.5, "the confidence takes a side")]
    confidence: f64,
}

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Invoice>(
            "invoice",
            [json!({"vendor": "Nordwind Tools GmbH",
                "issued": {"quote": "Invoice of 2026-03-04", "value": "2026-03-04"},
                "lines": [{"quote": "Two hammers 40.00", "amount": 40},
                    {"quote": "One saw 80.00", "amount": 80}],
                "total": {"quote": "Total 120.00 EUR", "value": 120},
                "currency": "EUR", "status": "paid"})],
        ),
        Exhibit::of::<Findings>(
            "findings",
            [json!({"chunk": "page-1", "quote": "with thanks", "polite": true, "goods": ["saw"],
                "phone": "+49 30 5550 1234", "vendor": "Nordwind",
                "dearest": {"quote": "One saw 80.00", "value": 80}, "confidence": 0.9})],
        ),
    ]
}
