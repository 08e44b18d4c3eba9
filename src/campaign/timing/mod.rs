//! How long each solver takes. It depends on the machine, so it is no part of the ledger.

mod histogram;
mod laps;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::finding::GroupFinding;
use super::plan::Plan;
use crate::base::error::Result;
use crate::problem::solver::Solver;
use crate::program::outcome::{Kind, Outcome, RunCost, RunMode};
use laps::{Lap, Laps};

/// On a case that takes this long for each solver, reading the clock costs about 2%.
const QUICKEST_ALWAYS_TIMED: Duration = Duration::from_micros(5);

/// Of quicker cases, a sample is timed that costs this many times less.
const SAMPLE_THRIFT: u32 = 4;

/// A slow chunk is timed again if it took this long, or else for one case in this many.
const ALWAYS_RETIMED: Duration = Duration::from_millis(10);
const RETIMING_SHARE: u64 = 200;

/// Past this, no more of a solver's candidates are measured again for their time.
const PATIENCE: Duration = Duration::from_secs(2);

const IN_PROCESS_REPEATS: usize = 5;

/// Of one solver, over the cases of this process.
#[derive(Debug, Clone)]
pub(crate) struct Timing {
    pub median: Duration,
    pub worst: Duration,
    pub limit: Duration,
    /// The worst is then only where it was ended.
    pub timed_out: bool,
    /// In bytes. `None` in-process.
    pub peak_memory: Option<u64>,
    pub slowest_input: String,
    pub slowest_file: Option<PathBuf>,
}

/// One thread's. It is merged with the others' at the end.
pub(super) struct Stopwatch {
    /// By index of the solver.
    laps: Vec<Laps>,
    /// In-process solvers are timed on one case in this many.
    stride: u32,
    countdown: u32,
    /// What a whole case has lately taken.
    usual: Duration,
    cases_since_retiming: u64,
}

impl Stopwatch {
    pub fn new(plan: &Plan<'_>) -> Self {
        Self {
            laps: vec![Laps::default(); plan.solvers.len()],
            stride: 1,
            countdown: 0,
            usual: Duration::from_secs(1),
            cases_since_retiming: 0,
        }
    }

    /// Sets how many cases are timed, from what a chunk of them took.
    pub fn pace(&mut self, cases: u32, elapsed: Duration) {
        let quickest = QUICKEST_ALWAYS_TIMED * self.laps.len() as u32;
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
        self.run_timed(index, solver, input, mode)
    }

    fn run_timed(
        &mut self,
        index: usize,
        solver: &dyn Solver,
        input: &str,
        mode: RunMode,
    ) -> Result<Outcome> {
        let is_in_process = solver.cost() == RunCost::InProcess;
        let (outcome, laps) = (timed(solver, input, mode)?, &mut self.laps[index]);
        let Outcome {
            mut time,
            memory,
            was_warm,
            ..
        } = outcome;
        laps.times.add(time);
        // Among millions of runs, the slowest are those that the system interrupted.
        if is_in_process && laps.would_keep(time, memory, was_warm) {
            time = time.min(timed(solver, input, mode)?.time);
        }
        if laps.would_keep(time, memory, was_warm) {
            laps.keep(Lap {
                input: input.to_owned(),
                time,
                memory,
                was_warm,
            });
        }
        Ok(outcome)
    }

    pub fn absorb(&mut self, other: Self) {
        for (own, other) in self.laps.iter_mut().zip(other.laps) {
            own.absorb(other);
        }
    }

    /// By index of the solver; `None` for one that never ran. Nothing else may be running.
    pub fn finish(&self, plan: &Plan<'_>, findings: &[GroupFinding]) -> Vec<Option<Timing>> {
        let solvers = plan.solvers.iter().zip(&self.laps);
        solvers
            .map(|(solver, laps)| timing(plan, solver.as_ref(), laps, findings))
            .collect()
    }
}

fn timed(solver: &dyn Solver, input: &str, mode: RunMode) -> Result<Outcome> {
    if solver.cost() != RunCost::InProcess {
        return solver.run(input, mode);
    }
    let started = Instant::now();
    let mut outcome = solver.run(input, mode)?;
    outcome.time = started.elapsed();
    Ok(outcome)
}

fn timing(
    plan: &Plan<'_>,
    solver: &dyn Solver,
    laps: &Laps,
    findings: &[GroupFinding],
) -> Option<Timing> {
    let median = laps.times.median()?;
    let limit = solver
        .time_limit()
        .unwrap_or(plan.problem.judge.limits.time);
    let mut own = findings
        .iter()
        .filter(|finding| finding.key.solver == solver.name());
    // Nobody waits for exact figures of a program that was dropped at its first failure.
    let is_dropped = !plan.keep_going && own.clone().next().is_some();
    let timeout = own.find(|finding| finding.key.kind == Kind::Timeout);
    let measured = match is_dropped || timeout.is_some() {
        true => laps.slowest().into_iter().cloned().collect(),
        false => measured_again(solver, laps),
    };
    let peak = measured
        .iter()
        .filter(|lap| !lap.was_warm)
        .map(|lap| lap.memory)
        .fold(laps.cold_peak(), u64::max);
    let (worst, slowest_input) = match timeout {
        Some(finding) => (limit, finding.record.original.input.clone()),
        None => measured
            .into_iter()
            .map(|lap| (lap.time, lap.input))
            .max()?,
    };
    Some(Timing {
        median,
        // Alone, and with warm caches, it can beat the typical case of a busy run.
        worst: worst.max(median),
        limit,
        peak_memory: (solver.cost() != RunCost::InProcess).then_some(peak),
        timed_out: timeout.is_some(),
        slowest_file: plan.corpus.as_ref().and_then(|corpus| {
            corpus.keep_slowest(&plan.problem.name, solver.name(), &slowest_input)
        }),
        slowest_input,
    })
}

/// The laps that may be the worst.
fn measured_again(solver: &dyn Solver, laps: &Laps) -> Vec<Lap> {
    let mut measured: Vec<Lap> = Vec::new();
    let candidates = laps.slowest().into_iter().map(|lap| (lap, false));
    for (lap, is_needed) in candidates.chain(laps.warm_extremes().map(|lap| (lap, true))) {
        // A busy machine only ever makes a run look slower than it is.
        let may_be_worst = measured.iter().all(|earlier| earlier.time < lap.time);
        let has_time = measured
            .iter()
            .map(|earlier| earlier.time)
            .sum::<Duration>()
            <= PATIENCE;
        if (is_needed || may_be_worst && has_time)
            && measured.iter().all(|earlier| earlier.input != lap.input)
        {
            measured.push(measured_alone(solver, lap).unwrap_or_else(|| lap.clone()));
        }
    }
    measured
}

/// `None` if the user has asked to stop.
fn measured_alone(solver: &dyn Solver, lap: &Lap) -> Option<Lap> {
    let repeats = match solver.cost() {
        RunCost::InProcess if lap.time < PATIENCE / 100 => IN_PROCESS_REPEATS,
        _ => 1,
    };
    let outcomes = (0..repeats).map_while(|_| timed(solver, &lap.input, RunMode::Alone).ok());
    let Outcome { time, memory, .. } = outcomes.min_by_key(|outcome| outcome.time)?;
    Some(Lap {
        time,
        memory,
        was_warm: false,
        input: lap.input.clone(),
    })
}
