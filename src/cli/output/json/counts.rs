//! The fields that `fuzz` and `status` share.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::campaign::derived_tally::SkippedGroup;
use crate::campaign::ledger::Ledger;

#[derive(Serialize, Clone)]
pub(super) struct Counts {
    puzzle: String,
    seed: Option<u64>,
    cases: u64,
    known: u64,
    unanswered: u64,
    seconds: f64,
    coverage: BTreeMap<String, u64>,
    not_exercised: Vec<String>,
    derived: Option<DerivedCounts>,
}

#[derive(Serialize, Clone)]
struct DerivedCounts {
    source: String,
    cases: u64,
    skipped: u64,
    reasons: Vec<SkippedGroup>,
}

impl Counts {
    pub fn new(puzzle: &str, seed: Option<u64>, ledger: &Ledger) -> Self {
        Self {
            puzzle: puzzle.to_owned(),
            seed,
            cases: ledger.cases,
            known: ledger.known,
            unanswered: ledger.unanswered.cases,
            seconds: (ledger.seconds * 1000.0).round() / 1000.0,
            coverage: ledger.coverage.clone(),
            derived: ledger.derived.as_ref().map(|tally| DerivedCounts {
                source: tally.source.clone(),
                cases: tally.cases,
                skipped: tally.skipped_count(),
                reasons: tally.skipped.clone(),
            }),
            not_exercised: ledger
                .not_exercised()
                .into_iter()
                .map(str::to_owned)
                .collect(),
        }
    }
}
