//! `boardfuzz gen`

use std::path::PathBuf;

use clap::Args;

use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::{problem, seed_or_fresh};
use crate::cli::output::{json, terminal};
use crate::cli::{Exit, stop_on_signals};
use crate::error::Result;
use crate::problem::{Draw, MIXED};

/// Print one generated input, the same that `fuzz` runs under that seed and number
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz gen maze --seed 7 --index 120 --profile tight")]
pub struct Arguments {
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
    pub json: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let problem = problem::named(
        &arguments.puzzle,
        &ProgramOptions::for_helpers(arguments.testlib),
        &stop_on_signals()?,
    )?;
    let profile = problem.inputs.profile_index(&arguments.profile)?;
    let (seed, index) = (seed_or_fresh(arguments.seed), arguments.index);
    let draw = Draw {
        profile,
        seed,
        index,
    };
    let input = problem
        .inputs
        .generate(draw)
        .map_err(|error| error.at(problem.inputs.describe_draw(draw)))?;
    if arguments.json {
        terminal::json(&json::Gen {
            puzzle: &problem.name,
            seed,
            index,
            profile: &arguments.profile,
            input: &input,
        });
    } else {
        terminal::data(&input);
    }
    Ok(Exit::Agreed)
}
