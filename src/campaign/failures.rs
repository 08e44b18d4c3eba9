//! The loop's steps for a failure: confirm it, save it, and have it shrunk and explained.
//!
//! Failures that look alike form a group. Only a group's first is shrunk and explained, and only
//! its few smallest are saved; the others are counted.

use super::event::{Activity, Event};
use super::finding::Finding;
use super::ledger::{Entry, Example, GroupKey};
use super::plan::Shard;
use super::round::Round;
use super::trial::Suspect;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::{CaseId, Cost, Record};
use crate::judge::{Failure, Scrutiny, Verdict};
use crate::program::outcome::Kind;

/// Has the judge look into a suspicion. A full confirmation costs many runs, so it is left out for
/// a failure that will only be counted, such as the thousandth of a group under `--keep-going`.
pub(super) fn confirm(
    round: &Round<'_>,
    solver: usize,
    suspect: &Suspect,
    suspicion: Verdict,
) -> Result<Verdict> {
    let (judge, case) = (round.plan.judge(solver), &suspect.case);
    let Some(failure) = suspicion.suspicion() else {
        return Ok(suspicion);
    };
    let has_smaller_doubt =
        lock(&round.ledger).has_doubt_like(judge.solver.name(), suspect.size, true);
    let is_only_counted = |verdict: &Verdict| match verdict {
        Verdict::Fail(failure) => is_repeat(round, solver, suspect, failure),
        Verdict::InDoubt(_) => has_smaller_doubt,
        Verdict::Pass | Verdict::Unchecked => false,
    };
    if matches!(suspicion, Verdict::Fail(_)) && (has_smaller_doubt || is_only_counted(&suspicion)) {
        // Second opinions can change the verdict into one that is worth confirming after all.
        let verdict = judge.decide(case, failure.run.clone(), Scrutiny::SecondOpinions)?;
        if is_only_counted(&verdict) {
            return Ok(verdict);
        }
    }
    judge.decide(case, failure.run.clone(), Scrutiny::Confirm)
}

/// Whether the failure's group exists, and has enough smaller examples.
fn is_repeat(round: &Round<'_>, solver: usize, suspect: &Suspect, failure: &Failure) -> bool {
    let key = group_key(round, solver, suspect, failure);
    let ledger = lock(&round.ledger);
    // A busy machine can cause such a failure, so each one is confirmed before it counts.
    !failure.kind.depends_on_load()
        && ledger
            .group(&key)
            .is_some_and(|group| !group.would_keep(suspect.size, &suspect.case.input))
}

/// Saves a failure at once if it is the first of its group, and returns its entry for the ledger.
pub(super) fn save(
    round: &Round<'_>,
    findings: &mut Vec<Finding>,
    solver: usize,
    id: impl FnOnce() -> Result<CaseId>,
    suspect: &Suspect,
    failure: &Failure,
) -> Result<Entry> {
    let (plan, case) = (round.plan, &suspect.case);
    let key = group_key(round, solver, suspect, failure);
    if is_repeat(round, solver, suspect, failure) {
        return Ok(Entry { key, example: None });
    }
    let record =
        Record::plain(plan.problem, id()?, case).blaming(plan.judge(solver).solver, case, failure);
    if findings.iter().all(|finding| finding.key != key) {
        if !plan.keep_going && failure.kind != Kind::Timeout {
            round.retire(solver);
        }
        let mut finding = Finding::new(key.clone(), record.clone());
        finding.save(plan.corpus.as_ref());
        (round.emit)(Event::Found(&finding));
        findings.push(finding);
        keep_in_campaign(round, &record)?;
    }
    Ok(Entry {
        key,
        example: Some(Example {
            size: suspect.size,
            record,
        }),
    })
}

/// Coarse, and known without shrinking. Checkpoints store the signature, so its form never changes.
fn group_key(round: &Round<'_>, solver: usize, suspect: &Suspect, failure: &Failure) -> GroupKey {
    let plan = round.plan;
    let signature = if failure.kind == Kind::WrongAnswer {
        let direction = plan
            .problem
            .oracle
            .direction(&suspect.case.expected, &failure.run.output);
        let mut rare_rules = round.rules.iter().filter(|rule| rule.is_rare);
        match rare_rules.find(|rule| suspect.rules & rule.bit != 0) {
            Some(rarest) => format!("{direction}; {}", rarest.name),
            None => direction.to_owned(),
        }
    } else {
        failure.crash_signature().unwrap_or_default()
    };
    GroupKey {
        solver: plan.solvers[solver].name().to_owned(),
        kind: failure.kind,
        signature,
    }
}

/// Works on each finding that is not yet explained. What an interruption cuts short is saved, and
/// is done again when the campaign resumes.
pub(super) fn shrink_and_explain(round: &Round<'_>, findings: &mut [Finding]) -> Result<()> {
    let plan = round.plan;
    for finding in findings {
        if lock(&round.ledger)
            .group(&finding.key)
            .is_none_or(|group| group.explained)
        {
            continue;
        }
        let mut names = plan.solvers.iter().map(|solver| solver.name());
        let Some(solver) = names.position(|name| name == finding.key.solver) else {
            continue;
        };
        let finished = round.while_busy(Activity::Explaining, || triage(round, solver, finding));
        finding.save(plan.corpus.as_ref());
        (round.emit)(Event::Explained(finding));
        keep_in_campaign(round, &finding.record)?;
        finished?;
        let mut ledger = lock(&round.ledger);
        if let Some(group) = ledger.group_mut(&finding.key) {
            group.explained = true;
            group.is_narrow = group.key.kind == Kind::Timeout
                && finding.record.cost.as_ref().is_some_and(Cost::is_narrow);
        }
        if !plan.keep_going && ledger.has_failed_for_good(&finding.key.solver) {
            round.retire(solver);
        }
    }
    Ok(())
}

fn triage(round: &Round<'_>, solver: usize, finding: &mut Finding) -> Result<()> {
    let (plan, kind) = (round.plan, finding.key.kind);
    // A puzzle lists its inputs smallest first. A description's first, such as numbers near -10^9,
    // need not be its simplest.
    let is_smallest =
        plan.is_exhaustive() && plan.shard == Shard::WHOLE && plan.problem.rules.is_some();
    std::thread::scope(|scope| {
        if let Some(program) = plan.solvers[solver].as_program() {
            // The explanation will need that build, which can be made meanwhile.
            scope.spawn(|| program.build_sanitized());
        }
        let mut triage = plan.triage(solver);
        if finding.record.heavy && !is_smallest {
            let family = finding.family.as_ref();
            finding.could_shrink_further =
                triage.measure_cost(&mut finding.record, kind, family)?;
        } else if kind != Kind::Flaky && !is_smallest {
            finding.could_shrink_further = triage.shrink(&mut finding.record, kind)?;
            finding.save(plan.corpus.as_ref());
        }
        triage.explain(&mut finding.record)
    })
}

fn keep_in_campaign(round: &Round<'_>, record: &Record) -> Result<()> {
    round.folder.map_or(Ok(()), |folder| folder.keep(record))
}
