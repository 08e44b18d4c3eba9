//! Looks for a small change that mends a wrong program, and tests it until a chance fit is unlikely.
//!
//! `edits` proposes changes to the syntax tree, and `drafts` makes them run with few builds. The
//! `examiner` rejects nearly all on the smallest failing case, and holds the rest to the `suite`.

mod clues;
mod drafts;
mod edit;
mod edits;
mod examiner;
mod fresh;
mod lookalikes;
mod nonsense;
mod patch;
mod reach;
mod schema;
mod search;
mod suite;
#[cfg(test)]
mod tests;
mod untouchable;

use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::corpus::{Fix, Record};
use crate::input::derived::Derived;
use crate::problem::Problem;
use crate::program::Program;
use crate::program::syntax::Tree;
pub(crate) use search::MOST_FIXES;
use search::Search;

/// In runs on a small case.
pub(crate) const DEFAULT_BUDGET: u64 = 30_000;

/// In bytes. The edits of a longer source could not be listed in good time.
const LARGEST_SOURCE: usize = 64 << 10;

pub(crate) struct Request<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    /// The program's own. There is at least one.
    pub findings: &'a [Record],
    /// The problem's other saved cases.
    pub saved: &'a [Record],
    pub derived: Option<&'a Derived>,
    pub budget: u64,
    pub jobs: usize,
    pub stop: &'a Stop,
}

pub(crate) enum Event<'a> {
    /// The number of edits so far.
    Tried(u64),
    /// An edit has passed the quick test, and the full one begins.
    Testing,
    /// The most natural comes first.
    Found(&'a Fix),
}

type Emit<'a> = &'a (dyn Fn(Event<'_>) + Sync);

pub(crate) struct Report {
    pub fixes: Vec<Fix>,
    /// How many were run.
    pub edits: u64,
    /// The budget was spent before the edits were.
    pub was_cut_short: bool,
    pub first_fix_after: Option<Duration>,
    /// What ended the search, which may be `Error::Interrupted`. What came before it stands.
    pub error: Option<Error>,
    started: Instant,
}

pub(crate) fn search(request: &Request<'_>, emit: Emit<'_>) -> Report {
    let mut report = Report {
        fixes: Vec::new(),
        edits: 0,
        was_cut_short: false,
        first_fix_after: None,
        error: None,
        started: Instant::now(),
    };
    let searched = tree_of(request.program)
        .and_then(|tree| Search::new(request, emit, &mut report)?.run(&tree));
    report.error = searched.err();
    report
}

fn tree_of(program: &Program) -> Result<Tree> {
    let cannot = |cause: &str| Error::CannotFix {
        program: program.name().to_owned(),
        cause: cause.to_owned(),
    };
    let (source, language) = program
        .source()
        .ok_or_else(|| cannot("that needs its source file"))?;
    if source.text.len() > LARGEST_SOURCE {
        return Err(cannot(&format!(
            "its source is longer than the limit of {} KiB",
            LARGEST_SOURCE >> 10
        )));
    }
    let tree = Tree::parse(&source.text, language.grammar);
    tree.ok_or_else(|| cannot("there is no grammar for its language"))
}
