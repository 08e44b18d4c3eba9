//! `boardfuzz gen`

use std::path::PathBuf;

use clap::Args;

use crate::build::Source;
use crate::cli::arguments::derived::stream;
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::{problem, seed_or_fresh};
use crate::cli::output::{json, terminal};
use crate::cli::{Exit, stop_on_signals};
use crate::derived::{Derived, Doubt, Slot};
use crate::error::{Error, Result};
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
    /// The kind of case: a name from `boardfuzz list`, a folder's generator, or `derived`
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Make no cases from the validator's bounds or the description
    #[arg(long)]
    no_derived: bool,
    /// A source file that `fuzz` was given, whose numbers and words derived cases use; may be repeated
    #[arg(long, value_name = "FILE")]
    solver: Vec<PathBuf>,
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
    let sources = arguments
        .solver
        .iter()
        .map(|path| Source::read(path))
        .collect::<Result<Vec<_>>>()?;
    let texts: Vec<&str> = sources.iter().map(|source| source.text.as_str()).collect();
    let stream = stream(&problem, &arguments.profile, !arguments.no_derived, &texts)?;
    let (seed, index) = (seed_or_fresh(arguments.seed), arguments.index);
    let draw = Draw {
        profile: stream.profile,
        seed,
        index,
    };
    let derived = stream.derived.as_ref();
    let (input, derived_from) = match derived
        .map(|derived| derived.slot(seed, index))
        .transpose()?
    {
        Some(Slot::Derived(case)) => (case.input, derived.map(Derived::source)),
        Some(Slot::Empty) => return Err(Error::NothingFound(Doubt::NoInput.to_string())),
        Some(Slot::ForGenerators) | None => {
            let input = problem.inputs.generate(draw);
            (
                input.map_err(|error| error.at(problem.inputs.describe_draw(draw)))?,
                None,
            )
        }
    };
    if arguments.json {
        terminal::json(&json::Gen {
            puzzle: &problem.name,
            seed,
            index,
            profile: &arguments.profile,
            derived_from,
            input: &input,
        });
    } else {
        terminal::data(&input);
    }
    Ok(Exit::Agreed)
}
