//! What a built-in puzzle defines, and how that becomes a [`Problem`].
//!
//! A puzzle works on its own input type. This file parses and prints the judge's text for it, and
//! looks up its known cases and known mistakes.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::known;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::text::InputError;
use crate::input::{Enumeration, Halt, Measure, Probe, ShrinkPass, Size};
use crate::os::Limits;
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;
use crate::problem::{
    Doubt, Draw, Inputs, KnownCase, Oracle, Problem, Profile, Reading, Rule, Rules,
};
use crate::program::build::JudgeRules;

pub(super) trait Definition: Copy + Send + Sync + 'static {
    type Input: FromStr<Err = InputError>;
    type Mistake: Copy + Send + Sync;

    const TIME_LIMIT: Duration;
    /// What messages call the solver behind `second_answer`.
    const SECOND_SOLVER: &str;

    fn name(self) -> &'static str;

    /// The input as the judge would write it.
    fn text(input: &Self::Input) -> String;

    /// Why the judge would not ask this input, although it has an answer.
    fn never_asked(_input: &Self::Input) -> Option<&'static str> {
        None
    }

    fn profiles() -> Vec<Profile>;

    fn generate(self, draw: Draw) -> Self::Input;

    /// The reference's answer. It takes text, because the reference has its own parser.
    fn answer(self, text: &str) -> String;

    /// An independent solver's answer, which must confirm the reference's before anyone is blamed.
    fn second_answer(self, text: &str) -> Result<String>;

    /// Which way a wrong answer is wrong.
    fn direction(expected: &str, output: &str) -> &'static str;

    /// The correct solvers that users can name.
    fn solvers(self) -> Vec<BuiltIn>;

    fn mistakes(self) -> Vec<KnownMistake<Self::Mistake>>;

    fn mistaken_answer(self, input: &Self::Input, mistake: Self::Mistake) -> String;

    fn trace(self, input: &Self::Input, mistake: Option<Self::Mistake>) -> Trace;

    fn rules(self) -> Vec<Rule>;

    /// The bits of the rules that the input exercises.
    fn coverage(self, input: &Self::Input) -> u64;

    fn boundary_cases(self) -> Vec<KnownCase>;

    fn enumerate(size: u32) -> Result<Box<dyn Enumeration>>;

    /// A similar legal input.
    fn vary(input: &Self::Input, rng: &mut Rng) -> Self::Input;

    fn size(self, input: &Self::Input) -> Size;

    fn describe_size(size: Size) -> String;

    /// Proposes smaller inputs, starting from the failing `input`.
    fn shrink(self, input: Self::Input, probe: &mut dyn Probe) -> Result<(), Halt>;
}

/// A mistake's name, the mistake itself, and the advice that a report gives for it.
pub(super) type KnownMistake<M> = (&'static str, M, &'static str);

pub(super) fn problem<P: Definition>(puzzle: P) -> Arc<Problem> {
    Arc::new(Problem {
        name: puzzle.name().to_owned(),
        flags: Vec::new(),
        programs: Vec::new(),
        files: Vec::new(),
        judge: JudgeRules::baekjoon(Limits {
            time: P::TIME_LIMIT,
            memory: 512 << 20,
            output: 1 << 20,
        }),
        largest_input: 1 << 20,
        inputs: Arc::new(Adapter(puzzle)),
        oracle: Arc::new(Adapter(puzzle)),
        leniency: Default::default(),
        measure: Box::new(Adapter(puzzle)),
        passes: vec![Box::new(Adapter(puzzle))],
        solvers: puzzle.solvers(),
        rules: Some(Box::new(Adapter(puzzle))),
    })
}

/// Plays every part of a `Problem` for one puzzle.
struct Adapter<P>(P);

impl<P: Definition> Inputs for Adapter<P> {
    fn read(&self, text: &str) -> Result<Reading> {
        let input = text.parse()?;
        Ok(Reading {
            input: P::text(&input),
            never_asked: P::never_asked(&input).map(str::to_owned),
        })
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        known::embedded(self.0.name())
    }

    fn profiles(&self) -> Vec<Profile> {
        P::profiles()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        Ok(P::text(&self.0.generate(draw)))
    }

    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>> {
        P::enumerate(size)
    }

    fn version(&self) -> String {
        "1".to_owned()
    }
}

impl<P: Definition> Oracle for Adapter<P> {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(self.0.answer(input))
    }

    /// Both solvers are ours, so a disagreement is a bug in boardfuzz and not a doubt.
    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>> {
        let (solver, answer) = (P::SECOND_SOLVER, self.0.second_answer(input)?);
        if answer == expected {
            return Ok(None);
        }
        Err(Error::Broken {
            culprit: "the reference".to_owned(),
            cause: format!("it answers {expected} and `{solver}` answers {answer} on\n{input}"),
        })
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        P::direction(expected, output)
    }
}

impl<P: Definition> Measure for Adapter<P> {
    fn size(&self, input: &str) -> Size {
        let size = |input| self.0.size(&input);
        input.parse().map_or([u64::MAX; 4], size)
    }

    fn describe(&self, input: &str) -> String {
        P::describe_size(self.size(input))
    }
}

impl<P: Definition> ShrinkPass for Adapter<P> {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        let input = probe.best().parse().map_err(|_| Halt)?;
        self.0.shrink(input, probe)
    }
}

impl<P: Definition> Rules for Adapter<P> {
    fn list(&self) -> Vec<Rule> {
        self.0.rules()
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok(self.0.coverage(&input.parse()?))
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let puzzle = self.0;
        let solver = |(name, mistake, advice)| {
            BuiltIn::new(name, advice, move |input| {
                Ok(puzzle.mistaken_answer(&input.parse()?, mistake))
            })
        };
        puzzle.mistakes().into_iter().map(solver).collect()
    }

    fn vary(&self, input: &str, rng: &mut Rng) -> Result<String> {
        Ok(P::text(&P::vary(&input.parse()?, rng)))
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Trace> {
        let mut known = self.0.mistakes().into_iter();
        let mistake = known.find_map(|(name, known, _)| (Some(name) == mistake).then_some(known));
        Ok(self.0.trace(&input.parse()?, mistake))
    }

    fn boundary_cases(&self) -> Vec<KnownCase> {
        self.0.boundary_cases()
    }
}
