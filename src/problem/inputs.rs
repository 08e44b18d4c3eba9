//! Where a problem's inputs come from, and which are legal.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Legality, Origin, Workload};
use crate::base::error::{Error, Result};
use crate::input::derived::{Derived, Part};
use crate::input::statement::Incomplete;
use crate::input::{Enumeration, InputModel, derived};
use crate::program::outcome::RunCost;

/// The name of the default profile, which draws from all the others.
pub(crate) const MIXED: &str = "mixed";

/// How many of a generator's inputs show its rules.
pub(crate) const MANY_EXAMPLES: u64 = 200;
/// How many are enough to try a validator or a statement on.
pub(crate) const FEW_EXAMPLES: u64 = 6;
const DRAWS_FOR_THE_LIGHTEST: u64 = 16;
const LIGHTEST: usize = 5;
const MOST_COLD_EXAMPLES: u64 = 40;
const MOST_EXAMPLE_BYTES: usize = 4 << 20;

pub(crate) trait Inputs: Send + Sync {
    /// Checks text that a person supplied and returns it as the judge would write it.
    fn read(&self, text: &str) -> Result<Reading>;

    /// Whether `read` can tell a legal input from an illegal one.
    fn can_validate(&self) -> bool {
        true
    }

    /// What vouches for this problem's inputs of that origin.
    fn legality(&self, _origin: Origin) -> Legality {
        Legality::Rules
    }

    /// What vouches today for an input that was made from a description when it was saved. It is an
    /// error if today's description rejects it.
    fn vouch_again(&self, _input: &str, saved: Legality) -> Result<Legality> {
        Ok(saved)
    }

    /// Makes sure that an input is legal, before anyone is blamed on it.
    fn ensure_legal(&self, _input: &str) -> Result<()> {
        Ok(())
    }

    /// The cases that run before any is generated.
    fn known(&self) -> Result<Vec<KnownCase>>;

    /// A jury's tests run after the known cases. They may be too many to hold, so each is read by its
    /// index among these.
    fn test_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn test(&self, _index: usize) -> Result<KnownCase> {
        Err(Error::Lacks {
            owner: "the problem".to_owned(),
            what: "tests",
        })
    }

    /// What is wrong with that test and with any that repeat it, each with the test's name.
    fn objections_to_test(&self, _index: usize, _input: &str) -> Result<Vec<(String, String)>> {
        Ok(Vec::new())
    }

    /// A few of the tests.
    fn small_tests(&self) -> Vec<String> {
        Vec::new()
    }

    /// The known inputs that can be had without running a program, less any that cannot be read.
    fn samples(&self) -> Vec<String> {
        let known = self.known().into_iter().flatten();
        known
            .filter(|known| !known.heavy)
            .map(|known| known.input)
            .collect()
    }

    fn profiles(&self) -> Vec<Profile>;

    /// A pure function of `draw`, unless a generator seeds itself. The result is legal for the judge.
    fn generate(&self, draw: Draw) -> Result<String>;

    /// Names the generator of a finding's input, and runs it again to see whether it repeats.
    fn provenance(&self, _draw: Draw, _input: &str) -> Result<Provenance> {
        Ok(Provenance::default())
    }

    /// The cost of the slowest program that `generate` runs.
    fn cost(&self) -> RunCost {
        RunCost::InProcess
    }

    /// Where a generated case came from, in the words of whoever must fix a broken generator.
    fn describe_draw(&self, draw: Draw) -> String {
        format!("case {} of seed {}", draw.index, draw.seed)
    }

    fn is_compiling(&self) -> bool {
        false
    }

    /// False for a built-in puzzle, whose own generator knows more than its bounds could tell.
    fn can_be_derived(&self) -> bool {
        false
    }

    /// What derived cases are made from. It may take a compilation to find out.
    fn model(&self) -> Result<Arc<InputModel>> {
        Err(Error::CannotDerive(
            "nothing states the input's bounds".to_owned(),
        ))
    }

    /// Whether `model` has to compile a validator again, to record what it reads.
    fn must_be_lifted(&self) -> bool {
        false
    }

    /// Gets the model and that draw's generator ready. What is wrong with them is told when they are needed.
    fn compile_ahead(&self, _first: Draw) {}

    /// Whether the model comes from more than examples of the input.
    fn is_described(&self) -> bool {
        false
    }

    /// A model that this input follows, to shrink it under.
    fn model_of(&self, _input: &str) -> Option<Arc<InputModel>> {
        None
    }

    /// Why the statement gives no description, if there is one that does not.
    fn incomplete_statement(&self) -> Option<&Incomplete> {
        None
    }

    /// As much of a description as could be worked out, for the user to complete.
    fn draft(&self) -> Option<String> {
        None
    }

    /// Every legal input up to a size.
    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>>;

    /// Changes whenever `generate` or `known` does.
    fn version(&self) -> String;
}

impl dyn Inputs + '_ {
    /// `None` if this draw is to be skipped.
    pub fn generate_or_skip(&self, draw: Draw) -> Result<Option<String>> {
        match self.generate(draw) {
            Err(Error::NotGenerated(_)) => Ok(None),
            generated => generated.map(Some),
        }
    }

    /// The generators' first inputs under a fixed seed, so that every run infers the same from them.
    pub fn generated_examples(&self, most: u64) -> Vec<String> {
        let is_too_many = most > MOST_COLD_EXAMPLES && self.cost() == RunCost::ColdRuntime;
        let most = if is_too_many {
            MOST_COLD_EXAMPLES
        } else {
            most
        };
        let (mut examples, mut bytes) = (Vec::new(), 0);
        let draws = (0..most).map(|index| self.generate_or_skip(Draw::mixed(0, index)));
        for input in draws.map_while(Result::ok).flatten() {
            bytes += input.len();
            examples.push(input);
            if bytes >= MOST_EXAMPLE_BYTES {
                break;
            }
        }
        examples
    }

    /// A few light inputs like those of that origin, which are the same in every run.
    pub fn lightest(&self, origin: Origin) -> Vec<String> {
        let is_derived = origin != Origin::Generated;
        let model = (is_derived && self.is_described()).then(|| self.model().ok());
        let mut inputs = Vec::new();
        if let Some(derived) = model.flatten().map(|it| Derived::new(it, [], Part::All)) {
            let light = |tiny: String| derived.lighter_than(&tiny).ok()?;
            inputs.extend(
                derived
                    .tiny_inputs(DRAWS_FOR_THE_LIGHTEST)
                    .filter_map(light),
            );
        }
        if inputs.is_empty() {
            inputs = self.generated_examples(DRAWS_FOR_THE_LIGHTEST);
            if is_derived {
                inputs.extend(self.samples());
            }
            inputs.sort_by_cached_key(|input| Workload::of(input).weight());
        }
        let mut seen = HashSet::new();
        inputs.retain(|input| seen.insert(input.clone()));
        inputs.truncate(LIGHTEST);
        inputs
    }

    /// Like `read`, but refuses input that the judge never asks: failing on it is no fault.
    pub fn read_legal(&self, text: &str) -> Result<String> {
        match self.read(text)? {
            Reading {
                input,
                never_asked: None,
            } => Ok(input),
            Reading {
                never_asked: Some(why),
                ..
            } => Err(Error::IllegalInput(why)),
        }
    }

    /// The index of a named profile, or `None` for the mix.
    pub fn profile_index(&self, name: &str) -> Result<Option<usize>> {
        let names: Vec<String> = self
            .profiles()
            .into_iter()
            .map(|profile| profile.name)
            .collect();
        match names.iter().position(|other| other == name) {
            None if name != MIXED => {
                let derived = self.can_be_derived().then(|| derived::PROFILE.to_owned());
                let choices = [MIXED.to_owned()]
                    .into_iter()
                    .chain(names)
                    .chain(derived)
                    .collect();
                Err(Error::Unknown {
                    what: "profile",
                    name: name.to_owned(),
                    choices,
                })
            }
            index => Ok(index),
        }
    }

    pub fn profile_name(&self, index: Option<usize>) -> String {
        index.map_or_else(
            || MIXED.to_owned(),
            |index| self.profiles().swap_remove(index).name,
        )
    }
}

pub(crate) struct Reading {
    pub input: String,
    /// Why the judge would not ask this, although it has an answer.
    pub never_asked: Option<String>,
}

/// Which generator made an input. Corpus files store it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// The generator's command line, with the seed that it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_by: Option<String>,
    /// The value for `--generator`, if the same draw gives the same input again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generator: Option<String>,
}

/// One named kind of generated case.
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

impl Draw {
    pub fn mixed(seed: u64, index: u64) -> Self {
        Self {
            profile: None,
            seed,
            index,
        }
    }
}

pub(crate) struct KnownCase {
    pub name: String,
    pub input: String,
    /// Costly in time or memory, which a warm run would hide.
    pub heavy: bool,
}
