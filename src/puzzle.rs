//! What is being solved. Cases and answers cross this trait as the judge's own text, so one loop
//! serves every puzzle, and every solver is tested on exactly what a judge would send.

use std::time::Duration;

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::solver::BuiltIn;
use crate::text::same_tokens;
use crate::trace::Trace;

pub(crate) trait Puzzle: Send + Sync {
    fn name(&self) -> &str;

    fn limits(&self) -> Limits;

    /// Checks text that a person supplied and returns it as the judge would write it.
    fn read(&self, text: &str) -> Result<Reading>;

    /// The command-line options that a replay needs to load it.
    fn options(&self) -> Vec<String> {
        Vec::new()
    }

    /// Hashes of the programs that define it, the reference first and then the generators. Two
    /// problems may share a name, but not these.
    fn programs(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether `read` can tell a legal input from an illegal one.
    fn can_validate(&self) -> bool {
        true
    }

    fn profiles(&self) -> Vec<Profile>;

    /// Changes whenever `generate` or the known cases do.
    fn generator_version(&self) -> String;

    /// A pure function of `draw`. The result is legal for the judge.
    fn generate(&self, draw: Draw) -> Result<String>;

    /// Where a generated case came from, in the words of whoever must fix a broken generator.
    fn describe_draw(&self, draw: Draw) -> String {
        format!("case {} of seed {}", draw.index, draw.seed)
    }

    fn reference(&self, input: &str) -> Result<String>;

    /// Gets a second opinion on the case and its answer, before anyone is blamed.
    fn vouch(&self, input: &str, expected: &str) -> Result<()>;

    fn accepts(&self, _input: &str, expected: &str, output: &str) -> Result<bool> {
        Ok(same_tokens(expected, output))
    }

    /// Why an output was not accepted, where comparing it with the answer does not show that.
    fn why_rejected(&self, _input: &str, _expected: &str, _output: &str) -> Option<String> {
        None
    }

    /// Which way a wrong answer is wrong, in a few words out of a small set.
    fn direction(&self, expected: &str, output: &str) -> &'static str;

    /// At most 64 rules and boundaries that a case can exercise.
    fn rules(&self) -> Vec<Rule> {
        Vec::new()
    }

    /// The bits of the rules that the case exercises.
    fn coverage(&self, _input: &str) -> Result<u64> {
        Ok(0)
    }

    fn size(&self, input: &str) -> Size;

    fn describe_size(&self, input: &str) -> String;

    /// Proposes legal cases to `probe`, in a fixed order, until it runs out of ideas.
    fn shrink(&self, probe: &mut dyn Probe) -> Result<(), Halt>;

    /// A legal case that is like `input`, so likely to expose the same mistakes.
    fn vary(&self, input: &str, _dice: &mut Dice) -> Result<String> {
        Ok(input.to_owned())
    }

    /// The correct solvers.
    fn solvers(&self) -> Vec<BuiltIn>;

    /// The catalogue of wrong solvers.
    fn mistakes(&self) -> Vec<BuiltIn> {
        Vec::new()
    }

    /// The case played by the rules, if the puzzle knows them, with the departure of a mistake.
    fn trace(&self, _input: &str, _mistake: Option<&str>) -> Result<Option<Trace>> {
        Ok(None)
    }

    /// The cases that run before any is generated.
    fn known(&self) -> Result<Vec<Known>>;
}

impl dyn Puzzle + '_ {
    /// A correct solver or a known mistake.
    pub fn built_in(&self, name: &str) -> Option<BuiltIn> {
        self.solvers().into_iter().chain(self.mistakes()).find(|solver| solver.name == name)
    }

    pub fn mistake(&self, name: &str) -> Result<BuiltIn> {
        self.mistakes().into_iter().find(|mistake| mistake.name == name).ok_or_else(|| {
            let choices = self.mistakes().iter().map(|mistake| mistake.name.to_owned()).collect();
            Error::Unknown { what: "mistake", name: name.to_owned(), choices }
        })
    }

    /// The index of a named profile, or `None` for the mix.
    pub fn profile_index(&self, name: &str) -> Result<Option<usize>> {
        let names: Vec<String> = self.profiles().into_iter().map(|profile| profile.name).collect();
        match names.iter().position(|other| other == name) {
            None if name != MIXED => {
                let choices = [MIXED.to_owned()].into_iter().chain(names).collect();
                Err(Error::Unknown { what: "profile", name: name.to_owned(), choices })
            }
            index => Ok(index),
        }
    }

    pub fn profile_name(&self, index: Option<usize>) -> String {
        index.map_or_else(|| MIXED.to_owned(), |index| self.profiles().swap_remove(index).name)
    }

    /// Like `read`, but refuses input that the judge never asks: failing on it is no fault.
    pub fn read_legal(&self, text: &str) -> Result<String> {
        match self.read(text)? {
            Reading { input, never_asked: None } => Ok(input),
            Reading { never_asked: Some(why), .. } => Err(Error::Usage(why)),
        }
    }
}

/// The name of the default profile, which draws from all the others.
pub(crate) const MIXED: &str = "mixed";

/// The judge's limits, before any allowance for a slower language. Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub input: u64,
    pub output: u64,
}

pub(crate) struct Reading {
    pub input: String,
    /// Why the judge would not ask this, although it has an answer.
    pub never_asked: Option<String>,
}

pub(crate) struct Profile {
    pub name: String,
    pub about: String,
}

/// Everything that a generated case depends on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Draw {
    /// An index into `profiles`, or `None` for the mix.
    pub profile: Option<usize>,
    pub seed: u64,
    pub index: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Rule {
    pub name: &'static str,
    pub bit: u64,
    /// Rare and telling enough to tell groups of failures apart. Such rules are listed rarest first.
    pub landmark: bool,
}

pub(crate) struct Known {
    pub name: String,
    pub input: String,
    /// Costly in time or memory, which a warm runtime would hide.
    pub heavy: bool,
}

/// Compared in order; smaller is simpler.
pub(crate) type Size = [u64; 4];

/// The shrinker as a puzzle's passes see it. They only propose; it keeps the best and the budget.
pub(crate) trait Probe {
    /// The smallest failing case so far.
    fn best(&self) -> &str;

    /// Whether the solver fails on `candidate` in the same way. Asking again is free.
    fn fails(&mut self, candidate: &str) -> Result<bool, Halt>;

    /// Lets a pass that works long between proposals notice that it must end.
    fn check(&self) -> Result<(), Halt>;
}

/// Shrinking must end: the budget is spent, or the user has asked.
#[derive(Debug)]
pub(crate) struct Halt;
