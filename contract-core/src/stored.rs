//! The format version that leads each stored record.

use serde::{Deserialize, Serialize};

/// Is written as its number, and refuses to be read from any other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct Format<const VERSION: u32>;

impl<const VERSION: u32> From<Format<VERSION>> for u32 {
    fn from(_: Format<VERSION>) -> u32 {
        VERSION
    }
}

impl<const VERSION: u32> TryFrom<u32> for Format<VERSION> {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        let unknown =
            || format!("this has format {format}, and this llm-contract reads format {VERSION}");
        (format == VERSION).then_some(Format).ok_or_else(unknown)
    }
}
