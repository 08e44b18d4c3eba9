//! Enters the workers' batches in the ledger, strictly in order.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use super::counts::Standing;
use super::ledger::Ledger;
use super::queue::WorkQueue;
use super::schedule::Schedule;
use super::triage::{Entry, Triage};
use super::trial::{Asked, Trial, Trials};
use super::worker::Batch;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::Record;
use crate::judge::Dispute;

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
        // The run will start again, but the case that showed the difference is still to be judged.
        if schedule.newly_cold().next().is_some() {
            queue.close();
        }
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
    let (schedule, position) = (triage.schedule, batch.positions.end - 1);
    let last = batch
        .last
        .take()
        .map(|trial| examine(triage, position, trial));
    let (last, entries) = match last
        .transpose()
        .map_err(|error| schedule.locate(position, error))?
    {
        Some((trial, entries)) => (Some(trial), entries),
        None => (None, Vec::new()),
    };
    let has_news = entries.iter().any(|entry| entry.example.is_some());
    {
        // One lock for the whole batch, so that a checkpoint holds all of it or none.
        let mut ledger = lock(triage.ledger);
        ledger
            .counts
            .add_checked(batch.routine, &batch.fingerprints, batch.largest);
        if let Some(trial) = last {
            batch.count_rules(&trial);
            count_trial(&mut ledger, schedule, position, trial);
        }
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

fn examine(
    triage: &mut Triage<'_>,
    position: u64,
    trial: Result<Trial>,
) -> Result<(Trial, Vec<Entry>)> {
    let mut trial = trial?;
    // Its worker may have been ahead of the ledger, and that must make no difference.
    let is_spared = |asked: &Asked| {
        lock(triage.ledger)
            .reference
            .too_heavy
            .spares(asked.weight, asked.fingerprint)
    };
    if trial.asked.as_deref().is_some_and(is_spared) {
        trial = Trials::new(triage.schedule, triage.ledger).run(position)?;
    }
    let entries = triage.examine(position, &mut trial)?;
    Ok((trial, entries))
}

fn count_trial(ledger: &mut Ledger, schedule: &Schedule<'_>, position: u64, trial: Trial) {
    ledger
        .counts
        .add(&trial.standing, trial.fingerprint, trial.size);
    if let Some(asked) = trial.asked {
        log_the_reference(ledger, schedule, position, *asked);
    }
    let Some(bounds) = trial.bounds else { return };
    let tally = ledger.derived.get_or_insert_default();
    tally.cases += 1;
    if let Standing::Skipped(reason) = &trial.standing {
        return tally.skip(schedule.draw_at(position).index, reason);
    }
    for bound in bounds {
        *ledger.coverage.entry(bound).or_default() += 1;
    }
}

fn log_the_reference(ledger: &mut Ledger, schedule: &Schedule<'_>, position: u64, asked: Asked) {
    let (plan, log) = (schedule.plan, &mut ledger.reference);
    if asked.is_answered {
        log.answered(asked.weight);
    }
    if asked.is_too_heavy {
        log.too_heavy.add(asked.weight, asked.fingerprint);
    }
    if let Some(case) = &asked.tiny_failure
        && let (Some(doubt), Some(solver)) = (case.doubt.clone(), plan.solvers.first())
    {
        let record = Record::plain(plan.problem, schedule.id(position, case.origin), case);
        let dispute = Dispute {
            doubt,
            failure: None,
        };
        log.failed(
            asked.weight,
            asked.is_too_heavy,
            record.disputing(solver.as_ref(), case, &dispute),
        );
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
