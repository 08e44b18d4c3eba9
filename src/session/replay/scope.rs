//! Which of the saved cases are replayed.

use std::collections::BTreeSet;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::corpus::Record;
use crate::problem::Problem;
use crate::puzzles::{self, PUZZLES};

/// A solver is for one problem, and must not be blamed on the cases of another.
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
            .map(|record| record.problem)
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
                own.insert(record.problem.clone());
            }
            all.insert(record.problem);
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
            | Self::BySolver(name) => *name == record.problem,
        }
    }
}

fn only_one(mut names: BTreeSet<String>) -> Option<String> {
    names.pop_first().filter(|_| names.is_empty())
}
