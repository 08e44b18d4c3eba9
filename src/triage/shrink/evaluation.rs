//! Runs one candidate. That changes nothing in the shrinker, so several can run side by side.

use std::time::Duration;

use super::goal::{Goal, Wanted};
use crate::base::error::Result;
use crate::judge::{Case, Failure, Judge, Scrutiny, Verdict};
use crate::problem::{Basis, Doubt, Origin, Patience};
use crate::program::outcome::Kind;

/// A large case costs one more evaluation for each this many bytes.
const BYTES_LIKE_AN_EVALUATION: usize = 16 << 10;

/// The sanitizers take long to name a line, so one budget pays for only this many reports.
const REPORTS_A_BUDGET: u32 = 100;

/// The reference has used far more than its short limit.
const LONG_WAIT: Duration = Duration::from_secs(1);

pub(super) struct Evaluator<'a> {
    pub judge: Judge<'a>,
    pub goal: Goal,
    pub budget: u32,
    patience: Patience,
}

#[derive(Default)]
pub(super) struct Evaluation {
    /// What it takes of the budget.
    pub cost: u32,
    /// `None` if the reference was asked, and has no answer.
    pub case: Option<Case>,
    /// Set if the solver fails in the way that is wanted.
    pub failure: Option<Failure>,
    /// It is what the search was for, whatever its size.
    pub is_final: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(judge: Judge<'a>, original: &str, goal: Goal, budget: u32) -> Self {
        // A smaller case may well take the reference as long as the original did, but not far longer.
        let time_for_the_original = || {
            let case = Case::new(judge.problem, original.to_owned(), Origin::Generated);
            let case = (case.answered_with(judge.problem, Patience::UnlessHopeless)).ok()?;
            case.doubt.is_none().then_some(case.reference_time)
        };
        let time = goal.is_answered.then(time_for_the_original).flatten();
        Self {
            judge,
            goal,
            budget,
            patience: Patience::Brief(4 * time.unwrap_or_default()),
        }
    }

    pub fn evaluate(&self, candidate: String) -> Evaluation {
        let mut evaluation = Evaluation {
            cost: 1 + (candidate.len() / BYTES_LIKE_AN_EVALUATION) as u32,
            ..Evaluation::default()
        };
        // A candidate that cannot be judged is no counterexample, and the finding still stands.
        if let Ok(Some(case)) = self.case_of(candidate, &mut evaluation) {
            evaluation.failure = self.failure_on(&case, &mut evaluation).ok().flatten();
            evaluation.case = Some(case);
        }
        evaluation
    }

    fn case_of(&self, input: String, evaluation: &mut Evaluation) -> Result<Option<Case>> {
        let mut case = Case::new(self.judge.problem, input, Origin::Shrunk);
        if self.goal.is_guessed {
            case = case.guessed();
        }
        if !self.goal.is_answered {
            return Ok(Some(case));
        }
        case.ask_reference(self.judge.problem, self.patience)?;
        if case.is_too_heavy() {
            evaluation.cost += self.budget
                / if case.reference_time > LONG_WAIT {
                    10
                } else {
                    100
                };
        }
        Ok((case.basis != Basis::Nothing).then_some(case))
    }

    fn failure_on(&self, case: &Case, evaluation: &mut Evaluation) -> Result<Option<Failure>> {
        let verdict = (self.judge).try_case(case, self.goal.run_mode(), Scrutiny::OneRun)?;
        let Some(failure) = verdict.suspicion().cloned() else {
            return Ok(None);
        };
        // A run up to a limit takes as long as hundreds of ordinary ones.
        evaluation.cost += match failure.kind {
            Kind::Timeout if failure.run.was_warm => self.budget / 16,
            _ if failure.is_costly() => self.budget / 3,
            Kind::Timeout => self.budget / 16,
            Kind::OutputLimit => self.budget / 10,
            _ if failure.is_undefined_behaviour() => self.budget / REPORTS_A_BUDGET,
            _ => 0,
        };
        if !self.goal.is_met_by(case, &failure) {
            return Ok(None);
        }
        let scrutiny = match self.goal.is_answered {
            true => Scrutiny::SecondOpinions,
            false => Scrutiny::OneRun,
        };
        let verdict = self.judge.decide(case, failure.run.clone(), scrutiny)?;
        let is_wanted = match verdict {
            Verdict::Fail(weighed) => {
                evaluation.is_final = self.goal.wanted == Wanted::Certainty;
                evaluation.is_final || weighed.kind == self.goal.kind
            }
            Verdict::InDoubt(doubtful) => {
                if matches!(doubtful.doubt, Doubt::Undefined(_)) {
                    evaluation.cost += self.budget / REPORTS_A_BUDGET;
                }
                self.goal.wanted == Wanted::Certainty || matches!(doubtful.doubt, Doubt::Unvouched)
            }
            Verdict::Pass | Verdict::Unchecked => false,
        };
        Ok(is_wanted.then_some(failure))
    }
}
