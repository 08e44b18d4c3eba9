//! What a worker hands in: what became of one case, and of a batch of them.

use std::ops::Range;
use std::sync::Arc;

use super::counts::{CountedAs, InputSize};
use super::guide::Observed;
use super::plan::Plan;
use super::second_look::{GivenUpCase, LARGEST_KEPT};
use super::source::ReadyCase;
use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::input::Size;
use crate::input::derived::NO_INPUT;
use crate::judge::{Case, Failure, Verdict};
use crate::problem::{Basis, Doubt, Patience, Problem};

/// In bytes. A worker goes on while a failing case of up to this size waits for the ledger.
const LARGEST_QUEUED: usize = 4096;

pub(super) struct Trial {
    pub counted_as: CountedAs,
    /// `None` where no input can come twice.
    pub fingerprint: Option<u64>,
    pub size: Option<InputSize>,
    /// The bits of the rules that the case exercised.
    pub rules: u64,
    /// For a derived case, the bounds that it reached.
    pub bounds: Option<Vec<String>>,
    pub reference_run: Option<Box<ReferenceRun>>,
    /// The case, if the reference gave it up after only its share of the time.
    pub given_up: Option<Box<GivenUpCase>>,
    pub suspicions: Option<Box<(Suspect, Suspicions)>>,
    /// Every case of the search has this.
    pub observed: Option<Box<Observed>>,
    /// One for each suspicion, held until the case is settled.
    pub _unsettled: Vec<Arc<()>>,
}

/// The verdicts that need a closer look, each with the index of its solver.
pub(super) type Suspicions = Vec<(usize, Verdict)>;

/// A case on which some solver seems to have failed.
pub(super) struct Suspect {
    pub case: Case,
    pub size: Size,
    pub rules: u64,
}

/// How the reference fared on a tiny case.
pub(super) struct ReferenceRun {
    /// Its count of tokens and its largest number.
    pub tiny: (u64, u16),
    pub is_too_heavy: bool,
    pub is_answered: bool,
    /// The case, if the reference should have answered it.
    pub failure: Option<Case>,
}

impl Suspect {
    pub fn new(problem: &Problem, case: Case) -> Result<Self> {
        Ok(Self {
            size: problem.measure.size(&case.input),
            rules: problem.coverage(&case.input)?,
            case,
        })
    }
}

impl Trial {
    pub fn without_input() -> Self {
        Self {
            counted_as: CountedAs::Skipped(NO_INPUT.to_owned()),
            fingerprint: None,
            size: None,
            rules: 0,
            bounds: Some(Vec::new()),
            reference_run: None,
            given_up: None,
            suspicions: None,
            observed: None,
            _unsettled: Vec::new(),
        }
    }

    /// For a case that no solver was given.
    pub fn not_run(reason: &str, ready: &ReadyCase) -> Self {
        Self {
            counted_as: CountedAs::Skipped(reason.to_owned()),
            bounds: ready.scale.map(|_| Vec::new()),
            ..Self::without_input()
        }
    }

    pub fn new(
        plan: &Plan<'_>,
        mut ready: ReadyCase,
        reference_run: Option<Box<ReferenceRun>>,
        suspicions: Suspicions,
        has_output: bool,
    ) -> Result<Self> {
        let (problem, case) = (plan.problem, &ready.case);
        let derived = ready.scale.and(plan.source.derived());
        let has_had_a_share =
            matches!(ready.patience, Patience::Share { .. }) && plan.rations_the_reference();
        let is_given_up = has_had_a_share
            && case.is_too_heavy()
            && suspicions.is_empty()
            && case.input.len() <= LARGEST_KEPT;
        let mut trial = Self {
            counted_as: match case.basis {
                Basis::Nothing => CountedAs::Unchecked {
                    reason: case.doubt.as_ref().map(Doubt::to_string),
                    is_spared: matches!(case.doubt, Some(Doubt::Spared)),
                },
                _ => CountedAs::Checked {
                    has_text: has_output || !case.expected.trim_start().is_empty(),
                },
            },
            fingerprint: None,
            size: Some(InputSize::of(&case.input)),
            rules: 0,
            bounds: derived.map(|derived| derived.bounds_reached(&case.input)),
            reference_run,
            given_up: is_given_up.then(|| {
                Box::new(GivenUpCase {
                    case: case.clone(),
                    is_counted: true,
                })
            }),
            suspicions: None,
            observed: None,
            _unsettled: Vec::new(),
        };
        // An exhaustive run repeats no input, and counting rules would take most of its time.
        if !plan.is_exhaustive() {
            trial.fingerprint = Some(fingerprint(&case.input));
            trial.rules = problem.coverage(&case.input)?;
        }
        if !suspicions.is_empty() {
            // Only the reference's own answer may blame a solver.
            if ready.is_proved {
                ready.case.ask_reference(problem, Patience::Full)?;
            }
            trial.suspicions = Some(Box::new((Suspect::new(problem, ready.case)?, suspicions)));
        }
        Ok(trial)
    }

    pub fn skip(&mut self, doubt: &Doubt) {
        self.counted_as = CountedAs::Skipped(doubt.to_string());
    }

    /// Whether counting it is all that there is to do.
    pub fn is_routine(&self) -> bool {
        matches!(self.counted_as, CountedAs::Checked { has_text: true })
            && self.suspicions.is_none()
            && self.bounds.is_none()
            && self.observed.is_none()
            && self.reference_run.is_none()
    }

    fn failures(&self) -> impl Iterator<Item = &Failure> {
        let verdicts = self.suspicions.iter().flat_map(|suspicions| &suspicions.1);
        verdicts.filter_map(|(_, verdict)| verdict.suspicion())
    }

    /// Whether a solver ran up to a limit on it.
    pub fn is_slow(&self) -> bool {
        self.failures()
            .any(|failure| failure.kind.depends_on_load())
    }

    /// Whether its worker should wait for the ledger, which may spare it the cases that follow.
    pub fn is_worth_waiting_for(&self, keep_going: bool) -> bool {
        let Some((Suspect { case, .. }, _)) = self.suspicions.as_deref() else {
            return false;
        };
        let outputs: usize = self
            .failures()
            .map(|failure| failure.run.output.len())
            .sum();
        let bytes = case.input.len() + case.expected.len() + outputs;
        !keep_going || bytes > LARGEST_QUEUED || self.is_slow()
    }
}

/// Consecutive cases. All but the last are routine, and are only counted here.
pub(super) struct Batch {
    pub positions: Range<u64>,
    /// For each bit, the number of cases that exercised that rule.
    pub rules: [u32; 64],
    pub routine: u64,
    pub fingerprints: Vec<u64>,
    pub largest: Option<InputSize>,
    pub last: Option<Result<Trial>>,
}

impl Batch {
    pub fn starting_at(position: u64) -> Self {
        Self {
            positions: position..position,
            rules: [0; 64],
            routine: 0,
            fingerprints: Vec::new(),
            largest: None,
            last: None,
        }
    }

    pub fn add_routine(&mut self, trial: &Trial) {
        self.routine += 1;
        self.fingerprints.extend(trial.fingerprint);
        self.largest = self.largest.max(trial.size);
        self.count_rules(trial.rules);
    }

    pub fn count_rules(&mut self, mut rules: u64) {
        while rules != 0 {
            self.rules[rules.trailing_zeros() as usize] += 1;
            rules &= rules - 1;
        }
    }
}
