//! Enums in every tagging.

use crate::Exhibit;
use llm_contract::LlmContract;
use serde_json::json;

/// How soon it must be dealt with.
#[derive(LlmContract)]
#[serde(rename_all = "snake_case")]
enum Urgency {
    /// Something is down.
    #[serde(alias = "urgent")]
    Now,
    ThisWeek,
    /// The text does not say.
    #[contract(abstain)]
    Unknown,
}

#[derive(LlmContract)]
enum Channel {
    Mail,
    #[serde(other)]
    Other,
}

#[derive(LlmContract)]
enum Screen {
    #[serde(rename = "13\"")]
    Small,
    #[serde(rename = "15\"")]
    Large,
}

#[derive(LlmContract)]
struct Plain {
    /// As the customer sees it.
    claimed: Urgency,
    agreed: Option<Urgency>,
    channel: Channel,
    screen: Option<Screen>,
}

#[derive(LlmContract)]
struct Choices {
    #[enum_closed("USD", "EUR")]
    currency: Option<String>,
    #[enum_closed(from = "skus")]
    sku: String,
    #[enum_closed("red", "green")]
    colours: Vec<String>,
}

#[derive(LlmContract)]
enum External {
    /// Do nothing.
    Wait,
    Stop,
    /// Say this aloud.
    Say(String),
    Move(i8, i8),
    #[invariant(self.low <= self.high, "low is not above high")]
    Clamp {
        low: u8,
        high: u8,
    },
}

#[derive(LlmContract)]
struct Card {
    last_four: String,
}

#[derive(LlmContract)]
#[serde(tag = "method", rename_all = "snake_case")]
enum Internal {
    Cash,
    Card(Card),
    /// By bank transfer.
    Transfer {
        iban: String,
        reference: Option<String>,
    },
    #[serde(other)]
    Unlisted,
}

#[derive(LlmContract)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Empty,
    One(Option<u8>),
    Two(u8, u8),
    Named { name: String },
}

#[derive(LlmContract)]
#[serde(untagged)]
enum Untagged {
    Nothing,
    Count(u8),
    Text(String),
    Card(Card),
    Span { from: u8, to: u8 },
}

#[derive(LlmContract)]
enum PartlyTagged {
    Auto,
    Fixed {
        width: u16,
    },
    #[serde(untagged)]
    Pixels(u16),
}

#[derive(LlmContract)]
enum Single {
    Only { reason: String },
}

#[derive(LlmContract)]
struct Unions {
    /// What to do first.
    first: External,
    then: Option<External>,
    loose: Vec<Untagged>,
    width: PartlyTagged,
}

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Plain>(
            "plain_enums",
            [
                json!({"claimed": "now", "agreed": null, "channel": "Mail", "screen": "13\""}),
                json!({"claimed": "now", "agreed": "this_week", "channel": "Other"}),
            ],
        ),
        Exhibit::of::<Choices>(
            "choices",
            [json!({"currency": null, "sku": "SAW-2", "colours": ["red"]})],
        ),
        Exhibit::of::<Urgency>("root_plain_enum", [json!("this_week")]),
        Exhibit::of::<External>(
            "external",
            [
                json!("Wait"),
                json!({"Say": "hi"}),
                json!({"Move": [1, -1]}),
                json!({"Clamp": {"low": 1, "high": 2}}),
            ],
        ),
        Exhibit::of::<Internal>(
            "internal",
            [
                json!({"method": "cash"}),
                json!({"method": "card", "last_four": "1234"}),
                json!({"method": "transfer", "iban": "DE02"}),
                json!({"method": "unlisted"}),
            ],
        ),
        Exhibit::of::<Adjacent>(
            "adjacent",
            [
                json!({"t": "Empty"}),
                json!({"t": "One", "c": null}),
                json!({"t": "Two", "c": [1, 2]}),
                json!({"t": "Named", "c": {"name": "n"}}),
            ],
        ),
        Exhibit::of::<Single>("single_variant", [json!({"Only": {"reason": "r"}})]),
        Exhibit::of::<Unions>(
            "unions",
            [
                json!({"first": "Stop", "then": {"Say": "bye"}, "width": 80,
                    "loose": [null, 1, "a", {"last_four": "1"}, {"from": 1, "to": 2}]}),
                json!({"first": "Wait", "loose": [], "width": {"Fixed": {"width": 3}}}),
            ],
        ),
    ]
}
