//! How long each solver takes. It depends on the machine, so it is no part of the ledger.

mod histogram;
mod laps;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::plan::Plan;
use crate::error::Result;
use crate::outcome::{Fault, Outcome, RunCost, RunMode};
use crate::solver::Solver;
use laps::{Lap, Laps};

/// Two readings of the clock, and their bookkeeping.
const COST_OF_TIMING: Duration = Duration::from_nanos(70);

/// Timing may take one part in this many of a run.
const TIMING_SHARE: u32 = 80;

/// Past this, no more of a solver's candidates are measured again for their time.
const PATIENCE: Duration = Duration::from_millis(400);

const IN_PROCESS_REPEATS: usize = 5;

/// Of one solver, over the cases of this process.
#[derive(Debug, Clone)]
pub(crate) struct Timing {
    pub median: Duration,
    pub worst: Duration,
    pub limit: Duration,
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
}

impl Stopwatch {
    pub fn new(plan: &Plan<'_>) -> Self {
        Self {
            laps: vec![Laps::default(); plan.solvers.len()],
            stride: 1,
            countdown: 0,
        }
    }

    /// `case` is what a whole one has lately taken.
    pub fn pace(&mut self, case: Duration) {
        let cost = COST_OF_TIMING * TIMING_SHARE * self.laps.len() as u32;
        self.stride = 1 + (cost.as_nanos() / case.as_nanos().max(1)) as u32;
    }

    pub fn next_case(&mut self) {
        self.countdown = self.countdown.checked_sub(1).unwrap_or(self.stride - 1);
    }

    pub fn run(
        &mut self,
        index: usize,
        solver: &dyn Solver,
        input: &str,
        mode: RunMode,
    ) -> Result<Outcome> {
        let is_in_process = solver.cost() == RunCost::InProcess;
        if is_in_process && self.countdown > 0 {
            return solver.run(input, mode);
        }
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
                passed_a_limit: matches!(outcome.fault, Some(Fault::LimitExceeded { .. })),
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
    pub fn finish(&self, plan: &Plan<'_>) -> Vec<Option<Timing>> {
        let solvers = plan.solvers.iter().zip(&self.laps);
        solvers
            .map(|(solver, laps)| timing(plan, solver.as_ref(), laps))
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

fn timing(plan: &Plan<'_>, solver: &dyn Solver, laps: &Laps) -> Option<Timing> {
    let (median, mut spent) = (laps.times.median()?, Duration::ZERO);
    let mut measured = Vec::new();
    for lap in laps.candidates() {
        if spent <= PATIENCE || lap.memory > 2 * laps.cold_peak() {
            measured.push(measured_alone(solver, lap).unwrap_or_else(|| lap.clone()));
            spent += measured.last()?.time;
        }
    }
    let peak = measured
        .iter()
        .map(|lap| lap.memory)
        .fold(laps.cold_peak(), u64::max);
    let worst = measured.into_iter().max_by_key(|lap| lap.time)?;
    Some(Timing {
        median,
        // Alone, and with warm caches, it can beat the typical case of a busy run.
        worst: worst.time.max(median),
        limit: solver
            .time_limit()
            .unwrap_or(plan.problem.judge.limits.time),
        peak_memory: (solver.cost() != RunCost::InProcess).then_some(peak),
        slowest_file: plan.corpus.as_ref().and_then(|corpus| {
            corpus.keep_slowest(&plan.problem.name, solver.name(), &worst.input)
        }),
        slowest_input: worst.input,
    })
}

/// `None` if that is pointless, or if the user has asked to stop.
fn measured_alone(solver: &dyn Solver, lap: &Lap) -> Option<Lap> {
    let repeats = match solver.cost() {
        _ if lap.passed_a_limit => 0,
        RunCost::InProcess if lap.time < PATIENCE / 20 => IN_PROCESS_REPEATS,
        _ => 1,
    };
    let outcomes = (0..repeats).map_while(|_| timed(solver, &lap.input, RunMode::Alone).ok());
    let Outcome { time, memory, .. } = outcomes.min_by_key(|outcome| outcome.time)?;
    Some(Lap {
        time,
        memory,
        ..lap.clone()
    })
}
