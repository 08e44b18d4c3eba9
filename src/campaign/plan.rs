//! What a run is asked to do.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::source::{CaseSource, Extent};
use crate::base::stop::Stop;
use crate::base::sync::cores;
use crate::corpus::Corpus;
use crate::judge::Judge;
use crate::problem::solver::Solver;
use crate::problem::{Problem, ReferenceKind};
use crate::triage::Triage;
use crate::triage::shrink::default_budget;

pub(crate) struct Plan<'a> {
    pub problem: &'a Problem,
    pub solvers: &'a [Box<dyn Solver + 'a>],
    pub seed: u64,
    pub source: CaseSource,
    /// Whether later cases depend on how earlier ones ran.
    pub is_guided: bool,
    pub budget: Budget,
    pub shard: Shard,
    pub jobs: usize,
    /// Run the saved and the known cases first.
    pub known: bool,
    /// Those include a jury's tests.
    pub tests: bool,
    /// Look for each program's slowest input.
    pub hunts: bool,
    /// Save each solver's slowest input, even if it is far from the limit.
    pub keeps_slowest: bool,
    /// Give a brute force its whole time limit on each case.
    pub waits_for_reference: bool,
    pub keep_going: bool,
    /// Before an exhaustive run, time some of its cases to say how long it will take.
    pub estimate: bool,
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
            source: CaseSource::Mixed(None),
            is_guided: false,
            budget: Budget::Brief,
            shard: Shard::WHOLE,
            jobs: cores(),
            known: true,
            tests: true,
            hunts: true,
            keeps_slowest: false,
            waits_for_reference: false,
            keep_going: false,
            estimate: false,
            shrink_budget: None,
            corpus: None,
            stop: Stop::default(),
        }
    }

    pub fn is_exhaustive(&self) -> bool {
        self.source.enumeration().is_some()
    }

    /// Whether the reference gets only a share of the time on a generated case.
    pub fn rations_the_reference(&self) -> bool {
        !self.waits_for_reference
            && !self.is_exhaustive()
            && self.problem.oracle.reference_kind() == Some(ReferenceKind::BruteForce)
    }

    /// Whether there are any cases besides the known ones.
    pub fn can_generate(&self) -> bool {
        !matches!(self.source, CaseSource::Mixed(None))
            || !self.problem.inputs.profiles().is_empty()
    }

    pub(super) fn profile_name(&self) -> String {
        self.source.profile_name(self.problem)
    }

    pub fn judge(&self, solver: usize) -> Judge<'a> {
        Judge {
            problem: self.problem,
            solver: self.solvers[solver].as_ref(),
        }
    }

    pub(super) fn triage(&self, solver: usize) -> Triage<'_> {
        let judge = self.judge(solver);
        let budget = self
            .shrink_budget
            .unwrap_or(default_budget(judge.solver.cost()));
        Triage::new(judge, self.source.derived(), budget, self.jobs, &self.stop)
    }

    /// The number of the case that this shard generates after `done` others.
    pub(super) fn index_after(&self, done: u64) -> u64 {
        done.wrapping_mul(self.shard.count)
            .wrapping_add(self.shard.index)
    }

    /// How many cases this shard has to generate, if a number was set.
    pub fn quota(&self) -> Option<u64> {
        let wanted = match self.budget {
            _ if !self.can_generate() || self.source.is_pending() => Some(0),
            Budget::Cases(cases) => Some(cases),
            _ => None,
        };
        let all = self.source.enumeration().map(|inputs| inputs.count());
        let cases = wanted.into_iter().chain(all).min()?;
        Some(
            cases
                .saturating_sub(self.shard.index)
                .div_ceil(self.shard.count),
        )
    }

    /// When the time budget will be up, if `spent` seconds of it have gone.
    pub(super) fn deadline_after(&self, spent: f64) -> Option<Instant> {
        let Budget::Time(time) = self.budget else {
            return None;
        };
        let spent = Duration::try_from_secs_f64(spent).unwrap_or_default();
        Instant::now().checked_add(time.saturating_sub(spent))
    }

    /// What an exhaustive run is to cover.
    pub fn goal(&self) -> Option<Extent> {
        let inputs = self.source.enumeration()?;
        Some(Extent::new(inputs, inputs.largest_size()))
    }

    /// What this shard has covered of that, after `done` cases.
    pub fn extent(&self, done: u64) -> Option<Extent> {
        let inputs = self.source.enumeration()?;
        Some(Extent::new(
            inputs,
            inputs.complete_up_to(self.index_after(done))?,
        ))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Budget {
    /// Generated cases, over all shards.
    Cases(u64),
    /// In all, however often a campaign resumes.
    Time(Duration),
    /// All the known cases, then generated ones for `BRIEF`. If that gives fewer than
    /// `BRIEF_CASES`, it goes on until it has them, up to `BRIEF_CEILING`. With a lead to follow,
    /// that number is `CASES_FOR_A_LEAD`.
    Brief,
    Forever,
}

impl Budget {
    pub const BRIEF: Duration = Duration::from_secs(3);
    pub const BRIEF_CASES: u64 = 200;
    pub const CASES_FOR_A_LEAD: u64 = 1500;
    pub const BRIEF_CEILING: Duration = Duration::from_secs(60);
    /// What is under way when `Time` is up is interrupted after this.
    pub const GRACE: Duration = Duration::from_secs(2);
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
