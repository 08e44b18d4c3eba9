//! What is put to the test: a built-in algorithm, a planted mistake, a closure or a program.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::program::outcome::{Outcome, RunCost, RunMode, SanitizerReport};
use crate::program::{Call, Program};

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
    fn run(&self, input: &str, mode: RunMode) -> Result<Outcome>;

    fn cost(&self) -> RunCost {
        RunCost::InProcess
    }

    /// Told when a cold run contradicts a warm one.
    fn distrust_warm_runs(&self) {}

    /// Whether that has happened.
    fn were_warm_runs_contradicted(&self) -> bool {
        false
    }

    /// The flags that a replay needs to run it in the same way.
    fn flags(&self) -> Vec<String> {
        Vec::new()
    }

    /// Changes when the solver's code does.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// Its source, as far as that is known.
    fn text(&self) -> &str {
        ""
    }

    fn as_program(&self) -> Option<&Program> {
        None
    }

    /// What the sanitizers find on this input, if the fault is in the real build too.
    fn undefined_behaviour(&self, _input: &str) -> Option<SanitizerReport> {
        None
    }
}

impl Solver for Program {
    fn name(&self) -> &str {
        self.name()
    }

    fn solver_type(&self) -> SolverType {
        if self.is_command() {
            SolverType::Command
        } else {
            SolverType::Program
        }
    }

    fn run(&self, input: &str, mode: RunMode) -> Result<Outcome> {
        self.call(Call::reading(input), mode)
    }

    fn cost(&self) -> RunCost {
        self.cost()
    }

    fn distrust_warm_runs(&self) {
        self.distrust_warm_runs();
    }

    fn were_warm_runs_contradicted(&self) -> bool {
        self.were_warm_runs_contradicted()
    }

    fn flags(&self) -> Vec<String> {
        self.settings().flags()
    }

    fn fingerprint(&self) -> String {
        self.fingerprint().to_owned()
    }

    fn text(&self) -> &str {
        self.text()
    }

    fn as_program(&self) -> Option<&Program> {
        Some(self)
    }

    fn undefined_behaviour(&self, input: &str) -> Option<SanitizerReport> {
        self.undefined_behaviour(input)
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
        Self {
            name,
            about,
            solve: Arc::new(solve),
        }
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

    fn run(&self, input: &str, _mode: RunMode) -> Result<Outcome> {
        self.solve(input).map(Outcome::answer)
    }
}
