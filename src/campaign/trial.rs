//! One case: makes it, asks the reference and runs the solvers. It only raises suspicions.

use std::sync::Mutex;

use super::counts::{InputSize, Standing};
use super::ledger::Ledger;
use super::schedule::Schedule;
use super::timing::Stopwatch;
use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::input::derived::{NO_INPUT, Slot};
use crate::input::shapes::Scale;
use crate::judge::{Case, Scrutiny, Verdict};
use crate::problem::{Basis, Origin, ReferenceKind, Workload};
use crate::program::outcome::{LARGEST_SHORT_LIMITED, RunMode};

pub(super) struct Trial {
    pub standing: Standing,
    /// `None` where no input can come twice.
    pub fingerprint: Option<u64>,
    pub size: Option<InputSize>,
    /// The bits of the rules that it exercised.
    pub coverage: u64,
    /// For a derived case, the bounds that it reached.
    pub bounds: Option<Vec<String>>,
    /// Set if the reference was asked, and might have been spared.
    pub asked: Option<Box<Asked>>,
    pub suspect: Option<Box<Suspect>>,
}

pub(super) struct Asked {
    pub weight: Workload,
    pub fingerprint: u64,
    pub is_too_heavy: bool,
    pub is_answered: bool,
    /// The case, if it is tiny and the reference has failed on it.
    pub tiny_failure: Option<Case>,
}

pub(super) struct Suspect {
    pub case: Case,
    /// By index of the solver, those that need a closer look.
    pub verdicts: Vec<(usize, Verdict)>,
}

impl Trial {
    /// Whether a program ran up to a limit on it.
    pub fn is_slow(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.is_too_heavy)
            || self
                .suspect
                .as_ref()
                .is_some_and(|suspect| suspect.is_slow())
    }
}

impl Suspect {
    pub fn is_slow(&self) -> bool {
        let mut failures = self
            .verdicts
            .iter()
            .filter_map(|(_, verdict)| verdict.suspicion());
        failures.any(|failure| failure.kind.depends_on_load())
    }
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
        let (schedule, plan) = (self.schedule, self.schedule.plan);
        match (schedule.slot_at(position)?, &plan.derived) {
            (Slot::Derived(made), Some(derived)) => {
                let bounds = Some(derived.bounds_reached(&made.input)?);
                let case = Case::new(plan.problem, made.input, Origin::Derived);
                let trial =
                    self.ask_and_run(case, matches!(made.recipe.scale, Scale::Largest(_)))?;
                Ok(Trial { bounds, ..trial })
            }
            (Slot::Empty, _) => Ok(Trial {
                standing: Standing::Skipped(NO_INPUT.to_owned()),
                fingerprint: None,
                size: None,
                coverage: 0,
                bounds: Some(Vec::new()),
                asked: None,
                suspect: None,
            }),
            _ => {
                let case = schedule.own_case_at(position)?;
                let Some(answer) = schedule.proved_answer_at(position) else {
                    return self.ask_and_run(
                        case,
                        schedule
                            .known_at(position)
                            .is_some_and(|known| known.is_heavy),
                    );
                };
                let mut trial = self.run_solvers(case.expecting(answer), false)?;
                // Only the reference's word blames anyone.
                if let Some(suspect) = &mut trial.suspect {
                    suspect.case = suspect.case.clone().answered(plan.problem)?;
                }
                Ok(trial)
            }
        }
    }

    /// Asks the reference, unless the ledger as it stands spares it such a case.
    fn ask_and_run(&mut self, case: Case, is_heavy: bool) -> Result<Trial> {
        let problem = self.schedule.plan.problem;
        let kind = problem.oracle.reference_kind();
        let weight = match kind {
            None | Some(ReferenceKind::BuiltIn) => None,
            _ if case.origin == Origin::Given => None,
            Some(ReferenceKind::BruteForce) => Some(Workload::of(&case.input)),
            Some(ReferenceKind::Accepted) => Some(Workload::of(&case.input))
                .filter(|weight| weight.is_large() || !case.origin.is_users()),
        };
        let Some(weight) = weight else {
            return self.run_solvers(case.answered(problem)?, is_heavy);
        };
        let fingerprint = fingerprint(&case.input);
        if lock(self.ledger)
            .reference
            .too_heavy
            .spares(weight, fingerprint)
        {
            return self.run_solvers(case, is_heavy);
        }
        let case = case.answered(problem)?;
        let is_tiny_failure = case.doubt.is_some()
            && weight.if_tiny().is_some()
            && !case.rests_on_the_references(problem);
        let asked = Some(Box::new(Asked {
            weight,
            fingerprint,
            is_too_heavy: case.is_too_heavy(),
            is_answered: case.doubt.is_none(),
            tiny_failure: is_tiny_failure.then(|| case.clone()),
        }));
        Ok(Trial {
            asked,
            ..self.run_solvers(case, is_heavy)?
        })
    }

    /// A heavy case runs cold, since a warm run would hide what it costs.
    fn run_solvers(&mut self, case: Case, is_heavy: bool) -> Result<Trial> {
        let (schedule, plan) = (self.schedule, self.schedule.plan);
        let mode = if is_heavy {
            RunMode::Cold
        } else if case.input.len() <= LARGEST_SHORT_LIMITED {
            RunMode::Screening
        } else {
            RunMode::Warm
        };
        let (mut verdicts, mut has_text) = (Vec::new(), false);
        self.stopwatch.next_case();
        for solver in (0..plan.solvers.len()).filter(|&solver| !schedule.is_retired(solver)) {
            let judge = plan.judge(solver);
            let run = self
                .stopwatch
                .run(solver, judge.solver, &case.input, mode)?;
            has_text |= !run.output.trim_start().is_empty();
            match judge.decide(&case, run, Scrutiny::Glance)? {
                Verdict::Pass | Verdict::Unchecked => {}
                verdict => verdicts.push((solver, verdict)),
            }
        }
        // A run of every input does not count rules, which would take most of its time.
        let is_of_interest = plan.exhaustive.is_none() || !verdicts.is_empty();
        Ok(Trial {
            standing: match case.basis {
                Basis::Nothing => Standing::Unchecked(case.doubt.as_ref().map(ToString::to_string)),
                _ => Standing::Checked {
                    has_text: has_text || !case.expected.trim_start().is_empty(),
                },
            },
            fingerprint: plan.exhaustive.is_none().then(|| fingerprint(&case.input)),
            size: Some(InputSize::of(&case.input)),
            coverage: if is_of_interest {
                plan.problem.coverage(&case.input)?
            } else {
                0
            },
            bounds: None,
            asked: None,
            suspect: (!verdicts.is_empty()).then(|| Box::new(Suspect { case, verdicts })),
        })
    }
}
