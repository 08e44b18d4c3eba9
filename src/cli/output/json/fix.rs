//! A fix, and the search for one.

use serde::Serialize;

use super::{error_text, path_text};
use crate::corpus::{self, Change, Tested};
use crate::session::event::FixSearch;

#[derive(Serialize)]
pub(super) struct Fix<'a> {
    line: usize,
    /// The lines of all its changes, with a line break between each two.
    before: String,
    after: String,
    changes: &'a [Change],
    #[serde(flatten)]
    tested: Tested,
    patch: &'a str,
    patch_file: Option<String>,
}

impl<'a> Fix<'a> {
    pub fn all(fixes: &'a [corpus::Fix], search: Option<&FixSearch>) -> Vec<Self> {
        let one = |(rank, fix): (usize, &'a corpus::Fix)| {
            let joined = |side: fn(&Change) -> &Vec<String>| {
                Vec::from_iter(fix.changes.iter().flat_map(side).cloned()).join("\n")
            };
            Self {
                line: fix.changes.first().map_or(0, |change| change.line),
                before: joined(|change| &change.before),
                after: joined(|change| &change.after),
                changes: &fix.changes,
                tested: fix.tested,
                patch: &fix.patch,
                patch_file: search
                    .and_then(|search| search.patch_file(rank))
                    .map(path_text),
            }
        };
        fixes.iter().enumerate().map(one).collect()
    }
}

#[derive(Serialize)]
pub(super) struct SearchSummary {
    edits: u64,
    budget_spent: bool,
    seconds_to_first_fix: Option<f64>,
    error: Option<String>,
}

impl SearchSummary {
    pub fn new(FixSearch { report, .. }: &FixSearch) -> Self {
        Self {
            edits: report.edits,
            budget_spent: report.was_cut_short,
            seconds_to_first_fix: report.first_fix_after.map(|time| time.as_secs_f64()),
            error: error_text(report.error.as_ref()),
        }
    }
}
