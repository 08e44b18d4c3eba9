//! What a run is asked to do.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::exhaustive;
use crate::base::error::Result;
use crate::base::stop::Stop;
use crate::base::sync::cores;
use crate::corpus::Corpus;
use crate::input::Enumeration;
use crate::input::derived::{self, Derived};
use crate::judge::Judge;
use crate::problem::solver::Solver;
use crate::problem::{Draw, Problem};
use crate::triage::shrink::default_budget;

pub(crate) struct Plan<'a> {
    pub problem: &'a Problem,
    pub solvers: &'a [Box<dyn Solver + 'a>],
    pub seed: u64,
    pub profile: Option<usize>,
    pub derived: Option<Derived>,
    /// The profile is the one that has nothing else.
    pub is_only_derived: bool,
    /// These take the place of the generated cases. Then there are no known or derived ones.
    pub exhaustive: Option<Box<dyn Enumeration>>,
    pub budget: Budget,
    pub shard: Shard,
    pub jobs: usize,
    /// Run the saved and the known cases first.
    pub known: bool,
    pub keep_going: bool,
    /// Evaluations for each shrink, in place of the default for the solver's cost.
    pub shrink_budget: Option<u32>,
    pub corpus: Option<Corpus>,
    pub stop: Stop,
}

impl<'a> Plan<'a> {
    /// A short run on all cores that saves nothing.
    pub fn new(problem: &'a Problem, solvers: &'a [Box<dyn Solver + 'a>], seed: u64) -> Self {
        Self {
            problem,
            solvers,
            seed,
            profile: None,
            derived: None,
            is_only_derived: false,
            exhaustive: None,
            budget: Budget::Brief,
            shard: Shard::WHOLE,
            jobs: cores(),
            known: true,
            keep_going: false,
            shrink_budget: None,
            corpus: None,
            stop: Stop::default(),
        }
    }

    /// Runs every input up to a size in place of any other, and by default to the end.
    pub fn exhausting(self, size: u32) -> Result<Self> {
        Ok(Self {
            exhaustive: Some(self.problem.inputs.enumerate(size)?),
            derived: None,
            known: false,
            budget: if self.budget == Budget::Brief {
                Budget::Forever
            } else {
                self.budget
            },
            ..self
        })
    }

    pub(super) fn profile_name(&self) -> String {
        if self.exhaustive.is_some() {
            return exhaustive::PROFILE.to_owned();
        }
        if self.is_only_derived {
            return derived::PROFILE.to_owned();
        }
        self.problem.inputs.profile_name(self.profile)
    }

    /// Whether there are any cases besides the known ones.
    pub fn can_generate(&self) -> bool {
        self.exhaustive.is_some()
            || self.derived.is_some()
            || !self.problem.inputs.profiles().is_empty()
    }

    pub(super) fn judge(&self, solver: usize) -> Judge<'a> {
        Judge {
            problem: self.problem,
            solver: self.solvers[solver].as_ref(),
        }
    }

    pub(super) fn shrink_budget_for(&self, judge: Judge<'_>) -> u32 {
        self.shrink_budget
            .unwrap_or(default_budget(judge.solver.cost()))
    }

    /// This shard's generated case number `ordinal`.
    pub(super) fn draw(&self, ordinal: u64) -> Draw {
        let index = ordinal
            .wrapping_mul(self.shard.count)
            .wrapping_add(self.shard.index);
        Draw {
            profile: self.profile,
            seed: self.seed,
            index,
        }
    }

    /// How many cases this shard has to generate, if a number was set.
    pub fn quota(&self) -> Option<u64> {
        let asked = match self.budget {
            _ if !self.can_generate() => Some(0),
            Budget::Cases(cases) => Some(cases),
            _ => None,
        };
        let cases = asked
            .into_iter()
            .chain(self.exhaustive.as_ref().map(|inputs| inputs.count()))
            .min()?;
        Some(
            cases
                .saturating_sub(self.shard.index)
                .div_ceil(self.shard.count),
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Budget {
    /// Generated cases, over all shards.
    Cases(u64),
    /// In all, however often a campaign resumes.
    Time(Duration),
    /// All the known cases, then generated ones for `BRIEF`. If that gives fewer than
    /// `BRIEF_CASES`, it goes on until it has them, up to `BRIEF_CEILING`.
    Brief,
    Forever,
}

impl Budget {
    pub const BRIEF: Duration = Duration::from_secs(3);
    pub const BRIEF_CASES: u64 = 200;
    pub const BRIEF_CEILING: Duration = Duration::from_secs(60);
}

/// The cases whose number leaves `index` when divided by `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    const MOST: u64 = 1_000_000;
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((_, count)) if count > Self::MOST => Err("at most a million shards".to_owned()),
            Some((index, count)) if index < count => Ok(Self { index, count }),
            _ => Err("expected K/N with K from 0 to N-1, such as 0/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Short enough to retype, and exact in every JSON reader.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}
