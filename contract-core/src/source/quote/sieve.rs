//! An index for a large source that is searched often: which blocks hold which short runs of bytes.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const GRAM: usize = 6;
const BLOCK: usize = 4096;
const SLOTS: usize = 1 << 14;
/// The blocks that share a table, one bit of each slot for each.
const GROUP: usize = u64::BITS as usize;

/// Building the index costs about as much as this many searches.
pub(super) const WORTH_BUILDING: usize = 48;

/// Whether a text is long enough for an index to beat a plain search.
pub(super) fn suits(len: usize) -> bool {
    len >= BLOCK * GROUP
}

#[derive(Default)]
pub(super) struct LazySieve {
    searches: AtomicUsize,
    tables: OnceLock<Vec<Vec<u64>>>,
}

impl LazySieve {
    /// The parts of `haystack` in which `needle` may start, in order.
    pub fn regions(&self, haystack: &[u8], needle: &[u8]) -> Vec<Range<usize>> {
        if !suits(haystack.len())
            || needle.len() < GRAM
            || self.searches.fetch_add(1, Ordering::Relaxed) < WORTH_BUILDING
        {
            return std::iter::once(0..haystack.len()).collect();
        }
        let tables = self.tables.get_or_init(|| build(haystack));
        let slots: Vec<_> =
            (0..=needle.len() - GRAM).take(BLOCK).map(|at| slot(&needle[at..])).collect();
        let mut regions: Vec<Range<usize>> = Vec::new();
        for (group, table) in tables.iter().enumerate() {
            // A match that starts in one block may run on into the next.
            let holders = |slot: usize| {
                let next = tables.get(group + 1).map_or(0, |next| next[slot] << (GROUP - 1));
                table[slot] | table[slot] >> 1 | next
            };
            let narrow =
                |blocks: u64, &slot| Some(blocks & holders(slot)).filter(|&blocks| blocks != 0);
            let Some(blocks) = slots.iter().try_fold(table[slots[0]], narrow) else { continue };
            for start in (0..GROUP)
                .filter(|bit| blocks >> bit & 1 == 1)
                .map(|bit| (group * GROUP + bit) * BLOCK)
            {
                match regions.last_mut() {
                    Some(last) if start <= last.end + needle.len() => last.end = start + BLOCK,
                    _ => regions.push(start..start + BLOCK),
                }
            }
        }
        regions
    }
}

fn build(haystack: &[u8]) -> Vec<Vec<u64>> {
    let table = |start: usize| {
        let mut table = vec![0; SLOTS];
        for at in start..haystack.len().min(start + BLOCK * GROUP) {
            table[slot(&haystack[at..])] |= 1 << (at / BLOCK % GROUP);
        }
        table
    };
    (0..haystack.len()).step_by(BLOCK * GROUP).map(table).collect()
}

#[inline]
fn slot(bytes: &[u8]) -> usize {
    gram_hash(bytes, GRAM) % SLOTS
}

/// Sixteen bits of hash of the first `len` bytes, at most eight.
#[inline]
pub(in crate::source) fn gram_hash(bytes: &[u8], len: usize) -> usize {
    let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    let gram =
        u64::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(padded)) << (64 - 8 * len);
    ((gram >> (64 - 8 * len)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
}
