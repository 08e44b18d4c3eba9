//! Tests edited programs: first a quick screening that rejects nearly all, and then in full.
//!
//! A test is known by its position in the suite.

use std::time::Duration;

use super::mutants::Mutant;
use super::suite::{REGRESSIONS, Suite, Test};
use super::{Request, refute};
use crate::base::error::Result;
use crate::base::sync::parallel_map;
use crate::corpus::Tested;
use crate::judge::{FixVerdict, Judge};
use crate::program::outcome::{RunCost, RunMode};
use crate::program::{Call, Program};

/// A mutant may be this many times slower than the program, whose build is optimized and has no switch.
const SLOWDOWN: u32 = 10;

/// This many small tests go before a large target, since they reject most edits for far less.
const BEFORE_A_LARGE_CASE: usize = 8;

/// These costs are in runs on a small case. A run costs one more for each `BYTES_LIKE_A_RUN` of input.
const SMALL_TIMEOUT_COST: u64 = 15;
const LARGE_TIMEOUT_COST: u64 = 1000;
const BYTES_LIKE_A_RUN: usize = 4 << 10;

/// How many of the failing tests are run again, cold, at the end of a full test.
const COLD_REPEATS: usize = 12;

/// How many of the failing tests a partial fix is measured on.
const MEASURED_ON: usize = 48;

pub(super) struct Tester<'a> {
    request: &'a Request<'a>,
    pub suite: Suite<'a>,
    /// The tests that have rejected an edit in a full test.
    counterexamples: Vec<usize>,
    /// The tests whose answers proved to be in doubt.
    skipped: Vec<usize>,
    /// The edited program's own time over the last full test.
    pub last_test_took: Duration,
}

pub(super) struct Screening {
    /// The first test that the mutant fails.
    pub failed: Option<usize>,
    pub cost: u64,
}

impl<'a> Tester<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        Ok(Self {
            request,
            suite: Suite::new(request)?,
            counterexamples: Vec::new(),
            skipped: Vec::new(),
            last_test_took: Duration::ZERO,
        })
    }

    /// The tests to screen a mutant on, in order. Small ones that the program fails come after those
    /// that it passes, so that a mutant which gets as far as them has broken nothing.
    pub fn screening_tests(&self, target: usize) -> Vec<usize> {
        let tests = &self.suite.tests;
        let mut order: Vec<usize> = self.suite.passing().take(REGRESSIONS).collect();
        let lead = if tests[target].is_small() {
            0
        } else {
            BEFORE_A_LARGE_CASE.min(order.len())
        };
        let (small, large): (Vec<usize>, Vec<usize>) = self
            .counterexamples
            .iter()
            .partition(|&&at| tests[at].is_small());
        let (failing, others): (Vec<usize>, Vec<usize>) =
            small.into_iter().partition(|&at| tests[at].was_failed());
        order.splice(lead..lead, [target].into_iter().chain(others));
        [order, failing, large].concat()
    }

    /// The time that a mutant gets on a test.
    pub fn time_limit(&self, at: usize) -> Duration {
        let (tests, program) = (&self.suite.tests, self.request.program);
        if !tests[at].is_small() {
            return program.time_limit();
        }
        let regressions = self.suite.passing().take(REGRESSIONS);
        let mut times: Vec<Duration> = regressions.map(|at| tests[at].time).collect();
        times.sort();
        let median = times.get(times.len() / 2).copied().unwrap_or_default();
        let least = match program.cost() {
            RunCost::Native => Duration::from_millis(20),
            _ => Duration::from_millis(50),
        };
        least + SLOWDOWN * tests[at].time.max(median)
    }

    pub fn screen(&self, mutant: &Mutant, tests: &[usize]) -> Result<Screening> {
        let judge = Judge {
            problem: self.request.problem,
            solver: mutant,
        };
        let mut screening = Screening {
            failed: None,
            cost: 0,
        };
        for &at in tests {
            let test = &self.suite.tests[at];
            let run =
                mutant.run_within(&test.case.input, self.time_limit(at), RunMode::WarmOnce)?;
            screening.cost += match (run.has_timed_out(), test.is_small()) {
                (true, true) => SMALL_TIMEOUT_COST,
                (true, false) => LARGE_TIMEOUT_COST,
                (false, _) => 1 + (test.case.input.len() / BYTES_LIKE_A_RUN) as u64,
            };
            if !judge.screen_fix(&test.case, run)? {
                screening.failed = Some(at);
                break;
            }
        }
        Ok(screening)
    }

    fn passes(&self, mutant: &Mutant, at: usize) -> Result<bool> {
        Ok(self.screen(mutant, &[at])?.failed.is_none())
    }

    /// Whether a mutant with no edit passes a test and fails the target, as the program does.
    pub fn is_faithful(&self, control: &Mutant, target: usize) -> Result<bool> {
        match self.suite.passing().next() {
            Some(at) if !self.passes(control, at)? => Ok(false),
            _ => Ok(!self.passes(control, target)?),
        }
    }

    /// How many of the small failing tests a mutant fixes, and the smallest that it still fails.
    pub fn measure_partial_fix(&self, mutant: &Mutant) -> Result<(usize, Option<usize>)> {
        let tests = &self.suite.tests;
        let is_usable = |at: &usize| tests[*at].is_small() && !self.skipped.contains(at);
        let (mut fixed, mut left) = (0, Vec::new());
        for at in self.suite.failing().filter(is_usable).take(MEASURED_ON) {
            if self.passes(mutant, at)? {
                fixed += 1;
            } else {
                left.push(at);
            }
        }
        Ok((
            fixed,
            left.into_iter()
                .min_by_key(|&at| tests[at].case.input.len()),
        ))
    }

    /// A test that the edited program fails, if there is one. Later edits are screened on it.
    pub fn test_in_full(&mut self, edited: &Program) -> Result<Option<usize>> {
        self.suite.complete()?;
        let mut failed = self.first_failure(edited)?;
        // The program now runs cold, and the tests that it has passed warm count for nothing.
        if failed.is_none() && edited.were_warm_runs_contradicted() {
            failed = self.first_failure(edited)?;
        }
        if failed.is_none()
            && let Some(case) = refute::counterexample(self.request, edited, &self.suite.tests)?
        {
            failed = Some(self.suite.add_counterexample(case)?);
        }
        self.counterexamples.extend(failed);
        Ok(failed)
    }

    fn first_failure(&mut self, edited: &Program) -> Result<Option<usize>> {
        let (tests, jobs) = (&self.suite.tests, self.request.jobs);
        let mut order = Vec::from_iter((0..tests.len()).filter(|at| !self.skipped.contains(at)));
        order.sort_by_key(|&at| (!tests[at].is_small(), !tests[at].was_failed()));
        let failing = order.iter().copied().filter(|&at| tests[at].was_failed());
        let cold = Vec::from_iter(failing.take(COLD_REPEATS));
        let (small, large) = order.split_at(order.partition_point(|&at| tests[at].is_small()));
        let warm = small.chunks(64).chain(large.chunks(4 * jobs));
        let batches = warm.map(|batch| (batch, RunMode::Warm));

        let judge = Judge {
            problem: self.request.problem,
            solver: edited,
        };
        self.last_test_took = Duration::ZERO;
        for (batch, mode) in batches.chain([(&cold[..], RunMode::Cold)]) {
            let results = parallel_map(batch, jobs, |&at| -> Result<_> {
                let run = edited.call(Call::reading(&tests[at].case.input), mode)?;
                Ok((judge.screen_fix(&tests[at].case, run.clone())?, run))
            });
            for (&at, result) in batch.iter().zip(results) {
                let (has_passed, run) = result?;
                self.last_test_took += run.time;
                if has_passed {
                    continue;
                }
                match judge.decide_fix(&tests[at].case, run)? {
                    FixVerdict::Pass => {}
                    FixVerdict::InDoubt => self.skipped.push(at),
                    FixVerdict::Fail => return Ok(Some(at)),
                }
            }
        }
        Ok(None)
    }

    /// Whether an edit passes with undefined behaviour of its own, such as an overrun that lands
    /// somewhere harmless. If the program has some on tests that it passes, that cannot be told.
    pub fn passes_by_luck(&self, edited: &Program, target: usize) -> bool {
        let is_undefined = |program: &Program, at: usize| {
            let input = &self.suite.tests[at].case.input;
            program.undefined_behaviour(input).is_some()
        };
        let passing = || self.suite.passing().take(BEFORE_A_LARGE_CASE);
        !passing().any(|at| is_undefined(self.request.program, at))
            && passing().chain([target]).any(|at| is_undefined(edited, at))
    }

    /// What a fix has passed.
    pub fn tested(&self) -> Tested {
        let count = |is_wanted: fn(&Test) -> bool| {
            let tests = self.suite.tests.iter().enumerate();
            tests
                .filter(|(at, test)| !self.skipped.contains(at) && is_wanted(test))
                .count()
        };
        Tested {
            cases: count(Test::is_checked),
            unchecked: count(|test| !test.is_checked()),
            skipped: self.skipped.len(),
            fresh: count(|test| test.is_checked() && test.is_fresh && !test.is_guessed()),
            guessed: count(Test::is_guessed),
            failing: count(Test::was_failed),
        }
    }
}
