//! A disagreement that is in doubt is never dropped. It is shrunk in search of one that is certain,
//! and is otherwise saved, so that the run cannot pass.

use super::event::{Activity, Event};
use super::ledger::DoubtfulCase;
use super::plan::Plan;
use super::round::Round;
use super::trial::Suspect;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::{CaseId, Plain, Record};
use crate::judge::{Case, Failure, InDoubt, Verdict};

/// Returns a failure that stands, or else leaves the solver's smallest case in doubt in the ledger.
pub(super) fn resolve_or_save(
    round: &Round<'_>,
    solver: usize,
    id: impl FnOnce() -> Result<CaseId>,
    suspect: &Suspect,
    doubtful: &InDoubt,
) -> Result<Option<(CaseId, Case, Failure)>> {
    let (plan, judge) = (round.plan, round.plan.judge(solver));
    let name = judge.solver.name();
    if lock(&round.ledger).has_doubt_like(name, suspect.size, doubtful.failure.is_some()) {
        return Ok(None);
    }
    let record_of = |id: CaseId, case: &Case, doubtful: &InDoubt| {
        Record::plain(plan.problem, id, case).in_doubt(judge.solver, case, doubtful)
    };
    let mut record = record_of(id()?, &suspect.case, doubtful);
    let is_first = !lock(&round.ledger).has_doubtful_failure(name);
    if let Some(failure) = &doubtful.failure
        && is_first
        && !failure.kind.depends_on_load()
    {
        let shrink = || {
            plan.triage(solver)
                .shrink_doubtful(&record.id, &suspect.case, failure)
        };
        // An interruption must not lose the case.
        let shrunk = round
            .while_busy(Activity::Explaining, shrink)
            .inspect_err(|_| drop(save(plan, record.clone())))?;
        let id = CaseId {
            seed: record.id.seed,
            profile: record.id.profile.clone(),
            name: Some("a case shrunk from one in doubt".to_owned()),
            ..CaseId::default()
        };
        match shrunk {
            Some((case, Verdict::Fail(failure))) => return Ok(Some((id, case, *failure))),
            Some((case, Verdict::InDoubt(doubtful))) if doubtful.failure.is_some() => {
                record = record_of(id, &case, &doubtful);
            }
            _ => {}
        }
    }
    let saved = save(plan, record);
    if lock(&round.ledger).doubts.is_empty() {
        (round.emit)(Event::InDoubt(&saved));
    }
    lock(&round.ledger).offer_doubt(saved);
    Ok(None)
}

/// A saved case runs first the next time. If it cannot be saved, the report still shows it.
pub(super) fn save(plan: &Plan<'_>, record: Record) -> DoubtfulCase {
    let corpus = plan
        .corpus
        .as_ref()
        .filter(|corpus| corpus.add(&record).is_ok());
    let file = corpus.map(|corpus| corpus.path_of(&record));
    if let Some(file) = &file
        && Plain::Input.beside(file).is_none()
    {
        Plain::write_all(&record, file);
    }
    DoubtfulCase::new(
        plan.problem.measure.size(&record.original.input),
        record,
        file,
    )
}

/// The reference may have had only its share of the time. `None` if it answers with all of it.
pub(super) fn with_the_reference_asked_again(
    plan: &Plan<'_>,
    record: &Record,
) -> Result<Option<Record>> {
    let case = record.original.case(plan.problem)?.answered(plan.problem)?;
    let doubt = case.doubt.clone().zip(plan.solvers.first());
    Ok(doubt.map(|(doubt, solver)| {
        let doubtful = InDoubt {
            doubt,
            failure: None,
        };
        record.clone().in_doubt(solver.as_ref(), &case, &doubtful)
    }))
}
