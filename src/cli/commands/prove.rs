//! `boardfuzz prove`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::cli::output::proof;
use crate::cli::start::stoppable_session;
use crate::session::{Ending, Options};

/// Decide whether a built-in maze solver is right on all 2^63 boards
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// `maze`, or its number
    puzzle: PathBuf,
    /// optimized, above-walls, or a known mistake from `boardfuzz list maze`
    #[arg(default_value = "optimized")]
    solver: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

const AFTER_HELP: &str = "\
A program's source cannot be proved. `boardfuzz fuzz maze FILE --exhaustive N` runs it on every
maze with at most N walls.

Examples:
  boardfuzz prove maze above-walls
  boardfuzz prove maze survives-six-seconds

Exit status:
  0 proved   1 refuted   2 cannot be proved   130 interrupted";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let (problem, proof) = stoppable_session(Options::default(), arguments.json)?
        .prove(&arguments.puzzle, &arguments.solver)?;
    let name = arguments.solver.to_string_lossy();
    if arguments.json {
        proof::print_json(&name, &proof);
    } else {
        proof::print(problem, &name, &proof)?;
    }
    Ok(match proof.counterexample() {
        None => Ending::Agreed,
        Some(_) => Ending::Disagreed,
    })
}
