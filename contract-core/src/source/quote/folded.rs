//! Folded text, and the way back to the original.

use std::ops::Range;

use crate::source::glyph::Glyph;

/// Text in its plain form: lower case, composed, without dashes, and with a space only between two
/// words or two numbers. A point or comma between digits is `P` or `C`, so that `2.5` is not
/// `2. 5`.
pub(in crate::source) struct Folded {
    pub(super) bytes: Vec<u8>,
    /// One wherever the distance between the two texts changes, and one at each end.
    pub(super) shifts: Vec<Shift>,
    pub(super) details: Vec<Detail>,
    pub(super) range: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub folded: usize,
    pub original: usize,
}

/// Something that folding took away before the byte `at`, and that only some spellings agree with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Detail {
    pub at: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A hyphen or a run of dashes: `re-sign` is not `resign`.
    Dash,
    /// Agrees with a dash and with none.
    LineEndHyphen,
    Minus,
    /// `ß` or `ı`, which agree with `SS` and `I` but not with `ss` and `i`.
    SmallLetter,
    /// A double quote mark right after a digit: `5"` is not `5'`.
    Inches,
}

impl Kind {
    pub fn is_dash(self) -> bool {
        matches!(self, Self::Dash | Self::LineEndHyphen | Self::Minus)
    }
}

impl Folded {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The details from the start of `range` to its end, both included.
    pub(super) fn details(&self, range: Range<usize>) -> &[Detail] {
        let rest = &self.details[self.details.partition_point(|detail| detail.at < range.start)..];
        &rest[..rest.partition_point(|detail| detail.at <= range.end)]
    }

    /// Where the character folded to `at` starts in `text`. `None` inside a character, such as `ﬁ`.
    pub fn start(&self, text: &str, at: usize) -> Option<usize> {
        let next = self.shifts.partition_point(|shift| shift.folded <= at);
        let shift = self.shifts[next.checked_sub(1)?];
        let original = shift.original + (at - shift.folded);
        let overshoots = self.shifts.get(next).is_some_and(|next| original >= next.original);
        (!overshoots && text.is_char_boundary(original)).then_some(original)
    }

    /// Where the character folded to just before `at` ends in `text`.
    pub fn end(&self, text: &str, at: usize) -> Option<usize> {
        let next = self.start(text, at + usize::from(self.bytes.get(at) == Some(&b' ')))?;
        Some(text[..next].trim_end_matches(|c| Glyph::of(c).class.is_gap()).len())
    }
}
