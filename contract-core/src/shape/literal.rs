//! A name as it stands in JSON, laid out so that one compare can test for it.

/// The first 16 bytes of `"name"` or `"name":`, and a mask over them.
#[derive(Debug, Clone, Copy)]
pub struct Literal {
    pub(crate) bytes: u128,
    pub(crate) mask: u128,
    /// The whole length, quotes and colon included.
    pub(crate) len: usize,
}

impl Literal {
    /// Matches no text, which leaves the name to the general path.
    pub const NEVER: Literal = Literal { bytes: 1, mask: 0, len: 0 };

    pub const fn key(name: &str) -> Self {
        Self::new(name.as_bytes(), b"\":")
    }

    pub const fn string(name: &str) -> Self {
        Self::new(name.as_bytes(), b"\"")
    }

    /// The opening quote and the name, within 16 bytes.
    pub(super) const fn head(&self, name: &str) -> u128 {
        self.bytes & low_bytes(name.len() + 1)
    }

    const fn new(name: &[u8], ending: &[u8]) -> Self {
        let mut literal = Literal { bytes: b'"' as u128, mask: 0xff, len: 1 };
        while literal.len <= name.len() + ending.len() {
            let at = literal.len - 1;
            let byte = if at < name.len() { name[at] } else { ending[at - name.len()] };
            if at < name.len() && matches!(byte, b'"' | b'\\' | ..b' ') {
                return Self::NEVER;
            }
            if literal.len < 16 {
                literal.bytes |= (byte as u128) << (8 * literal.len);
                literal.mask |= 0xff << (8 * literal.len);
            }
            literal.len += 1;
        }
        literal
    }
}

/// Guesses from its text which of some names comes next. Trying each in turn would cost a
/// mispredicted branch for most values.
#[derive(Debug)]
pub struct NameIndex {
    multiplier: u64,
    places: [u8; 64],
}

impl NameIndex {
    pub const EMPTY: NameIndex = NameIndex { multiplier: 0, places: [u8::MAX; 64] };

    /// Each of the `heads` is what [`Literal::head`] gives. Where two must share a place, the first wins.
    pub(super) const fn new(heads: &[u128]) -> Self {
        let mut index = Self::EMPTY;
        let mut tries_left = if heads.len() <= 16 { 8 } else { 1 };
        let mut multiplier = 0x9e37_79b9_7f4a_7c15_u64;
        while tries_left > 0 {
            index = NameIndex { multiplier, ..Self::EMPTY };
            let (mut place, mut clashed) = (heads.len(), false);
            while place > 0 {
                place -= 1;
                let slot = index.slot(heads[place]);
                clashed |= index.places[slot] != u8::MAX;
                index.places[slot] = place as u8;
            }
            tries_left = if clashed { tries_left - 1 } else { 0 };
            multiplier = multiplier.wrapping_mul(0xd134_2543_de82_ef95);
        }
        index
    }

    #[inline(always)]
    const fn slot(&self, head: u128) -> usize {
        (((head as u64) ^ ((head >> 64) as u64).rotate_left(29)).wrapping_mul(self.multiplier)
            >> 58) as usize
    }

    /// The place of the name that may have this head, or one past any.
    #[inline(always)]
    pub(crate) fn guess(&self, head: u128) -> usize {
        self.places[self.slot(head)].into()
    }
}

/// The lowest so many bytes.
pub(crate) const fn low_bytes(count: usize) -> u128 {
    !u128::MAX.unbounded_shl(8 * count as u32)
}
