//! `boardfuzz verify`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};

use crate::base::error::Result;
use crate::campaign::Budget;
use crate::cli::flags::DEFAULT_CORPUS;
use crate::cli::flags::programs::RunFlags;
use crate::cli::flags::values::duration;
use crate::cli::output::{json, terminal, verify};
use crate::cli::start::stoppable_session;
use crate::corpus::Corpus;
use crate::session::fuzz::Fuzz;
use crate::session::verify::outside_of;
use crate::session::{Ending, Options};

/// Check a jury's package: its submissions on its tests, and its tests by fuzzing
///
/// Exits with 0 if every submission gets the verdict that it promises and fuzzing breaks no accepted
/// one. Nothing in the package is changed.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A Kattis, Polygon or Library Checker package, as a folder or a ZIP
    package: PathBuf,
    /// Generate this many cases; with 0, only the tests are run
    #[arg(long, value_name = "N", group = "budget")]
    cases: Option<u64>,
    /// Fuzz for this long after the tests, such as 10m [default: 30s]
    #[arg(long, group = "budget", value_parser = duration)]
    time: Option<Duration>,
    /// Repeat the cases of an earlier run [default: a new seed]
    #[arg(long)]
    seed: Option<u64>,
    /// Threads for fuzzing [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Keep checkpoints of the fuzzing in this folder; the same command again resumes
    #[arg(long, value_name = "DIR")]
    campaign: Option<PathBuf>,
    /// The folder of saved cases and new tests [default: corpus/found, outside the package]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    programs: RunFlags,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz verify path/to/problem
  boardfuzz verify problem.zip --time 1h --campaign night";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let usual = || outside_of(&arguments.package, Path::new(DEFAULT_CORPUS));
    let options = Options {
        corpus: Some(Corpus::new(arguments.corpus.unwrap_or_else(usual))),
        ..arguments.programs.options()
    };
    let fuzz = Fuzz {
        budget: (arguments.cases.map(Budget::Cases)).or(arguments.time.map(Budget::Time)),
        seed: arguments.seed,
        jobs: arguments.jobs.map(usize::from),
        campaign: arguments.campaign,
        ..Fuzz::default()
    };
    // The table stands for the findings, so the session is as quiet as it is for JSON.
    let report = stoppable_session(options, true)?.verify(&arguments.package, &fuzz)?;
    match arguments.json {
        true => terminal::json(&json::Verify::new(&report)),
        false => verify::print(&report),
    }
    verify::warn_of_what_was_not_judged(&report);
    report.into_ending()
}
