//! A run from start to end: resumes it, starts its threads, and sums it up.

use std::sync::mpsc::channel;
use std::thread;

use super::checkpoint::{CampaignFolder, Checkpoint, State};
use super::event::{Emit, Event};
use super::finding::Finding;
use super::known::KeyedCase;
use super::ledger::Ledger;
use super::plan::{Budget, Plan};
use super::queue::{AbandonOnPanic, WorkQueue};
use super::round::Round;
use super::search::Search;
use super::summary::{Reach, Summary};
use super::ticker::Ticker;
use super::timing::Stopwatch;
use super::workers::{self, LARGEST_CHUNK};
use super::{audit, doubts, estimate, forecast, hunts, known, no_verdict};
use crate::base::error::{Error, Result};
use crate::base::sync::{join, lock};

/// A closure under test may recurse as deeply as it could on a main thread.
const WORKER_STACK: usize = 8 << 20;

/// With fewer whole runs of its instrumented build, a line that was not reached says nothing.
const RUNS_TO_KNOW_LINES: u64 = 150;

/// A run that has been through the cases of one plan, and may go on with those of a later one.
pub(crate) struct Run<'a> {
    folder: Option<&'a CampaignFolder>,
    summary: Summary,
    stopwatch: Stopwatch,
    is_resumed: bool,
    has_solvers_left: bool,
}

impl<'a> Run<'a> {
    /// An error means that the run never began. A later one is in the summary.
    pub fn begin(
        plan: &Plan<'_>,
        folder: Option<&'a CampaignFolder>,
        emit: Emit<'_>,
    ) -> Result<Self> {
        let mut run = Self {
            folder,
            summary: match folder {
                Some(folder) => resume(plan, folder, emit)?,
                None => Summary::default(),
            },
            stopwatch: Stopwatch::new(plan),
            is_resumed: folder.is_some_and(|folder| folder.recorded_seed().is_some()),
            has_solvers_left: true,
        };
        let known = run.gather(plan, emit)?;
        run.run_rounds(plan, known, emit)?;
        Ok(run)
    }

    pub fn has_findings(&self) -> bool {
        !self.summary.findings.is_empty()
    }

    /// Whether only the lack of further cases has ended it.
    pub fn can_go_on(&self) -> bool {
        self.has_solvers_left && self.summary.error.is_none() && self.summary.known_left == 0
    }

    /// Goes on with a plan whose source is no longer pending.
    pub fn go_on(&mut self, plan: &Plan<'_>, emit: Emit<'_>) {
        if self.can_go_on()
            && let Err(error) = self.run_rounds(plan, Vec::new(), emit)
        {
            self.end_with(error);
        }
    }

    pub fn end_with(&mut self, error: Error) {
        self.summary.error.get_or_insert(error);
    }

    pub fn finish(self, plan: &Plan<'_>) -> Summary {
        let (mut summary, stopwatch) = (self.summary, self.stopwatch);
        conclude(plan, self.folder, &mut summary);
        plan.stop.until(
            summary.deadline,
            || true,
            || {
                summary.timings = stopwatch.finish(plan, &summary.findings);
                // The verdict stands without it, whatever has cut it short.
                let _ = forecast::add_to(&mut summary, plan, stopwatch.examples);
            },
        );
        summary.reaches = reaches(plan, &summary.ledger);
        summary
    }

    fn gather(&mut self, plan: &Plan<'_>, emit: Emit<'_>) -> Result<Vec<KeyedCase>> {
        let summary = &mut self.summary;
        let known = known::gather(plan, self.is_resumed, summary.ledger.last_known.as_deref())?;
        for error in known.bad_files.iter().skip(summary.bad_files) {
            emit(Event::BadFile(error));
        }
        (summary.bad_files, summary.skipped) = (known.bad_files.len(), known.skipped);
        Ok(known.cases)
    }

    fn run_rounds(
        &mut self,
        plan: &Plan<'_>,
        mut known: Vec<KeyedCase>,
        emit: Emit<'_>,
    ) -> Result<()> {
        let time_is_up = plan.deadline_after(self.summary.ledger.seconds);
        self.summary.deadline = time_is_up.and_then(|instant| instant.checked_add(Budget::GRACE));
        loop {
            let round = Round::new(plan, self.summary.ledger.clone(), known, self.folder, emit);
            let has_gone_cold = run_round(&round, &mut self.summary, &mut self.stopwatch)?;
            self.has_solvers_left = round.has_solvers_left();
            if self.summary.error.is_some() || !has_gone_cold {
                return Ok(());
            }
            self.is_resumed |= self.has_findings();
            known = self.gather(plan, emit)?;
        }
    }
}

fn reaches(plan: &Plan<'_>, ledger: &Ledger) -> Vec<Reach> {
    let Some(learned) = ledger.search.as_ref().map(Search::so_far) else {
        return Vec::new();
    };
    let of_solver = |solver: usize| match (
        learned.whole_runs(solver),
        plan.solvers[solver].as_program(),
    ) {
        (0, _) | (_, None) => Reach::Unwatched,
        // The blocks of a solver that has failed are forgotten.
        (runs, Some(program))
            if runs >= RUNS_TO_KNOW_LINES && !ledger.has_failed(program.name()) =>
        {
            (program.lines_outside(learned.blocks(solver))).map_or(Reach::Unknown, Reach::AllBut)
        }
        _ => Reach::Unknown,
    };
    (0..plan.solvers.len()).map(of_solver).collect()
}

fn resume(plan: &Plan<'_>, folder: &CampaignFolder, emit: Emit<'_>) -> Result<Summary> {
    let (mut ledger, firsts) = folder.resume(plan)?;
    if ledger.must_run_again {
        ledger.forget_passes(plan.keep_going);
        ledger.seconds = 0.0;
    }
    for solver in plan.solvers {
        if ledger.cold.contains(solver.name()) {
            solver.distrust_warm_runs();
        }
    }
    let mut findings = Vec::new();
    for (group, record) in ledger.groups.iter().zip(firsts) {
        let mut finding = Finding {
            is_new: false,
            ..Finding::new(group.key.clone(), record)
        };
        // The corpus may be another one by now.
        finding.save(plan.corpus.as_ref());
        if group.explained {
            emit(Event::Explained(&finding));
        }
        findings.push(finding);
    }
    Ok(Summary {
        ledger,
        findings,
        ..Summary::default()
    })
}

/// Runs until the budget is spent, or until a solver has to go cold, which it then returns.
fn run_round(round: &Round<'_>, summary: &mut Summary, stopwatch: &mut Stopwatch) -> Result<bool> {
    let plan = round.plan;
    if plan.estimate && plan.is_exhaustive() && round.has_solvers_left() {
        let cases = round.schedule.end().unwrap_or(0);
        (round.emit)(Event::Estimate {
            cases,
            time: estimate::time_for(round, cases),
        });
    }
    let ticker = Ticker::new(round);
    ticker.write_checkpoint(State::Running)?;
    let run = || run_threads(round, &ticker, &mut summary.findings, stopwatch);
    let ended = match plan
        .stop
        .until(summary.deadline, || round.may_be_cut_short(), run)
    {
        Err(Error::Interrupted) if !plan.stop.is_by_the_user() => Ok(()),
        ended => ended,
    };
    stopwatch.absorb(std::mem::replace(
        &mut lock(&round.hunted_runs),
        Stopwatch::new(plan),
    ));

    let newly_cold: Vec<String> = round.newly_cold().map(str::to_owned).collect();
    let has_gone_cold = !newly_cold.is_empty();
    if has_gone_cold {
        let mut ledger = lock(&round.ledger);
        ledger.cold.extend(newly_cold);
        ledger.forget_passes(plan.keep_going);
    }
    let state = if ended.is_ok() && !has_gone_cold {
        State::Finished
    } else {
        State::Stopped
    };
    summary.error = ticker.write_checkpoint(state).and(ended).err();
    summary.is_hunt_cut_short = round.is_too_late_to_hunt();
    summary.ledger = lock(&round.ledger).clone();
    let keys = round.schedule.known.iter().map(|known| Some(&known.key));
    summary.known_left = keys
        .filter(|&key| key > summary.ledger.last_known.as_ref())
        .count();
    Ok(has_gone_cold)
}

/// Starts the workers, the ticker and the audit, and collects the results on this thread.
fn run_threads(
    round: &Round<'_>,
    ticker: &Ticker<'_>,
    findings: &mut Vec<Finding>,
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    let jobs = round.plan.jobs;
    let end = match ticker.was_spent_before() {
        true => 0,
        false => round.schedule.end().unwrap_or(u64::MAX),
    };
    let queue = &WorkQueue::new(end, 3 * LARGEST_CHUNK * jobs as u64);
    thread::scope(|scope| {
        let _guard = AbandonOnPanic(queue);
        let (round_is_over, until_over) = channel::<()>();
        let ticking = scope.spawn(move || ticker.tick_until(&until_over, queue));
        scope.spawn(|| audit::audit(round, queue));
        // A campaign may have been stopped in a hunt, which then goes before any further case.
        hunts::run_those_due(round, findings, false).inspect_err(|_| queue.abandon())?;
        let (sender, batches) = channel();
        let mut threads = Vec::new();
        let started = (0..jobs).try_for_each(|number| {
            let sender = sender.clone();
            let work = move || workers::work(round, number, queue, &sender);
            let builder = thread::Builder::new().stack_size(WORKER_STACK);
            builder
                .spawn_scoped(scope, work)
                .map(|thread| threads.push(thread))
        });
        drop(sender);
        let collected = match started {
            Ok(()) => workers::collect(round, queue, &batches, findings),
            Err(source) => Err(Error::System {
                action: format!("start {jobs} threads"),
                source,
            }),
        };
        queue.abandon();
        drop(round_is_over);
        for thread in threads {
            stopwatch.absorb(join(thread));
        }
        join(ticking).and(collected)
    })
}

fn conclude(plan: &Plan<'_>, folder: Option<&CampaignFolder>, summary: &mut Summary) {
    let saved = save_smallest(plan, summary);
    summary.error = summary.error.take().or(saved.err());
    summary.doubts = summary.ledger.open_doubts().cloned().collect();
    if summary.error.is_some() || !summary.findings.is_empty() {
        return;
    }
    if summary.doubts.is_empty()
        && let Some(record) = summary.ledger.reference.unexplained_failure()
    {
        match doubts::with_the_reference_asked_again(plan, record) {
            Ok(record) => summary
                .doubts
                .extend(record.map(|record| doubts::save(plan, record))),
            Err(error) => return summary.error = Some(error),
        }
    }
    summary.no_verdict = no_verdict::cause(plan, summary);
    if let (Some(folder), Some(cause)) = (folder, &summary.no_verdict) {
        let mut checkpoint = Checkpoint::new(plan, summary.ledger.clone(), State::Finished);
        checkpoint.no_verdict = Some(cause.to_string());
        summary.error = folder.write(&checkpoint).err();
    }
}

/// Done once, at the end: while the run lasts, a group's smallest failures keep being replaced.
fn save_smallest(plan: &Plan<'_>, summary: &Summary) -> Result<()> {
    let Some(corpus) = &plan.corpus else {
        return Ok(());
    };
    let groups = summary.ledger.groups.iter().filter(|group| group.count > 1);
    for example in groups.flat_map(|group| &group.smallest) {
        corpus.add(&example.record)?;
    }
    Ok(())
}
