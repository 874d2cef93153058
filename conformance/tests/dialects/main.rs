//! The gallery's schemas, as a reviewer reads them and as other software judges them.

mod fingerprints;
mod generate;
mod guide;
mod limits;
mod oracles;
mod providers;
mod servers;
mod snapshots;
mod words;
