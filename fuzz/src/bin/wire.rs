#![no_main]

use conformance::laws;

libfuzzer_sys::fuzz_target!(|input: &str| {
    laws::a_body_is_a_response_or_an_error(input);
});
