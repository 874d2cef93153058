//! The derive macro of `llm-contract`. Depend on that crate, which re-exports it.
