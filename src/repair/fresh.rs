//! New cases from a problem's generators and bounds, the same for every search.

use std::sync::Arc;
use std::time::Duration;

use super::Request;
use crate::base::error::Result;
use crate::base::sync::parallel_map;
use crate::input::InputModel;
use crate::input::derived::{Derived, Part, Slot};
use crate::judge::Case;
use crate::problem::{Draw, Origin, Patience};
use crate::program::outcome::LARGEST_SHORT_LIMITED;

const SEED: u64 = 0xf1c5;

/// This many cases are drawn side by side, before the reference's time is added up.
const AT_ONCE: usize = 20;

/// A search gives the reference this long for fresh cases, and as long for each attempt to refute a fix.
pub(super) const REFERENCE_BUDGET: Duration = Duration::from_secs(3);

pub(super) const NO_WAITING: Patience = Patience::Brief(Duration::ZERO);

pub(super) struct FreshCases<'a> {
    request: &'a Request<'a>,
    pub drawn: u64,
    pub bytes: usize,
    reference_time: Duration,
    /// These are drawn if the problem has no source of cases.
    pub guessed: Option<Derived>,
}

impl<'a> FreshCases<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self {
            request,
            drawn: 0,
            bytes: 0,
            reference_time: Duration::ZERO,
            guessed: None,
        }
    }

    pub fn draw(&mut self, count: u64) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for indices in Vec::from_iter(self.drawn..self.drawn + count).chunks(AT_ONCE) {
            let draw =
                |&index: &u64| (self.draw_one(index)?).map_or(Ok(Vec::new()), |it| self.answer(it));
            let drawn: Result<Vec<_>> = parallel_map(indices, self.request.jobs, draw)
                .into_iter()
                .collect();
            for case in drawn?.into_iter().flatten() {
                self.reference_time += case.reference_time;
                if case.can_test_a_fix() {
                    self.bytes += case.input.len();
                    cases.push(case);
                }
            }
        }
        self.drawn += count;
        Ok(cases)
    }

    /// Draws from now on by a description that is inferred from these inputs.
    pub fn guess_from(&mut self, examples: &[String]) {
        let source = self.request.program.text();
        let derive = |model| Derived::new(Arc::new(model), [source], Part::All);
        self.guessed = InputModel::inferred(examples, None, true).map(derive);
    }

    fn guess(&self, index: u64) -> Result<Option<String>> {
        let slot = self
            .guessed
            .as_ref()
            .map(|guessed| guessed.slot(SEED, index));
        Ok(match slot.transpose()? {
            Some(Slot::Derived(made)) => self.request.problem.inputs.read_legal(&made.input).ok(),
            _ => None,
        })
    }

    fn draw_one(&self, index: u64) -> Result<Option<Case>> {
        let problem = self.request.problem;
        self.request.stop.check()?;
        let slot = self
            .request
            .derived
            .map(|derived| derived.slot(SEED, index));
        let case = match slot.transpose()? {
            Some(Slot::Derived(made)) => Case::new(problem, made.input, Origin::Derived),
            _ if problem.inputs.profiles().is_empty() => match self.guess(index)? {
                Some(input) => Case::new(problem, input, Origin::Derived).guessed(),
                None => return Ok(None),
            },
            _ => match problem.inputs.generate_or_skip(Draw::mixed(SEED, index))? {
                Some(input) => Case::new(problem, input, Origin::Generated),
                None => return Ok(None),
            },
        };
        Ok(Some(case))
    }

    /// A small derived case that goes unanswered is joined by a light one. Those get the second half
    /// of the reference's time, and after that a fix only has to run.
    fn answer(&self, mut case: Case) -> Result<Vec<Case>> {
        if self.reference_time > REFERENCE_BUDGET {
            return Ok(vec![case]);
        }
        let problem = self.request.problem;
        let derived = (self.request.derived).filter(|_| case.origin == Origin::Derived);
        if derived.is_none() || self.reference_time < REFERENCE_BUDGET / 2 {
            case.ask_reference(problem, NO_WAITING)?;
        }
        let mut cases = Vec::new();
        if let Some(derived) = derived
            && case.is_too_heavy()
            && case.input.len() <= LARGEST_SHORT_LIMITED
            && let Some(input) = derived.lighter_than(&case.input)?
        {
            cases.push(
                Case::new(problem, input, Origin::Derived).answered_with(problem, NO_WAITING)?,
            );
        }
        cases.push(case);
        Ok(cases)
    }
}
