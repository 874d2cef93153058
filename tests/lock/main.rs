//! Lock files, and the changes between two forms of a contract.
#![allow(dead_code, reason = "these contracts are described and never read")]

mod changes;
mod file;
mod one_line;
