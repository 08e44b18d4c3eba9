//! What `verify` has found out about each submission of a package.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::campaign::ledger::DoubtfulCase;
use crate::input::Gap;
use crate::package::Promise;
use crate::problem::Legality;
use crate::program::outcome::Kind;
use crate::session::Ending;

#[derive(Default)]
pub(crate) struct Report {
    pub problem: String,
    pub tests: usize,
    pub rows: Vec<Row>,
    /// Each test that the validator rejects, or that is otherwise at fault, with the reason.
    pub illegal_tests: Vec<(String, String)>,
    /// The bounds that no test reaches. `None` if the layout of the tests is not known.
    pub gaps: Option<Vec<Gap>>,
    /// The disagreements that no vote has settled.
    pub doubts: Vec<DoubtfulCase>,
    pub seed: Option<u64>,
    /// How many cases the fuzzing has made.
    pub cases: u64,
    /// Why not all was judged. What the rows say stands.
    pub error: Option<Error>,
}

pub(crate) struct Row {
    /// From the package's root.
    pub path: String,
    pub promise: Promise,
    pub on_tests: OnTests,
    pub on_fuzzing: OnFuzzing,
}

pub(crate) enum OnTests {
    Passed,
    Failed {
        kind: Kind,
        test: String,
    },
    DoesNotCompile(Error),
    NotJudged(Error),
    /// The run was cut short before its verdict was known.
    Unfinished,
}

pub(crate) enum OnFuzzing {
    NotRun,
    Passed,
    Failed(Counterexample),
}

pub(crate) struct Counterexample {
    pub kind: Kind,
    pub input: String,
    pub answer: Option<String>,
    pub legality: Legality,
    /// The accepted submissions disagree on it, and no answer has a majority.
    pub is_disputed: bool,
    /// The new test's `.in` file. There is none if a test of the package has this input already.
    pub file: Option<PathBuf>,
}

impl Row {
    /// `None` if that is not known.
    pub fn keeps_promise(&self) -> Option<bool> {
        match &self.on_tests {
            OnTests::Passed => Some(self.promise.is_kept_by(None)),
            OnTests::Failed { kind, .. } => Some(self.promise.is_kept_by(Some(*kind))),
            OnTests::DoesNotCompile(_) => Some(false),
            OnTests::NotJudged(_) | OnTests::Unfinished => None,
        }
    }

    pub fn has_passed_the_tests(&self) -> bool {
        matches!(self.on_tests, OnTests::Passed)
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.on_fuzzing {
            OnFuzzing::Failed(counterexample) => Some(counterexample),
            OnFuzzing::NotRun | OnFuzzing::Passed => None,
        }
    }

    /// Whether it was to pass, has passed the tests, and fails on another input.
    pub fn is_broken_by_fuzzing(&self) -> bool {
        let is_forbidden = |it: &Counterexample| !self.promise.allows(it.kind);
        self.has_passed_the_tests()
            && self.promise.required.is_empty()
            && self.counterexample().is_some_and(is_forbidden)
    }
}

impl Report {
    pub fn has_a_fault(&self) -> bool {
        let is_at_fault =
            |row: &Row| row.keeps_promise() == Some(false) || row.is_broken_by_fuzzing();
        !self.illegal_tests.is_empty() || self.rows.iter().any(is_at_fault)
    }

    /// A fault is certain, whatever else could not be judged.
    pub fn into_ending(self) -> Result<Ending> {
        let unjudged = self.rows.iter().filter(|row| row.keeps_promise().is_none());
        match (self.has_a_fault(), unjudged.count() as u64, self.error) {
            (true, ..) => Ok(Ending::Disagreed),
            (_, _, Some(error)) => Err(error),
            (_, 0, None) => Ok(Ending::Agreed),
            (_, count, None) => Err(Error::Skipped {
                count,
                what: "submission",
            }),
        }
    }
}
