//! Tool calls as contracts: a set of tools, a checked call, and a small loop. No I/O.

mod arguments;
mod assessment;
mod call;
mod ending;
mod output;
mod paused;
mod respelt;
mod set;
mod sources;
mod tool_loop;
mod turn;
mod watch;

pub use call::{Call, CallKey};
pub use ending::{CallPlace, CallRecord, Ending, ToolOutcome};
pub use output::{CallStatus, ToolOutput};
pub use paused::{Approval, Paused};
pub use set::{NoSuchTool, ToolSet};
pub use tool_loop::ToolLoop;
