//! Spreads the first half of the loop over threads, and feeds the second half in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::case_loop::{run_case, settle};
use super::finding::Finding;
use super::queue::{AbandonOnPanic, WorkQueue};
use super::round::Round;
use super::timing::Stopwatch;
use super::trial::Batch;
use super::{failures, hunts, second_look};
use crate::base::error::Result;
use crate::os::pin_worker;
use crate::program::outcome::RunCost;

/// Long enough that claiming work costs nothing, short enough that the ledger is never far behind.
const CHUNK_TIME: Duration = Duration::from_millis(20);
pub(super) const LARGEST_CHUNK: u64 = 1024;

/// A program can suddenly get a hundred times slower, by going cold.
const LARGEST_CHUNK_FOR_PROGRAMS: u64 = 16;

/// One worker: takes chunks of positions from the queue until it has no more.
pub(super) fn work(
    round: &Round<'_>,
    number: usize,
    queue: &WorkQueue,
    batches: &Sender<Batch>,
) -> Stopwatch {
    let _guard = AbandonOnPanic(queue);
    let (plan, mut stopwatch) = (round.plan, Stopwatch::new(round.plan));
    let mut largest = LARGEST_CHUNK;
    if plan
        .solvers
        .iter()
        .any(|solver| solver.cost() != RunCost::InProcess)
    {
        largest = LARGEST_CHUNK_FOR_PROGRAMS;
        pin_worker(number, plan.jobs);
    }
    let is_known = |position: u64| round.schedule.known_at(position).is_some();
    let mut size = 1;
    // Nobody gets past the end of a generation until all of it is done, so its cases go one by one.
    let goes_alone = |start: u64| is_known(start) || round.ordinal_in_search(start).is_some();
    while let Some(chunk) = queue.claim(|start| if goes_alone(start) { 1 } else { size }) {
        let started = Instant::now();
        work_through(round, chunk.clone(), queue, batches, &mut stopwatch);
        let (cases, elapsed) = ((chunk.end - chunk.start) as u32, started.elapsed());
        if stopwatch.begins_retiming(cases, elapsed) {
            for position in chunk.clone().take_while(|_| !queue.is_abandoned()) {
                // Only the time matters: the result has been handed in already.
                let _ = run_case(round, position, &mut stopwatch);
            }
        }
        stopwatch.pace(cases, elapsed);
        let may_grow = elapsed < CHUNK_TIME && !is_known(chunk.start);
        size = if may_grow {
            largest.min(size * 2)
        } else {
            size.div_ceil(2)
        };
    }
    stopwatch
}

fn work_through(
    round: &Round<'_>,
    chunk: Range<u64>,
    queue: &WorkQueue,
    batches: &Sender<Batch>,
    stopwatch: &mut Stopwatch,
) {
    // A closed channel means that the run is over, which the queue will say.
    let hand_in = |batch: Batch| drop(batches.send(batch));
    let mut batch = Batch::starting_at(chunk.start);
    for position in chunk {
        queue.wait_for_earlier(position);
        if let Some(last) = round
            .end_of_last_generation(position)
            .or_else(|| round.end_before_hunt(position))
        {
            // The worker must hold back nothing that it is about to wait for.
            if !batch.positions.is_empty() {
                hand_in(std::mem::replace(&mut batch, Batch::starting_at(position)));
            }
            queue.wait_until_settled(last);
        }
        if queue.is_abandoned() {
            break;
        }
        let trial = run_case(round, position, stopwatch);
        batch.positions.end = position + 1;
        let must_wait = match &trial {
            Ok(trial) if trial.is_routine() => {
                batch.add_routine(trial);
                continue;
            }
            Ok(trial) => trial.is_worth_waiting_for(round.plan.keep_going),
            Err(_) => true,
        };
        batch.last = Some(trial);
        hand_in(std::mem::replace(
            &mut batch,
            Batch::starting_at(position + 1),
        ));
        if must_wait {
            queue.pause_after(position);
        }
    }
    if !batch.positions.is_empty() {
        hand_in(batch);
    }
}

/// Settles the batches in order. Returns once the workers are done or no solver is left to test.
pub(super) fn collect(
    round: &Round<'_>,
    queue: &WorkQueue,
    batches: &Receiver<Batch>,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    failures::shrink_and_explain(round, findings)?;
    let mut early: BTreeMap<u64, Batch> = BTreeMap::new();
    let mut next = 0;
    while round.has_solvers_left() {
        round.plan.stop.check()?;
        // A new round will begin, but the case that showed the difference is still to be judged.
        if round.newly_cold().next().is_some() {
            queue.close();
        }
        if let Some(batch) = early.remove(&next) {
            next = batch.positions.end;
            settle(round, batch, findings)?;
            if round.has_solvers_left() {
                queue.settle(next);
            }
        } else if let Ok(batch) = batches.recv() {
            early.insert(batch.positions.start, batch);
        } else {
            round.plan.stop.check()?;
            let is_last_chance = round.newly_cold().next().is_none();
            second_look::take_if_due(round, findings, is_last_chance)?;
            return hunts::run_those_due(round, findings, is_last_chance);
        }
    }
    Ok(())
}
