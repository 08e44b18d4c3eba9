//! `boardfuzz replay`

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anstyle::Style;
use clap::Args;
use serde_json::json;

use super::json_stream::JsonStream;
use super::options::{CorpusOption, ProgramOptions};
use super::problem::{self, LooseFiles};
use super::terminal::{self, BAD};
use super::{Exit, report};
use crate::corpus::{Record, records_in};
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::problem::Problem;
use crate::puzzles;
use crate::replay::replay;
use crate::solver::{Solver, SolverType};
use crate::stop::Stop;
use crate::text::counted;

/// Run saved cases again
///
/// A file is data: a program that only the file names is never run. Exits 0 only if every case was
/// run again and agreed, and 2 if one could not be.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Corpus files, or folders of them [default: the corpus]
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// The solver to run [default: the built-in one that each file names]
    #[arg(long, conflicts_with = "command")]
    solver: Option<PathBuf>,
    /// Replay only this puzzle's cases. A problem folder's cases need their folder here [default: all, or the puzzle whose number is in --solver's path]
    #[arg(long, visible_alias = "puzzle", value_name = "PUZZLE", conflicts_with = "reference")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    corpus: CorpusOption,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: LooseFiles,
    #[command(flatten)]
    programs: ProgramOptions,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz replay corpus/found/maze-0123456789abcdef.json --solver my.cpp
  boardfuzz replay --puzzle maze --solver my.cpp
  boardfuzz replay --problem path/to/problem --solver my.cpp
  boardfuzz replay";

struct Session<'a> {
    arguments: &'a Arguments,
    /// The one that the user named.
    problem: Option<&'a Problem>,
    stop: Stop,
    /// The user's solver, prepared once for each puzzle.
    solvers: HashMap<String, Box<dyn Solver>>,
    json: Option<JsonStream>,
    agreed: u64,
    reproduced: u64,
    not_run: u64,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let stop = super::stop_on_signals()?;
    let default =
        Vec::from_iter(Some(arguments.corpus.corpus.clone()).filter(|path| path.exists()));
    let paths = if arguments.paths.is_empty() { &default[..] } else { &arguments.paths };
    let records = || paths.iter().flat_map(|path| records_in(path));
    let problem = match &arguments.problem {
        Some(name) => Some(problem::named(name, &arguments.programs, &stop)?),
        None => arguments.files.problem(&arguments.programs, &stop)?,
    };
    let problem = problem.as_deref();
    let only = match problem {
        Some(problem) => Some(name_in_records(problem, records())),
        None => arguments.only_puzzle(records())?,
    };

    let json = arguments.json.then(|| JsonStream::start("findings"));
    let mut session = Session {
        arguments: &arguments,
        problem,
        stop,
        solvers: HashMap::new(),
        json,
        agreed: 0,
        reproduced: 0,
        not_run: 0,
    };
    let ended = records().try_for_each(|entry| match entry {
        Ok((_, record)) if only.as_ref().is_some_and(|only| *only != record.puzzle) => Ok(()),
        Ok((path, record)) => session.replay(&path, &record),
        Err(error) => {
            session.skip(&error);
            Ok(())
        }
    });
    session.conclude(ended)
}

/// What the records call the problem. A folder may have been renamed since they were saved.
fn name_in_records(
    problem: &Problem,
    records: impl Iterator<Item = Result<(PathBuf, Record)>>,
) -> String {
    let is_built_in = |name: &str| puzzles::find(name).is_ok();
    let names = records.flatten().map(|(_, record)| record.puzzle);
    let mut names: BTreeSet<String> = names.filter(|name| !is_built_in(name)).collect();
    let only =
        names.pop_first().filter(|_| names.is_empty() && !is_built_in(problem.name.as_str()));
    only.inspect(|name| {
        if name != problem.name.as_str() {
            terminal::warning(format!(
                "these cases were saved for {name}; taking {} to be the same problem",
                problem.name.as_str()
            ));
        }
    })
    .unwrap_or_else(|| problem.name.clone())
}

impl Arguments {
    fn names_a_solver(&self) -> bool {
        self.solver.is_some() || self.programs.command.is_some()
    }

    /// A program solves one puzzle, and must not be blamed for another's cases.
    fn only_puzzle(
        &self,
        records: impl Iterator<Item = Result<(PathBuf, Record)>>,
    ) -> Result<Option<String>> {
        let is_everywhere =
            |name: &Path| name == Path::new("optimized") || name == Path::new("reference");
        if !self.names_a_solver() || self.solver.as_deref().is_some_and(is_everywhere) {
            return Ok(None);
        }
        if let Some(entry) =
            self.solver.as_deref().filter(|path| path.is_file()).and_then(puzzles::numbered_in)
        {
            terminal::note(format!(
                "replaying only the cases of {}, by the number in the path; --puzzle chooses another",
                entry.problem.name.as_str()
            ));
            return Ok(Some(entry.problem.name.clone()));
        }
        let name = self
            .programs
            .command
            .clone()
            .or(self.solver.as_ref().map(|path| path.display().to_string()));
        let (mut all, mut own) = (BTreeSet::new(), BTreeSet::new());
        for (_, record) in records.flatten() {
            if record.solver == name {
                own.insert(record.puzzle.clone());
            }
            all.insert(record.puzzle);
        }
        if all.len() <= 1 {
            return Ok(None);
        }
        let puzzle = own.pop_first().filter(|_| own.is_empty());
        let puzzle = puzzle.ok_or_else(|| {
            let all = Vec::from_iter(all).join(", ");
            Error::Usage(format!("these cases are of several puzzles ({all}); say with --puzzle which one the solver is for"))
        })?;
        terminal::note(format!("replaying only the cases of {puzzle}; --puzzle chooses another"));
        Ok(Some(puzzle))
    }
}

impl Session<'_> {
    /// An error ends the whole replay; trouble with one file only skips it.
    fn replay(&mut self, path: &Path, record: &Record) -> Result<()> {
        self.stop.check()?;
        let Some(puzzle) =
            self.problem.or(puzzles::find(&record.puzzle).ok().map(|puzzle| &**puzzle))
        else {
            self.show_without_running(path, record);
            return Ok(());
        };
        if self.arguments.names_a_solver() && !self.solvers.contains_key(puzzle.name.as_str()) {
            let mut solvers = self.arguments.programs.solvers(
                puzzle,
                self.arguments.solver.as_slice(),
                &self.stop,
            )?;
            self.solvers.extend(solvers.pop().map(|solver| (puzzle.name.clone(), solver)));
        }
        let recorded = match (&record.solver, record.solver_type) {
            _ if self.arguments.names_a_solver() => None,
            (None, _) => puzzle.built_in(puzzle.default_solver()),
            (Some(name), Some(SolverType::BuiltIn)) => puzzle.built_in(name),
            _ => None,
        };
        let given = self.solvers.get(puzzle.name.as_str()).map(Box::as_ref);
        let Some(solver) = given.or(recorded.as_ref().map(|solver| solver as &dyn Solver)) else {
            self.show_without_running(path, record);
            return Ok(());
        };
        match replay(Judge { problem: puzzle, solver }, record) {
            Ok(None) => self.agreed += 1,
            Ok(Some((kind, evidence))) => {
                self.reproduced += 1;
                if let Some(json) = &mut self.json {
                    let is_same_solver = record.solver.as_deref() == Some(solver.name());
                    let explanation = record
                        .explanation
                        .clone()
                        .filter(|_| is_same_solver && record.smallest() == &evidence)
                        .unwrap_or_default();
                    let diagnosis = json!({"diagnosis": explanation.diagnosis(), "candidates": explanation.candidates});
                    json.push(&report::merged(
                        report::failure_json(solver.name(), kind, &evidence, Some(path)),
                        diagnosis,
                    ));
                } else {
                    let rest = format!(
                        ": {} on {}\ninput ({}):",
                        solver.name(),
                        path.display(),
                        puzzle.measure.describe(&evidence.input)
                    );
                    terminal::say_styled(&[(BAD, &kind.to_string()), (Style::new(), &rest)]);
                    report::evidence(&evidence);
                    terminal::say("");
                }
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => self.skip(&error.at(path.display())),
        }
        Ok(())
    }

    fn show_without_running(&mut self, path: &Path, record: &Record) {
        let solver = record.solver.as_deref().unwrap_or("your program");
        let mut command = report::replay_command(record, path);
        if !matches!(record.solver_type, Some(SolverType::Program | SolverType::Command)) {
            command += " --solver SOLVER";
        }
        let advice = format!(
            "not run: a saved case never runs a program by itself; to run {solver}:\n  {command}"
        );
        self.not_run += 1;
        if self.json.is_some() {
            return terminal::note(advice);
        }
        terminal::say(format!("{}\ninput:", path.display()));
        report::evidence(record.smallest());
        terminal::say(advice + "\n");
    }

    fn skip(&mut self, error: &Error) {
        terminal::error(format!("skipped: {error}"));
        self.not_run += 1;
    }

    fn conclude(self, ended: Result<()>) -> Result<Exit> {
        let Self { agreed, reproduced, not_run, .. } = self;
        match self.json {
            Some(json) => json.finish(&json!({"cases": agreed + reproduced, "agreed": agreed, "reproduced": reproduced, "not_run": not_run})),
            None => terminal::say(format!(
                "{}: {agreed} agreed, {reproduced} failed, {not_run} not run",
                counted(agreed + reproduced + not_run, "saved case")
            )),
        }
        match ended {
            Err(Error::Interrupted) if reproduced > 0 => Ok(Exit::Disagreed),
            Err(error) => Err(error),
            Ok(()) if not_run > 0 => Ok(Exit::NotJudged),
            Ok(()) if reproduced > 0 => Ok(Exit::Disagreed),
            Ok(()) if agreed == 0 => {
                Err(Error::Usage("there is no saved case to replay".to_owned()))
            }
            Ok(()) => Ok(Exit::Agreed),
        }
    }
}
