//! Every JSON document. Scripts rely on these fields: add to them, but never take one away.

mod cost;
mod counts;
mod failure;
mod fix;
mod fuzz;
mod list;
mod status;
mod verify;

use std::path::Path;

use serde::Serialize;

use crate::base::error::Error;
use crate::corpus::Record;
use crate::problem::Legality;
use crate::program::outcome::Kind;
use crate::session::replay::ReplayCounts;
pub use failure::Failure;
pub use fuzz::Fuzz;
pub use list::{CASES, FINDINGS};
pub use status::Status;
pub use verify::Verify;

fn path_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn legality_word(legality: Legality) -> &'static str {
    match legality {
        Legality::Guessed => "guessed",
        _ => "stated",
    }
}

/// An interruption is no error: it has its own exit status.
pub fn error_text(error: Option<&Error>) -> Option<String> {
    error
        .filter(|error| !matches!(error, Error::Interrupted))
        .map(Error::to_string)
}

/// For a command that failed before it had anything else to say.
#[derive(Serialize)]
pub struct OnlyError {
    error: String,
}

impl OnlyError {
    pub fn new(error: &Error) -> Self {
        Self {
            error: error.to_string(),
        }
    }
}

/// What follows the `findings` of `replay`.
#[derive(Serialize)]
pub struct ReplayEnd {
    pub cases: u64,
    #[serde(flatten)]
    pub counts: ReplayCounts,
    pub error: Option<String>,
}

/// One of the `cases` of `corpus`.
#[derive(Serialize)]
pub struct SavedCase<'a> {
    file: String,
    puzzle: &'a str,
    solver: Option<&'a str>,
    kind: Option<Kind>,
    input: &'a str,
    expected: &'a str,
    actual: Option<&'a str>,
    diagnosis: Option<&'a str>,
}

impl<'a> SavedCase<'a> {
    pub fn new(file: &Path, record: &'a Record) -> Self {
        let evidence = record.smallest();
        Self {
            file: path_text(file),
            puzzle: &record.problem,
            solver: record.solver.as_deref(),
            kind: record.kind,
            input: &evidence.input,
            expected: &evidence.expected,
            actual: evidence.actual.as_deref(),
            diagnosis: record.diagnosis(),
        }
    }
}

/// What follows them.
#[derive(Serialize)]
pub struct CorpusCounts {
    pub count: u64,
    pub skipped: u64,
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct Prove<'a> {
    pub solver: &'a str,
    pub proved: bool,
    /// In decimal, because many JSON readers would round it.
    pub failing_boards: String,
    pub input: Option<String>,
}

#[derive(Serialize)]
pub struct Solve<'a> {
    pub puzzle: &'a str,
    pub output: &'a str,
    pub kind: Option<Kind>,
    pub detail: Option<String>,
}

#[derive(Serialize)]
pub struct Gen<'a> {
    pub puzzle: &'a str,
    pub seed: u64,
    pub index: u64,
    pub profile: &'a str,
    pub derived_from: Option<&'a str>,
    pub input: &'a str,
}

#[derive(Serialize)]
pub struct List {
    pub puzzles: Vec<ListedPuzzle>,
}

#[derive(Serialize)]
pub struct ListedPuzzle {
    pub name: &'static str,
    pub number: &'static str,
    pub title: &'static str,
    pub solvers: Vec<Described>,
    pub profiles: Vec<Described>,
    pub mistakes: Vec<Described>,
}

#[derive(Serialize)]
pub struct Described {
    pub name: String,
    pub about: String,
}
