//! `boardfuzz gen`

use std::path::PathBuf;

use clap::Args;

use super::options::ProgramOptions;
use super::problem;
use super::{Exit, terminal};
use crate::campaign::fresh_seed;
use crate::error::Result;
use crate::problem::{Draw, MIXED};

/// Print one generated input, the same that `fuzz` runs under that seed and number
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz gen maze --seed 7 --index 120 --profile tight")]
pub(super) struct Arguments {
    /// A puzzle's name or number, or a problem folder
    puzzle: PathBuf,
    /// The seed [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,
    /// The number of the case
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// The kind of case: a name from `boardfuzz list`, or a folder's generator
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// testlib.h, or its folder, for a problem folder's programs
    #[arg(long, value_name = "PATH", env = "BOARDFUZZ_TESTLIB")]
    testlib: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let problem = problem::named(
        &arguments.puzzle,
        &ProgramOptions::for_helpers(arguments.testlib),
        &super::stop_on_signals()?,
    )?;
    let puzzle = &*problem;
    let profile = puzzle.inputs.profile_index(&arguments.profile)?;
    let (seed, index) = (seed_or_fresh(arguments.seed), arguments.index);
    let draw = Draw { profile, seed, index };
    let input = puzzle
        .inputs
        .generate(draw)
        .map_err(|error| error.at(puzzle.inputs.describe_draw(draw)))?;
    if arguments.json {
        let (puzzle, profile) = (puzzle.name.as_str(), arguments.profile);
        terminal::json(
            &serde_json::json!({"puzzle": puzzle, "seed": seed, "index": index, "profile": profile, "input": input}),
        );
    } else {
        terminal::data(&input);
    }
    Ok(Exit::Agreed)
}

pub(super) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal::note(format!("seed {seed}"));
        seed
    })
}
