//! How a contract is put to a model, from the strongest way to the weakest.

use serde::{Deserialize, Serialize};

use super::history::{StepDown, StepDownReason};
use super::{Course, Task};
use crate::schema;
use crate::shape::Shape;
use crate::{Api, Dialect, Message, OutputFormat, Provider, Request, ToolChoice, ToolDefinition};

/// How a contract is put to a model, strongest first. The checks are the same under all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Strategy {
    /// The server holds the answer to the schema.
    NativeSchema,
    /// The model must call a tool whose arguments are the answer.
    ForcedTool,
    /// The server holds the answer to JSON, and the prompt states the shape.
    JsonMode,
    /// The prompt states the shape.
    PromptOnly,
}

use Strategy::*;

impl Strategy {
    pub(super) fn weaker(self) -> Option<Self> {
        [ForcedTool, JsonMode, PromptOnly].into_iter().find(|&other| other > self)
    }
}

impl Provider {
    /// The dialect of the schemas that it takes.
    pub const fn dialect(self) -> Dialect {
        match self {
            Self::Anthropic => Dialect::Anthropic,
            Self::Gemini => Dialect::Gemini,
            Self::Bedrock => Dialect::Bedrock,
            Self::Ollama | Self::LlamaCpp => Dialect::LlamaCpp,
            Self::Vllm => Dialect::Vllm,
            _ => Dialect::OpenAi,
        }
    }

    /// Whether it has the strategy at all. A model that it serves may still refuse.
    pub fn offers(self, strategy: Strategy) -> bool {
        match strategy {
            NativeSchema => self != Self::DeepSeek,
            ForcedTool => self.api() != Api::Ollama,
            JsonMode => !matches!(self.api(), Api::Anthropic | Api::Bedrock),
            PromptOnly => true,
        }
    }

    /// Whether the model is known to see the schema. A local server only masks tokens with it.
    pub const fn shows_schema(self) -> bool {
        matches!(
            self,
            Self::OpenAi | Self::OpenAiChat | Self::Azure | Self::Anthropic | Self::Gemini
        )
    }
}

impl Course {
    /// The first request, by the strongest strategy from `strongest` down that can be used.
    pub fn plan(
        shape: &'static Shape,
        task: &Task,
        provider: Provider,
        strongest: Strategy,
        step_downs: &mut Vec<StepDown>,
    ) -> Self {
        let (name, is_record) = (schema_name(shape), shape.record().is_some());
        let mut request = Request::default();
        let (mut strategy, mut dialect) = (strongest, provider.dialect());
        let mut fitted = schema::schema(shape, dialect, &task.grounds);
        let mut step_down = |from, reason| step_downs.push(StepDown { provider, from, reason });

        loop {
            match (strategy, fitted.clone()) {
                _ if !provider.offers(strategy) => {}
                (NativeSchema, Ok(schema)) => {
                    request.output = OutputFormat::Schema { name, schema };
                    break;
                }
                (ForcedTool, Ok(schema)) => {
                    // What stood in the way of a native schema would stop a strict tool too.
                    let strict = task.strategy == ForcedTool
                        && provider.offers(NativeSchema)
                        && dialect != Dialect::Standard;
                    let tool =
                        ToolDefinition::new(&name, "Gives your answer. Call it once.", schema);
                    request.tools = vec![ToolDefinition { strict, ..tool }];
                    request.tool_choice = ToolChoice::Named(name);
                    break;
                }
                // A tool that is not strict takes any schema of an object.
                (ForcedTool, Err(_)) if is_record && dialect != Dialect::Standard => {
                    dialect = Dialect::Standard;
                    fitted = schema::schema(shape, dialect, &task.grounds);
                    continue;
                }
                (NativeSchema | ForcedTool, Err(unfit)) => {
                    step_down(strategy, StepDownReason::Unfit(unfit))
                }
                (JsonMode | PromptOnly, _) => {
                    request.output =
                        if strategy == JsonMode { OutputFormat::Json } else { OutputFormat::Text };
                    // JSON mode writes only objects, so other roots keep their wrapper there.
                    dialect = if is_record || strategy == PromptOnly {
                        Dialect::Standard
                    } else {
                        dialect
                    };
                    break;
                }
            }
            strategy = strategy.weaker().unwrap_or(PromptOnly);
        }

        request.messages.clone_from(&task.context);
        if strategy >= JsonMode || !provider.shows_schema() {
            request.messages.push(Message::System(schema::instructions(
                shape,
                dialect,
                &task.grounds,
            )));
        }
        request.messages.push(Message::User(task.input.clone()));
        request.max_tokens = task.max_tokens;
        request.params.clone_from(&task.params);
        Self::new(provider, strategy, request)
    }
}

/// The contract's name, in the characters that every API takes.
fn schema_name(shape: &Shape) -> String {
    let Shape::Named(link) = shape else { return "answer".into() };
    let allowed = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let name = link.get().name;
    let lead = (!name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some('_');
    lead.into_iter().chain(name.chars().map(allowed)).take(64).collect()
}
