//! Enters the workers' batches in the ledger, strictly in order.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use super::ledger::Ledger;
use super::queue::WorkQueue;
use super::triage::{Entry, Triage};
use super::worker::Batch;
use crate::error::Result;
use crate::sync::lock;

/// Returns once the workers are done or no solver is left to test.
pub(super) fn collect(
    triage: &mut Triage<'_>,
    batches: &Receiver<Batch>,
    queue: &WorkQueue,
) -> Result<()> {
    let schedule = triage.schedule;
    triage.explain_pending()?;
    let mut early: BTreeMap<u64, Batch> = BTreeMap::new();
    let mut next = 0;
    while !schedule.all_are_retired() {
        schedule.plan.stop.check()?;
        if let Some(batch) = early.remove(&next) {
            next = batch.positions.end;
            enter(triage, batch)?;
            if !schedule.all_are_retired() {
                queue.settle(next);
            }
        } else if let Ok(batch) = batches.recv() {
            early.insert(batch.positions.start, batch);
        } else {
            return schedule.plan.stop.check();
        }
    }
    Ok(())
}

fn enter(triage: &mut Triage<'_>, mut batch: Batch) -> Result<()> {
    let last = batch.positions.end - 1;
    let entries = match batch.trouble.take() {
        Some(trouble) => trouble
            .and_then(|suspect| triage.examine(last, suspect))
            .map_err(|error| triage.schedule.locate(last, error))?,
        None => Vec::new(),
    };
    let has_news = entries.iter().any(|entry| entry.example.is_some());
    {
        // One lock for the whole batch, so that a checkpoint holds all of it or none.
        let mut ledger = lock(triage.ledger);
        count_cases(&mut ledger, triage, &batch);
        for Entry { key, example } in entries {
            ledger.count_failure(key, example);
        }
    }
    if has_news {
        triage.explain_pending()
    } else {
        Ok(())
    }
}

fn count_cases(ledger: &mut Ledger, triage: &Triage<'_>, batch: &Batch) {
    let counts = triage
        .rules
        .iter()
        .map(|rule| (rule.name, batch.coverage[rule.bit.ilog2() as usize]));
    let exercised = counts.filter(|&(_, count)| count > 0);
    if let Some(known) = triage.schedule.known_at(batch.positions.start) {
        ledger.known += 1;
        ledger.last_known = Some(known.key.clone());
        ledger
            .known_coverage
            .extend(exercised.map(|(name, _)| name.to_owned()));
        return;
    }
    ledger.cases += batch.positions.end - batch.positions.start;
    for (name, count) in exercised {
        if let Some(total) = ledger.coverage.get_mut(name) {
            *total += u64::from(count);
        }
    }
}
