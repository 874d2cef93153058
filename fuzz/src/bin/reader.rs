#![no_main]

use conformance::laws;

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (pick, reply) = input;
    laws::json_is_read_as_serde_json_reads_it(reply);
    laws::a_number_is_read_as_std_parses_it(reply);
    laws::a_reply_gets_a_quiet_verdict(laws::exhibit(pick), reply);
});
