//! Takes runs of positions from the queue, and hands in what became of their cases.

use std::ops::Range;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::counts::{InputSize, Standing};
use super::queue::{AbandonOnPanic, WorkQueue};
use super::timing::Stopwatch;
use super::trial::{Suspect, Trial, Trials};
use crate::base::error::Result;
use crate::os::pin_worker;
use crate::program::outcome::RunCost;

/// Long enough that claiming work costs nothing, short enough that the ledger is never far behind.
const CHUNK_TIME: Duration = Duration::from_millis(20);
pub(super) const LARGEST_CHUNK: u64 = 1024;

/// A program can suddenly get a hundred times slower, by going cold.
const LARGEST_CHUNK_FOR_PROGRAMS: u64 = 16;

/// A suspect up to this size may queue for the ledger while its worker goes on.
const LIGHT_SUSPECT: usize = 4096;

/// Consecutive cases, of which only the last can need more than to be counted.
pub(super) struct Batch {
    pub positions: Range<u64>,
    /// For each bit, the number of cases that exercised that rule.
    pub coverage: [u32; 64],
    /// Of the routine cases.
    pub routine: u64,
    pub fingerprints: Vec<u64>,
    pub largest: Option<InputSize>,
    /// Not yet counted above.
    pub last: Option<Result<Trial>>,
}

impl Batch {
    fn starting_at(position: u64) -> Self {
        Self {
            positions: position..position,
            coverage: [0; 64],
            routine: 0,
            fingerprints: Vec::new(),
            largest: None,
            last: None,
        }
    }

    fn add_routine(&mut self, trial: &Trial) {
        self.routine += 1;
        self.fingerprints.extend(trial.fingerprint);
        self.largest = self.largest.max(trial.size);
        self.count_rules(trial);
    }

    pub fn count_rules(&mut self, trial: &Trial) {
        let mut rules = trial.coverage;
        while rules != 0 {
            self.coverage[rules.trailing_zeros() as usize] += 1;
            rules &= rules - 1;
        }
    }
}

fn is_routine(trial: &Trial) -> bool {
    matches!(trial.standing, Standing::Checked { has_text: true })
        && trial.suspect.is_none()
        && trial.bounds.is_none()
        && trial.asked.is_none()
}

fn is_light(suspect: &Suspect) -> bool {
    let failures = suspect
        .verdicts
        .iter()
        .filter_map(|(_, verdict)| verdict.suspicion());
    let outputs: usize = failures.map(|failure| failure.run.output.len()).sum();
    suspect.case.input.len() + suspect.case.expected.len() + outputs <= LIGHT_SUSPECT
        && !suspect.is_slow()
}

pub(super) struct Worker<'a> {
    pub number: usize,
    pub trials: Trials<'a>,
    pub queue: &'a WorkQueue,
    pub collector: Sender<Batch>,
}

impl Worker<'_> {
    pub fn work(mut self) -> Stopwatch {
        let _guard = AbandonOnPanic(self.queue);
        let (schedule, plan) = (self.trials.schedule, self.trials.schedule.plan);
        let mut largest = LARGEST_CHUNK;
        if plan
            .solvers
            .iter()
            .any(|solver| solver.cost() != RunCost::InProcess)
        {
            largest = LARGEST_CHUNK_FOR_PROGRAMS;
            pin_worker(self.number, plan.jobs);
        }
        let is_known = |position: u64| schedule.known_at(position).is_some();
        let mut size = 1;
        while let Some(chunk) = self
            .queue
            .claim(|start| if is_known(start) { 1 } else { size })
        {
            let (started, Range { start, end }) = (Instant::now(), chunk);
            self.work_through(start..end);
            let elapsed = started.elapsed();
            self.pace_the_stopwatch(start..end, elapsed);
            let may_grow = elapsed < CHUNK_TIME && !is_known(start);
            size = if may_grow {
                largest.min(size * 2)
            } else {
                size.div_ceil(2)
            };
        }
        self.trials.stopwatch
    }

    fn pace_the_stopwatch(&mut self, chunk: Range<u64>, elapsed: Duration) {
        let (cases, queue) = ((chunk.end - chunk.start) as u32, self.queue);
        if self.trials.stopwatch.begins_retiming(cases, elapsed) {
            for position in chunk.take_while(|_| !queue.is_abandoned()) {
                // What became of it has been handed in already.
                let _ = self.trials.run(position);
            }
        }
        self.trials.stopwatch.pace(cases, elapsed);
    }

    fn work_through(&mut self, chunk: Range<u64>) {
        let mut batch = Batch::starting_at(chunk.start);
        let queue = self.queue;
        for position in chunk.take_while(|_| !queue.is_abandoned()) {
            let trial = self.trials.run(position);
            batch.positions.end = position + 1;
            if let Some(trial) = trial.as_ref().ok().filter(|trial| is_routine(trial)) {
                batch.add_routine(trial);
                continue;
            }
            let may_queue = trial.as_ref().is_ok_and(|trial| self.may_queue(trial));
            batch.last = Some(trial);
            self.hand_in(std::mem::replace(
                &mut batch,
                Batch::starting_at(position + 1),
            ));
            if !may_queue {
                self.queue.wait_until_settled(position);
            }
        }
        if !batch.positions.is_empty() {
            self.hand_in(batch);
        }
    }

    /// Otherwise the worker waits for the ledger, which may spare it the cases that follow.
    fn may_queue(&self, trial: &Trial) -> bool {
        match &trial.suspect {
            Some(suspect) => self.trials.schedule.plan.keep_going && is_light(suspect),
            None => !trial.is_slow(),
        }
    }

    fn hand_in(&self, batch: Batch) {
        // A closed channel means that the run is over, which the queue will say.
        let _ = self.collector.send(batch);
    }
}
