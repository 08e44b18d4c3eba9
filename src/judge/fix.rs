//! Verdicts on an edited program. A fix is withheld on less than it takes to blame a program.

use super::{Case, Judge, Scrutiny, Verdict};
use crate::base::error::{Error, Result};
use crate::problem::{Doubt, Legality};
use crate::program::outcome::Outcome;

pub(crate) enum FixVerdict {
    Pass,
    Fail,
    /// The answer is in doubt, so the case tests no fix.
    InDoubt,
}

impl Judge<'_> {
    /// Whether one run of an edited program gives no cause for suspicion. Nothing more is run.
    pub fn screen_fix(self, case: &Case, run: Outcome) -> Result<bool> {
        let verdict = self.decide_if_possible(case, run, Scrutiny::OneRun)?;
        Ok(verdict.is_some_and(|verdict| verdict.suspicion().is_none()))
    }

    /// The verdict on a run that `screen_fix` did not let through.
    pub fn decide_fix(self, case: &Case, run: Outcome) -> Result<FixVerdict> {
        let mut verdict = self.decide_if_possible(case, run.clone(), Scrutiny::SecondOpinions)?;
        if matches!(&verdict, Some(Verdict::Fail(failure)) if failure.run.was_warm) {
            verdict = self.decide_if_possible(case, run, Scrutiny::ConfirmShrunk)?;
        }
        Ok(match verdict {
            Some(Verdict::Pass | Verdict::Unchecked) => FixVerdict::Pass,
            Some(Verdict::Fail(_)) | None => FixVerdict::Fail,
            Some(Verdict::InDoubt(doubtful)) => match doubtful.doubt {
                // These doubts are no evidence against the answer.
                Doubt::Unvouched | Doubt::CheckerFails { .. } | Doubt::SeveralOutputs(_) => {
                    FixVerdict::Fail
                }
                _ => FixVerdict::InDoubt,
            },
        })
    }

    /// `None` if the edited program is past judging. That ends the edit, and not the search.
    fn decide_if_possible(
        self,
        case: &Case,
        run: Outcome,
        scrutiny: Scrutiny,
    ) -> Result<Option<Verdict>> {
        match self.decide(case, run, scrutiny) {
            Err(
                Error::Broken { .. } | Error::CannotJudge { .. } | Error::CheckerNeedsReference(_),
            ) => Ok(None),
            verdict => verdict.map(Some),
        }
    }
}

impl Case {
    /// A guessed input on which the reference has no answer is probably illegal.
    pub fn can_test_a_fix(&self) -> bool {
        self.doubt.is_none() || self.legality != Legality::Guessed
    }
}
