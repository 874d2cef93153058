#![no_main]

use conformance::laws;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let date = llm_contract::source::Date { year: 2026, month: 3, day: 4 };
    for hundredths in [125, -1200, 125_000] {
        laws::a_figure_is_found_only_where_it_stands(input, hundredths, date);
    }
});
