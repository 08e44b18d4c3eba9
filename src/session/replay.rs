//! Runs saved cases again. A file is data: a program that only a file names is never run.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::corpus::{Evidence, Explanation, Record, SavedDoubt};
use crate::judge::{Case, Judge, Scrutiny, Verdict};
use crate::problem::solver::{Solver, SolverType};
use crate::problem::{Basis, Doubt, Problem};
use crate::program::outcome::{Kind, RunMode};
use crate::puzzles::{self, PUZZLES};

/// Enough to see a failure of one run in a thousand, nineteen times in twenty. Some show only cold.
const FLAKY_TRIES: usize = 3000;
const FLAKY_COLD_TRIES: usize = 20;
const FLAKY_PATIENCE: Duration = Duration::from_secs(20);

/// Whose cases are replayed. A solver is for one problem, and must not be blamed on another's.
pub(crate) enum Scope {
    All,
    Named(String),
    /// The cases are all of one problem, whose folder has another name now.
    Renamed {
        saved_for: String,
        taken_for: String,
    },
    /// The puzzle whose number is in the solver's path.
    ByNumber(String),
    /// The only problem on which the solver has failed.
    BySolver(String),
}

impl Scope {
    pub fn of_problem(problem: &Problem, records: impl Iterator<Item = Record>) -> Self {
        let is_built_in = |name: &str| puzzles::find(name).is_ok();
        let names = records
            .map(|record| record.puzzle)
            .filter(|name| !is_built_in(name));
        match only_one(names.collect()) {
            Some(saved_for) if saved_for != problem.name && !is_built_in(&problem.name) => {
                Self::Renamed {
                    saved_for,
                    taken_for: problem.name.clone(),
                }
            }
            _ => Self::Named(problem.name.clone()),
        }
    }

    /// `solver` is a built-in name, a path or a command.
    pub fn of_solver(solver: &str, records: impl Iterator<Item = Record>) -> Result<Self> {
        let has_it = |problem: &Problem| problem.solvers.iter().any(|own| own.name == solver);
        if PUZZLES.iter().all(|puzzle| has_it(&puzzle.problem)) {
            return Ok(Self::All);
        }
        let path = Path::new(solver);
        if let Some(puzzle) = puzzles::numbered_in(path).filter(|_| path.is_file()) {
            return Ok(Self::ByNumber(puzzle.problem.name.clone()));
        }
        let (mut all, mut own) = (BTreeSet::new(), BTreeSet::new());
        for record in records {
            if record.solver.as_deref() == Some(solver) {
                own.insert(record.puzzle.clone());
            }
            all.insert(record.puzzle);
        }
        if all.len() <= 1 {
            return Ok(Self::All);
        }
        only_one(own).map(Self::BySolver).ok_or_else(|| {
            Error::Usage(format!(
                "these cases are of several puzzles ({}); say with --puzzle which one the solver is for",
                Vec::from_iter(all).join(", ")
            ))
        })
    }

    pub fn includes(&self, record: &Record) -> bool {
        match self {
            Self::All => true,
            Self::Named(name)
            | Self::Renamed {
                saved_for: name, ..
            }
            | Self::ByNumber(name)
            | Self::BySolver(name) => *name == record.puzzle,
        }
    }
}

fn only_one(mut names: BTreeSet<String>) -> Option<String> {
    names.pop_first().filter(|_| names.is_empty())
}

pub(crate) enum Replayed<'a> {
    Agreed,
    /// It ended normally, and there was no answer to check.
    Unchecked,
    Reproduced(Box<Reproduction<'a>>),
    /// Running it takes a program that the user has not named.
    NeedsConsent,
    Unusable(Error),
}

pub(crate) struct Reproduction<'a> {
    pub problem: &'a Problem,
    pub solver: String,
    pub kind: Kind,
    pub evidence: Evidence,
    /// The saved one, if the same solver failed in just the same way.
    pub explanation: Option<&'a Explanation>,
}

impl Reproduction<'_> {
    /// `saved` may be of another solver, or of an earlier version of this one.
    pub fn as_finding(&self, solver: &dyn Solver, saved: &Record) -> Record {
        let mut record = saved.clone();
        if self.explanation.is_some() {
            return record;
        }
        record.puzzle.clone_from(&self.problem.name);
        (record.solver, record.solver_type) =
            (Some(self.solver.clone()), Some(solver.solver_type()));
        (record.kind, record.heavy) = (Some(self.kind), self.kind.depends_on_load());
        (record.original, record.shrunk, record.smaller) = (self.evidence.clone(), None, None);
        (record.explanation, record.doubt, record.earlier) = (None, None, Vec::new());
        record
    }
}

/// Builds the solver that the user named, if there is one, under a problem's limits.
type NamedSolver<'a> = &'a dyn Fn(&Problem) -> Result<Option<Box<dyn Solver>>>;

pub(crate) struct Replayer<'a> {
    /// The one that the user named.
    problem: Option<&'a Problem>,
    named_solver: NamedSolver<'a>,
    /// By the name of the problem.
    built: HashMap<String, Option<Box<dyn Solver>>>,
}

impl<'a> Replayer<'a> {
    pub fn new(problem: Option<&'a Problem>, named_solver: NamedSolver<'a>) -> Self {
        Self {
            problem,
            named_solver,
            built: HashMap::new(),
        }
    }

    /// The one that the user named, once a case of this problem has been replayed.
    pub fn solver_for(&self, problem: &Problem) -> Option<&dyn Solver> {
        self.built.get(&problem.name)?.as_deref()
    }

    /// An error ends the whole replay; trouble with one record does not.
    pub fn replay<'r>(&mut self, record: &'r Record) -> Result<Replayed<'r>>
    where
        'a: 'r,
    {
        let built_in = || puzzles::find(&record.puzzle).ok().map(|problem| &**problem);
        let Some(problem) = self.problem.or_else(built_in) else {
            return Ok(Replayed::NeedsConsent);
        };
        if !self.built.contains_key(&problem.name) {
            self.built
                .insert(problem.name.clone(), (self.named_solver)(problem)?);
        }
        let recorded;
        let solver: &dyn Solver = match &self.built[&problem.name] {
            Some(named) => named.as_ref(),
            None => {
                recorded = match (&record.solver, record.solver_type) {
                    (None, _) => problem.built_in(problem.default_solver()),
                    (Some(name), Some(SolverType::BuiltIn)) => problem.built_in(name),
                    _ => None,
                };
                let Some(recorded) = &recorded else {
                    return Ok(Replayed::NeedsConsent);
                };
                recorded
            }
        };
        Ok(match failure_now(Judge { problem, solver }, record) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => Replayed::Unusable(error),
            Ok(Now::Passes) => Replayed::Agreed,
            Ok(Now::EndsNormally) => Replayed::Unchecked,
            Ok(Now::Fails(kind, evidence)) => {
                let evidence = *evidence;
                let is_as_saved = record.solver.as_deref() == Some(solver.name())
                    && record.smallest().shows_the_same_failure(&evidence);
                let explanation = record.explanation.as_ref().filter(|_| is_as_saved);
                let solver = solver.name().to_owned();
                Replayed::Reproduced(Box::new(Reproduction {
                    problem,
                    solver,
                    kind,
                    evidence,
                    explanation,
                }))
            }
        })
    }
}

enum Now {
    Passes,
    EndsNormally,
    Fails(Kind, Box<Evidence>),
}

/// On the shrunk case or else on the original. It is an error if the case cannot be judged.
fn failure_now(judge: Judge<'_>, record: &Record) -> Result<Now> {
    let problem = judge.problem;
    let shares_a_program = problem
        .programs
        .iter()
        .any(|program| record.programs.contains(program));
    if !shares_a_program && !record.is_for(problem, [judge.solver].into_iter()) {
        let why = "it was saved for other programs, \
                   and there is no validator to show that it is legal for these";
        return Err(Error::IllegalInput(why.to_owned()));
    }
    let (mut now, mut unjudged) = (Now::EndsNormally, None);
    for form in record.forms().rev() {
        let case = record.answered_case(form, problem)?;
        let verdict = match record.kind {
            Some(Kind::Flaky) => try_again_and_again(judge, &case)?,
            _ => judge.try_case(&case, RunMode::Cold, Scrutiny::Confirm)?,
        };
        // A run that ends normally shows that a crash is mended, but not that an answer is.
        let needs_answer =
            record.doubt.is_some() || form.basis != Basis::Nothing && form.detail.is_none();
        let doubt = match verdict {
            Verdict::Fail(failure) => {
                return Ok(Now::Fails(
                    failure.kind,
                    Box::new(Evidence::new(&case, Some(&failure))),
                ));
            }
            Verdict::Skipped(dispute) => dispute.doubt,
            Verdict::Unchecked if needs_answer => case.doubt.unwrap_or(Doubt::NoReference),
            Verdict::Unchecked => continue,
            Verdict::Pass => {
                now = Now::Passes;
                continue;
            }
        };
        unjudged
            .get_or_insert(SavedDoubt::new(&doubt, None).error(judge.solver.name(), &case.input));
    }
    unjudged.map_or(Ok(now), Err)
}

/// A flaky program may pass by luck.
fn try_again_and_again(judge: Judge<'_>, case: &Case) -> Result<Verdict> {
    let (mut tries, started) = (0, Instant::now());
    loop {
        let mode = if tries < FLAKY_COLD_TRIES {
            RunMode::Cold
        } else {
            RunMode::Warm
        };
        let verdict = judge.try_case(case, mode, Scrutiny::Confirm)?;
        tries += 1;
        let is_enough =
            tries >= FLAKY_TRIES || tries >= FLAKY_COLD_TRIES && started.elapsed() > FLAKY_PATIENCE;
        if is_enough || matches!(verdict, Verdict::Fail(_) | Verdict::Skipped(_)) {
            return Ok(verdict);
        }
    }
}
