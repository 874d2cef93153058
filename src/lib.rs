//! Contracts for what a language model returns.
