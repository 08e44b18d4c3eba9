//! `boardfuzz gen`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::base::error::{Error, Result};
use crate::cli::arguments::derived::stream;
use crate::cli::arguments::problem::{Loader, ProblemOptions};
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::seed_or_fresh;
use crate::cli::output::{json, terminal};
use crate::cli::{Exit, stop_on_signals};
use crate::input::derived::{self, Derived, Part, Slot};
use crate::input::description::Description;
use crate::problem::MIXED;
use crate::program::build::Source;

/// Print one generated input, the same that `fuzz` runs under that seed and number
#[derive(Args)]
#[command(after_help = "Example:\n  boardfuzz gen maze --seed 7 --index 120 --profile tight")]
pub struct Arguments {
    /// A puzzle's name or number, or a problem folder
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
    let sources = arguments
        .solver
        .iter()
        .map(|path| Source::read(path))
        .collect::<Result<Vec<_>>>()?;
    let texts: Vec<&str> = sources.iter().map(|source| source.text.as_str()).collect();
    match (&arguments.puzzle, &arguments.format) {
        (None, Some(format)) => from_description(&arguments, format, &texts)?,
        _ => from_problem(&arguments, &texts)?,
    }
    Ok(Exit::Agreed)
}

fn from_problem(arguments: &Arguments, sources: &[&str]) -> Result<()> {
    let programs = ProgramOptions::for_helpers(arguments.testlib.clone());
    let options = ProblemOptions {
        format: arguments.format.clone(),
        generator: arguments.generator.iter().cloned().collect(),
        ..ProblemOptions::default()
    };
    let stop = stop_on_signals()?;
    let loader = Loader::new(&options, &programs, &stop);
    let problem = match (&arguments.puzzle, &arguments.generator) {
        (Some(puzzle), _) => loader.named(puzzle)?,
        (None, generator) => loader.loose(
            options.parts()?,
            generator.as_deref().unwrap_or(Path::new("")),
        )?,
    };
    let may_derive = !arguments.no_derived && arguments.generator.is_none();
    let source = stream(&problem, &arguments.profile, may_derive, sources)?;
    let (seed, index) = (seed_or_fresh(arguments.seed), arguments.index);
    let made = source
        .make(&problem, seed, index)
        .map_err(|error| source.locate(&problem, seed, index, error))?;
    let made = made.ok_or_else(|| Error::NothingFound(derived::NO_INPUT.to_owned()))?;
    print(
        arguments,
        &problem.name,
        seed,
        &made.case.input,
        made.scale.and(source.derived()),
    );
    Ok(())
}

fn from_description(arguments: &Arguments, format: &Path, sources: &[&str]) -> Result<()> {
    if arguments.no_derived || ![MIXED, derived::PROFILE].contains(&arguments.profile.as_str()) {
        return Err(Error::Usage(
            "a description alone has only derived cases".to_owned(),
        ));
    }
    let description = Arc::new(Description::read(format)?);
    let derived = Derived::new(description, sources.iter().copied(), Part::All);
    let seed = seed_or_fresh(arguments.seed);
    let input = derive(&derived, seed, arguments.index)?.unwrap_or_default();
    print(
        arguments,
        &format.to_string_lossy(),
        seed,
        &input,
        Some(&derived),
    );
    Ok(())
}

/// `None` for a case that is left to the generators.
fn derive(derived: &Derived, seed: u64, index: u64) -> Result<Option<String>> {
    match derived.slot(seed, index)? {
        Slot::Derived(case) => Ok(Some(case.input)),
        Slot::ForGenerators => Ok(None),
        Slot::Empty => Err(Error::NothingFound(derived::NO_INPUT.to_owned())),
    }
}

fn print(arguments: &Arguments, puzzle: &str, seed: u64, input: &str, derived: Option<&Derived>) {
    if !arguments.json {
        return terminal::data(input);
    }
    terminal::json(&json::Gen {
        puzzle,
        seed,
        index: arguments.index,
        profile: &arguments.profile,
        derived_from: derived.map(Derived::source),
        input,
    });
}
