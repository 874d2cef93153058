use llm_contract::prelude::*;

/// The triage of a support ticket.
#[derive(Debug, LlmContract)]
pub struct Ticket {
    pub category: Category,
    /// 1 is the least urgent.
    #[contract(range = 1..=5)]
    pub priority: u8,
    pub needs_human: bool,
    /// The problem, in one sentence.
    #[contract(len = 1..=200)]
    pub summary: String,
    pub tags: Vec<String>,
    /// The team that should take it, if one is named.
    pub assignee: Option<String>,
}

#[derive(Debug, LlmContract)]
#[enum_closed]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Billing,
    Bug,
    HowTo,
    Abuse,
}
