use chrono::NaiveDate;
use llm_contract::prelude::*;

/// A supplier's invoice.
#[derive(Debug, LlmContract)]
#[contract(version = 2, fits(openai, anthropic, gemini))]
#[invariant(self.due.is_none_or(|due| due >= self.issued.value), "the due date is not before the issue date")]
#[invariant(
    close_to(self.lines.iter().map(|line| line.amount).sum(), self.total.value, 0.005),
    "the line amounts add up to the total",
    id = "lines_add_up"
)]
#[invariant(self.total.value < 10_000.0, "large invoices need a person", id = "large_total", else = review)]
pub struct Invoice {
    /// The seller's name, as printed.
    #[evidence]
    pub vendor: String,
    pub issued: Cited<NaiveDate>,
    pub due: Option<NaiveDate>,
    #[contract(len = ..=200)]
    pub lines: Vec<Line>,
    pub total: Cited<f64>,
    #[enum_closed("USD", "EUR", "GBP")]
    pub currency: String,
    pub status: Status,
}

#[derive(Debug, LlmContract)]
pub struct Line {
    #[evidence(states(amount))]
    pub quote: String,
    #[contract(range = 0.0..)]
    pub amount: f64,
}

#[derive(Debug, LlmContract)]
#[enum_closed]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The invoice says that it is settled.
    Paid,
    Open,
    /// The text does not say.
    #[contract(abstain)]
    Unknown,
}
