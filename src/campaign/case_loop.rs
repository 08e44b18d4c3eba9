//! The way of one case: make it, ask the reference, run the solvers and judge them. Then confirm
//! a failure, save it, shrink it and explain it.

use super::event::Event;
use super::finding::Finding;
use super::guide::{Guide, Observed};
use super::ledger::Entry;
use super::round::Round;
use super::second_look::{self, GivenUpCase};
use super::source::ReadyCase;
use super::timing::Stopwatch;
use super::trial::{Batch, Suspect, Trial};
use super::{doubts, failures, hunts};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::CaseId;
use crate::input::shapes::Scale;
use crate::judge::{Scrutiny, Verdict};
use crate::problem::Doubt;
use crate::program::outcome::LARGEST_SHORT_LIMITED;

/// The first half runs on many threads, in any order. It only raises suspicions.
pub(super) fn run_case(
    round: &Round<'_>,
    position: u64,
    stopwatch: &mut Stopwatch,
) -> Result<Trial> {
    let guide = round.guide_at(position);
    let guided = guide.as_ref().map(|guide| round.guided_case(guide));
    let ready = match guided.transpose()?.flatten() {
        Some(ready) => Some(ready),
        None => round.schedule.case_at(position)?,
    };
    let mut observed = Observed {
        is_mutant: ready.as_ref().is_some_and(|ready| ready.aim.is_some()),
        ..Observed::default()
    };
    let is_small =
        (ready.as_ref().and_then(|ready| ready.scale)).is_some_and(|it| it < Scale::Medium);
    let mut run = |ready| run_solvers(round, ready, guide.as_ref(), &mut observed, stopwatch);
    let mut trial = ready.map_or(Ok(Trial::without_input()), &mut run)?;
    if is_small && let Some(lighter) = round.stand_in_for(&trial)? {
        let heavy = std::mem::replace(&mut trial, run(lighter)?);
        trial.reference_run = heavy.reference_run.or(trial.reference_run);
        trial.given_up = (heavy.given_up).map(|it| {
            Box::new(GivenUpCase {
                is_counted: false,
                ..*it
            })
        });
    }
    trial.observed = guide.map(|_| Box::new(observed));
    Ok(trial)
}

fn run_solvers(
    round: &Round<'_>,
    mut ready: ReadyCase,
    guide: Option<&Guide>,
    observed: &mut Observed,
    stopwatch: &mut Stopwatch,
) -> Result<Trial> {
    let is_large = ready.case.input.len() > LARGEST_SHORT_LIMITED;
    let is_excused = |solver: usize| is_large && round.is_known_to_be_slow(solver);
    if is_large && round.solvers_under_test().all(is_excused) {
        return Ok(Trial::not_run(
            "the program is too slow for large cases",
            &ready,
        ));
    }
    let reference_run = round.ask_reference(&mut ready)?;
    let (mut suspicions, mut unsettled, mut has_output) = (Vec::new(), Vec::new(), false);
    stopwatch.next_case();
    if round.plan.problem.rules.is_none() {
        stopwatch.examples.add(&ready.case.input);
    }
    for solver in round
        .solvers_under_test()
        .filter(|&solver| !is_excused(solver))
    {
        let judge = round.plan.judge(solver);
        // A program that is running may be about to time out.
        let running = judge.solver.as_program().map(|_| round.unsettle(solver));
        let run = stopwatch.run(solver, judge.solver, &ready.case.input, ready.run_mode())?;
        has_output |= run.has_text();
        let guided = guide.map(|guide| (guide, run.output.clone()));
        match (judge.decide(&ready.case, run, Scrutiny::OneRun)?, guided) {
            (Verdict::Pass | Verdict::Unchecked, None) => {}
            (Verdict::Pass | Verdict::Unchecked, Some((guide, output))) => {
                drop(running);
                round.observe(guide, &ready, (solver, &output), observed)?;
            }
            (verdict, _) => {
                suspicions.push((solver, verdict));
                unsettled.push(round.unsettle(solver));
            }
        }
    }
    let trial = Trial::new(round.plan, ready, reference_run, suspicions, has_output)?;
    Ok(Trial {
        _unsettled: unsettled,
        ..trial
    })
}

/// The second half runs on one thread, in the order of the cases. That is why no result depends
/// on the number of threads.
pub(super) fn settle(
    round: &Round<'_>,
    mut batch: Batch,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    let position = batch.positions.end - 1;
    let confirm = |trial: Result<Trial>| confirm_and_save(round, position, trial?, findings);
    let last = batch.last.take().map(confirm).transpose();
    let last = last.map_err(|error| round.locate(position, error))?;
    round.enter_in_ledger(batch, last);
    tell_of_earlier_failures(round, position);
    failures::shrink_and_explain(round, findings)?;
    second_look::take_if_due(round, findings, false)?;
    hunts::run_those_due(round, findings, false)
}

/// The saved cases run first, so this is the first thing that a user hears after an edit.
fn tell_of_earlier_failures(round: &Round<'_>, position: u64) {
    let failed_by = |position| round.schedule.known_at(position)?.failed_by.as_deref();
    let mut names = round.plan.solvers.iter().map(|solver| solver.name());
    let Some(solver) = failed_by(position).filter(|&own| names.any(|name| name == own)) else {
        return;
    };
    let known = &round.schedule.known[position as usize + 1..];
    let is_last = known
        .iter()
        .all(|case| case.failed_by.as_deref() != Some(solver));
    let ledger = lock(&round.ledger);
    let passes = !ledger.has_failed(solver);
    let is_news = !passes || is_last && !ledger.has_doubtful_failure(solver);
    drop(ledger);
    if is_news {
        (round.emit)(Event::Retried { solver, passes });
    }
}

/// One cold run settles that. The runs that follow only tell a steady mistake from a flaky one.
fn tell_if_still_wrong(
    round: &Round<'_>,
    position: u64,
    solver: usize,
    suspect: &Suspect,
) -> Result<()> {
    let judge = round.plan.judge(solver);
    let (solver, known) = (judge.solver.name(), round.schedule.known_at(position));
    let is_its_own =
        known.is_some_and(|it| it.is_confirmed && it.failed_by.as_deref() == Some(solver));
    if is_its_own && judge.try_plainly(&suspect.case)?.failure().is_some() {
        (round.emit)(Event::Retried {
            solver,
            passes: false,
        });
    }
    Ok(())
}

fn confirm_and_save(
    round: &Round<'_>,
    position: u64,
    mut trial: Trial,
    findings: &mut Vec<Finding>,
) -> Result<(Trial, Vec<Entry>)> {
    for (solver, case, report) in trial.observed.iter().flat_map(|observed| &observed.leads) {
        if !round.is_retired(*solver) {
            round.note_undefined_behaviour(*solver, position, case, report);
        }
    }
    let Some((suspect, mut suspicions)) = trial.suspicions.take().map(|boxed| *boxed) else {
        return Ok((trial, Vec::new()));
    };
    suspicions.retain(|(solver, _)| !round.is_retired(*solver));
    let id = || round.schedule.id_of_finding(position, &suspect.case);
    let mut entries = Vec::new();
    for (solver, suspicion) in suspicions {
        if suspicion
            .suspicion()
            .is_some_and(|failure| !failure.kind.depends_on_load())
        {
            tell_if_still_wrong(round, position, solver, &suspect)?;
        }
        let (entry, doubt) = decide_and_save(round, findings, solver, id, &suspect, suspicion)?;
        entries.extend(entry);
        doubt.iter().for_each(|doubt| trial.skip(doubt));
    }
    Ok((trial, entries))
}

/// Gives the ledger's entry for a failure that stands, and the doubt if the case is in one.
pub(super) fn decide_and_save(
    round: &Round<'_>,
    findings: &mut Vec<Finding>,
    solver: usize,
    id: impl FnOnce() -> Result<CaseId>,
    suspect: &Suspect,
    suspicion: Verdict,
) -> Result<(Option<Entry>, Option<Doubt>)> {
    match failures::confirm(round, solver, suspect, suspicion)? {
        Verdict::Pass | Verdict::Unchecked => Ok((None, None)),
        Verdict::Fail(failure) => {
            let entry = failures::save(round, findings, solver, id, suspect, &failure)?;
            Ok((Some(entry), None))
        }
        Verdict::InDoubt(doubtful) => {
            let certain = doubts::resolve_or_save(round, solver, id, suspect, &doubtful)?;
            let save = |(id, case, failure)| {
                let shrunk = Suspect::new(round.plan.problem, case)?;
                failures::save(round, findings, solver, || Ok(id), &shrunk, &failure)
            };
            Ok((certain.map(save).transpose()?, Some(doubtful.doubt)))
        }
    }
}
