//! The answer to a reply: a `Valid`, or a `Rejection` with its violations and feedback.

mod code;
mod fault;
mod feedback;
mod findings;
mod interop;
mod log;
mod message;
mod path;
mod rejection;
mod repair;
mod review;
mod valid;
mod violation;
mod wanted;
mod written;

pub use code::Code;
pub(crate) use fault::{Allowed, Fault, Lack, Stray, TooLarge, Unproven};
pub(crate) use findings::Findings;
pub(crate) use log::Log;
pub use path::Path;
pub(crate) use path::Segment;
pub use rejection::Rejection;
pub(crate) use rejection::Report;
pub use repair::Repair;
pub(crate) use repair::Repairs;
pub use review::{Review, ReviewedEvidence, ReviewedViolation};
pub(crate) use valid::Notes;
pub use valid::Valid;
pub use violation::Violation;
pub(crate) use wanted::{Expected, Wanted};
pub use written::is_active;
pub(crate) use written::{Place, Written, one_line};
