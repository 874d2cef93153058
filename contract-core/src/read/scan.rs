//! Finding the next byte of some kind, sixteen at a time.

use wide::{i8x16, u8x16};

#[inline(always)]
pub(super) fn block_at<const N: usize>(bytes: &[u8], pos: usize) -> Option<&[u8; N]> {
    bytes.get(pos..)?.first_chunk()
}

/// The first byte from `pos` for which `test` sets a bit. The error is where whole blocks run out.
#[inline(always)]
fn in_blocks(bytes: &[u8], mut pos: usize, test: impl Fn(u8x16) -> u32) -> Result<usize, usize> {
    loop {
        match test(u8x16::from_array(*block_at(bytes, pos).ok_or(pos)?)) {
            0 => pos += 16,
            hits => return Ok(pos + hits.trailing_zeros() as usize),
        }
    }
}

/// The first byte from `pos` for which `test` sets a bit, or the end.
#[inline(always)]
pub(super) fn first(bytes: &[u8], pos: usize, test: impl Fn(u8x16) -> u32) -> usize {
    in_blocks(bytes, pos, &test).unwrap_or_else(|pos| in_tail(bytes, pos, test))
}

#[inline(always)]
fn in_tail(bytes: &[u8], pos: usize, test: impl Fn(u8x16) -> u32) -> usize {
    let left = bytes.len().saturating_sub(pos);
    let block = bytes.last_chunk().copied().unwrap_or_else(|| padded(bytes));
    let hits = (test(u8x16::from_array(block)) | 1 << 16) >> (16 - left);
    pos + hits.trailing_zeros() as usize
}

#[cold]
fn padded(short: &[u8]) -> [u8; 16] {
    let mut block = [0; 16];
    block[16 - short.len()..].copy_from_slice(short);
    block
}

/// A bit for each byte that is one of these.
#[inline(always)]
pub(super) fn any_of<const N: usize>(block: u8x16, bytes: [u8; N]) -> u32 {
    let is = |byte| block.simd_eq(u8x16::splat(byte));
    bytes.into_iter().fold(u8x16::ZERO, |hits, byte| hits | is(byte)).to_bitmask()
}

#[inline(always)]
fn not_blank(block: u8x16) -> u32 {
    any_of(block, *b" \n\r\t") ^ 0xffff
}

#[inline(never)]
pub(super) fn past_blanks(bytes: &[u8], pos: usize) -> usize {
    first(bytes, pos, not_blank)
}

/// As [`past_blanks`], but it may stop short near the end.
#[inline(always)]
pub(super) fn past_most_blanks(bytes: &[u8], pos: usize) -> usize {
    in_blocks(bytes, pos, not_blank).unwrap_or_else(|pos| pos)
}

/// A bit for each double quote, backslash and control character.
#[inline(always)]
pub(super) fn not_plain(block: u8x16) -> u32 {
    // The flip makes the quote and the control characters the 33 largest signed bytes.
    let flipped = i8x16::from_array((block ^ u8x16::splat(0x7d)).to_array().map(u8::cast_signed));
    let backslash = flipped.simd_eq(i8x16::splat(0x7d ^ b'\\'.cast_signed()));
    (flipped.simd_gt(i8x16::splat(0x5e)) | backslash).to_bitmask()
}

#[inline(always)]
pub(super) fn not_plain_in<const BLOCK: usize>(block: &[u8; BLOCK]) -> u64 {
    let parts = block.as_chunks().0.iter().map(|part| not_plain(u8x16::from_array(*part)));
    parts.rfold(0, |hits, part| hits << 16 | u64::from(part))
}

/// Where the plain run of a string ends.
///
/// `BLOCK` bytes to a branch, since the branch that ends a run is mispredicted whenever runs differ
/// in their number of blocks.
#[inline(always)]
pub(super) fn plain_run<const BLOCK: usize>(bytes: &[u8], mut pos: usize) -> usize {
    while let Some(block) = block_at::<BLOCK>(bytes, pos) {
        let hits = not_plain_in(block);
        if hits != 0 {
            return pos + hits.trailing_zeros() as usize;
        }
        pos += BLOCK;
    }
    first(bytes, pos, not_plain)
}
