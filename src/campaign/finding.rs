//! A confirmed failure on its way to the user: saved at once, then shrunk and explained.

use std::path::PathBuf;

use super::ledger::Likeness;
use super::plan::Plan;
use crate::corpus::{Evidence, Record};
use crate::diagnose::diagnose;
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::outcome::Kind;
use crate::shrink::{default_budget, shrink};

/// The first failure of its group.
pub(crate) struct Finding {
    pub likeness: Likeness,
    pub record: Record,
    /// Found in this sitting of the campaign.
    pub is_new: bool,
    /// Shrinking ended on its budget.
    pub could_shrink_further: bool,
    /// Where it is saved, if it is.
    pub file: Option<PathBuf>,
    /// Why the latest save failed. The record must then reach the user in full.
    pub unsaved: Option<Error>,
}

impl Finding {
    pub(super) fn new(likeness: Likeness, record: Record) -> Self {
        Self {
            likeness,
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
            self.file = Some(corpus.path_of(&self.record));
        }
    }

    /// Shrinks it, saves that, and explains it.
    pub(super) fn work_up(&mut self, plan: &Plan<'_>, judge: Judge<'_>) -> Result<()> {
        let original = self.record.original.input.clone();
        let has_a_place = self.likeness.kind != Kind::OutputLimit;
        let locate = |input: &str| {
            has_a_place
                .then(|| judge.solver.sanitizer_report(input))
                .flatten()
                .map(|report| report.to_string())
        };
        std::thread::scope(|scope| {
            // The first search has to compile, which can be done meanwhile.
            let in_original = scope.spawn(|| locate(&original));
            self.shrink(plan, judge)?;
            self.save(plan);
            let mut explanation = diagnose(judge, &self.record, plan.jobs, &plan.stop)?;
            let in_original =
                in_original.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let in_shrunk = self.record.shrunk.as_ref().and_then(|shrunk| locate(&shrunk.input));
            explanation.notes.splice(..0, in_shrunk.or(in_original));
            let Evidence { input, expected, actual, .. } = self.record.smallest();
            if let (Kind::WrongAnswer, Some(actual)) = (self.likeness.kind, actual) {
                explanation.notes.extend(judge.puzzle.why_rejected(input, expected, actual));
            }
            self.record.explanation = Some(explanation);
            plan.stop.check()
        })
    }

    /// Adds the shrunk form. If interrupted, it keeps as much as it can vouch for.
    fn shrink(&mut self, plan: &Plan<'_>, judge: Judge<'_>) -> Result<()> {
        let (kind, input) = (self.likeness.kind, &self.record.original.input);
        // A second attempt is needed only if a warm runtime misled the first, and is then cold.
        for _ in 0..if kind == Kind::Flaky { 0 } else { 2 } {
            let budget = plan.shrink_budget.unwrap_or(default_budget(judge.solver.cost()));
            let shrunk = shrink(judge, input, kind, budget, &plan.stop);
            self.could_shrink_further = shrunk.was_cut_short && !plan.stop.requested();
            let Some((case, suspicion)) = shrunk.smallest else { break };
            let failure = match judge.confirm(&case, suspicion.clone()) {
                Ok(Some(failure)) if failure.kind == kind => failure,
                Ok(_) if suspicion.was_warm() => continue,
                Err(Error::Interrupted)
                    if !suspicion.was_warm() && !suspicion.depends_on_load() =>
                {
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
