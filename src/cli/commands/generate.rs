//! `boardfuzz gen`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::cli::output::{json, terminal};
use crate::cli::start::stoppable_session;
use crate::package::{GeneratorCommand, Parts};
use crate::problem::MIXED;
use crate::session::generate::Generate;
use crate::session::{Ending, Options};

/// Print one generated input, the same that `fuzz` runs under that seed and number
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz gen maze --seed 7 --index 120 --profile tight")]
pub struct Arguments {
    /// A puzzle's name or number, a problem folder, or a solver that has its files beside it
    #[arg(required_unless_present_any = ["format", "generator"])]
    puzzle: Option<PathBuf>,
    /// A description of the input, alone or in place of a folder's own
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,
    /// A generator with any arguments, as `fuzz` takes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "format"])]
    generator: Option<PathBuf>,
    /// The seed [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,
    /// The number of the case
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// The kind of case: a name from `boardfuzz list`, a folder's generator, or `derived`
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Make no cases from the statement, the description, the validator or the samples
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

pub fn run(arguments: Arguments) -> Result<Ending> {
    let generator = arguments
        .generator
        .as_deref()
        .map(GeneratorCommand::parse)
        .transpose()?;
    let options = Options {
        parts: Parts {
            description: arguments.format,
            generators: generator.into_iter().collect(),
            ..Parts::default()
        },
        testlib: arguments.testlib,
        ..Options::default()
    };
    let generated = stoppable_session(options, arguments.json)?.generate(&Generate {
        problem: arguments.puzzle.as_deref(),
        seed: arguments.seed,
        index: arguments.index,
        profile: &arguments.profile,
        no_derived: arguments.no_derived,
        solvers: &arguments.solver,
    })?;
    if arguments.json {
        terminal::json(&json::Gen {
            puzzle: &generated.problem,
            seed: generated.seed,
            index: arguments.index,
            profile: &arguments.profile,
            derived_from: generated.derived_from,
            input: &generated.input,
        });
    } else {
        terminal::data(&generated.input);
    }
    Ok(Ending::Agreed)
}
