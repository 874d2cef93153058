//! A stable hash of a contract.

use super::outline::Outline;
use hmac_sha256::Hash as Sha256;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// Identifies a contract: its version, wire shape, bounds, descriptions and rule sentences.
///
/// It is the first 128 bits of the SHA-256 of a canonical description, and is the same on every
/// platform and compiler. The names of types, their places in the source and the code of rules are
/// no part of it. It displays and serialises as 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Outline {
    pub fn fingerprint(&self) -> Fingerprint {
        let types: Vec<_> = self.types.iter().map(|named| &named.node).collect();
        let canonical = serde_json::to_vec(&(self.version, &self.root, types))
            .expect("an outline has no map, and so no key that JSON could refuse");
        let digest = Sha256::hash(canonical.as_ref());
        Fingerprint(digest[..16].iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hex = String::deserialize(deserializer)?;
        match u128::from_str_radix(&hex, 16) {
            Ok(bits) if hex.len() == 32 && !hex.starts_with('+') => Ok(Fingerprint(bits)),
            _ => Err(de::Error::custom("a fingerprint is 32 hexadecimal digits")),
        }
    }
}
