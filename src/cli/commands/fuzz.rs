//! `boardfuzz fuzz`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::base::error::{Error, Result};
use crate::campaign::{Budget, Shard};
use crate::cli::flags::problem::ProblemFlags;
use crate::cli::flags::programs::ProgramFlags;
use crate::cli::flags::values::duration;
use crate::cli::flags::{CorpusFlag, FixFlags};
use crate::cli::output::screen::Detail;
use crate::cli::output::{json, terminal};
use crate::cli::start::{session, stop_on_signals};
use crate::problem::MIXED;
use crate::session::fuzz::Fuzz;
use crate::session::{Ending, Options};

/// Test solvers against the reference on known and generated cases
#[derive(Args)]
#[command(override_usage = "boardfuzz fuzz [OPTIONS] [PUZZLE] [SOLVER]...", after_help = EXAMPLES)]
pub struct Arguments {
    /// A puzzle's name or number, or a problem folder; may be left out if the number is in the
    /// first solver's path, or if files such as statement.txt, brute.py and gen.py follow it or lie beside it
    #[arg(required_unless_present_any = ["reference", "command"])]
    puzzle: Option<PathBuf>,
    /// Source files, executables or built-in names [default: optimized; a folder's reference]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<PathBuf>,
    /// Where to find a problem by its number [default: a clone of testcase-ac nearby]
    #[arg(long, value_name = "DIR", env = "BOARDFUZZ_PROBLEMS")]
    problems: Option<PathBuf>,
    /// Generate this many cases [default: as many as fit in 3 seconds, and at least 200 if
    /// those fit in 60]
    #[arg(long, value_name = "N", group = "budget")]
    cases: Option<u64>,
    /// Run for this long, such as 30s, 10m or 8h
    #[arg(long, group = "budget", value_parser = duration)]
    time: Option<Duration>,
    /// Run until stopped or, without --keep-going, until every solver has failed
    #[arg(long, group = "budget")]
    forever: bool,
    /// Run every input up to size N, smallest first, in place of random ones: N walls, N coloured
    /// cells, or a description's sizes
    #[arg(long, value_name = "N", conflicts_with = "profile")]
    exhaustive: Option<u32>,
    /// Repeat the cases of an earlier run [default: a new seed]
    #[arg(long)]
    seed: Option<u64>,
    /// Threads; the result does not depend on it [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Generate one kind of case: a name from `boardfuzz list`, a folder's generator, or `derived`
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Make no cases from the statement, the description, the validator or the samples
    #[arg(long)]
    no_derived: bool,
    /// Make no cases by editing earlier ones, so that none depends on how another ran
    #[arg(long)]
    no_feedback: bool,
    /// Give a slow reference its whole time limit on every case, and not only a share of the time
    #[arg(long)]
    wait_for_reference: bool,
    /// Skip the saved and the known cases, which otherwise run first
    #[arg(long)]
    no_known: bool,
    /// Evaluations to spend on shrinking a finding [default: by language, up to 4000]
    #[arg(long, value_name = "N")]
    shrink_budget: Option<u32>,
    #[command(flatten)]
    corpus: CorpusFlag,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    /// Show all that the short report leaves out
    #[arg(long, short)]
    verbose: bool,
    /// Run again whenever one of the files is saved
    #[arg(long, conflicts_with_all = ["json", "campaign"])]
    watch: bool,
    /// Add the counterexample to the samples, where your editor shows it
    #[arg(long)]
    add_test: bool,
    /// Go on past findings, and group the failures
    #[arg(long, help_heading = "Long runs")]
    keep_going: bool,
    /// Keep checkpoints in this folder; the same command again resumes
    #[arg(long, value_name = "DIR", help_heading = "Long runs")]
    campaign: Option<PathBuf>,
    /// Run part K of N of one seed's cases; K counts from 0
    #[arg(long, value_name = "K/N", help_heading = "Long runs")]
    shard: Option<Shard>,
    #[command(flatten)]
    fix: FixFlags,
    #[command(flatten)]
    files: ProblemFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz fuzz sol.cpp
  boardfuzz fuzz sol.cpp brute.py gen.py
  boardfuzz fuzz sol.cpp --watch
  boardfuzz fuzz maze
  boardfuzz fuzz 16954.java --fix
  boardfuzz fuzz stacking a.cpp b.py --cases 5000 --seed 7
  boardfuzz fuzz path/to/problem my.cpp
  boardfuzz fuzz my.cpp --reference brute.py --format format.txt
  boardfuzz fuzz my.cpp --generator 'gen.cpp -n 30' --checker check.py
  boardfuzz fuzz maze my.py --exhaustive 3
  boardfuzz fuzz maze --command 'ruby maze.rb'
  boardfuzz fuzz maze a.cpp --time 8h --keep-going --campaign night";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let options = Options {
        parts: arguments.files.parts()?,
        leniency: arguments.files.leniency(),
        problems: arguments.problems,
        corpus: Some(arguments.corpus.open()),
        no_feedback: arguments.no_feedback,
        fix_budget: arguments.fix.budget(),
        ..arguments.programs.options()
    };
    let (cases, time) = (
        arguments.cases.map(Budget::Cases),
        arguments.time.map(Budget::Time),
    );
    let fuzz = Fuzz {
        budget: cases
            .or(time)
            .or(arguments.forever.then_some(Budget::Forever)),
        exhaustive: arguments.exhaustive,
        seed: arguments.seed,
        jobs: arguments.jobs.map(usize::from),
        profile: Some(arguments.profile),
        no_derived: arguments.no_derived,
        no_known: arguments.no_known,
        shrink_budget: arguments.shrink_budget,
        keep_going: arguments.keep_going,
        campaign: arguments.campaign,
        shard: arguments.shard,
        estimate: true,
        keeps_slowest: arguments.verbose,
        waits_for_reference: arguments.wait_for_reference,
        adds_tests: arguments.add_test,
        ..Fuzz::default()
    };
    let operands: Vec<PathBuf> = arguments
        .puzzle
        .into_iter()
        .chain(arguments.solvers)
        .collect();
    let session = session(options, Detail::of(arguments.json, arguments.verbose));
    stop_on_signals(&session)?;
    let ending = match arguments.watch {
        true => session.watch(&operands, &fuzz),
        false => session.fuzz(&operands, &fuzz),
    };
    if arguments.json
        && matches!(ending, Err(Error::Interrupted))
        && !terminal::has_written_results()
    {
        terminal::json(&json::Fuzz::before_any_case(
            operands.first().map(PathBuf::as_path),
            fuzz.seed,
        ));
    }
    ending
}
