//! `boardfuzz fuzz`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::text::counted;
use crate::campaign::checkpoint::CampaignFolder;
use crate::campaign::{self, Budget, Finding, Plan, Shard, Source, Summary};
use crate::cli::arguments::CorpusOption;
use crate::cli::arguments::derived::{check_profile, stream};
use crate::cli::arguments::fix::{FixOptions, Mender};
use crate::cli::arguments::operands::Operands;
use crate::cli::arguments::problem::{Loader, ProblemOptions};
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::values::duration;
use crate::cli::output::fix::{self, Searched};
use crate::cli::output::progress::Reporter;
use crate::cli::output::{json, summary, terminal};
use crate::cli::{Exit, stop_on_signals};
use crate::corpus::Record;
use crate::problem::{MIXED, Problem};
use crate::program::Program;

/// Test solvers against the reference on known and generated cases
#[derive(Args)]
#[command(override_usage = "boardfuzz fuzz [OPTIONS] [PUZZLE] [SOLVER]...", after_help = EXAMPLES)]
pub struct Arguments {
    /// A puzzle's name or number, or a problem folder; may be left out if the number is in the
    /// first solver's path, or if files such as brute.py and gen.py follow it or lie beside it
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
    /// Make no cases from the validator's bounds or the description
    #[arg(long)]
    no_derived: bool,
    /// Skip the saved and the known cases, which otherwise run first
    #[arg(long)]
    no_known: bool,
    /// Evaluations to spend on shrinking a finding [default: by language, up to 4000]
    #[arg(long, value_name = "N")]
    shrink_budget: Option<u32>,
    #[command(flatten)]
    corpus: CorpusOption,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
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
    fix: FixOptions,
    #[command(flatten)]
    files: ProblemOptions,
    #[command(flatten)]
    programs: ProgramOptions,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz fuzz sol.cpp brute.py gen.py
  boardfuzz fuzz maze
  boardfuzz fuzz 16954.java --fix
  boardfuzz fuzz stacking a.cpp b.py --cases 5000 --seed 7
  boardfuzz fuzz path/to/problem my.cpp
  boardfuzz fuzz my.cpp --reference brute.py --format format.txt
  boardfuzz fuzz my.cpp --generator 'gen.cpp -n 30' --checker check.py
  boardfuzz fuzz maze my.py --exhaustive 3
  boardfuzz fuzz maze --command 'ruby maze.rb'
  boardfuzz fuzz maze a.cpp --time 8h --keep-going --campaign night";

pub fn run(arguments: Arguments) -> Result<Exit> {
    let stop = stop_on_signals()?;
    let (problem, mut names) = match arguments.problem_and_solvers(&stop) {
        Err(Error::Interrupted) if arguments.json => {
            terminal::json(&json::Fuzz::before_any_case(
                arguments.puzzle.as_deref(),
                arguments.seed,
            ));
            return Ok(Exit::Interrupted);
        }
        loaded => loaded?,
    };
    check_profile(&problem, &arguments.profile)?;
    let folder = arguments
        .campaign
        .as_deref()
        .map(CampaignFolder::open)
        .transpose()?;
    let seed = arguments
        .seed
        .or(folder.as_ref().and_then(CampaignFolder::recorded_seed))
        // It chooses nothing there, but shards must agree on it.
        .or(arguments.exhaustive.map(|_| 0));
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    if seed.is_none() && shard.count > 1 {
        return Err(Error::Usage(
            "--shard needs --seed, the same for every shard".to_owned(),
        ));
    }
    if arguments.no_derived
        && arguments.exhaustive.is_none()
        && arguments.files.reference.is_some()
        && problem.inputs.profiles().is_empty()
    {
        return Err(Error::Usage(
            "--no-derived without --generator leaves nothing to run".to_owned(),
        ));
    }
    if arguments.cases == Some(0) && arguments.no_known {
        return Err(Error::Usage(
            "--cases 0 with --no-known leaves nothing to run".to_owned(),
        ));
    }
    let seed = seed.unwrap_or_else(campaign::fresh_seed);
    if names.is_empty() && arguments.programs.command.is_none() {
        names.push(problem.default_solver().into());
    }
    let solvers =
        match arguments
            .programs
            .solvers(&problem, &names, Program::with_sanitizers, &stop)
        {
            // The run then stops before its first case, and still has its summary.
            Err(Error::Interrupted) => Vec::new(),
            solvers => solvers?,
        };

    let may_derive = !arguments.no_derived
        && arguments.exhaustive.is_none()
        && folder
            .as_ref()
            .is_none_or(CampaignFolder::allows_derived_cases);
    let sources: Vec<&str> = solvers.iter().map(|solver| solver.text()).collect();
    let source = match stream(&problem, &arguments.profile, may_derive, &sources) {
        Err(Error::Interrupted) => Source::Mixed(None),
        stream => stream?,
    };

    let defaults = Plan::new(&problem, &solvers, seed);
    let mut plan = Plan {
        source,
        estimate: true,
        budget: arguments.budget(),
        shard,
        jobs: crate::os::jobs_within_file_limit(
            arguments.jobs.map_or(defaults.jobs, usize::from),
            solvers.len() + problem.programs.len(),
        ),
        known: !arguments.no_known,
        keep_going: arguments.keep_going,
        shrink_budget: arguments.shrink_budget,
        corpus: Some(arguments.corpus.open()),
        stop,
        ..defaults
    };
    if let Some(size) = arguments.exhaustive {
        let _listing = (!plan.problem.programs.is_empty())
            .then(|| terminal::busy(format!("listing the inputs up to size {size}")));
        plan.source = Source::Exhaustive(problem.inputs.enumerate(size)?);
        plan.known = false;
        if plan.budget == Budget::Brief {
            plan.budget = Budget::Forever;
        }
    }
    let reporter = Reporter::start(&plan, arguments.json);
    let mut summary = match plan
        .stop
        .check()
        .and_then(|()| campaign::run(&plan, folder.as_ref(), &|event| reporter.show(event)))
    {
        Err(Error::Interrupted) => Summary {
            error: Some(Error::Interrupted),
            ..Summary::default()
        },
        summary => summary?,
    };
    drop(reporter);
    if !arguments.json {
        summary::print(&plan, &summary);
    }
    let searches = mend(&arguments, &plan, &mut summary);
    if arguments.json {
        terminal::json(&json::Fuzz::new(&plan, &summary, &searches));
    }
    conclude(summary)
}

/// One search for each solver that has failed, or else a mention of the flag.
fn mend(arguments: &Arguments, plan: &Plan<'_>, summary: &mut Summary) -> Vec<Searched> {
    let mender = Mender {
        options: &arguments.fix,
        problem: plan.problem,
        derived: plan.source.derived(),
        corpus: &arguments.corpus.open(),
        jobs: plan.jobs,
        stop: &plan.stop,
        is_shown: !arguments.json,
    };
    let (mut searches, mut could_be_mended) = (Vec::new(), false);
    for solver in plan.solvers.iter().filter(|_| summary.error.is_none()) {
        let own = summary
            .findings
            .iter_mut()
            .filter(|finding| finding.key.solver == solver.name());
        let own: Vec<&mut Finding> = own.collect();
        let mut records: Vec<Record> = own.iter().map(|finding| finding.record.clone()).collect();
        could_be_mended |=
            !own.is_empty() && solver.as_program().and_then(Program::source).is_some();
        searches.extend(mender.mend(solver.as_ref(), &mut records, Vec::new()));
        for (finding, record) in own.into_iter().zip(records) {
            finding.record = record;
        }
    }
    if could_be_mended && !arguments.fix.fix && !arguments.json {
        fix::mention();
    }
    searches
}

fn conclude(summary: Summary) -> Result<Exit> {
    if summary.known_left > 0 && summary.error.is_none() && summary.findings.is_empty() {
        let left = counted(summary.known_left as u64, "known case");
        terminal::warning(format!(
            "the time ran out with {left} still to run; give a longer --time"
        ));
    }
    match summary.error.or(summary.no_verdict) {
        None | Some(Error::Interrupted) if !summary.findings.is_empty() => Ok(Exit::Disagreed),
        Some(error) => Err(error),
        None => Ok(Exit::Agreed),
    }
}

impl Arguments {
    fn budget(&self) -> Budget {
        let fixed = self
            .cases
            .map(Budget::Cases)
            .or(self.time.map(Budget::Time));
        fixed.unwrap_or(if self.forever {
            Budget::Forever
        } else {
            Budget::Brief
        })
    }

    fn problem_and_solvers(&self, stop: &Stop) -> Result<(Arc<Problem>, Vec<PathBuf>)> {
        let operands: Vec<PathBuf> = self.puzzle.iter().chain(&self.solvers).cloned().collect();
        let operands = Operands {
            operands: &operands,
            problems: self.problems.as_deref(),
            loader: Loader {
                must_repeat: self.campaign.is_some() || self.shard.is_some(),
                will_derive: !self.no_derived && self.exhaustive.is_none(),
                ..Loader::new(&self.files, &self.programs, stop)
            },
        };
        operands.resolve()
    }
}
