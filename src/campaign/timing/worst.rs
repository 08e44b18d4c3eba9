//! A solver's figures, once the run is over and its worst cases can be measured alone.

use std::path::PathBuf;
use std::time::Duration;

use super::runs::{Run, Runs, timed};
use crate::campaign::finding::Finding;
use crate::campaign::plan::Plan;
use crate::problem::solver::Solver;
use crate::program::Program;
use crate::program::outcome::{Kind, RunCost, RunMode};
use crate::speed;

/// After this long, no more of a solver's slowest cases are measured again.
const PATIENCE: Duration = Duration::from_secs(2);

const IN_PROCESS_REPEATS: usize = 5;

/// It covers the cases of this process, and not those from before a campaign resumed.
#[derive(Debug, Clone)]
pub(crate) struct Timing {
    pub median: Duration,
    pub worst: Duration,
    pub limit: Duration,
    /// If so, `worst` is only the time at which the solver was ended.
    pub timed_out: bool,
    /// In bytes. `None` for a solver in this process.
    pub peak_memory: Option<u64>,
    pub slowest_input: String,
    pub slowest_file: Option<PathBuf>,
}

impl Timing {
    pub fn is_near_the_limit(&self) -> bool {
        !self.timed_out && speed::is_near_the_limit(self.worst, self.limit)
    }

    pub(super) fn of(
        plan: &Plan<'_>,
        solver: &dyn Solver,
        runs: &Runs,
        findings: &[Finding],
    ) -> Option<Self> {
        let median = runs.median()?;
        let limit = solver
            .as_program()
            .map_or(plan.problem.judge_rules.limits.time, Program::time_limit);
        let mut own = findings
            .iter()
            .filter(|finding| finding.key.solver == solver.name());
        // Nobody waits for exact figures of a program that was dropped at its first failure.
        let is_dropped = !plan.keep_going && own.clone().next().is_some();
        let timeout = own.find(|finding| finding.key.kind == Kind::Timeout);
        let candidates = match is_dropped || timeout.is_some() {
            true => runs.slowest().into_iter().cloned().collect(),
            false => measure_again(solver, runs),
        };
        let (worst, input) = match timeout {
            Some(finding) => (limit, &finding.record.original.input),
            None => candidates.iter().map(|run| (run.time, &run.input)).max()?,
        };
        let mut timing = Self {
            median,
            // Alone and with warm caches, the worst case can beat the typical one of a busy run.
            worst: worst.max(median),
            limit,
            timed_out: timeout.is_some(),
            peak_memory: (solver.cost() != RunCost::InProcess)
                .then(|| peak_memory(runs, &candidates)),
            slowest_input: input.clone(),
            slowest_file: None,
        };
        if let Some(corpus) = &plan.corpus
            && (plan.keeps_slowest || timing.timed_out || timing.is_near_the_limit())
        {
            timing.slowest_file = corpus.keep_slowest(&plan.problem.name, solver.name(), input);
        }
        Some(timing)
    }
}

/// Only cold runs count, since a warm run's peak includes its host's.
fn peak_memory(runs: &Runs, candidates: &[Run]) -> u64 {
    let cold = candidates
        .iter()
        .filter(|run| !run.was_warm)
        .chain(&runs.cold.most_memory);
    cold.map(|run| run.memory).max().unwrap_or(0)
}

fn measure_again(solver: &dyn Solver, runs: &Runs) -> Vec<Run> {
    let mut measured: Vec<Run> = Vec::new();
    let measure = |measured: &mut Vec<Run>, run: &Run| {
        if measured.iter().all(|earlier| earlier.input != run.input) {
            measured.push(measure_alone(solver, run).unwrap_or_else(|| run.clone()));
        }
    };
    for run in runs.slowest() {
        // A busy machine only ever makes a run look slower than it is.
        let may_be_worst = measured.iter().all(|earlier| earlier.time < run.time);
        let spent: Duration = measured.iter().map(|earlier| earlier.time).sum();
        if may_be_worst && spent <= PATIENCE {
            measure(&mut measured, run);
        }
    }
    // A warm run's figures leave out the runtime, so the extreme ones are always run cold too.
    for run in runs
        .warm
        .slowest
        .first()
        .into_iter()
        .chain(&runs.warm.most_memory)
    {
        measure(&mut measured, run);
    }
    measured
}

/// `None` if the user has asked to stop.
fn measure_alone(solver: &dyn Solver, run: &Run) -> Option<Run> {
    let repeats = match solver.cost() {
        RunCost::InProcess if run.time < PATIENCE / 100 => IN_PROCESS_REPEATS,
        _ => 1,
    };
    let outcomes = (0..repeats).map_while(|_| timed(solver, &run.input, RunMode::Alone).ok());
    Some(Run::new(
        &run.input,
        &outcomes.min_by_key(|outcome| outcome.time)?,
    ))
}
