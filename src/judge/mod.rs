//! Every verdict, in every command. `docs/verdicts.md` gives the same rules as a table; a change
//! here is a change there. No caller adds a rule of its own.

mod case;
mod failure;
mod fix;
mod repeat;
#[cfg(test)]
pub(crate) mod script;
#[cfg(test)]
mod tests;

use crate::base::error::Result;
use crate::problem::solver::Solver;
use crate::problem::{
    Basis, Disagreement, Doubt, Legality, Problem, ReferenceKind, Ruling, Workload,
};
use crate::program::outcome::{Fault, Outcome, RunMode};
pub(crate) use case::Case;
pub(crate) use failure::Failure;
pub(crate) use fix::FixVerdict;

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Pass,
    Fail(Box<Failure>),
    /// The solver ran without a fault, and there was nothing to check its output with.
    Unchecked,
    /// Something is wrong that cannot be held against the solver. Such a run never exits with 0.
    InDoubt(Box<InDoubt>),
}

#[derive(Debug, Clone)]
pub(crate) struct InDoubt {
    pub doubt: Doubt,
    /// What would have been the verdict. `None` if only the reference has failed.
    pub failure: Option<Failure>,
}

impl Verdict {
    fn in_doubt(doubt: Doubt, failure: Option<Failure>) -> Self {
        Self::InDoubt(Box::new(InDoubt { doubt, failure }))
    }

    /// The solver's failure, unless it is in doubt.
    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Fail(failure) => Some(*failure),
            _ => None,
        }
    }

    /// The solver's failure, whether it stands or is in doubt.
    pub fn suspicion(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            Self::InDoubt(doubtful) => doubtful.failure.as_ref(),
            Self::Pass | Self::Unchecked => None,
        }
    }
}

/// How far a failure is looked into. Only a confirmed one may be shown as a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scrutiny {
    /// Nothing more is run.
    OneRun,
    /// The reference's answer is checked against the sanitizers and the other references.
    SecondOpinions,
    /// The same, and the solver is run again cold.
    Confirm,
    /// The same with fewer runs, for a smaller form of a failure that is known to be steady.
    ConfirmShrunk,
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub problem: &'a Problem,
    pub solver: &'a dyn Solver,
}

impl Judge<'_> {
    /// Runs the solver, and decides.
    pub fn try_case(self, case: &Case, mode: RunMode, scrutiny: Scrutiny) -> Result<Verdict> {
        self.decide(case, self.solver.run(&case.input, mode)?, scrutiny)
    }

    /// The verdict on one run of the solver.
    pub fn decide(self, case: &Case, run: Outcome, scrutiny: Scrutiny) -> Result<Verdict> {
        if case
            .doubt
            .as_ref()
            .is_some_and(|doubt| case.is_shown_illegal_by(doubt))
        {
            return Ok(Verdict::Unchecked);
        }
        let verdict = match (self.judge_one_run(case, run)?, scrutiny) {
            (verdict, Scrutiny::OneRun) => return Ok(verdict),
            (Verdict::Fail(suspicion), Scrutiny::Confirm | Scrutiny::ConfirmShrunk) => {
                self.reproduce(case, *suspicion, scrutiny)?
            }
            (verdict, _) => verdict,
        };
        let (doubt, failure) = match verdict {
            Verdict::Fail(failure) => match self.doubt(case, &failure, scrutiny)? {
                Some(doubt) => (doubt, Some(*failure)),
                None => return Ok(Verdict::Fail(failure)),
            },
            Verdict::InDoubt(doubtful) => (doubtful.doubt, doubtful.failure),
            Verdict::Pass | Verdict::Unchecked => return Ok(verdict),
        };
        if case.is_shown_illegal_by(&doubt) {
            return Ok(Verdict::Unchecked);
        }
        // A doubt about the answer does not excuse the solver's own undefined behaviour.
        if let Some(failure) = failure
            .as_ref()
            .filter(|failure| failure.is_of_the_output())
            && !case.rests_on_the_references(self.problem)
            && let Some(undefined) = self.undefined_behaviour(case, &failure.run)
        {
            return Ok(Verdict::Fail(undefined));
        }
        Ok(Verdict::in_doubt(doubt, failure))
    }

    /// What one run shows by itself.
    fn judge_one_run(self, case: &Case, mut run: Outcome) -> Result<Verdict> {
        if let Some(differing) = run.differing.take() {
            let verdict = self.judge_one_run(case, run)?;
            return match verdict.suspicion() {
                Some(_) => Ok(verdict),
                None => self.judge_one_run(case, *differing),
            };
        }
        if let Some(Fault::InteractorFails { interactor, how }) = run.fault.clone() {
            let doubt = Doubt::CheckerFails {
                checker: interactor,
                how,
            };
            return Ok(Verdict::in_doubt(doubt, Some(Failure::new(run, None))));
        }
        if run.fault.is_some() {
            return Ok(Verdict::Fail(Box::new(Failure::new(run, None))));
        }
        if case.basis == Basis::Nothing {
            return Ok(match (self.undefined_behaviour(case, &run), &case.doubt) {
                (Some(undefined), _) => Verdict::Fail(undefined),
                (None, Some(doubt @ Doubt::Fails { fault, .. }))
                    if !self.reference_may_fail(case, fault) =>
                {
                    Verdict::in_doubt(doubt.clone(), None)
                }
                (None, _) => Verdict::Unchecked,
            });
        }
        Ok(
            match self
                .problem
                .oracle
                .compare(&case.input, &case.expected, &run.output)?
            {
                Ruling::Accepted => Verdict::Pass,
                Ruling::Rejected(reason) => Verdict::Fail(Box::new(Failure::new(run, reason))),
                Ruling::Undecided(doubt) => Verdict::in_doubt(doubt, Some(Failure::new(run, None))),
            },
        )
    }

    fn undefined_behaviour(self, case: &Case, run: &Outcome) -> Option<Box<Failure>> {
        let fault = Some(Fault::Undefined(
            self.solver.undefined_behaviour(&case.input)?,
        ));
        Some(Box::new(Failure::new(
            Outcome {
                fault,
                ..run.clone()
            },
            None,
        )))
    }

    /// Whether the case is beyond what the reference was written for. If not, the reference is broken.
    fn reference_may_fail(self, case: &Case, fault: &Fault) -> bool {
        let is_large = || Workload::of(&case.input).is_large();
        match self.problem.oracle.reference_kind() {
            _ if !case.origin.is_users() => true,
            Some(ReferenceKind::BruteForce) => fault.is_exhaustion() || is_large(),
            _ => fault.kind().depends_on_load() && is_large(),
        }
    }

    /// Any reason not to hold a failure against the solver.
    fn doubt(self, case: &Case, failure: &Failure, scrutiny: Scrutiny) -> Result<Option<Doubt>> {
        let needs_every_reference = case.rests_on_the_references(self.problem);
        if !failure.is_of_the_output() && !needs_every_reference {
            return Ok(None);
        }
        let asked;
        let case = match case.doubt {
            Some(Doubt::Spared) => {
                asked = case.clone().answered(self.problem)?;
                &asked
            }
            _ => case,
        };
        let (oracle, mut doubt) = (&self.problem.oracle, case.doubt.clone());
        if case.basis.has_answer() {
            doubt = oracle.second_opinion(Disagreement {
                input: &case.input,
                expected: &case.expected,
                output: failure.is_of_the_output().then_some(&failure.run.output),
                needs_every_reference,
                is_shown: scrutiny != Scrutiny::SecondOpinions,
            })?;
            if doubt.is_none() && scrutiny != Scrutiny::SecondOpinions {
                doubt = oracle.cross_check(&case.input, &case.expected)?;
            }
        }
        let is_unvouched = case.legality == Legality::Guessed && !case.basis.has_answer();
        Ok(doubt.or(is_unvouched.then_some(Doubt::Unvouched)))
    }
}
