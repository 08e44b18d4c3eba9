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

/// `Variant` tells apart puzzles that share their code. It is passed to whatever depends on it.
#[derive(Clone)]
pub(super) struct Definition<Input, Mistake, Variant> {
    pub name: &'static str,
    pub variant: Variant,
    pub time_limit: Duration,

    /// Writes the input as the judge would.
    pub text: fn(&Input) -> String,
    /// Says why the judge would not ask this input, although it has an answer.
    pub never_asked: fn(&Input) -> Option<&'static str>,
    pub profiles: fn() -> Vec<Profile>,
    pub generate: fn(Variant, Draw) -> Input,
    pub enumerate: fn(u32) -> Result<Box<dyn Enumeration>>,
    pub boundary_cases: fn(Variant) -> Vec<KnownCase>,
    /// Makes a similar legal input.
    pub vary: fn(&Input, &mut Rng) -> Input,

    pub reference: BuiltIn,
    /// An independent solver, which must confirm the reference's answer before anyone is blamed.
    pub second_solver: BuiltIn,
    /// The correct solvers that users can name, besides the reference.
    pub solvers: Vec<BuiltIn>,
    /// Says which way an output differs from the expected answer, which comes first.
    pub direction: fn(&str, &str) -> &'static str,

    pub size: fn(&Input, Variant) -> Size,
    pub describe_size: fn(Size) -> String,
    /// Proposes smaller inputs, starting from a failing one.
    pub shrink: fn(Input, Variant, &mut dyn Probe) -> Result<(), Halt>,

    pub rules: Vec<Rule>,
    /// Gives the bits of the rules that the input exercises.
    pub coverage: fn(&Input, Variant) -> u64,
    pub mistakes: Vec<KnownMistake<Mistake>>,
    pub mistaken_answer: fn(&Input, Variant, Mistake) -> String,
    pub trace: fn(&Input, Variant, Option<Mistake>) -> Trace,
}

/// A mistake's name, the mistake itself, and the advice that a report gives for it.
pub(super) type KnownMistake<M> = (&'static str, M, &'static str);

impl<I, M, V> Definition<I, M, V>
where
    Self: Inputs + Oracle + Measure + ShrinkPass + Rules + Clone + 'static,
{
    pub fn into_problem(self) -> Arc<Problem> {
        let mut solvers = vec![self.reference.clone()];
        solvers.extend_from_slice(&self.solvers);
        Arc::new(Problem {
            name: self.name.to_owned(),
            flags: Vec::new(),
            programs: Vec::new(),
            files: Vec::new(),
            judge_rules: JudgeRules::baekjoon(Limits {
                time: self.time_limit,
                memory: 512 << 20,
                output: 1 << 20,
            }),
            header_folders: Vec::new(),
            protocol: Default::default(),
            largest_input: 1 << 20,
            inputs: Arc::new(self.clone()),
            oracle: Arc::new(self.clone()),
            leniency: Default::default(),
            measure: Box::new(self.clone()),
            passes: vec![Box::new(self.clone())],
            solvers,
            rules: Some(Box::new(self)),
        })
    }
}

/// A mistake or a variant: a small value that any thread may copy.
pub(super) trait Tag: Copy + Send + Sync + 'static {}

impl<T: Copy + Send + Sync + 'static> Tag for T {}

impl<I: FromStr<Err = InputError>, M: Tag, V: Tag> Inputs for Definition<I, M, V> {
    fn read(&self, text: &str) -> Result<Reading> {
        let input = text.parse()?;
        Ok(Reading {
            input: (self.text)(&input),
            never_asked: (self.never_asked)(&input).map(str::to_owned),
        })
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        known::embedded(self.name)
    }

    fn profiles(&self) -> Vec<Profile> {
        (self.profiles)()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        Ok((self.text)(&(self.generate)(self.variant, draw)))
    }

    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>> {
        (self.enumerate)(size)
    }

    fn version(&self) -> String {
        "1".to_owned()
    }
}

impl<I, M: Tag, V: Tag> Oracle for Definition<I, M, V> {
    fn answer(&self, input: &str) -> Result<String> {
        self.reference.solve(input)
    }

    /// Both solvers are ours, so a disagreement is a bug in boardfuzz and not a doubt.
    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>> {
        let (solver, answer) = (self.second_solver.name, self.second_solver.solve(input)?);
        if answer == expected {
            return Ok(None);
        }
        Err(Error::Broken {
            culprit: "the reference".to_owned(),
            cause: format!("it answers {expected} and `{solver}` answers {answer} on\n{input}"),
        })
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        (self.direction)(expected, output)
    }
}

impl<I: FromStr, M: Tag, V: Tag> Measure for Definition<I, M, V> {
    fn size(&self, input: &str) -> Size {
        let size = |input| (self.size)(&input, self.variant);
        input.parse().map_or([u64::MAX; 4], size)
    }

    fn describe(&self, input: &str) -> String {
        (self.describe_size)(self.size(input))
    }
}

impl<I: FromStr, M: Tag, V: Tag> ShrinkPass for Definition<I, M, V> {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        let input = probe.best().parse().map_err(|_| Halt)?;
        (self.shrink)(input, self.variant, probe)
    }
}

impl<I: FromStr<Err = InputError> + 'static, M: Tag, V: Tag> Rules for Definition<I, M, V> {
    fn list(&self) -> Vec<Rule> {
        self.rules.clone()
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok((self.coverage)(&input.parse()?, self.variant))
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let (answer, variant) = (self.mistaken_answer, self.variant);
        let solver = |&(name, mistake, advice): &KnownMistake<M>| {
            BuiltIn::new(name, advice, move |input| {
                Ok(answer(&input.parse()?, variant, mistake))
            })
        };
        self.mistakes.iter().map(solver).collect()
    }

    fn vary(&self, input: &str, rng: &mut Rng) -> Result<String> {
        Ok((self.text)(&(self.vary)(&input.parse()?, rng)))
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Trace> {
        let mut known = self.mistakes.iter();
        let mistake = known.find_map(|&(name, known, _)| (Some(name) == mistake).then_some(known));
        Ok((self.trace)(&input.parse()?, self.variant, mistake))
    }

    fn boundary_cases(&self) -> Vec<KnownCase> {
        (self.boundary_cases)(self.variant)
    }
}
