//! What is put to the test: a built-in algorithm, a planted mistake, a closure or a program.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;

/// How a solver failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It finished, and its answer was not accepted.
    WrongAnswer,
    /// It panicked, was killed by a signal or exited with a status other than 0.
    Crash,
    /// It passed the time limit.
    Timeout,
    /// It passed the memory limit.
    Memory,
    /// It printed more than the output limit.
    OutputLimit,
    /// The same input gave different results.
    Flaky,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
        })
    }
}

/// What one run did, before anyone asks whether its answer is right.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outcome {
    pub output: String,
    pub accident: Option<Accident>,
    /// It came from a warm runtime, so it is no ground for blame until an ordinary run agrees.
    pub warm: bool,
}

/// A run that did not end normally.
#[derive(Debug, Clone)]
pub(crate) struct Accident {
    pub kind: Kind,
    pub detail: String,
    /// If it ended by exiting.
    pub status: Option<i32>,
}

impl Outcome {
    pub fn answer(output: String) -> Self {
        Self { output, ..Self::default() }
    }
}

/// How closely a run must resemble the judge's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// Like `Quick`, for a caller that loses nothing if a failure is false.
    Hasty,
    /// As fast as the solver can manage.
    Quick,
    /// In an ordinary process.
    Ordinary,
    /// In an ordinary process, while no other program runs.
    Alone,
}

/// The rough cost of a quick run. Budgets depend on this and not on a clock, so results repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pace {
    InProcess,
    Native,
    WarmRuntime,
    ColdRuntime,
}

/// What a solver's name refers to. Only a built-in name is ever run on a corpus file's word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SolverType {
    BuiltIn,
    Closure,
    Program,
    Command,
}

pub(crate) trait Solver: Send + Sync {
    fn name(&self) -> &str;

    fn solver_type(&self) -> SolverType;

    /// Runs one legal input. An error means that the run could not be made, not that it went wrong.
    fn run(&self, input: &str, care: Care) -> Result<Outcome>;

    fn pace(&self) -> Pace {
        Pace::InProcess
    }

    /// Told when an ordinary run contradicts a warm one.
    fn distrust_warm_runs(&self) {}

    /// The command-line options that a replay needs to run it in the same way.
    fn options(&self) -> Vec<String> {
        Vec::new()
    }

    /// Changes when the solver's code does.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// The line and cause of a fault that this input provokes, where a plain run does not say.
    fn locate_fault(&self, _input: &str) -> Option<String> {
        None
    }
}

type Solve = dyn Fn(&str) -> Result<String> + Send + Sync;

/// A solver that ships with a puzzle.
#[derive(Clone)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    /// What it is; for a known mistake, what it gets wrong and how to mend that.
    pub about: &'static str,
    solve: Arc<Solve>,
}

impl BuiltIn {
    pub fn new(
        name: &'static str,
        about: &'static str,
        solve: impl Fn(&str) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, solve: Arc::new(solve) }
    }

    pub fn solve(&self, input: &str) -> Result<String> {
        (self.solve)(input)
    }
}

impl Solver for BuiltIn {
    fn name(&self) -> &str {
        self.name
    }

    fn solver_type(&self) -> SolverType {
        SolverType::BuiltIn
    }

    fn run(&self, input: &str, _care: Care) -> Result<Outcome> {
        self.solve(input).map(Outcome::answer)
    }
}
