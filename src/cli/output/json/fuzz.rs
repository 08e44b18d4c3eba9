//! `fuzz --json`

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::cost::Growth;
use super::counts::Counts;
use super::failure::{Doubt, FailureGroup, First};
use super::{error_text, path_text};
use crate::base::error::Error;
use crate::campaign::ledger::{Ledger, UndefinedBehaviour};
use crate::campaign::{Finding, Plan, Reach, Shard, Summary, Timing};
use crate::session::event::FixSearch;

#[derive(Default, Serialize)]
pub struct Fuzz<'a> {
    #[serde(flatten)]
    counts: Counts,
    solvers: Vec<Solver<'a>>,
    /// Null for a shard, which has not run every input of any size.
    exhaustive: Option<u32>,
    largest_sizes: Option<BTreeMap<&'a str, u64>>,
    findings: Vec<FailureGroup<'a>>,
    doubts: Vec<Doubt<'a>>,
    skipped_cases: Vec<Skipped<'a>>,
    hunt_cut_short: bool,
    interrupted: bool,
    error: Option<String>,
}

#[derive(Serialize)]
struct Solver<'a> {
    name: String,
    /// This and the next five are null for a solver that ran no case.
    median_ms: Option<f64>,
    worst_ms: Option<f64>,
    limit_ms: Option<f64>,
    peak_kb: Option<u64>,
    slowest_input: Option<&'a str>,
    slowest_file: Option<String>,
    near_limit: bool,
    growth: Option<Growth<'a>>,
    unreached_lines: Option<&'a BTreeSet<u32>>,
    undefined_behaviour: Option<&'a UndefinedBehaviour>,
}

impl<'a> Solver<'a> {
    fn new(plan: &Plan<'_>, summary: &'a Summary, number: usize) -> Self {
        let (name, timing) = (
            plan.solvers[number].name(),
            summary.timings[number].as_ref(),
        );
        let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
        Self {
            name: name.to_owned(),
            median_ms: timing.map(|timing| milliseconds(timing.median)),
            worst_ms: timing.map(|timing| milliseconds(timing.worst)),
            limit_ms: timing.map(|timing| milliseconds(timing.limit)),
            peak_kb: timing.and_then(|timing| Some(timing.peak_memory? >> 10)),
            slowest_input: timing.map(|timing| timing.slowest_input.as_str()),
            slowest_file: timing.and_then(|timing| timing.slowest_file.as_deref().map(path_text)),
            near_limit: timing.is_some_and(Timing::is_near_the_limit),
            growth: (summary.growths.get(number)).and_then(|growth| Growth::new(growth.as_ref()?)),
            unreached_lines: match summary.reaches.get(number) {
                Some(Reach::AllBut(lines)) => Some(lines),
                _ => None,
            },
            undefined_behaviour: summary.ledger.undefined_behaviour.get(name),
        }
    }
}

#[derive(Serialize)]
struct Skipped<'a> {
    file: String,
    reason: &'a str,
}

impl<'a> Fuzz<'a> {
    pub fn new(plan: &Plan<'_>, summary: &'a Summary, searches: &[FixSearch]) -> Self {
        let group = |finding: &'a Finding| {
            let search = searches
                .iter()
                .find(|search| search.solver == finding.key.solver);
            let first = First::saved(
                &finding.record,
                finding.key.kind,
                finding.file.as_deref(),
                search,
            );
            FailureGroup::new(first, summary.group_of(finding))
        };
        let interrupted = matches!(summary.error, Some(Error::Interrupted));
        Self {
            counts: Counts::new(&plan.problem.name, Some(plan.seed), &summary.ledger)
                .skipping(summary.skipped.len()),
            solvers: (0..summary.timings.len())
                .map(|number| Solver::new(plan, summary, number))
                .collect(),
            exhaustive: plan
                .extent(summary.ledger.cases)
                .filter(|_| plan.shard == Shard::WHOLE)
                .map(|extent| extent.size),
            largest_sizes: (summary.forecast.as_ref().map(|forecast| &forecast.reached))
                .or(summary
                    .ledger
                    .largest
                    .as_ref()
                    .map(|largest| &largest.sizes))
                .map(|sizes| sizes.iter().map(|(name, size)| (&**name, *size)).collect()),
            findings: summary.findings.iter().map(group).collect(),
            doubts: summary.doubts.iter().map(Doubt::new).collect(),
            skipped_cases: summary
                .skipped
                .iter()
                .map(|case| Skipped {
                    file: path_text(&case.file),
                    reason: &case.reason,
                })
                .collect(),
            hunt_cut_short: summary.is_hunt_cut_short,
            interrupted,
            error: error_text(summary.error.as_ref().or(summary.no_verdict.as_ref())),
        }
    }

    /// For a run that was interrupted while its problem was being compiled.
    pub fn before_any_case(puzzle: Option<&Path>, seed: Option<u64>) -> Self {
        let puzzle = puzzle.map(path_text).unwrap_or_default();
        Self {
            counts: Counts::new(&puzzle, seed, &Ledger::default()),
            interrupted: true,
            ..Self::default()
        }
    }
}
