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
