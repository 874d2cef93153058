//! The message of a compile-time check.

/// Text of a bounded length, since const code cannot allocate.
pub(crate) struct ConstText {
    bytes: [u8; 1024],
    len: usize,
}

impl ConstText {
    pub const EMPTY: ConstText = ConstText { bytes: [0; 1024], len: 0 };

    pub const fn push(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            self.push_byte(*byte);
            rest = tail;
        }
    }

    pub const fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push_byte(b'0' + (number % 10) as u8);
    }

    pub const fn push_byte(&mut self, byte: u8) {
        if self.len < self.bytes.len() {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }

    pub const fn as_str(&self) -> &str {
        let mut written = self.bytes.split_at(self.len).0;
        loop {
            match str::from_utf8(written) {
                Ok(text) => return text,
                Err(cut) => written = written.split_at(cut.valid_up_to()).0,
            }
        }
    }
}
