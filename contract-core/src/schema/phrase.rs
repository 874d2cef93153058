//! One bound in the words that a model reads, for a diff to use too.

use super::outline::{Bound, Kind};
use super::words::{self, Voice};
use crate::Grounds;

impl Bound {
    pub(crate) fn phrase(&self, kind: &Kind) -> String {
        words::bounds(&[self], kind, Voice::Full, &Grounds::new())
    }
}
