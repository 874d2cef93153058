#![no_main]

use conformance::laws;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (pick, size, reply) = input;
    laws::a_stream_equals_the_whole(laws::exhibit(pick), reply, usize::from(size % 9) + 1);
});
