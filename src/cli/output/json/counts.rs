//! The fields that `fuzz` and `status` share.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::campaign::counts::InputSize;
use crate::campaign::derived_tally::SkippedGroup;
use crate::campaign::ledger::Ledger;

#[derive(Default, Serialize)]
pub(super) struct Counts {
    puzzle: String,
    seed: Option<u64>,
    cases: u64,
    known: u64,
    checked: u64,
    unchecked: u64,
    skipped: u64,
    repeated: u64,
    largest_checked: Option<InputSize>,
    unanswered: u64,
    seconds: f64,
    coverage: BTreeMap<String, u64>,
    not_exercised: Vec<String>,
    derived: Option<DerivedCounts>,
    search: Option<SearchCounts>,
}

#[derive(Serialize)]
struct SearchCounts {
    cases: u64,
    last_new_behaviour: Option<u64>,
}

#[derive(Serialize)]
struct DerivedCounts {
    source: String,
    cases: u64,
    skipped: u64,
    reasons: Vec<SkippedGroup>,
}

impl Counts {
    /// With the saved cases that did not run.
    pub fn skipping(self, saved_cases: usize) -> Self {
        Self {
            skipped: self.skipped + saved_cases as u64,
            ..self
        }
    }

    pub fn new(puzzle: &str, seed: Option<u64>, ledger: &Ledger) -> Self {
        Self {
            puzzle: puzzle.to_owned(),
            seed,
            cases: ledger.cases,
            known: ledger.known,
            checked: ledger.counts.checked,
            unchecked: ledger.counts.unchecked,
            skipped: ledger.counts.skipped,
            repeated: ledger.counts.repeated,
            largest_checked: ledger.counts.largest_checked,
            unanswered: ledger.counts.unanswered,
            seconds: (ledger.seconds * 1000.0).round() / 1000.0,
            coverage: ledger.coverage.clone(),
            derived: ledger.derived.as_ref().map(|tally| DerivedCounts {
                source: tally.source.clone(),
                cases: tally.cases,
                skipped: tally.skipped_count(),
                reasons: tally.skipped.clone(),
            }),
            search: ledger.search.as_ref().map(|search| SearchCounts {
                cases: search.mutants,
                last_new_behaviour: search.last_new_behaviour.map(|moment| moment.index),
            }),
            not_exercised: ledger
                .not_exercised()
                .into_iter()
                .map(str::to_owned)
                .collect(),
        }
    }
}
