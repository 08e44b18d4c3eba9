//! The one loop behind every run. Workers try cases in any order; a clerk enters them in the
//! ledger in their own order; a timekeeper reports progress and writes checkpoints.

pub(crate) mod checkpoint;
mod clerk;
mod dealer;
mod finding;
pub(crate) mod ledger;
mod plan;
mod presets;
pub(crate) mod status;
mod timekeeper;
mod worker;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::error::{Error, Result};
use crate::sync::lock;
use checkpoint::{CampaignFolder, State};
use clerk::Clerk;
use dealer::{AbandonOnPanic, Dealer};
pub(crate) use finding::Finding;
use ledger::Ledger;
pub(crate) use plan::{Budget, Plan, Shard, fresh_seed};
pub(crate) use timekeeper::Progress;
use timekeeper::Timekeeper;
use worker::{Batch, LARGEST_CHUNK, Sequence};

/// Told what happens while it happens.
pub(crate) trait Observer: Sync {
    /// A corpus file could not be used.
    fn skipped(&self, _error: &Error) {}

    /// Many times a second.
    fn progress(&self, _progress: Progress) {}

    /// A failure of a new group is confirmed and saved.
    fn found(&self, _finding: &Finding) {}

    /// It is shrunk and explained too, as far as there was time.
    fn explained(&self, _finding: &Finding) {}
}

impl Observer for () {}

#[derive(Default)]
pub(crate) struct Summary {
    pub ledger: Ledger,
    pub findings: Vec<Finding>,
    pub skipped_files: usize,
    /// Saved and known cases that were not reached.
    pub presets_left: usize,
    /// What cut the run short, which may be `Error::Interrupted`. What came before it stands.
    pub error: Option<Error>,
}

/// An error here means that the run never began.
pub(crate) fn run(
    plan: &Plan<'_>,
    folder: Option<&CampaignFolder>,
    observer: &dyn Observer,
) -> Result<Summary> {
    let (mut ledger, firsts) =
        folder.map_or_else(|| Ok(Default::default()), |folder| folder.resume(plan))?;
    let rules = plan.puzzle.rules();
    for rule in &rules {
        ledger.coverage.entry(rule.name.to_owned()).or_default();
    }
    let mut findings = Vec::new();
    for (group, record) in ledger.groups.iter().zip(firsts) {
        let mut finding = Finding { is_new: false, ..Finding::new(group.likeness.clone(), record) };
        finding.save(plan);
        if group.explained {
            observer.explained(&finding);
        }
        findings.push(finding);
    }

    let (mut presets, skipped) = presets::gather(
        plan,
        folder.is_some_and(|folder| folder.recorded_seed().is_some()),
        ledger.last_preset.as_deref(),
    )?;
    skipped.iter().for_each(|error| observer.skipped(error));
    if ledger.cases > 0 {
        presets.clear();
    }
    let has_failed = |name: &str| ledger.groups.iter().any(|group| group.likeness.solver == name);
    let retired = plan.solvers.iter().map(|solver| !plan.keep_going && has_failed(solver.name()));
    let retired = retired.map(AtomicBool::new).collect();
    let sequence =
        Sequence { plan, presets, first_ordinal: ledger.cases, retired, explaining: false.into() };

    let ledger = Mutex::new(ledger);
    let mut clerk =
        Clerk { sequence: &sequence, ledger: &ledger, folder, observer, rules, findings };
    let timekeeper = Timekeeper::new(&sequence, &ledger, folder, observer);
    timekeeper.write_checkpoint(State::Running)?;
    let outcome = drive(&mut clerk, &timekeeper);
    let state = if outcome.is_ok() { State::Finished } else { State::Stopped };
    let closing = timekeeper.write_checkpoint(state);

    let ledger = lock(&ledger).clone();
    let is_left = |preset: &&presets::Preset| Some(&preset.key) > ledger.last_preset.as_ref();
    let presets_left = sequence.presets.iter().filter(is_left).count();
    let saving = save_smallest(plan, &ledger);
    let error = closing.and(outcome).and(saving).err();
    Ok(Summary {
        ledger,
        findings: clerk.findings,
        skipped_files: skipped.len(),
        presets_left,
        error,
    })
}

fn drive(clerk: &mut Clerk<'_>, timekeeper: &Timekeeper<'_>) -> Result<()> {
    let (sequence, plan) = (clerk.sequence, clerk.sequence.plan);
    let to_generate =
        plan.quota().map_or(u64::MAX, |quota| quota.saturating_sub(sequence.first_ordinal));
    let end = to_generate.saturating_add(sequence.presets.len() as u64);
    let window = 3 * LARGEST_CHUNK * plan.jobs as u64;
    let dealer = &Dealer::new(if timekeeper.was_spent_before() { 0 } else { end }, window);

    thread::scope(|scope| {
        let _guard = AbandonOnPanic(dealer);
        let (run_is_over, until_over) = channel::<()>();
        let ticking = scope.spawn(move || timekeeper.tick_until(&until_over, dealer));
        let (sender, batches) = channel();
        let started = (0..plan.jobs).try_for_each(|worker| {
            let sender = sender.clone();
            // A closure under test may recurse as deeply as it could on a main thread.
            let builder = thread::Builder::new().stack_size(8 << 20);
            builder.spawn_scoped(scope, move || sequence.work(worker, dealer, &sender)).map(drop)
        });
        drop(sender);
        let entered = started
            .map_err(|error| Error::Usage(format!("cannot start {} threads: {error}", plan.jobs)))
            .and_then(|()| enter_in_order(clerk, &batches, dealer));
        dealer.abandon();
        drop(run_is_over);
        let ticked = ticking.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ticked.and(entered)
    })
}

fn enter_in_order(clerk: &mut Clerk<'_>, batches: &Receiver<Batch>, dealer: &Dealer) -> Result<()> {
    let sequence = clerk.sequence;
    let all_retired = || (0..sequence.retired.len()).all(|solver| sequence.is_retired(solver));
    clerk.explain_pending()?;
    let mut early: BTreeMap<u64, Batch> = BTreeMap::new();
    let mut next = 0;
    while !all_retired() {
        sequence.plan.stop.check()?;
        if let Some(batch) = early.remove(&next) {
            next = batch.positions.end;
            clerk.enter(batch)?;
            if !all_retired() {
                dealer.settle(next);
            }
        } else if let Ok(batch) = batches.recv() {
            early.insert(batch.positions.start, batch);
        } else {
            return sequence.plan.stop.check();
        }
    }
    Ok(())
}

/// Done once, at the end: while the run lasts, the smallest failures keep being replaced.
fn save_smallest(plan: &Plan<'_>, ledger: &Ledger) -> Result<()> {
    let Some(corpus) = &plan.corpus else { return Ok(()) };
    let repeated = ledger.groups.iter().filter(|group| group.count > 1);
    repeated
        .flat_map(|group| &group.smallest)
        .try_for_each(|example| corpus.add(&example.record).map(drop))
}
