//! Everything in a run that goes by the clock: progress, checkpoints and the time budget. It has
//! its own thread, so that a slow program or a long shrink delays none of them.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, State};
use super::event::{Activity, Event, Progress};
use super::plan::Budget;
use super::queue::WorkQueue;
use super::round::Round;
use crate::base::error::Result;
use crate::base::sync::lock;

const TICK: Duration = Duration::from_millis(50);
const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Ticker<'a> {
    round: &'a Round<'a>,
    started: Instant,
    /// The time that the campaign took before it resumed.
    before: Duration,
}

impl<'a> Ticker<'a> {
    pub fn new(round: &'a Round<'a>) -> Self {
        let before = Duration::try_from_secs_f64(lock(&round.ledger).seconds).unwrap_or_default();
        Self {
            round,
            started: Instant::now(),
            before,
        }
    }

    pub fn was_spent_before(&self) -> bool {
        matches!(self.round.plan.budget, Budget::Time(time) if !self.before.is_zero() && time <= self.before)
    }

    fn elapsed(&self) -> Duration {
        self.before.saturating_add(self.started.elapsed())
    }

    pub fn write_checkpoint(&self, state: State) -> Result<()> {
        let round = self.round;
        lock(&round.ledger).seconds = self.elapsed().as_secs_f64();
        let Some(folder) = round.folder else {
            return Ok(());
        };
        let ledger = lock(&round.ledger).clone();
        folder.write(&Checkpoint::new(round.plan, ledger, state))
    }

    /// Runs until the sender of `over` is dropped.
    pub fn tick_until(&self, over: &Receiver<()>, queue: &WorkQueue) -> Result<()> {
        let plan = self.round.plan;
        let mut deadline = match plan.budget {
            Budget::Time(time) => Some(time),
            _ => None,
        };
        let mut last_checkpoint = Instant::now();
        while over.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let mut now = self.progress();
            if plan.budget == Budget::Brief && now.generated > 0 {
                deadline.get_or_insert(now.elapsed.saturating_add(Budget::BRIEF));
            }
            // The few seconds of a default run are for its cases.
            let is_held_up = match now.activity {
                Activity::Cases => self.round.is_compiling(),
                Activity::Hunting | Activity::Waiting => true,
                Activity::Explaining => !plan.keep_going,
            };
            if is_held_up && plan.budget == Budget::Brief {
                deadline = deadline.map(|deadline| deadline.saturating_add(TICK));
            }
            let hard_deadline =
                deadline.map(|deadline| deadline.saturating_add(self.overtime(now)));
            if plan.stop.requested() {
                queue.abandon();
            } else if hard_deadline.is_some_and(|deadline| now.elapsed >= deadline) {
                queue.close();
            }
            now.left = self.time_left(now, deadline);
            (self.round.emit)(Event::Progress(now));

            if last_checkpoint.elapsed() >= CHECKPOINT_EVERY {
                last_checkpoint = Instant::now();
                self.write_checkpoint(State::Running)
                    .inspect_err(|_| queue.abandon())?;
            }
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        let ledger = lock(&self.round.ledger);
        Progress {
            cases: ledger.cases + ledger.known,
            generated: ledger.cases,
            findings: ledger.groups.len() as u64,
            activity: self.round.activity(),
            elapsed: self.elapsed(),
            left: None,
        }
    }

    /// For a default run.
    fn fewest_cases(&self) -> u64 {
        let has_a_lead = !lock(&self.round.ledger).undefined_behaviour.is_empty();
        match has_a_lead && self.round.plan.is_guided {
            true => Budget::CASES_FOR_A_LEAD,
            false => Budget::BRIEF_CASES,
        }
    }

    /// How long a default run may go on past its deadline, to get enough cases.
    fn overtime(&self, now: Progress) -> Duration {
        if self.round.plan.budget == Budget::Brief && now.generated < self.fewest_cases() {
            Budget::BRIEF_CEILING - Budget::BRIEF
        } else {
            Duration::ZERO
        }
    }

    fn time_left(&self, now: Progress, deadline: Option<Duration>) -> Option<Duration> {
        let until_generated = |quota: u64| {
            let share_left = quota.saturating_sub(now.generated) as f64 / now.cases as f64;
            Duration::try_from_secs_f64(now.elapsed.as_secs_f64() * share_left).ok()
        };
        let Some(deadline) = deadline else {
            return until_generated(self.round.plan.quota()?);
        };
        let soonest = deadline.saturating_sub(now.elapsed);
        let latest = deadline
            .saturating_add(self.overtime(now))
            .saturating_sub(now.elapsed);
        Some(
            until_generated(self.fewest_cases())
                .unwrap_or(latest)
                .clamp(soonest, latest),
        )
    }
}
