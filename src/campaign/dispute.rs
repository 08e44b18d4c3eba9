//! A disagreement that is in doubt is never dropped. It is shrunk in the hope of one that is
//! certain, and is otherwise kept, so that the run cannot pass.

use std::sync::atomic::Ordering;

use super::ledger::OpenDispute;
use super::plan::Plan;
use super::triage::Triage;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::{CaseId, Plain, Record};
use crate::judge::{Case, Dispute, Failure, Judge, Scrutiny, Verdict};
use crate::triage::shrink::{Remake, Shrinker, Wanted};

/// Returns a failure that stands, or else leaves the dispute in the ledger.
pub(super) fn pursue(
    triage: &Triage<'_>,
    judge: Judge<'_>,
    id: CaseId,
    case: &Case,
    dispute: &Dispute,
) -> Result<Option<(CaseId, Case, Failure)>> {
    let plan = triage.schedule.plan;
    let is_first = !lock(triage.ledger).has_dispute_like(judge.solver.name(), [u64::MAX; 4], true);
    let shrunk = match &dispute.failure {
        Some(failure) if is_first && !failure.kind.depends_on_load() => {
            triage.schedule.explaining.store(true, Ordering::Relaxed);
            let shrunk = shrink(plan, judge, &id, case, failure);
            triage.schedule.explaining.store(false, Ordering::Relaxed);
            shrunk?
        }
        _ => None,
    };
    let shrunk_id = CaseId {
        seed: id.seed,
        profile: id.profile.clone(),
        name: Some("a case shrunk from one in doubt".to_owned()),
        ..CaseId::default()
    };
    let (id, case, dispute) = match &shrunk {
        Some((case, Verdict::Fail(failure))) => {
            return Ok(Some((shrunk_id, case.clone(), *failure.clone())));
        }
        Some((case, Verdict::Skipped(dispute))) if dispute.failure.is_some() => {
            (shrunk_id, case, &**dispute)
        }
        _ => (id, case, dispute),
    };
    let open = keep(
        plan,
        Record::plain(plan.problem, id, case).disputing(judge.solver, case, dispute),
    );
    if lock(triage.ledger).disputes.is_empty() {
        triage.observer.disputed(&open);
    }
    lock(triage.ledger).offer_dispute(open);
    Ok(None)
}

fn shrink(
    plan: &Plan<'_>,
    judge: Judge<'_>,
    id: &CaseId,
    case: &Case,
    failure: &Failure,
) -> Result<Option<(Case, Verdict)>> {
    let remake = Remake::of(plan.derived.as_ref(), plan.seed, id.index)?;
    let shrunk = Shrinker::new(
        judge,
        &case.input,
        failure.kind,
        plan.shrink_budget_for(judge),
        &plan.stop,
    )
    .wanting(Wanted::Certainty)
    .run_own_passes(remake.as_ref());
    plan.stop.check()?;
    let Some((case, suspicion)) = shrunk.smallest else {
        return Ok(None);
    };
    let verdict = judge.decide(&case, suspicion.run, Scrutiny::Confirm)?;
    Ok(Some((case, verdict)))
}

/// Saved, it runs first the next time. The report shows it either way.
pub(super) fn keep(plan: &Plan<'_>, record: Record) -> OpenDispute {
    let file = plan.corpus.as_ref().and_then(|corpus| {
        corpus.add(&record).ok()?;
        Some(corpus.path_of(&record))
    });
    if let Some(file) = file
        .as_ref()
        .filter(|file| Plain::Input.beside(file).is_none())
    {
        Plain::write_all(&record, file);
    }
    OpenDispute::new(
        plan.problem.measure.size(&record.original.input),
        record,
        file,
    )
}
