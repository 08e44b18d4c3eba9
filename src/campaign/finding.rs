//! A confirmed failure on its way to the user: saved at once, then shrunk and explained.

use std::path::PathBuf;

use super::ledger::GroupKey;
use super::plan::{Plan, Shard};
use super::smaller::guess_smaller;
use crate::base::error::{Error, Result};
use crate::corpus::{Evidence, Plain, Record};
use crate::judge::{Judge, Scrutiny, Verdict};
use crate::problem::Basis;
use crate::program::outcome::{Kind, LARGEST_SHORT_LIMITED, RunCost, RunMode};
use crate::triage::explain::Inquiry;
use crate::triage::shrink::{Remake, Shrinker, shrink};

/// The first failure of its group.
pub(crate) struct GroupFinding {
    pub key: GroupKey,
    pub record: Record,
    /// Found since the campaign last resumed.
    pub is_new: bool,
    /// Shrinking ended on its budget.
    pub could_shrink_further: bool,
    /// Where it is saved, if it is.
    pub file: Option<PathBuf>,
    /// Why the latest save failed. The record must then reach the user in full.
    pub unsaved: Option<Error>,
}

impl GroupFinding {
    pub(super) fn new(key: GroupKey, record: Record) -> Self {
        Self {
            key,
            record,
            is_new: true,
            could_shrink_further: false,
            file: None,
            unsaved: None,
        }
    }

    pub(super) fn save(&mut self, plan: &Plan<'_>) {
        let Some(corpus) = &plan.corpus else { return };
        self.unsaved = corpus.update(&self.record).err();
        if self.unsaved.is_none() {
            let file = self.file.insert(corpus.path_of(&self.record));
            Plain::write_all(&self.record, file);
        }
    }

    /// Shrinks it, saves that, and explains it.
    pub(super) fn shrink_and_explain(&mut self, plan: &Plan<'_>, judge: Judge<'_>) -> Result<()> {
        std::thread::scope(|scope| {
            // An explainer will need that build, which can be made meanwhile.
            scope.spawn(|| judge.solver.build_sanitized());
            let mut inquiry = Inquiry::new(judge, plan.jobs, &plan.stop);
            if self.may_shrink(plan) && !self.shrink_by_known_mistake(plan, judge, &mut inquiry)? {
                self.shrink(plan, judge)?;
            }
            self.save(plan);
            guess_smaller(plan, judge, &mut self.record);
            self.record.explanation = Some(inquiry.explain(&self.record)?);
            plan.stop.check()
        })
    }

    fn may_shrink(&self, plan: &Plan<'_>) -> bool {
        // A description's smallest input, such as one of numbers near -10^9, may not be its simplest.
        let is_a_smallest =
            plan.exhaustive.is_some() && plan.shard == Shard::WHOLE && plan.problem.rules.is_some();
        self.key.kind != Kind::Flaky && !is_a_smallest
    }

    /// Shrinks against the known mistake that a program behaves like, which takes no process, and
    /// then holds the program to the result. Says whether that has settled it.
    fn shrink_by_known_mistake(
        &mut self,
        plan: &Plan<'_>,
        judge: Judge<'_>,
        inquiry: &mut Inquiry<'_>,
    ) -> Result<bool> {
        let kind = self.key.kind;
        if kind != Kind::WrongAnswer || judge.solver.cost() == RunCost::InProcess {
            return Ok(false);
        }
        let Some(mistake) = inquiry.look_alike(&self.record)? else {
            return Ok(false);
        };
        let stand_in = Judge {
            solver: &mistake,
            ..judge
        };
        let shrunk = shrink(
            stand_in,
            &self.record.original.input,
            kind,
            plan.shrink_budget_for(judge),
            &plan.stop,
        );
        self.could_shrink_further = shrunk.was_cut_short && !plan.stop.requested();
        let Some((case, _)) = shrunk.smallest else {
            return plan.stop.check().map(|()| true);
        };
        let failure = judge
            .try_case(&case, RunMode::Cold, Scrutiny::ConfirmShrunk)?
            .failure();
        let mut record = self.record.clone();
        record.shrunk = Some(Evidence::new(&case, failure.as_ref()));
        // If the program answers otherwise there, this also rules the mistake out.
        let is_alike = inquiry.look_alike(&record)?.is_some();
        let is_settled = is_alike && failure.is_some_and(|failure| failure.kind == kind);
        if is_settled {
            self.record = record;
        }
        Ok(is_settled)
    }

    /// Adds the shrunk form. If interrupted, it keeps as much as is certain.
    fn shrink(&mut self, plan: &Plan<'_>, judge: Judge<'_>) -> Result<()> {
        let original = &self.record.original;
        let (kind, input) = (self.key.kind, &original.input);
        let remake = Remake::of(plan.derived.as_ref(), plan.seed, self.record.id.index)?;
        // A second attempt is needed only if haste or a warm runtime misled the first.
        let may_hurry = kind == Kind::Timeout && input.len() <= LARGEST_SHORT_LIMITED;
        for is_hurried in [may_hurry, false] {
            let shrunk = Shrinker::new(
                judge,
                input,
                kind,
                plan.shrink_budget_for(judge),
                &plan.stop,
            )
            .answering(original.basis != Basis::Nothing)
            .keeping_the_gravity_of(&original.expected, original.actual.as_deref())
            .hurried(is_hurried)
            .run_own_passes(remake.as_ref());
            self.could_shrink_further = shrunk.was_cut_short && !plan.stop.requested();
            let Some((case, suspicion)) = shrunk.smallest else {
                break;
            };
            let failure = match judge.decide(&case, suspicion.run.clone(), Scrutiny::ConfirmShrunk)
            {
                Ok(Verdict::Fail(failure)) if failure.kind == kind => *failure,
                Ok(_) if suspicion.run.was_warm => continue,
                Err(Error::Interrupted) if !suspicion.run.was_warm && !kind.depends_on_load() => {
                    suspicion
                }
                // The original stands, whatever is the matter with the shrunk case.
                _ => break,
            };
            self.record.shrunk = Some(Evidence::new(&case, Some(&failure)));
            break;
        }
        plan.stop.check()
    }
}
