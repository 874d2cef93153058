//! What `cargo check` says of each mistake in a contract, and of one that does not fit a dialect
//! that it names.
//!
//! To accept new wording: `TRYBUILD=overwrite cargo test -p ui`.

#[test]
fn each_mistake_is_told_at_its_token() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/mistakes/*.rs");
    cases.compile_fail("tests/fits/*.rs");
}
