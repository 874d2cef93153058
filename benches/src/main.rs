//! Times llm-contract beside its peers, in one run: `cargo run --release -p benches [SECTION [ROW]]`.

mod build;
mod evidence;
mod hostile;
#[cfg(feature = "ledger")]
mod ledger;
mod limits;
mod race;
mod read;
mod tools;
mod wire;

/// Prints one table. Its argument picks the rows whose names hold it.
type Section = fn(&str);

const SECTIONS: &[(&str, Section)] = &[
    ("read", read::headline),
    ("corners", read::corners),
    #[cfg(feature = "jsonschema")]
    ("jsonschema", read::others::beside_jsonschema),
    ("pydantic", read::others::beside_pydantic),
    ("wrapped", read::wrapped),
    ("rejection", read::rejection),
    ("stream", read::stream),
    ("evidence", evidence::beside_memmem),
    ("wire", wire::responses),
    ("schemas", read::others::schemas),
    ("serde", read::others::through_serde),
    ("limits", limits::hostile_replies),
    ("monitor", read::monitor),
    ("tools", tools::among_fifty),
    #[cfg(feature = "ledger")]
    ("ledger", ledger::calls_a_second),
    ("build", build::hundred_contracts),
    ("fits", build::fits),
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
