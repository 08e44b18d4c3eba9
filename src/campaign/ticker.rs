//! Everything in a run that goes by the clock: progress, checkpoints and the time budget. It has
//! its own thread, so that a slow program or a long shrink delays none of them.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Observer;
use super::checkpoint::{CampaignFolder, Checkpoint, State};
use super::ledger::Ledger;
use super::plan::Budget;
use super::queue::WorkQueue;
use super::schedule::Schedule;
use crate::base::error::Result;
use crate::base::sync::lock;

const TICK: Duration = Duration::from_millis(50);
const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Progress {
    /// Generated, saved and known.
    pub cases: u64,
    pub generated: u64,
    pub findings: u64,
    pub explaining: bool,
    pub elapsed: Duration,
    /// `None` if the run has no end, or its speed is not known yet.
    pub left: Option<Duration>,
}

pub(super) struct Ticker<'a> {
    schedule: &'a Schedule<'a>,
    ledger: &'a Mutex<Ledger>,
    folder: Option<&'a CampaignFolder>,
    observer: &'a dyn Observer,
    started: Instant,
    /// The time that the campaign took before it resumed.
    before: Duration,
}

impl<'a> Ticker<'a> {
    pub fn new(
        schedule: &'a Schedule<'a>,
        ledger: &'a Mutex<Ledger>,
        folder: Option<&'a CampaignFolder>,
        observer: &'a dyn Observer,
    ) -> Self {
        let before = Duration::try_from_secs_f64(lock(ledger).seconds).unwrap_or_default();
        Self {
            schedule,
            ledger,
            folder,
            observer,
            started: Instant::now(),
            before,
        }
    }

    pub fn was_spent_before(&self) -> bool {
        matches!(self.schedule.plan.budget, Budget::Time(time) if !self.before.is_zero() && time <= self.before)
    }

    fn elapsed(&self) -> Duration {
        self.before.saturating_add(self.started.elapsed())
    }

    pub fn write_checkpoint(&self, state: State) -> Result<()> {
        lock(self.ledger).seconds = self.elapsed().as_secs_f64();
        let Some(folder) = self.folder else {
            return Ok(());
        };
        let ledger = lock(self.ledger).clone();
        folder.write(&Checkpoint::new(self.schedule.plan, ledger, state))
    }

    /// Runs until the sender of `over` is dropped.
    pub fn tick_until(&self, over: &Receiver<()>, queue: &WorkQueue) -> Result<()> {
        let plan = self.schedule.plan;
        let mut deadline = if let Budget::Time(time) = plan.budget {
            Some(time)
        } else {
            None
        };
        let mut last_checkpoint = Instant::now();
        while over.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let elapsed = self.elapsed();
            let (generated, known, findings) = {
                let ledger = lock(self.ledger);
                (ledger.cases, ledger.known, ledger.groups.len() as u64)
            };
            if plan.budget == Budget::Brief && generated > 0 {
                deadline.get_or_insert(elapsed.saturating_add(Budget::BRIEF));
            }
            // One solver's finding must not use up the time in which the others are tested.
            let explaining = self.schedule.explaining.load(Ordering::Relaxed);
            if explaining && !plan.keep_going {
                deadline = deadline.map(|deadline| deadline.saturating_add(TICK));
            }
            let lacks_cases = plan.budget == Budget::Brief && generated < Budget::BRIEF_CASES;
            let overtime = if lacks_cases {
                Budget::BRIEF_CEILING - Budget::BRIEF
            } else {
                Duration::ZERO
            };
            if plan.stop.requested() {
                queue.abandon();
            } else if deadline.is_some_and(|deadline| elapsed >= deadline.saturating_add(overtime))
            {
                queue.close();
            }
            let by_rate = |quota: u64| {
                let share_left =
                    quota.saturating_sub(generated) as f64 / (generated + known) as f64;
                Duration::try_from_secs_f64(elapsed.as_secs_f64() * share_left).ok()
            };
            let by_clock = deadline.map(|deadline| {
                let soonest = deadline.saturating_sub(elapsed);
                let latest = deadline.saturating_add(overtime).saturating_sub(elapsed);
                by_rate(Budget::BRIEF_CASES)
                    .unwrap_or(latest)
                    .clamp(soonest, latest)
            });
            let left = by_clock.or_else(|| by_rate(plan.quota()?));
            self.observer.progress(Progress {
                cases: generated + known,
                generated,
                findings,
                explaining,
                elapsed,
                left,
            });

            if last_checkpoint.elapsed() >= CHECKPOINT_EVERY {
                last_checkpoint = Instant::now();
                self.write_checkpoint(State::Running)
                    .inspect_err(|_| queue.abandon())?;
            }
        }
        Ok(())
    }
}
