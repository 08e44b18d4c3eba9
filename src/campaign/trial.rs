//! One case: makes it, asks the reference and runs the solvers. It only raises suspicions.

use std::sync::Mutex;

use super::ledger::{Burden, Ledger};
use super::schedule::Schedule;
use super::timing::Stopwatch;
use crate::derived::{DerivedCase, Doubt, Slot, Weight};
use crate::error::Result;
use crate::judge::{Case, Failure};
use crate::outcome::{Kind, LARGEST_HURRIED, RunMode};
use crate::problem::Basis;
use crate::shapes::Scale;
use crate::sync::lock;

#[derive(Default)]
pub(super) struct Trial {
    /// The bits of the rules that it exercised.
    pub coverage: u64,
    pub is_unanswered: bool,
    /// Set if the reference was asked, and might have been spared.
    pub burden: Option<Burden>,
    /// For a derived case: the bounds that it reached, or why it was skipped.
    pub derived: Option<Result<Vec<String>, Doubt>>,
    pub suspect: Option<Suspect>,
}

impl Trial {
    /// Whether a program ran up to a limit on it.
    pub fn is_slow(&self) -> bool {
        let failures = self.suspect.iter().flat_map(|suspect| &suspect.failures);
        self.is_unanswered && self.burden.is_some()
            || failures
                .into_iter()
                .any(|(_, failure)| failure.depends_on_load())
    }
}

pub(super) struct Suspect {
    pub case: Case,
    pub coverage: u64,
    /// By index of the solver.
    pub failures: Vec<(usize, Failure)>,
}

/// One thread's.
pub(super) struct Trials<'a> {
    pub schedule: &'a Schedule<'a>,
    ledger: &'a Mutex<Ledger>,
    pub stopwatch: Stopwatch,
}

impl<'a> Trials<'a> {
    pub fn new(schedule: &'a Schedule<'a>, ledger: &'a Mutex<Ledger>) -> Self {
        Self {
            schedule,
            ledger,
            stopwatch: Stopwatch::new(schedule.plan),
        }
    }

    pub fn run(&mut self, position: u64) -> Result<Trial> {
        match self.schedule.slot_at(position)? {
            Slot::ForGenerators => self.own(position),
            Slot::Derived(case) => self.derived(case),
            Slot::Empty => Ok(Trial {
                derived: Some(Err(Doubt::NoInput)),
                ..Trial::default()
            }),
        }
    }

    /// Whether the ledger, as it stands, spares the reference such a case.
    fn spares(&self, burden: Option<Burden>) -> bool {
        burden.is_some_and(|burden| lock(self.ledger).spares_the_reference(burden))
    }

    fn own(&mut self, position: u64) -> Result<Trial> {
        let input = self.schedule.own_input_at(position)?;
        let Some(expected) = self.schedule.proved_answer_at(position) else {
            return self.ask_the_reference(position, input);
        };
        let trial = self.run_solvers(
            Case {
                input,
                expected,
                basis: Basis::Answer,
            },
            false,
        )?;
        match trial.suspect {
            None => Ok(trial),
            // Only the reference's word blames anyone.
            Some(suspect) => self.ask_the_reference(position, suspect.case.input),
        }
    }

    fn ask_the_reference(&mut self, position: u64, input: String) -> Result<Trial> {
        let (schedule, problem) = (self.schedule, self.schedule.plan.problem);
        let is_heavy = schedule
            .known_at(position)
            .is_some_and(|known| known.case.heavy);
        let weight = problem.oracle.may_give_up_on(&input);
        let burden = weight.map(Burden::Optional);
        if self.spares(burden) {
            return self.run_solvers(Case::unanswered(input), is_heavy);
        }
        let mut trial = self.run_solvers(Case::answered(problem, input)?, is_heavy)?;
        // A brute force may also be wrong on a large case, by an overflow or an array too short.
        let is_out_of_its_depth =
            weight.is_some_and(Weight::is_large) && problem.oracle.is_brute_force();
        if let Some(suspect) = trial.suspect.as_ref().filter(|_| is_out_of_its_depth)
            && let Some((solver, failure)) = suspect
                .failures
                .iter()
                .find(|(_, failure)| failure.kind == Kind::WrongAnswer)
            && schedule
                .plan
                .judge(*solver)
                .doubt(&suspect.case, failure)?
                .is_some()
        {
            trial = self.run_solvers(Case::unanswered(suspect.case.input.clone()), is_heavy)?;
        }
        Ok(Trial { burden, ..trial })
    }

    fn derived(&mut self, DerivedCase { input, recipe }: DerivedCase) -> Result<Trial> {
        let plan = self.schedule.plan;
        let (weight, is_optional) = (Weight::of(&input), plan.problem.oracle.is_brute_force());
        let burden = Some(if is_optional {
            Burden::Optional(weight)
        } else {
            Burden::Needed(weight)
        });
        let is_spared = self.spares(burden);
        let mut try_it = || {
            let case = match is_spared {
                true => Err(Doubt::LikelyTooSlow),
                false => Case::derived(plan.problem, input.clone())?,
            };
            let case = match case {
                Ok(case) => case,
                Err(Doubt::TooSlow(_) | Doubt::LikelyTooSlow) if is_optional => {
                    Case::unanswered(input.clone())
                }
                Err(doubt) => return Ok(Err(doubt)),
            };
            self.run_solvers(case, matches!(recipe.scale, Scale::Largest(_)))
                .map(Ok)
        };
        let (trial, derived) = match Doubt::excuse(try_it())? {
            Ok(trial) => {
                let bounds = plan
                    .derived
                    .as_ref()
                    .map(|derived| derived.bounds_reached(&input));
                (trial, Ok(bounds.transpose()?.unwrap_or_default()))
            }
            Err(doubt) => (Trial::default(), Err(doubt)),
        };
        Ok(Trial {
            burden: burden.filter(|_| !is_spared),
            derived: Some(derived),
            ..trial
        })
    }

    /// A heavy case runs cold, since a warm run would hide what it costs.
    fn run_solvers(&mut self, case: Case, is_heavy: bool) -> Result<Trial> {
        let (schedule, plan) = (self.schedule, self.schedule.plan);
        let mode = if is_heavy {
            RunMode::Cold
        } else if case.input.len() <= LARGEST_HURRIED {
            RunMode::Screening
        } else {
            RunMode::Warm
        };
        let mut failures = Vec::new();
        self.stopwatch.next_case();
        for solver in (0..plan.solvers.len()).filter(|&solver| !schedule.is_retired(solver)) {
            let judge = plan.judge(solver);
            let outcome = self
                .stopwatch
                .run(solver, judge.solver, &case.input, mode)?;
            if let Some(failure) = judge.assess(&case, outcome)? {
                failures.push((solver, failure));
            }
        }
        // A run of every input does not count rules, which would take most of its time.
        let is_of_interest = plan.exhaustive.is_none() || !failures.is_empty();
        let coverage = if is_of_interest {
            plan.problem.coverage(&case.input)?
        } else {
            0
        };
        Ok(Trial {
            coverage,
            is_unanswered: case.basis == Basis::Nothing,
            suspect: (!failures.is_empty()).then_some(Suspect {
                case,
                coverage,
                failures,
            }),
            ..Trial::default()
        })
    }
}
