//! Enters the workers' batches in the ledger, strictly in order.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use super::ledger::Ledger;
use super::queue::WorkQueue;
use super::triage::{Entry, Triage};
use super::worker::{Batch, DerivedRun};
use crate::derived::Doubt;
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
    let entries =
        examine(triage, &mut batch).map_err(|error| triage.schedule.locate(last, error))?;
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

/// A derived case may turn out to be skipped.
fn examine(triage: &mut Triage<'_>, batch: &mut Batch) -> Result<Vec<Entry>> {
    let (last, suspect) = (batch.positions.end - 1, batch.trouble.take().transpose()?);
    let Some(run) = &mut batch.derived else {
        return suspect.map_or(Ok(Vec::new()), |suspect| {
            triage.examine(last, suspect, false)
        });
    };
    // Its worker may have been ahead of the ledger, and that must make no difference.
    let entries = if lock(triage.ledger).is_likely_too_slow(run.weight) {
        Err(Doubt::LikelyTooSlow)
    } else if let Some(suspect) = suspect {
        triage.examine_derived(last, suspect)?
    } else {
        Ok(Vec::new())
    };
    Ok(entries.unwrap_or_else(|doubt| {
        run.outcome = Err(doubt);
        Vec::new()
    }))
}

fn count_derived(ledger: &mut Ledger, run: &DerivedRun, index: u64) {
    let tally = ledger.derived.get_or_insert_default();
    tally.cases += 1;
    match &run.outcome {
        Ok(bounds) => {
            for bound in bounds {
                *ledger.coverage.entry(bound.clone()).or_default() += 1;
            }
        }
        Err(doubt) => tally.skip(index, run.weight, doubt),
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
    if let Some(run) = &batch.derived {
        count_derived(
            ledger,
            run,
            triage.schedule.draw_at(batch.positions.end - 1).index,
        );
    }
    for (name, count) in exercised {
        if let Some(total) = ledger.coverage.get_mut(name) {
            *total += u64::from(count);
        }
    }
}
