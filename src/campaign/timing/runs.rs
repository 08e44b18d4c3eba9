//! What one solver's runs took: their median, and the few inputs that may be its worst.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::problem::solver::Solver;
use crate::program::outcome::{Outcome, RunCost, RunMode};

/// More than one is kept, since a busy machine may have made any one run look slow.
const SLOWEST_KEPT: usize = 6;

/// Times are rounded to about 3%, so that a median needs little memory however long the run.
const SIGNIFICANT_BITS: u32 = 6;

/// A program's run comes with its time. One in this process has to be measured here.
pub(super) fn timed(solver: &dyn Solver, input: &str, mode: RunMode) -> Result<Outcome> {
    let started = Instant::now();
    let mut outcome = solver.run(input, mode)?;
    if solver.cost() == RunCost::InProcess {
        outcome.time = started.elapsed();
    }
    Ok(outcome)
}

#[derive(Clone)]
pub(super) struct Run {
    pub input: String,
    pub time: Duration,
    pub memory: u64,
    pub was_warm: bool,
}

impl Run {
    pub fn new(input: &str, outcome: &Outcome) -> Self {
        Self {
            input: input.to_owned(),
            time: outcome.time,
            memory: outcome.memory,
            was_warm: outcome.was_warm,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Extremes {
    /// Slowest first.
    pub slowest: Vec<Run>,
    pub most_memory: Option<Run>,
}

/// Cold and warm runs are kept apart, since only cold ones include the start of a runtime.
#[derive(Clone, Default)]
pub(super) struct Runs {
    /// How many runs took each number of nanoseconds.
    times: BTreeMap<u64, u64>,
    pub cold: Extremes,
    pub warm: Extremes,
}

impl Runs {
    pub fn count(&mut self, time: Duration) {
        let nanoseconds = time.as_nanos() as u64;
        let dropped_bits =
            (u64::BITS - nanoseconds.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
        *self
            .times
            .entry(nanoseconds >> dropped_bits << dropped_bits)
            .or_default() += 1;
    }

    pub fn median(&self) -> Option<Duration> {
        let (total, mut below) = (self.times.values().sum::<u64>(), 0);
        let (&middle, _) = self.times.iter().find(|(_, count)| {
            below += **count;
            2 * below >= total
        })?;
        Some(Duration::from_nanos(middle))
    }

    pub fn would_keep(&self, outcome: &Outcome) -> bool {
        let kept = if outcome.was_warm {
            &self.warm
        } else {
            &self.cold
        };
        kept.slowest
            .get(SLOWEST_KEPT - 1)
            .is_none_or(|last| outcome.time > last.time)
            || kept
                .most_memory
                .as_ref()
                .is_some_and(|run| outcome.memory > run.memory)
    }

    pub fn keep(&mut self, run: Run) {
        let Extremes {
            slowest,
            most_memory,
        } = if run.was_warm {
            &mut self.warm
        } else {
            &mut self.cold
        };
        if most_memory
            .as_ref()
            .is_none_or(|kept| run.memory > kept.memory)
        {
            *most_memory = Some(run.clone());
        }
        match slowest.iter_mut().find(|kept| kept.input == run.input) {
            Some(twin) => twin.time = twin.time.min(run.time),
            None => slowest.push(run),
        }
        slowest.sort_by_key(|run| Reverse(run.time));
        slowest.truncate(SLOWEST_KEPT);
    }

    pub fn absorb(&mut self, other: Self) {
        for (time, count) in other.times {
            *self.times.entry(time).or_default() += count;
        }
        for Extremes {
            slowest,
            most_memory,
        } in [other.cold, other.warm]
        {
            slowest
                .into_iter()
                .chain(most_memory)
                .for_each(|run| self.keep(run));
        }
    }

    /// Cold and warm together, slowest first.
    pub fn slowest(&self) -> Vec<&Run> {
        let mut runs: Vec<&Run> = self.cold.slowest.iter().chain(&self.warm.slowest).collect();
        runs.sort_by_key(|run| Reverse(run.time));
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_within_a_step_of_the_middle_time() {
        assert_eq!(Runs::default().median(), None);
        for middle in [0, 31, 64, 1000, 123_456_789] {
            let (mut one, mut other) = (Runs::default(), Runs::default());
            one.count(Duration::from_nanos(middle / 2));
            one.count(Duration::from_nanos(middle));
            other.count(Duration::from_secs(9));
            one.absorb(other);
            let median = one.median().unwrap().as_nanos() as u64;
            assert!(
                median <= middle && middle - median <= middle / 32,
                "{median}"
            );
        }
    }
}
