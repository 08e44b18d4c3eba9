//! Enters the workers' batches in the ledger, strictly in order.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use super::ledger::{Burden, Ledger};
use super::queue::WorkQueue;
use super::triage::{Entry, Triage};
use super::trial::{Trial, Trials};
use super::worker::Batch;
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
    let position = batch.positions.end - 1;
    let (last, entries) = match batch.last.take() {
        Some(trial) => examine(triage, position, trial)
            .map_err(|error| triage.schedule.locate(position, error))?,
        None => Default::default(),
    };
    batch.count(&last);
    let has_news = entries.iter().any(|entry| entry.example.is_some());
    {
        // One lock for the whole batch, so that a checkpoint holds all of it or none.
        let mut ledger = lock(triage.ledger);
        count_cases(&mut ledger, triage, &batch);
        count_unanswered(&mut ledger, &last);
        if let Some(outcome) = &last.derived {
            count_derived(
                &mut ledger,
                outcome,
                last.burden,
                triage.schedule.draw_at(position).index,
            );
        }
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
fn examine(
    triage: &mut Triage<'_>,
    position: u64,
    trial: Result<Trial>,
) -> Result<(Trial, Vec<Entry>)> {
    let mut trial = trial?;
    // Its worker may have been ahead of the ledger, and that must make no difference.
    if trial
        .burden
        .is_some_and(|burden| lock(triage.ledger).spares_the_reference(burden))
    {
        trial = Trials::new(triage.schedule, triage.ledger).run(position)?;
    }
    let suspect = trial
        .suspect
        .take()
        .map(|suspect| triage.without_haste(suspect));
    let entries = match (suspect.transpose()?, &mut trial.derived) {
        (None, _) => Vec::new(),
        (Some(suspect), None) => triage.examine(position, suspect, false)?,
        (Some(suspect), Some(outcome)) => triage
            .examine_derived(position, suspect)?
            .unwrap_or_else(|doubt| {
                *outcome = Err(doubt);
                Vec::new()
            }),
    };
    Ok((trial, entries))
}

fn count_unanswered(ledger: &mut Ledger, trial: &Trial) {
    if trial.is_unanswered && !matches!(trial.derived, Some(Err(_))) {
        ledger.unanswered.cases += 1;
        if let Some(Burden::Optional(weight)) = trial.burden {
            ledger.unanswered.too_heavy.push(weight);
        }
    }
}

fn count_derived(
    ledger: &mut Ledger,
    outcome: &Result<Vec<String>, Doubt>,
    burden: Option<Burden>,
    index: u64,
) {
    let tally = ledger.derived.get_or_insert_default();
    tally.cases += 1;
    match outcome {
        Ok(bounds) => {
            for bound in bounds {
                *ledger.coverage.entry(bound.clone()).or_default() += 1;
            }
        }
        Err(doubt) => {
            if let (Doubt::TooSlow(_), Some(Burden::Needed(weight))) = (doubt, burden) {
                tally.note_too_slow(weight);
            }
            tally.skip(index, doubt);
        }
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
