//! Looks for a small change that fixes a wrong program, and tests it until a chance fit is unlikely.
//!
//! `edits` proposes changes to the syntax tree, and `mutants` makes them run with few builds. The
//! `tester` rejects nearly all on the smallest failing case, and holds the rest to the whole `suite`.
//! `search` drives these within the budget.

mod anti_patterns;
mod coverage;
mod edit;
mod edits;
mod fresh;
mod mutants;
mod patch;
mod refute;
mod round;
mod schema;
mod search;
mod suite;
mod symptoms;
mod tester;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::corpus::{Fix, Record};
use crate::input::derived::Derived;
use crate::problem::Problem;
use crate::program::Program;
use crate::program::outcome::Kind;
use crate::program::syntax::Tree;
pub(crate) use search::MOST_FIXES;
use search::Search;

/// A budget is counted in runs on a small case.
pub(crate) const DEFAULT_BUDGET: u64 = 30_000;

/// The edits of a source with more bytes could not be listed in good time.
const LARGEST_SOURCE: usize = 64 << 10;

pub(crate) struct Request<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    /// The cases that the program fails. There is at least one.
    pub findings: &'a [Record],
    /// The problem's other saved cases.
    pub saved: &'a [Record],
    pub derived: Option<&'a Derived>,
    /// Whether each fix has to stand up to the guided search too.
    pub may_guide: bool,
    pub budget: u64,
    pub jobs: usize,
    pub stop: &'a Stop,
}

pub(crate) enum Event<'a> {
    /// The number of edits so far.
    Tried(u64),
    /// An edit has passed the quick test, and the full one begins.
    Testing,
    /// The most natural fix comes first, with the rank 0.
    Found { fix: &'a Fix, rank: usize },
}

type Emit<'a> = &'a (dyn Fn(Event<'_>) + Sync);

#[derive(Default)]
pub(crate) struct Report {
    pub fixes: Vec<Fix>,
    /// How many edits were run.
    pub edits: u64,
    /// The budget ran out while edits were left.
    pub was_cut_short: bool,
    pub first_fix_after: Option<Duration>,
    /// What ended the search, which may be `Error::Interrupted`. The fixes found before it stand.
    pub error: Option<Error>,
}

pub(crate) fn search(request: &Request<'_>, emit: Emit<'_>) -> Report {
    let mut report = Report::default();
    report.error = try_search(request, emit, &mut report).err();
    report
}

fn try_search(request: &Request<'_>, emit: Emit<'_>, report: &mut Report) -> Result<()> {
    let cannot = |cause: &str| Error::CannotFix {
        program: request.program.name().to_owned(),
        cause: cause.to_owned(),
    };
    let Some((source, language)) = request.program.source() else {
        return Err(cannot("that needs its source file"));
    };
    if source.text.len() > LARGEST_SOURCE {
        let limit = LARGEST_SOURCE >> 10;
        return Err(cannot(&format!(
            "its source is longer than the limit of {limit} KiB"
        )));
    }
    let tree = Tree::parse(&source.text, language.grammar);
    let tree = tree.ok_or_else(|| cannot("there is no grammar for its language"))?;
    let mut search = Search::new(request, source, emit, report)?;
    match search.first_target() {
        Some(target) if request.findings[0].kind != Some(Kind::Flaky) => search.run(&tree, target),
        _ => Err(cannot("it does not fail in the same way each time")),
    }
}
