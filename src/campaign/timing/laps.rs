//! What one solver's runs took: their spread, and the few inputs that may be its worst.

use std::time::Duration;

use super::histogram::Histogram;

/// Of each kind of run. A busy machine may have made any one of them look slow.
const SLOWEST_KEPT: usize = 3;

#[derive(Clone)]
pub(super) struct Lap {
    pub input: String,
    pub time: Duration,
    pub memory: u64,
    pub was_warm: bool,
    /// Running it again would only take as long.
    pub passed_a_limit: bool,
}

#[derive(Clone, Default)]
pub(super) struct Laps {
    pub times: Histogram,
    /// Cold and warm ones apart, since only the first include a runtime's start. Slowest first.
    slowest: [Vec<Lap>; 2],
    hungriest: [Option<Lap>; 2],
}

impl Laps {
    pub fn would_keep(&self, time: Duration, memory: u64, was_warm: bool) -> bool {
        let kind = usize::from(was_warm);
        self.slowest[kind]
            .get(SLOWEST_KEPT - 1)
            .is_none_or(|last| time > last.time)
            || self.hungriest[kind]
                .as_ref()
                .is_some_and(|lap| memory > lap.memory)
    }

    pub fn keep(&mut self, lap: Lap) {
        let kind = usize::from(lap.was_warm);
        if self.hungriest[kind]
            .as_ref()
            .is_none_or(|kept| lap.memory > kept.memory)
        {
            self.hungriest[kind] = Some(lap.clone());
        }
        let slowest = &mut self.slowest[kind];
        if let Some(twin) = slowest.iter_mut().find(|kept| kept.input == lap.input) {
            twin.time = twin.time.min(lap.time);
        } else {
            slowest.push(lap);
        }
        slowest.sort_by_key(|lap| std::cmp::Reverse(lap.time));
        slowest.truncate(SLOWEST_KEPT);
    }

    pub fn absorb(&mut self, other: Self) {
        self.times.absorb(&other.times);
        let laps = other
            .slowest
            .into_iter()
            .flatten()
            .chain(other.hungriest.into_iter().flatten());
        laps.for_each(|lap| self.keep(lap));
    }

    /// The inputs to measure again, those that matter most first.
    pub fn candidates(&self) -> Vec<&Lap> {
        let mut firsts: Vec<&Lap> = self
            .slowest
            .iter()
            .filter_map(|laps| laps.first())
            .collect();
        firsts.sort_by_key(|lap| std::cmp::Reverse(lap.time));
        let others = self.slowest.iter().rev().flatten();
        let mut candidates: Vec<&Lap> = Vec::new();
        for lap in firsts.into_iter().chain(&self.hungriest[1]).chain(others) {
            if candidates.iter().all(|earlier| earlier.input != lap.input) {
                candidates.push(lap);
            }
        }
        candidates
    }

    /// A warm run's peak is that of its host too.
    pub fn cold_peak(&self) -> u64 {
        self.hungriest[0].as_ref().map_or(0, |lap| lap.memory)
    }
}
