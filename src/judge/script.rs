//! For tests: a problem and a solver that do as a script says.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::input::{Enumeration, Measure, Size};
use crate::os::{Limit, Limits};
use crate::problem::solver::SolverType;
use crate::problem::{
    Draw, Expectation, Inputs, KnownCase, Oracle, Origin, Profile, Question, Reading,
};
use crate::program::build::JudgeRules;
use crate::program::outcome::{RunCost, SanitizerReport};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(1),
    memory: 1 << 20,
    output: 1 << 20,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solving {
    Right,
    Wrong,
    Crashes,
    TimesOut,
    /// Its output is wrong too.
    Undefined,
    WrongOnce,
    WrongOnlyWarm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answering {
    Sound,
    Crashes,
    GivesUp,
    Undefined,
    Contradicted,
    Unsteady,
}

/// What the programs do on one input.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub solver: Solving,
    pub reference: Answering,
    pub checker_fails: bool,
}

impl Step {
    pub fn is_answered(self) -> bool {
        !matches!(self.reference, Answering::Crashes | Answering::GivesUp)
    }

    /// Whether a judge would see the solver's output differ from the reference's.
    pub fn disagrees(self) -> bool {
        self.is_answered() && matches!(self.solver, Solving::Wrong | Solving::Undefined)
    }
}

/// An input is the number of its step.
#[derive(Debug)]
pub(crate) struct Script {
    pub steps: Vec<Step>,
    pub legality: Legality,
    pub kind: ReferenceKind,
    has_been_wrong: AtomicBool,
    is_cold: AtomicBool,
}

pub(super) const SOLVINGS: [Solving; 7] = {
    use Solving::*;
    [
        Right,
        Wrong,
        Crashes,
        TimesOut,
        Undefined,
        WrongOnce,
        WrongOnlyWarm,
    ]
};
pub(super) const ANSWERINGS: [Answering; 6] = {
    use Answering::*;
    [Sound, Crashes, GivesUp, Undefined, Contradicted, Unsteady]
};
pub(super) const LEGALITIES: [Legality; 5] = {
    use Legality::*;
    [Sample, Generator, Description, Validator, Guessed]
};
pub(super) const KINDS: [ReferenceKind; 2] = [ReferenceKind::Accepted, ReferenceKind::BruteForce];

/// Most steps are quiet ones, so that some scripts pass.
pub(crate) fn scripts() -> impl Strategy<Value = Arc<Script>> {
    let solver = prop_oneof![4 => Just(Solving::Right), 1 => select(&SOLVINGS[..])];
    let reference = prop_oneof![2 => Just(Answering::Sound), 1 => select(&ANSWERINGS[..])];
    let step = (solver, reference, prop::bool::weighted(0.05)).prop_map(
        |(solver, reference, checker_fails)| Step {
            solver,
            reference,
            checker_fails,
        },
    );
    (
        prop::collection::vec(step, 1..6),
        select(&LEGALITIES[..]),
        select(&KINDS[..]),
    )
        .prop_map(|(steps, legality, kind)| Script::new(steps, legality, kind))
}

fn timeout() -> Fault {
    Fault::LimitExceeded {
        limit: Limit::Time,
        limits: LIMITS,
        excerpt: String::new(),
    }
}

fn report() -> SanitizerReport {
    let (file, cause) = ("a.cpp".to_owned(), "overflow".to_owned());
    SanitizerReport {
        file,
        line: 3,
        cause,
        is_stack_overflow: false,
        finder: "the sanitizers find",
    }
}

impl Script {
    pub(super) fn new(steps: Vec<Step>, legality: Legality, kind: ReferenceKind) -> Arc<Self> {
        let (has_been_wrong, is_cold) = Default::default();
        Arc::new(Self {
            steps,
            legality,
            kind,
            has_been_wrong,
            is_cold,
        })
    }

    pub fn step(&self, input: &str) -> Step {
        self.steps[input.parse::<usize>().unwrap()]
    }

    pub fn problem(self: &Arc<Self>) -> Problem {
        Problem {
            name: "script".to_owned(),
            flags: Vec::new(),
            programs: Vec::new(),
            files: Vec::new(),
            judge_rules: JudgeRules::baekjoon(LIMITS),
            header_folders: Vec::new(),
            protocol: Default::default(),
            largest_input: 1,
            inputs: self.clone(),
            oracle: self.clone(),
            leniency: Default::default(),
            measure: Box::new(ByStep),
            passes: Vec::new(),
            solvers: Vec::new(),
            rules: None,
        }
    }
}

struct ByStep;

impl Measure for ByStep {
    fn size(&self, input: &str) -> Size {
        [input.parse().unwrap(); 4]
    }

    fn describe(&self, input: &str) -> String {
        input.to_owned()
    }
}

impl Inputs for Script {
    fn read(&self, text: &str) -> Result<Reading> {
        Ok(Reading {
            input: text.to_owned(),
            never_asked: None,
        })
    }

    fn legality(&self, _origin: Origin) -> Legality {
        self.legality
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        Ok(Vec::new())
    }

    fn profiles(&self) -> Vec<Profile> {
        vec![Profile {
            name: "steps".to_owned(),
            about: String::new(),
        }]
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        Ok((draw.index % self.steps.len() as u64).to_string())
    }

    fn enumerate(&self, _size: u32) -> Result<Box<dyn Enumeration>> {
        unreachable!()
    }

    fn version(&self) -> String {
        String::new()
    }
}

impl Oracle for Script {
    fn answer(&self, _input: &str) -> Result<String> {
        unreachable!()
    }

    fn reference_kind(&self) -> Option<ReferenceKind> {
        Some(self.kind)
    }

    fn expect(&self, question: Question<'_>) -> Result<Expectation> {
        let fault = match self.step(question.input).reference {
            Answering::Crashes => Fault::Panic("no".to_owned()),
            Answering::GivesUp => timeout(),
            _ => {
                return Ok(Expectation {
                    answer: "right".to_owned(),
                    basis: Basis::Answer,
                    doubt: None,
                    time: Duration::ZERO,
                });
            }
        };
        let doubt = Some(Doubt::fails("reference", fault));
        Ok(Expectation {
            answer: String::new(),
            basis: Basis::Nothing,
            doubt,
            time: Duration::ZERO,
        })
    }

    fn compare(&self, input: &str, expected: &str, output: &str) -> Result<Ruling> {
        let (checker, how) = Default::default();
        Ok(match (self.step(input).checker_fails, expected == output) {
            (true, _) => Ruling::Undecided(Doubt::CheckerFails { checker, how }),
            (false, true) => Ruling::Accepted,
            (false, false) => Ruling::Rejected(None),
        })
    }

    fn second_opinion(&self, disagreement: Disagreement<'_>) -> Result<Option<Doubt>> {
        Ok(match self.step(disagreement.input).reference {
            Answering::Undefined => Some(Doubt::Undefined(report())),
            Answering::Contradicted => Some(Doubt::Disagree("a".to_owned(), "b".to_owned())),
            _ => None,
        })
    }

    fn cross_check(&self, input: &str, _expected: &str) -> Result<Option<Doubt>> {
        let is_unsteady = self.step(input).reference == Answering::Unsteady;
        Ok(is_unsteady.then(|| Doubt::Unsteady("reference".to_owned())))
    }

    fn direction(&self, _expected: &str, _output: &str) -> &'static str {
        "wrong"
    }
}

impl Solver for Arc<Script> {
    fn name(&self) -> &str {
        "solver"
    }

    fn solver_type(&self) -> SolverType {
        SolverType::Closure
    }

    fn cost(&self) -> RunCost {
        RunCost::Native
    }

    fn run(&self, input: &str, mode: RunMode) -> Result<Outcome> {
        let was_warm = match mode {
            RunMode::WarmForced => true,
            RunMode::Cold | RunMode::Alone => false,
            _ => !self.is_cold.load(Ordering::Relaxed),
        };
        let (is_wrong, fault) = match self.step(input).solver {
            Solving::Right => (false, None),
            Solving::Wrong | Solving::Undefined => (true, None),
            Solving::Crashes => (false, Some(Fault::Panic("no".to_owned()))),
            Solving::TimesOut => (false, Some(timeout())),
            Solving::WrongOnce => (!self.has_been_wrong.swap(true, Ordering::Relaxed), None),
            Solving::WrongOnlyWarm => (was_warm, None),
        };
        let output = if is_wrong { "wrong" } else { "right" }.to_owned();
        Ok(Outcome {
            output,
            fault,
            was_warm,
            was_alone: mode == RunMode::Alone,
            ..Outcome::default()
        })
    }

    fn distrust_warm_runs(&self) {
        self.is_cold.store(true, Ordering::Relaxed);
    }

    fn were_warm_runs_contradicted(&self) -> bool {
        self.is_cold.load(Ordering::Relaxed)
    }

    fn undefined_behaviour(&self, input: &str) -> Option<SanitizerReport> {
        (self.step(input).solver == Solving::Undefined).then(report)
    }
}
