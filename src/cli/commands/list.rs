//! `boardfuzz list`

use clap::Args;

use crate::base::error::Result;
use crate::cli::output::{json, puzzles, terminal};
use crate::puzzles::{PUZZLES, find};
use crate::session::Ending;

/// List the puzzles with their solvers, profiles and known mistakes
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz list maze")]
pub struct Arguments {
    /// Only this puzzle
    puzzle: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: Arguments) -> Result<Ending> {
    let only = arguments.puzzle.as_deref().map(find).transpose()?;
    let wanted = PUZZLES
        .iter()
        .filter(|puzzle| only.is_none_or(|only| only.name == puzzle.problem.name));
    let list = json::List {
        puzzles: wanted.map(puzzles::listed).collect(),
    };
    if arguments.json {
        terminal::json(&list);
    } else {
        list.puzzles.iter().for_each(puzzles::print);
    }
    Ok(Ending::Agreed)
}
