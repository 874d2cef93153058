#![no_main]

use conformance::laws;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (quote, source) = input.split_once('|').unwrap_or((input, input));
    laws::a_quote_is_found_only_where_it_stands(source, quote);
});
