//! The commands on the manual's pages print what the pages show. `...` stands for any lines.

use crate::Folder;

fn follow(page: &str) -> usize {
    let (folder, mut status, mut commands) = (Folder::new(), 0, 0);
    let page = page.replace("\\\n", "");
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let printed = match command.strip_prefix("cli ") {
            Some(call) => {
                let ran = folder.run(call);
                (status, commands) = (ran.status, commands + 1);
                ran.out + &ran.err
            }
            None if command == "echo $?" => format!("{status}\n"),
            None => panic!("`{command}` cannot be run"),
        };
        let pattern = Vec::from_iter(format!("{shown}\n").split("...\n").map(String::from));
        assert!(matches(&pattern, &printed), "`{command}` printed:\n{printed}");
    }
    commands
}

fn matches(pattern: &[String], printed: &str) -> bool {
    let [first, others @ ..] = pattern else { return false };
    let Some(rest) = printed.strip_prefix(first) else { return false };
    match others {
        [] => rest.is_empty(),
        [middle @ .., last] => middle
            .iter()
            .try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
            .is_some_and(|rest| rest.ends_with(last)),
    }
}

#[test]
fn the_walk_through_goes_as_written() {
    assert_eq!(follow(include_str!("../../docs/walkthrough.md")), 6);
}

#[test]
fn the_reference_goes_as_written() {
    assert_eq!(follow(include_str!("../../docs/cli.md")), 3);
}
