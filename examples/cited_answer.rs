//! An answer over retrieved chunks: the request is a contract too, and each claim names its chunk.

use llm_contract::prelude::*;
use llm_contract::{Script, avoids, script_share};

/// What is checked before any model is asked.
#[derive(Debug, LlmContract)]
struct Request {
    #[contract(normalize = trim, len = 3..=500)]
    #[invariant(script_share(&self.question, Script::Latin) > 0.5, "ask in a language of the manual", else = clarify)]
    question: String,
    #[contract(range = 1..=10)]
    chunks: u8,
}

fn trim(text: &mut String) {
    *text = text.trim().into();
}

/// An answer drawn from the chunks alone.
#[derive(Debug, LlmContract)]
#[invariant((self.status == Status::Ok) != self.claims.is_empty(), "there are claims if and only if the status is ok")]
#[invariant((self.status == Status::Ok) == self.reason.is_none(), "there is a reason unless the status is ok")]
struct Answer {
    claims: Vec<Claim>,
    status: Status,
    /// Why there is no answer.
    reason: Option<String>,
}

#[derive(Debug, LlmContract)]
struct Claim {
    /// The id of the chunk that is quoted.
    chunk: String,
    #[evidence(supports(text), source = chunk)]
    quote: String,
    #[invariant(avoids(&self.text, ["guaranteed", "we promise"]), "a claim makes no promise")]
    text: String,
}

#[derive(Debug, PartialEq, LlmContract)]
#[enum_closed]
#[serde(rename_all = "snake_case")]
enum Status {
    Ok,
    /// The chunks do not answer the question.
    Refusal,
    /// The chunks are unreadable, or contradict each other.
    Error,
}

fn main() -> Result<(), Rejection<Request>> {
    let request = Valid::new(Request {
        question: " How long do I have to send it back? ".into(),
        chunks: 2,
    })?;
    println!("Question: {:?}, over {} chunks\n", request.question, request.chunks);
    let grounds = Grounds::new()
        .named_source("returns", "Unopened goods may be returned within 30 days of delivery.")
        .named_source("shipping", "Orders leave the warehouse within two working days.");
    let claim = |chunk| {
        format!(
            r#"{{"chunk": "{chunk}", "quote": "returned within 30 days", "text": "You have 30 days."}}"#
        )
    };
    for reply in [
        format!(r#"{{"claims": [{}], "status": "refusal", "reason": null}}"#, claim("shipping")),
        format!(r#"{{"claims": [{}], "status": "ok", "reason": null}}"#, claim("returns")),
    ] {
        match Answer::from_reply_with(&reply, &grounds) {
            Ok(answer) => {
                for (claim, evidence) in answer.claims.iter().zip(answer.evidence()) {
                    println!(
                        "accepted: {:?}\n  [{}] {}",
                        claim.text,
                        claim.chunk,
                        evidence.sentence()
                    );
                }
            }
            Err(rejection) => println!("{}\n", rejection.feedback()),
        }
    }
    Ok(())
}
