//! How long an exhaustive run will take.

use std::time::{Duration, Instant};

use super::case_loop::run_case;
use super::round::Round;
use super::timing::Stopwatch;
use crate::base::rng::Rng;
use crate::base::sync::cores;

const SAMPLING_TIME: Duration = Duration::from_millis(200);

/// The first cases start runtimes, so their time says nothing of the rest.
const OPENING_CASES: u64 = 3;

/// Times some of the cases, drawn at random. Their results are dropped: the run meets them again.
pub(super) fn time_for(round: &Round<'_>, cases: u64) -> Option<Duration> {
    let (mut rng, mut stopwatch) = (Rng::new(0, 0), Stopwatch::new(round.plan));
    let mut run_one = || {
        let trial = run_case(round, rng.word().checked_rem(cases)?, &mut stopwatch).ok()?;
        (!trial.is_slow()).then_some(())
    };
    (0..OPENING_CASES).try_for_each(|_| run_one())?;
    let (started, mut sampled) = (Instant::now(), 0);
    while sampled == 0 || (started.elapsed() < SAMPLING_TIME && sampled < cases / 20) {
        run_one()?;
        sampled += 1;
    }
    let seconds_a_case = started.elapsed().as_secs_f64() / sampled as f64;
    let threads = round.plan.jobs.min(cores()) as f64;
    Duration::try_from_secs_f64(seconds_a_case * cases as f64 / threads).ok()
}
