//! What `cargo check` says of a contract that does not fit a dialect that it names.

#[test]
fn an_unfit_contract_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/fits/*.rs");
}
