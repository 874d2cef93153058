//! Times llm-contract beside its peers, in one run: `cargo run --release -p benches [SECTION [ROW]]`.

#[cfg(feature = "ledger")]
mod ledger;
mod race;
mod read;
mod tools;

/// Prints one table. Its argument picks the rows whose names hold it.
type Section = fn(&str);

const SECTIONS: &[(&str, Section)] = &[
    ("read", read::headline),
    ("corners", read::corners),
    ("wrapped", read::wrapped),
    ("rejection", read::rejection),
    ("stream", read::stream),
    ("monitor", read::monitor),
    ("tools", tools::among_fifty),
    #[cfg(feature = "ledger")]
    ("ledger", ledger::calls_a_second),
];

fn main() -> Result<(), String> {
    let mut arguments = std::env::args().skip(1);
    let (section, row) = (arguments.next(), arguments.next().unwrap_or_default());
    let chosen: Vec<_> = SECTIONS
        .iter()
        .filter(|(name, _)| section.as_deref().is_none_or(|it| it == *name))
        .collect();
    if chosen.is_empty() {
        return Err(format!(
            "the sections are {:?}",
            SECTIONS.iter().map(|(name, _)| name).collect::<Vec<_>>()
        ));
    }
    for (name, run) in chosen {
        println!("\n## {name}\n");
        run(&row);
    }
    Ok(())
}
