//! Times the solvers on one thread. A solver in this process can be so quick that reading the
//! clock would slow the run, so only a sample of its cases is timed.

use std::time::Duration;

use super::runs::{Run, Runs, timed};
use super::worst::Timing;
use crate::base::error::Result;
use crate::campaign::finding::Finding;
use crate::campaign::forecast::Examples;
use crate::campaign::plan::Plan;
use crate::problem::solver::Solver;
use crate::program::outcome::{Outcome, RunCost, RunMode};

/// On a case that takes this long for each solver, reading the clock costs about 2%.
const QUICKEST_ALWAYS_TIMED: Duration = Duration::from_micros(5);

/// Quicker cases are sampled so that the clock's share is this many times smaller still.
const SAMPLE_THRIFT: u32 = 4;

/// A slow chunk is timed again if it took this long, or else for one case in this many.
const ALWAYS_RETIMED: Duration = Duration::from_millis(10);
const RETIMING_SHARE: u64 = 200;

pub(crate) struct Stopwatch {
    /// By index of the solver.
    runs: Vec<Runs>,
    /// A solver in this process is timed on one case in this many.
    stride: u32,
    countdown: u32,
    /// What a whole case has lately taken.
    usual: Duration,
    cases_since_retiming: u64,
    pub examples: Examples,
}

impl Stopwatch {
    pub fn new(plan: &Plan<'_>) -> Self {
        Self {
            runs: vec![Runs::default(); plan.solvers.len()],
            stride: 1,
            countdown: 0,
            usual: Duration::from_secs(1),
            cases_since_retiming: 0,
            examples: Examples::default(),
        }
    }

    /// Sets how many cases are timed, from what a chunk of them took.
    pub fn pace(&mut self, cases: u32, elapsed: Duration) {
        let quickest = QUICKEST_ALWAYS_TIMED * self.runs.len() as u32;
        self.usual = (elapsed / cases).clamp(Duration::from_nanos(1), 2 * self.usual);
        self.stride = 1 + SAMPLE_THRIFT * (quickest.as_nanos() / self.usual.as_nanos()) as u32;
        self.cases_since_retiming += u64::from(cases);
    }

    /// Whether a chunk was so slow that one of its untimed cases may be a solver's worst. If so,
    /// every case is timed until the next `pace`.
    pub fn begins_retiming(&mut self, cases: u32, elapsed: Duration) -> bool {
        let is_outlier = self.stride > 1 && elapsed > 2 * self.usual * cases;
        // Most outliers are the system's doing.
        let is_affordable = self.cases_since_retiming >= RETIMING_SHARE * u64::from(cases);
        let begins = is_outlier && (is_affordable || elapsed >= ALWAYS_RETIMED);
        if begins {
            (self.stride, self.countdown, self.cases_since_retiming) = (1, 0, 0);
        }
        begins
    }

    pub fn next_case(&mut self) {
        self.countdown = self.countdown.checked_sub(1).unwrap_or(self.stride - 1);
    }

    #[inline]
    pub fn run(
        &mut self,
        index: usize,
        solver: &dyn Solver,
        input: &str,
        mode: RunMode,
    ) -> Result<Outcome> {
        if self.countdown > 0 && solver.cost() == RunCost::InProcess {
            return solver.run(input, mode);
        }
        run_and_note(&mut self.runs[index], solver, input, mode)
    }

    /// Notes a run that was no case, and so is no part of the median.
    pub fn keep(&mut self, solver: usize, input: &str, outcome: &Outcome) {
        self.runs[solver].keep(Run::new(input, outcome));
    }

    pub fn absorb(&mut self, other: Self) {
        self.examples.absorb(other.examples);
        for (own, other) in self.runs.iter_mut().zip(other.runs) {
            own.absorb(other);
        }
    }

    /// By index of the solver; `None` for one that never ran. Nothing else may be running.
    pub fn finish(&self, plan: &Plan<'_>, findings: &[Finding]) -> Vec<Option<Timing>> {
        let solvers = plan.solvers.iter().zip(&self.runs);
        solvers
            .map(|(solver, runs)| Timing::of(plan, solver.as_ref(), runs, findings))
            .collect()
    }
}

fn run_and_note(
    runs: &mut Runs,
    solver: &dyn Solver,
    input: &str,
    mode: RunMode,
) -> Result<Outcome> {
    let mut outcome = timed(solver, input, mode)?;
    runs.count(outcome.time);
    // Among millions of runs, the slowest are those that the system interrupted.
    if solver.cost() == RunCost::InProcess && runs.would_keep(&outcome) {
        outcome.time = outcome.time.min(timed(solver, input, mode)?.time);
    }
    if runs.would_keep(&outcome) {
        runs.keep(Run::new(input, &outcome));
    }
    Ok(outcome)
}
