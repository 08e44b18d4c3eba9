//! What one solver's runs took: their spread, and the few inputs that may be its worst.

use std::cmp::Reverse;
use std::time::Duration;

use super::histogram::Histogram;

/// Of each kind of run. A busy machine may have made any one of them look slow.
const SLOWEST_KEPT: usize = 6;

#[derive(Clone)]
pub(super) struct Lap {
    pub input: String,
    pub time: Duration,
    pub memory: u64,
    pub was_warm: bool,
}

#[derive(Clone, Default)]
struct Extremes {
    /// Slowest first.
    slowest: Vec<Lap>,
    hungriest: Option<Lap>,
}

/// Cold and warm runs are kept apart, since only the first include a runtime's start.
#[derive(Clone, Default)]
pub(super) struct Laps {
    pub times: Histogram,
    cold: Extremes,
    warm: Extremes,
}

impl Extremes {
    fn into_laps(self) -> impl Iterator<Item = Lap> {
        self.slowest.into_iter().chain(self.hungriest)
    }
}

impl Laps {
    pub fn would_keep(&self, time: Duration, memory: u64, was_warm: bool) -> bool {
        let Extremes { slowest, hungriest } = if was_warm { &self.warm } else { &self.cold };
        slowest
            .get(SLOWEST_KEPT - 1)
            .is_none_or(|last| time > last.time)
            || hungriest.as_ref().is_some_and(|lap| memory > lap.memory)
    }

    pub fn keep(&mut self, lap: Lap) {
        let Extremes { slowest, hungriest } = if lap.was_warm {
            &mut self.warm
        } else {
            &mut self.cold
        };
        if hungriest
            .as_ref()
            .is_none_or(|kept| lap.memory > kept.memory)
        {
            *hungriest = Some(lap.clone());
        }
        match slowest.iter_mut().find(|kept| kept.input == lap.input) {
            Some(twin) => twin.time = twin.time.min(lap.time),
            None => slowest.push(lap),
        }
        slowest.sort_by_key(|lap| Reverse(lap.time));
        slowest.truncate(SLOWEST_KEPT);
    }

    pub fn absorb(&mut self, other: Self) {
        self.times.absorb(&other.times);
        for lap in other.cold.into_laps().chain(other.warm.into_laps()) {
            self.keep(lap);
        }
    }

    /// Slowest first.
    pub fn slowest(&self) -> Vec<&Lap> {
        let mut laps: Vec<&Lap> = self.cold.slowest.iter().chain(&self.warm.slowest).collect();
        laps.sort_by_key(|lap| Reverse(lap.time));
        laps
    }

    /// Their figures say little of a process, so they are always run cold too.
    pub fn warm_extremes(&self) -> impl Iterator<Item = &Lap> {
        self.warm
            .slowest
            .first()
            .into_iter()
            .chain(&self.warm.hungriest)
    }

    /// A warm run's peak is that of its host too.
    pub fn cold_peak(&self) -> u64 {
        self.cold.hungriest.as_ref().map_or(0, |lap| lap.memory)
    }
}
