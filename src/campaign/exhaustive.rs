//! A run of every input up to a size: how long it will take, and how far it has come.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::plan::Plan;
use super::schedule::Schedule;
use super::trial::Trials;
use crate::base::rng::Rng;
use crate::base::sync::cores;
use crate::base::text::counted;

/// What saved cases and campaigns have for a profile.
pub(crate) const PROFILE: &str = "exhaustive";

const SAMPLING_TIME: Duration = Duration::from_millis(200);

/// They start runtimes, and so say nothing of the rest.
const OPENING_CASES: u64 = 3;

/// The size up to which every input has run. Checkpoints store it, for their own shard.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub size: u32,
    /// Such as "maze with at most 4 walls (637,393 boards)".
    pub scope: String,
}

impl Plan<'_> {
    /// What the run is to cover.
    pub fn goal(&self) -> Option<Extent> {
        self.extent_of(self.exhaustive.as_ref()?.largest_size())
    }

    /// What this shard has covered of that.
    pub fn extent(&self, ledger: &Ledger) -> Option<Extent> {
        let next = self.draw(ledger.cases).index;
        self.extent_of(self.exhaustive.as_ref()?.complete_up_to(next)?)
    }

    fn extent_of(&self, size: u32) -> Option<Extent> {
        let inputs = self.exhaustive.as_ref()?;
        let count = counted(inputs.count_up_to(size), inputs.noun());
        Some(Extent {
            size,
            scope: format!("{} ({count})", inputs.scope(size)),
        })
    }
}

/// From some of the cases that are left, drawn at random. What they show is not kept: the run
/// meets them in their turn.
pub(super) fn estimate(schedule: &Schedule<'_>, ledger: &Mutex<Ledger>) -> Option<Duration> {
    let left = schedule.end().filter(|&left| left > 0)?;
    let mut trials = Trials::new(schedule, ledger);
    let mut rng = Rng::new(0, 0);
    let mut run_one = || {
        trials
            .run(rng.word() % left)
            .ok()
            .filter(|trial| !trial.is_slow())
    };
    (0..OPENING_CASES).try_for_each(|_| run_one().map(drop))?;
    let (started, mut sampled) = (Instant::now(), 0);
    while sampled == 0 || (started.elapsed() < SAMPLING_TIME && sampled < left / 20) {
        run_one()?;
        sampled += 1;
    }
    let threads = schedule.plan.jobs.min(cores()) as f64;
    Duration::try_from_secs_f64(
        started.elapsed().as_secs_f64() / sampled as f64 * left as f64 / threads,
    )
    .ok()
}
