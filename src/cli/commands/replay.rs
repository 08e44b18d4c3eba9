//! `boardfuzz replay`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::cli::flags::problem::ProblemFlags;
use crate::cli::flags::programs::ProgramFlags;
use crate::cli::flags::{CorpusFlag, FixFlags};
use crate::cli::output::replay;
use crate::cli::start::stoppable_session;
use crate::session::{Ending, Options};

/// Run saved cases again
///
/// A file is data: a program that only the file names is never run. Exits 0 only if every case was
/// run again and agreed, and 2 if one could not be.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Corpus files, or folders of them [default: the corpus]. A source file here is the solver
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// The solver to run [default: the built-in one that each file names]
    #[arg(long, conflicts_with = "command")]
    solver: Option<PathBuf>,
    /// Replay only this puzzle's cases. A problem folder's cases need their folder here [default:
    /// the problem that `fuzz` finds for the solver, or else all]
    #[arg(
        long,
        visible_alias = "puzzle",
        value_name = "PUZZLE",
        conflicts_with = "reference"
    )]
    problem: Option<PathBuf>,
    #[command(flatten)]
    corpus: CorpusFlag,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    fix: FixFlags,
    #[command(flatten)]
    files: ProblemFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz replay corpus/found/maze-0123456789abcdef.json --solver my.cpp
  boardfuzz replay --puzzle maze --solver my.cpp --fix
  boardfuzz replay --problem path/to/problem --solver my.cpp
  boardfuzz replay";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let options = Options {
        parts: arguments.files.parts()?,
        leniency: arguments.files.leniency(),
        corpus: Some(arguments.corpus.open()),
        fix_budget: arguments.fix.budget(),
        ..arguments.programs.options()
    };
    let (problem, solver) = (arguments.problem.as_deref(), arguments.solver.as_deref());
    let mut report =
        stoppable_session(options, arguments.json)?.replay(&arguments.paths, problem, solver)?;
    let ending = report.take_ending();
    replay::finish(&report, ending.as_ref().err(), arguments.json);
    ending
}
