//! The one loop behind every run. Workers try cases in any order; the collector enters them in the
//! ledger in their own order, with triage for those that failed; the ticker reports progress and
//! writes checkpoints.

mod audit;
pub(crate) mod checkpoint;
mod collector;
pub(crate) mod counts;
pub(crate) mod derived_tally;
mod dispute;
pub(crate) mod exhaustive;
mod finding;
mod known;
pub(crate) mod ledger;
mod plan;
mod queue;
mod reference_log;
mod schedule;
mod settings;
mod shortfall;
mod smaller;
pub(crate) mod status;
#[cfg(test)]
mod tests;
mod ticker;
mod timing;
mod triage;
mod trial;
mod worker;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::sync::{join, lock};
use crate::corpus::{CaseId, Record};
use crate::program::outcome::SanitizerReport;
use checkpoint::{CampaignFolder, Checkpoint, State};
use derived_tally::DerivedTally;
pub(crate) use finding::GroupFinding;
use known::KeyedCase;
pub(crate) use known::SkippedCase;
use ledger::{Group, Ledger, OpenDispute};
pub(crate) use plan::{Budget, Plan, Shard, fresh_seed};
use queue::{AbandonOnPanic, WorkQueue};
use schedule::Schedule;
pub(crate) use ticker::Progress;
use ticker::Ticker;
use timing::Stopwatch;
pub(crate) use timing::Timing;
use triage::Triage;
use trial::Trials;
use worker::{LARGEST_CHUNK, Worker};

/// A closure under test may recurse as deeply as it could on a main thread.
const WORKER_STACK: usize = 8 << 20;

/// Told what happens while it happens.
pub(crate) trait Observer: Sync {
    /// A corpus file could not be used.
    fn skipped(&self, _error: &Error) {}

    /// Before a run of every input, with the number still to run. The estimate takes a moment.
    fn exhausting(&self, _cases: u64, _estimate: &dyn Fn() -> Option<Duration>) {}

    /// Many times a second.
    fn progress(&self, _progress: Progress) {}

    /// A failure of a new group is confirmed and saved.
    fn found(&self, _finding: &GroupFinding) {}

    /// It is shrunk and explained too, as far as there was time.
    fn explained(&self, _finding: &GroupFinding) {}

    /// The first case that is in doubt. The run goes on, in search of one that is not.
    fn disputed(&self, _dispute: &OpenDispute) {}

    /// On a case that the solver answered rightly.
    fn undefined_behaviour(&self, _report: &SanitizerReport, _case: &CaseId) {}
}

impl Observer for () {}

#[derive(Default)]
pub(crate) struct Summary {
    pub ledger: Ledger,
    pub findings: Vec<GroupFinding>,
    /// Of the solvers that have no finding.
    pub disputes: Vec<OpenDispute>,
    /// By index of the solver, for those that ran. Empty if the run never began.
    pub timings: Vec<Option<Timing>>,
    /// Corpus files that could not be used.
    pub bad_files: usize,
    pub skipped: Vec<SkippedCase>,
    /// Known cases that were not reached.
    pub known_left: usize,
    /// What cut the run short, which may be `Error::Interrupted`. What came before it stands.
    pub error: Option<Error>,
    /// Why it is no pass, though it has neither an error nor a finding.
    pub shortfall: Option<Error>,
}

impl Summary {
    pub fn group_of(&self, finding: &GroupFinding) -> Option<&Group> {
        self.ledger
            .groups
            .iter()
            .find(|group| group.key == finding.key)
    }
}

/// An error here means that the run never began.
pub(crate) fn run(
    plan: &Plan<'_>,
    folder: Option<&CampaignFolder>,
    observer: &dyn Observer,
) -> Result<Summary> {
    let (mut ledger, firsts) = match folder {
        Some(folder) => folder.resume(plan)?,
        None => Default::default(),
    };
    if ledger.must_run_again {
        ledger.forget_passes(plan);
        ledger.seconds = 0.0;
    }
    for solver in plan
        .solvers
        .iter()
        .filter(|solver| ledger.cold.contains(solver.name()))
    {
        solver.distrust_warm_runs();
    }
    let mut summary = Summary {
        findings: earlier_findings(plan, &ledger, firsts, observer),
        ledger,
        ..Summary::default()
    };
    let mut is_resumed = folder.is_some_and(|folder| folder.recorded_seed().is_some());
    let mut stopwatch = Stopwatch::new(plan);
    // What a solver has passed warm runs again once that has misled.
    loop {
        let cold = summary.ledger.cold.len();
        run_cases(
            plan,
            folder,
            observer,
            is_resumed,
            &mut summary,
            &mut stopwatch,
        )?;
        if summary.error.is_some() || summary.ledger.cold.len() == cold {
            break;
        }
        is_resumed |= !summary.findings.is_empty();
    }

    summary.error = summary.error.or(save_smallest(plan, &summary.ledger).err());
    summary.timings = stopwatch.finish(plan, &summary.findings);
    summary.disputes = summary.ledger.open_disputes().cloned().collect();
    if let Some(record) = summary.ledger.reference.unexplained_failure()
        && summary.disputes.is_empty()
        && summary.findings.is_empty()
        && summary.error.is_none()
    {
        summary.disputes.push(dispute::keep(plan, record.clone()));
    }
    summary.shortfall = shortfall::of(plan, &summary);
    if let Some((folder, shortfall)) = folder.zip(summary.shortfall.as_ref()) {
        let mut checkpoint = Checkpoint::new(plan, summary.ledger.clone(), State::Finished);
        checkpoint.no_verdict = Some(shortfall.to_string());
        summary.error = folder.write(&checkpoint).err();
    }
    Ok(summary)
}

/// From where the ledger stands, until the budget is spent or a solver has to go cold.
fn run_cases(
    plan: &Plan<'_>,
    folder: Option<&CampaignFolder>,
    observer: &dyn Observer,
    is_resumed: bool,
    summary: &mut Summary,
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    let (mut ledger, rules) = (summary.ledger.clone(), plan.problem.rule_list());
    for rule in rules.iter().filter(|_| plan.exhaustive.is_none()) {
        ledger.coverage.entry(rule.name.to_owned()).or_default();
    }
    if let Some(derived) = &plan.derived {
        ledger
            .derived
            .get_or_insert_with(|| DerivedTally::new(derived.source()));
        for bound in derived.bounds() {
            ledger.coverage.entry(bound).or_default();
        }
    }
    let gathered = known::gather(plan, is_resumed, ledger.last_known.as_deref())?;
    for error in gathered.bad_files.iter().skip(summary.bad_files) {
        observer.skipped(error);
    }
    (summary.bad_files, summary.skipped) = (gathered.bad_files.len(), gathered.skipped);
    let is_retired = |name: &str| AtomicBool::new(!plan.keep_going && ledger.has_failed(name));
    let schedule = Schedule {
        plan,
        known: if ledger.cases == 0 {
            gathered.cases
        } else {
            Vec::new()
        },
        first_ordinal: ledger.cases,
        retired: plan
            .solvers
            .iter()
            .map(|solver| is_retired(solver.name()))
            .collect(),
        cold: ledger.cold.clone(),
        explaining: AtomicBool::new(false),
    };

    let ledger = Mutex::new(ledger);
    if plan.exhaustive.is_some() && !schedule.all_are_retired() {
        observer.exhausting(schedule.end().unwrap_or(0), &|| {
            exhaustive::estimate(&schedule, &ledger)
        });
    }
    let ticker = Ticker::new(&schedule, &ledger, folder, observer);
    ticker.write_checkpoint(State::Running)?;
    let mut triage = Triage {
        schedule: &schedule,
        ledger: &ledger,
        folder,
        observer,
        rules: &rules,
        findings: std::mem::take(&mut summary.findings),
    };
    let outcome = drive(&mut triage, &ticker, stopwatch);
    let mut state = if outcome.is_ok() {
        State::Finished
    } else {
        State::Stopped
    };
    for name in schedule.newly_cold() {
        let mut ledger = lock(&ledger);
        ledger.cold.insert(name.to_owned());
        ledger.forget_passes(plan);
        state = State::Stopped;
    }
    summary.error = ticker.write_checkpoint(state).and(outcome).err();
    (summary.ledger, summary.findings) = (lock(&ledger).clone(), triage.findings);
    let is_left = |known: &&KeyedCase| Some(&known.key) > summary.ledger.last_known.as_ref();
    summary.known_left = schedule.known.iter().filter(is_left).count();
    Ok(())
}

/// What a campaign found before it resumed. The corpus may be another by now, so each is saved.
fn earlier_findings(
    plan: &Plan<'_>,
    ledger: &Ledger,
    firsts: Vec<Record>,
    observer: &dyn Observer,
) -> Vec<GroupFinding> {
    let mut findings = Vec::new();
    for (group, record) in ledger.groups.iter().zip(firsts) {
        let mut finding = GroupFinding {
            is_new: false,
            ..GroupFinding::new(group.key.clone(), record)
        };
        finding.save(plan);
        if group.explained {
            observer.explained(&finding);
        }
        findings.push(finding);
    }
    findings
}

/// Starts the workers and the ticker, and collects on this thread.
fn drive(triage: &mut Triage<'_>, ticker: &Ticker<'_>, stopwatch: &mut Stopwatch) -> Result<()> {
    let (schedule, jobs) = (triage.schedule, triage.schedule.plan.jobs);
    let end = if ticker.was_spent_before() {
        0
    } else {
        schedule.end().unwrap_or(u64::MAX)
    };
    let queue = &WorkQueue::new(end, 3 * LARGEST_CHUNK * jobs as u64);

    thread::scope(|scope| {
        let _guard = AbandonOnPanic(queue);
        let (run_is_over, until_over) = channel::<()>();
        let ticking = scope.spawn(move || ticker.tick_until(&until_over, queue));
        let (ledger, observer) = (triage.ledger, triage.observer);
        scope.spawn(move || audit::audit(schedule, queue, ledger, observer));
        let (sender, batches) = channel();
        let mut workers = Vec::new();
        let started = (0..jobs).try_for_each(|number| {
            let worker = Worker {
                number,
                trials: Trials::new(schedule, ledger),
                queue,
                collector: sender.clone(),
            };
            let builder = thread::Builder::new().stack_size(WORKER_STACK);
            builder
                .spawn_scoped(scope, move || worker.work())
                .map(|worker| workers.push(worker))
        });
        drop(sender);
        let collected = started
            .map_err(|source| Error::System {
                action: format!("start {jobs} threads"),
                source,
            })
            .and_then(|()| collector::collect(triage, &batches, queue));
        queue.abandon();
        drop(run_is_over);
        for worker in workers {
            stopwatch.absorb(join(worker));
        }
        join(ticking).and(collected)
    })
}

/// Done once, at the end: while the run lasts, the smallest failures keep being replaced.
fn save_smallest(plan: &Plan<'_>, ledger: &Ledger) -> Result<()> {
    let Some(corpus) = &plan.corpus else {
        return Ok(());
    };
    for group in ledger.groups.iter().filter(|group| group.count > 1) {
        for example in &group.smallest {
            corpus.add(&example.record)?;
        }
    }
    Ok(())
}
