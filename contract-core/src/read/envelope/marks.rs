//! What models write around an answer: fences, reasoning blocks and chat tokens.

use crate::read::scan;
use std::ops::Range;

/// How each family of models opens and closes its reasoning.
const REASONING: [(&str, &str); 9] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("<|channel|>analysis", "<|end|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
];

/// Something other than JSON, by the length of its text.
pub(crate) enum Mark {
    /// With the name of its language, if any.
    Fence(usize),
    /// Reasoning goes on until `close`.
    ReasoningStart {
        len: usize,
        close: &'static str,
    },
    ReasoningEnd(usize),
    /// A chat template's own token, such as `<|message|>`.
    Token(usize),
}

impl Mark {
    pub fn at(text: &[u8]) -> Option<Mark> {
        if text.starts_with(b"```") {
            let ticks = text.iter().take_while(|&&byte| byte == b'`').count();
            let named = text.get(ticks).is_some_and(u8::is_ascii_alphabetic);
            let language = text[ticks..]
                .iter()
                .take_while(|byte| named && byte.is_ascii_alphanumeric())
                .count();
            return Some(Mark::Fence(ticks + language));
        }
        if !matches!(text.first(), Some(b'<' | b'[')) {
            return None;
        }
        let starts = |tag: &str| {
            text.get(..tag.len()).is_some_and(|head| head.eq_ignore_ascii_case(tag.as_bytes()))
        };
        if let Some(&(open, close)) = REASONING.iter().find(|(open, _)| starts(open)) {
            return Some(Mark::ReasoningStart { len: open.len(), close });
        }
        // `<|end|>` also ends a final answer, so alone it says nothing of reasoning.
        if let Some((_, close)) =
            REASONING.iter().find(|(_, close)| *close != "<|end|>" && starts(close))
        {
            return Some(Mark::ReasoningEnd(close.len()));
        }
        let name = text.strip_prefix(b"<|")?;
        let len = name
            .iter()
            .take(32)
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
            .count();
        name[len..].starts_with(b"|>").then_some(Mark::Token(len + 4))
    }
}

/// Past the first `close` from `pos`, in any letter case.
pub(crate) fn end_of_reasoning(bytes: &[u8], pos: usize, close: &str) -> Option<usize> {
    let close = close.as_bytes();
    let mut ends =
        memchr::memchr_iter(close[0], &bytes[pos..]).map(|found| pos + found + close.len());
    ends.find(|&end| {
        bytes.get(end - close.len()..end).is_some_and(|tag| tag.eq_ignore_ascii_case(close))
    })
}

/// The next byte that may start JSON or a [`Mark`], or the end.
pub(crate) fn next_of_note(bytes: &[u8], pos: usize) -> usize {
    scan::first(bytes, pos, |block| scan::any_of(block, *b"{[<`"))
}

/// Whether only blanks stand between `pos` and the end of the reply, or of its fenced block.
pub(super) fn ends_block(bytes: &[u8], pos: usize) -> bool {
    let rest = bytes[pos..].trim_ascii_start();
    rest.is_empty() || matches!(Mark::at(rest), Some(Mark::Fence(_) | Mark::Token(_)))
}

/// Whether the mark follows a space or a quote mark and its line goes on, unlike a model's own.
pub(super) fn is_mid_sentence(text: &str, mark: Range<usize>) -> bool {
    let is_beside = |c| matches!(c, ' ' | '"' | '\'' | '`');
    let (before, after) = (&text[..mark.start], &text[mark.end..]);
    before.ends_with(is_beside) && !after.trim_start_matches(' ').starts_with(['\n', '\r'])
}
