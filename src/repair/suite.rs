//! The cases that a fix must pass, with what the program made of each.

use std::collections::HashSet;
use std::time::Duration;

use super::Request;
use super::fresh::FreshCases;
use super::lookalikes::Lookalikes;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::sync::parallel_map;
use crate::base::text::same_tokens;
use crate::corpus::Record;
use crate::judge::{Case, Judge, Scrutiny};
use crate::problem::{Basis, Origin};
use crate::program::Call;
use crate::program::outcome::{LARGEST_SHORT_LIMITED, RunCost, RunMode};
use crate::triage::shrink::{Goal, Shrinker};

const FEWEST_FRESH: usize = 500;

/// Past the fewest, fresh cases are drawn only up to this many bytes, and for a program quicker than this.
const ENOUGH_BYTES: usize = 4 << 20;
const SLOW_RUN: Duration = Duration::from_millis(20);

/// With fewer, an edit may fit them by chance, so more are looked for.
const ENOUGH_FAILING: usize = 10;
const DRAWS_FOR_FAILING: u64 = 3000;
const RELATIVES: u32 = 200;

/// Those that the program passes, and that every edit is tried on.
pub(super) const REGRESSIONS: usize = 30;

pub(super) struct Test {
    pub case: Case,
    /// It is newly made, and not saved or known.
    pub is_fresh: bool,
    /// Its answer is only what the unedited program printed.
    keeps_own_answer: bool,
    /// `None` if the unedited program was not run on it.
    pub was_passed: Option<bool>,
    /// What that took, if it ended.
    pub time: Duration,
}

impl Test {
    pub fn new(case: Case) -> Self {
        Self {
            case,
            is_fresh: false,
            keeps_own_answer: false,
            was_passed: None,
            time: Duration::ZERO,
        }
    }

    pub fn fresh(case: Case) -> Self {
        Self {
            is_fresh: true,
            ..Self::new(case)
        }
    }

    pub fn is_checked(&self) -> bool {
        self.case.basis != Basis::Nothing && !self.keeps_own_answer
    }

    pub fn is_small(&self) -> bool {
        self.case.input.len() <= LARGEST_SHORT_LIMITED
    }

    pub fn was_failed(&self) -> bool {
        self.was_passed == Some(false)
    }
}

pub(super) struct Suite<'a> {
    request: &'a Request<'a>,
    /// The findings' own come first, the smallest at the very front.
    pub tests: Vec<Test>,
    seen: HashSet<String>,
    source: FreshCases<'a>,
    fresh: usize,
    is_complete: bool,
    /// For the program on a small case. `None` until its own failing ones have shown what it needs.
    patience: Option<Duration>,
}

impl<'a> Suite<'a> {
    /// Enough to start a search with.
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        let problem = request.problem;
        let mut suite = Self {
            request,
            tests: Vec::new(),
            seen: HashSet::new(),
            source: FreshCases::new(request),
            fresh: 0,
            is_complete: false,
            patience: request.findings[0]
                .heavy
                .then(|| request.program.time_limit() / 16),
        };
        let tests_of = |records: &[Record]| {
            let forms: Vec<_> = records
                .iter()
                .flat_map(|record| record.forms().rev().map(move |form| (record, form)))
                .collect();
            let tests = parallel_map(&forms, request.jobs, |&(record, form)| {
                record.answered_case(form, problem).map(Test::new)
            });
            // One that is no longer legal was reported when it was skipped.
            tests
                .into_iter()
                .filter_map(|test: Result<Test>| test.ok())
                .collect::<Vec<Test>>()
        };
        suite.add(tests_of(request.findings), |_| true)?;
        let slowest = suite
            .tests
            .iter()
            .map(|test| test.time)
            .max()
            .unwrap_or_default();
        suite.patience = Some((4 * slowest).max(request.program.time_limit() / 16));
        suite
            .tests
            .sort_by_key(|test| (!test.was_failed(), test.case.input.len()));
        suite.add(tests_of(request.saved), Test::is_small)?;
        let known = parallel_map(&problem.inputs.known()?, request.jobs, |known| {
            Case::new(problem, known.input.clone(), Origin::Given)
                .answered(problem)
                .map(Test::new)
        });
        suite.add(known.into_iter().collect::<Result<_>>()?, Test::is_small)?;
        if request.derived.is_none()
            && problem.inputs.profiles().is_empty()
            && !problem.solvers.is_empty()
        {
            let inputs = suite
                .tests
                .iter()
                .map(|test| test.case.input.clone())
                .collect();
            suite.source.lookalikes = Some(Lookalikes::of(inputs, request.program.text()));
        }
        if suite.passing().count() < REGRESSIONS {
            suite.draw(REGRESSIONS as u64, Test::is_small)?;
        }
        Ok(suite)
    }

    pub fn judge(&self) -> Judge<'a> {
        Judge {
            problem: self.request.problem,
            solver: self.request.program,
        }
    }

    /// Whether more cases would take little time.
    fn is_cheap(&self) -> bool {
        let timed = self.tests.iter().filter(|test| test.was_passed.is_some());
        let usual =
            timed.clone().map(|test| test.time).sum::<Duration>() / timed.count().max(1) as u32;
        self.source.bytes < ENOUGH_BYTES && usual < SLOW_RUN
    }

    /// The positions of the small ones.
    pub fn passing(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len())
            .filter(|&at| self.tests[at].was_passed == Some(true) && self.tests[at].is_small())
    }

    pub fn failing(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len()).filter(|&at| self.tests[at].was_failed())
    }

    /// Adds all that a fix must pass. Nobody waits for that until there is an edit worth it.
    pub fn complete(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_complete, true) {
            return Ok(());
        }
        if self.is_cheap() || self.failing().count() < ENOUGH_FAILING {
            self.add_relatives()?;
        }
        let wanted = match self.request.program.cost() {
            RunCost::Native if self.source.lookalikes.is_none() => 3 * FEWEST_FRESH,
            _ => FEWEST_FRESH,
        };
        let needs_size = self.failing().all(|at| !self.tests[at].is_small());
        loop {
            let lacks_failing = self.failing().count() < ENOUGH_FAILING;
            let is_affordable = self.is_cheap();
            let is_wanted = self.fresh < FEWEST_FRESH
                || is_affordable && (self.fresh < wanted || lacks_failing);
            // A problem may have only so many inputs.
            if !is_wanted
                || self.source.drawn >= DRAWS_FOR_FAILING
                || self.draw(100, |test| lacks_failing && test.is_small() != needs_size)? == 0
            {
                return Ok(());
            }
        }
    }

    /// Says how many were new.
    fn draw(&mut self, count: u64, is_worth_a_run: impl Fn(&Test) -> bool + Sync) -> Result<usize> {
        let drawn = self.source.draw(count)?;
        let new = self.add(drawn, is_worth_a_run)?;
        self.fresh += new;
        Ok(new)
    }

    /// Cases much like a failing one, on either side of the mistake.
    fn add_relatives(&mut self) -> Result<()> {
        let (problem, record) = (self.request.problem, &self.request.findings[0]);
        let (Some(kind), Some(pass), false) = (record.kind, problem.passes.last(), record.heavy)
        else {
            return Ok(());
        };
        let mut cases = Vec::new();
        let goal = Goal {
            is_answered: record.original.basis != Basis::Nothing,
            ..Goal::of_kind(kind)
        };
        Shrinker::new(
            self.judge(),
            &record.original.input,
            goal,
            RELATIVES,
            self.request.stop,
        )
        .keeping_each_in(&mut cases)
        .run(&[pass.as_ref()]);
        let mut tests: Vec<Test> = cases.into_iter().map(Test::new).collect();
        if let Some(rules) = &problem.rules {
            // The diagnosed mistake shows in-process which relatives are worth a run.
            let mistake = record
                .diagnosis()
                .and_then(|name| problem.mistake(name).ok());
            let (mut rng, mut failing) = (Rng::new(0, 0), vec![record.original.input.clone()]);
            for round in 0..if mistake.is_some() {
                3 * RELATIVES
            } else {
                RELATIVES / 2
            } {
                let case = Case::new(
                    problem,
                    rules.vary(&failing[rng.below(failing.len())], &mut rng)?,
                    Origin::Generated,
                )
                .answered(problem)?;
                let answer = mistake
                    .as_ref()
                    .map(|mistake| mistake.solve(&case.input))
                    .transpose()?;
                let exposes = answer.is_some_and(|answer| !same_tokens(&answer, &case.expected))
                    && failing.len() < 4 * ENOUGH_FAILING;
                failing.extend(exposes.then(|| case.input.clone()));
                tests.extend((exposes || round < RELATIVES / 2).then(|| Test::new(case)));
            }
        }
        self.add(tests, Test::is_small).map(drop)
    }

    /// Says how many were new.
    fn add(
        &mut self,
        mut tests: Vec<Test>,
        is_worth_a_run: impl Fn(&Test) -> bool + Sync,
    ) -> Result<usize> {
        tests.retain(|test| self.seen.insert(digest([&test.case.input])));
        let (program, judge) = (self.request.program, self.judge());
        // Then all that can be asked of a fix is that it keeps the answers.
        let has_no_oracle = self.request.problem.solvers.is_empty();
        let outcomes = parallel_map(&tests, self.request.jobs, |test| {
            let time_limit = self.patience.filter(|_| test.is_small());
            let call = Call {
                time_limit,
                ..Call::reading(&test.case.input)
            };
            let needs_answer = has_no_oracle && test.case.basis == Basis::Nothing;
            let Some(outcome) = (needs_answer || is_worth_a_run(test))
                .then(|| program.call(call, RunMode::WarmOnce))
                .transpose()?
            else {
                return Ok(None);
            };
            // It may only be slow.
            if outcome.has_timed_out() && time_limit.is_some() && !self.request.findings[0].heavy {
                return Ok(None);
            }
            let time = if outcome.fault.is_none() {
                outcome.time
            } else {
                Duration::ZERO
            };
            let answer = needs_answer.then(|| outcome.output.clone());
            Ok::<_, Error>(Some((
                judge
                    .decide(&test.case, outcome, Scrutiny::Glance)?
                    .suspicion()
                    .is_none(),
                time,
                answer,
            )))
        });
        for (test, outcome) in tests.iter_mut().zip(outcomes) {
            if let Some((was_passed, time, answer)) = outcome? {
                (test.was_passed, test.time) = (Some(was_passed), time);
                if let Some(answer) = answer.filter(|_| was_passed) {
                    (test.case.expected, test.case.basis) = (answer, Basis::Answer);
                    test.keeps_own_answer = true;
                }
            }
        }
        let new = tests.len();
        self.tests.extend(tests);
        Ok(new)
    }
}
