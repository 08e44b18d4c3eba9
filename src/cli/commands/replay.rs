//! `boardfuzz replay`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::cores;
use crate::cli::arguments::CorpusOption;
use crate::cli::arguments::derived::stream;
use crate::cli::arguments::fix::{FixOptions, Mender};
use crate::cli::arguments::problem::{Loader, ProblemOptions};
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::output::fix::{self, Searched};
use crate::cli::output::replay::Tally;
use crate::cli::output::terminal;
use crate::cli::{Exit, output, stop_on_signals};
use crate::corpus::{Record, records_in};
use crate::os;
use crate::package::needs_only_a_solver;
use crate::problem::solver::Solver;
use crate::problem::{Basis, MIXED, Problem};
use crate::program::Program;
use crate::session::replay::{Replayed, Replayer, Reproduction, Scope};

/// Run saved cases again
///
/// A file is data: a program that only the file names is never run. Exits 0 only if every case was
/// run again and agreed, and 2 if one could not be.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Corpus files, or folders of them [default: the corpus]
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// The solver to run [default: the built-in one that each file names]
    #[arg(long, conflicts_with = "command")]
    solver: Option<PathBuf>,
    /// Replay only this puzzle's cases. A problem folder's cases need their folder here [default:
    /// all, or the puzzle whose number is in --solver's path]
    #[arg(
        long,
        visible_alias = "puzzle",
        value_name = "PUZZLE",
        conflicts_with = "reference"
    )]
    problem: Option<PathBuf>,
    #[command(flatten)]
    corpus: CorpusOption,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    fix: FixOptions,
    #[command(flatten)]
    files: ProblemOptions,
    #[command(flatten)]
    programs: ProgramOptions,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz replay corpus/found/maze-0123456789abcdef.json --solver my.cpp
  boardfuzz replay --puzzle maze --solver my.cpp --fix
  boardfuzz replay --problem path/to/problem --solver my.cpp
  boardfuzz replay";

pub fn run(arguments: Arguments) -> Result<Exit> {
    if arguments.fix.fix && arguments.solver.is_none() {
        return Err(Error::Usage(
            "--fix needs --solver, the source file to mend".to_owned(),
        ));
    }
    let stop = stop_on_signals()?;
    let loader = Loader::new(&arguments.files, &arguments.programs, &stop);
    let loose = || {
        loader.loose(
            arguments.files.parts()?,
            arguments.solver.as_deref().unwrap_or(Path::new("command")),
        )
    };
    let mut problem = match &arguments.problem {
        Some(name) => Some(loader.named(name)?),
        None => arguments.files.name_loose_files().then(loose).transpose()?,
    };
    // The records are gone through twice, and a pipe can be read only once.
    let pipes = arguments.paths.iter().filter(|path| is_pipe(path));
    let piped: Vec<_> = pipes.flat_map(|path| records_in(path)).collect();
    let readable = || {
        let records = piped
            .iter()
            .flatten()
            .cloned()
            .chain(arguments.stored_records().flatten());
        records.map(|(_, record)| record)
    };
    let scope = match (&problem, arguments.solver_name()) {
        (Some(problem), _) => Scope::of_problem(problem, readable()),
        (None, Some(solver)) => Scope::of_solver(&solver, readable())?,
        (None, None) => Scope::All,
    };
    output::replay::scope(&scope);
    if problem.is_none() && arguments.solver_name().is_some() {
        let mut chosen = readable()
            .filter(|record| scope.includes(record))
            .peekable();
        let is_bare = |record: Record| {
            needs_only_a_solver(&record.puzzle) && record.smallest().basis == Basis::Nothing
        };
        problem = (chosen.peek().is_some() && chosen.all(is_bare))
            .then(loose)
            .transpose()?;
    }

    let named_solver = |problem: &Problem| {
        Ok(arguments
            .programs
            .solvers(
                problem,
                arguments.solver.as_slice(),
                Program::from_file,
                &stop,
            )?
            .pop())
    };
    let mut replayer = Replayer::new(problem.as_deref(), &named_solver);
    let mut tally = Tally::start(arguments.json);
    // A fix has to pass the cases that come after the first to fail, too.
    let in_scope: Vec<Record> = readable()
        .take_while(|_| arguments.fix.fix)
        .filter(|record| scope.includes(record))
        .collect();
    let mut searched: Option<Searched> = None;
    let mut could_be_mended = false;
    let ended = piped
        .into_iter()
        .chain(arguments.stored_records())
        .try_for_each(|entry| {
            stop.check()?;
            match entry {
                Ok((_, record)) if !scope.includes(&record) => {}
                Ok((path, record)) => {
                    let replayed = replayer.replay(&record)?;
                    if let Replayed::Reproduced(failure) = &replayed
                        && let Some(solver) = replayer.solver_for(failure.problem)
                    {
                        could_be_mended = solver.as_program().and_then(Program::source).is_some();
                        if arguments.fix.fix && searched.is_none() {
                            searched =
                                arguments.mend(failure, solver, &record, &in_scope, &stop)?;
                        }
                    }
                    tally.add(&path, &record, replayed, searched.as_ref());
                }
                Err(error) => tally.skip(&error),
            }
            Ok(())
        });
    let exit = match ended {
        Err(Error::Interrupted) if tally.reproduced > 0 => Ok(Exit::Disagreed),
        Err(error) => Err(error),
        Ok(()) if tally.not_run > 0 => Err(Error::Skipped {
            count: tally.not_run,
            what: "saved case",
        }),
        Ok(()) if tally.reproduced > 0 => Ok(Exit::Disagreed),
        Ok(()) if tally.agreed + tally.unchecked > 0 => Ok(Exit::Agreed),
        Ok(()) => Err(Error::NothingFound(
            "there is no saved case to replay".to_owned(),
        )),
    };
    tally.finish(exit.as_ref().err());
    match searched {
        _ if arguments.json => {}
        Some(searched) => fix::afterwards(&searched),
        None if could_be_mended && !arguments.fix.fix => fix::mention(),
        None => {}
    }
    exit
}

fn is_pipe(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

impl Arguments {
    fn mend(
        &self,
        failure: &Reproduction<'_>,
        solver: &dyn Solver,
        record: &Record,
        others: &[Record],
        stop: &Stop,
    ) -> Result<Option<Searched>> {
        let problem = failure.problem;
        if let Some(generator) = &record.id.provenance.generator
            && problem.inputs.profiles().is_empty()
        {
            terminal::note(format!(
                "to test a fix on fresh cases, add {}",
                os::command_line(["--generator", generator])
            ));
        }
        let source = stream(problem, MIXED, true, &[solver.text()])?;
        let mender = Mender {
            options: &self.fix,
            problem,
            derived: source.derived(),
            corpus: &self.corpus.open(),
            jobs: cores(),
            stop,
            is_shown: false,
        };
        Ok(mender.mend(
            solver,
            &mut [failure.as_finding(solver, record)],
            others.to_vec(),
        ))
    }

    fn stored_records(&self) -> impl Iterator<Item = Result<(PathBuf, Record)>> {
        let corpus =
            Some(&self.corpus.corpus).filter(|corpus| self.paths.is_empty() && corpus.exists());
        self.paths
            .iter()
            .filter(|path| !is_pipe(path))
            .chain(corpus)
            .flat_map(|path| records_in(path))
    }

    fn solver_name(&self) -> Option<String> {
        let path = self.solver.as_ref().map(|path| path.display().to_string());
        path.or_else(|| self.programs.command.clone())
    }
}
