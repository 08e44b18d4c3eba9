//! New cases from a problem's generators and bounds, the same for every search.

use super::Request;
use super::lookalikes::Lookalikes;
use super::suite::Test;
use crate::derived::{Doubt, Slot, Weight};
use crate::error::Result;
use crate::judge::Case;
use crate::problem::{Basis, Draw};
use crate::sync::parallel_map;

const SEED: u64 = 0xf1c5;

/// Drawn before the reference's failures are heeded.
const AT_ONCE: usize = 20;

pub(super) struct FreshCases<'a> {
    request: &'a Request<'a>,
    pub drawn: u64,
    pub bytes: usize,
    /// Of the cases that the reference gave up on.
    too_heavy: Vec<Weight>,
    /// They take the place of a source that the problem lacks.
    pub lookalikes: Option<Lookalikes>,
}

#[derive(Default)]
struct Drawn {
    test: Option<Test>,
    too_heavy: Option<Weight>,
}

impl<'a> FreshCases<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self {
            request,
            drawn: 0,
            bytes: 0,
            too_heavy: Vec::new(),
            lookalikes: None,
        }
    }

    /// Less those that nobody can judge.
    pub fn draw(&mut self, count: u64) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for indices in Vec::from_iter(self.drawn..self.drawn + count).chunks(AT_ONCE) {
            for drawn in parallel_map(indices, self.request.jobs, |&index| {
                Doubt::excuse(self.draw_one(index).map(Ok))
            }) {
                let Drawn { test, too_heavy } = drawn?.unwrap_or_default();
                self.too_heavy.extend(too_heavy);
                tests.extend(test);
            }
        }
        self.drawn += count;
        self.bytes += tests
            .iter()
            .map(|test| test.case.input.len())
            .sum::<usize>();
        Ok(tests)
    }

    fn lookalike(&self, index: u64) -> Result<Option<String>> {
        let Some(lookalikes) = &self.lookalikes else {
            return Ok(None);
        };
        let input = lookalikes.make(SEED, index)?;
        Ok(input.and_then(|input| self.request.problem.inputs.read_legal(&input).ok()))
    }

    fn draw_one(&self, index: u64) -> Result<Drawn> {
        let (problem, oracle) = (self.request.problem, &self.request.problem.oracle);
        self.request.stop.check()?;
        let slot = self
            .request
            .derived
            .map(|derived| derived.slot(SEED, index))
            .transpose()?;
        let (input, is_derived) = match slot {
            Some(Slot::Derived(case)) => (case.input, true),
            _ if problem.inputs.profiles().is_empty() => match self.lookalike(index)? {
                Some(input) => (input, true),
                None => return Ok(Drawn::default()),
            },
            _ => (
                problem.inputs.generate(Draw {
                    profile: None,
                    seed: SEED,
                    index,
                })?,
                false,
            ),
        };
        let weight = if is_derived {
            Some(Weight::of(&input))
        } else {
            oracle.may_give_up_on(&input)
        };
        let is_spared = weight.is_some_and(|weight| weight.is_beyond(&self.too_heavy));
        let case = match (is_spared, is_derived) {
            (true, _) => Err(Doubt::LikelyTooSlow),
            (_, true) => Case::derived(problem, input.clone())?,
            (_, false) => Ok(Case::answered(problem, input.clone())?),
        };
        let has_given_up = match &case {
            Ok(case) => case.basis == Basis::Nothing && !problem.solvers.is_empty(),
            Err(doubt) => matches!(doubt, Doubt::TooSlow(_)),
        };
        let may_go_unanswered =
            (is_spared || has_given_up) && oracle.is_brute_force() && self.lookalikes.is_none();
        let case = case
            .ok()
            .or_else(|| may_go_unanswered.then(|| Case::unanswered(input)));
        Ok(Drawn {
            test: case.map(|case| Test::new(case, is_derived)),
            too_heavy: weight.filter(|_| has_given_up),
        })
    }
}
