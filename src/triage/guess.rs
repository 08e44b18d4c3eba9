//! What a finding gains from a guessed description: a smaller input to look at if its own is
//! legal, and otherwise what to check.

use super::Triage;
use super::shrink::{Goal, Shrinker};
use crate::corpus::{Evidence, Record};
use crate::input::{InputModel, Source};
use crate::judge::{Case, Scrutiny, Verdict};
use crate::problem::{Doubt, Legality, Origin};
use crate::program::outcome::{Kind, RunMode};

/// An input that exceeds a limit by its size would take minutes to shrink, and stay unreadable.
const LARGEST_SLOW_INPUT: usize = 4 << 10;

impl Triage<'_> {
    /// Sets `to_check`, or `smaller` and `inferred_format`. If anything goes wrong, the finding stays as
    /// it was.
    pub(super) fn add_guesses(&self, record: &mut Record) {
        let Self { judge, budget, .. } = *self;
        let (inputs, smallest) = (&judge.problem.inputs, record.smallest());
        let is_guessed = smallest.legality == Legality::Guessed;
        if !is_guessed && (budget == 0 || inputs.legality(Origin::Derived) != Legality::Guessed) {
            return;
        }
        let Some(model) = inputs.model_of(&smallest.input) else {
            return;
        };
        if is_guessed {
            record.to_check = Some(model.what_to_check(&smallest.input));
            return;
        }
        record.smaller = self.shrink_by_guess(record, &model);
        if model.source == Source::Examples && !inputs.profiles().is_empty() {
            record.inferred_format = Some(model.description().text_without_marks());
        }
    }

    /// The result is only shown. The finding itself keeps its input, for which something vouches.
    fn shrink_by_guess(&self, record: &Record, model: &InputModel) -> Option<Evidence> {
        let judge = self.judge;
        let (kind, legal) = (record.kind?, record.smallest());
        let has_growth = record
            .cost
            .as_ref()
            .is_some_and(|cost| cost.growth.is_some());
        if kind == Kind::Flaky
            || has_growth
            || record.heavy && legal.input.len() > LARGEST_SLOW_INPUT
        {
            return None;
        }
        let mut goal = Goal {
            is_guessed: true,
            has_short_limit: kind == Kind::Timeout,
            ..Goal::like(kind, legal)
        };
        // An illegal input makes almost any program crash, but in another place.
        if kind == Kind::Crash {
            let case = Case::new(judge.problem, legal.input.clone(), legal.origin);
            let verdict = judge
                .try_case(&case, RunMode::Cold, Scrutiny::OneRun)
                .ok()?;
            goal.crash_signature = verdict.failure()?.crash_signature();
        }
        let shrunk = Shrinker::new(judge, &legal.input, goal, self.budget, self.stop)
            .on_threads(self.jobs)
            .run(&[model]);
        let (case, suspicion) = shrunk.smallest?;
        let failure = match judge.decide(&case, suspicion.run, Scrutiny::ConfirmShrunk) {
            Ok(Verdict::Fail(failure)) => *failure,
            Ok(Verdict::InDoubt(doubtful)) if matches!(doubtful.doubt, Doubt::Unvouched) => {
                doubtful.failure?
            }
            _ => return None,
        };
        (failure.kind == kind).then(|| Evidence::new(&case, Some(&failure)))
    }
}
