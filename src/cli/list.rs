//! `boardfuzz list`

use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::terminal::{self, BOLD, wrapped};
use crate::error::Result;
use crate::problem::MIXED;
use crate::puzzles::{self, PUZZLES, Puzzle};
use crate::solver::BuiltIn;

/// List the puzzles with their solvers, profiles and known mistakes
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz list maze")]
pub(super) struct Arguments {
    /// Only this puzzle
    puzzle: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// Names with what they stand for.
type Section = Vec<(String, String)>;

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let only = arguments.puzzle.as_deref().map(puzzles::find).transpose()?;
    let entries = PUZZLES
        .iter()
        .filter(|entry| only.is_none_or(|only| only.name == entry.problem.name.as_str()));
    if arguments.json {
        terminal::json(&json!({"puzzles": entries.map(document).collect::<Vec<_>>()}));
    } else {
        entries.for_each(print);
    }
    Ok(Exit::Agreed)
}

fn sections(entry: &Puzzle) -> [(&'static str, Section); 3] {
    let described = |solvers: Vec<BuiltIn>| {
        solvers.iter().map(|solver| (solver.name.into(), solver.about.into())).collect()
    };
    let mixed = (MIXED.to_owned(), "all of the following; the default".to_owned());
    let profiles =
        entry.problem.inputs.profiles().into_iter().map(|profile| (profile.name, profile.about));
    [
        ("solvers", described(entry.problem.solvers.clone())),
        ("profiles", [mixed].into_iter().chain(profiles).collect()),
        ("mistakes", described(entry.problem.mistakes())),
    ]
}

fn print(entry: &Puzzle) {
    terminal::say_styled(&[(
        BOLD,
        &format!("{} ({}, {})", entry.problem.name.as_str(), entry.number, entry.title),
    )]);
    for (heading, section) in sections(entry) {
        terminal::say(format!("  {heading}"));
        let width = section.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, about) in section {
            terminal::say(wrapped(&format!("    {name:width$}  "), &about));
        }
    }
    terminal::say("");
}

fn document(entry: &Puzzle) -> Value {
    let mut document =
        json!({"name": entry.problem.name.as_str(), "number": entry.number, "title": entry.title});
    for (heading, section) in sections(entry) {
        document[heading] = section
            .into_iter()
            .map(|(name, about)| json!({"name": name, "about": about}))
            .collect();
    }
    document
}
