//! Tests edited programs: quickly, to sort out nearly all, and then in full.

use std::time::Duration;

use super::Request;
use super::drafts::Draft;
use super::suite::{REGRESSIONS, Suite, Test};
use crate::base::error::{Error, Result};
use crate::base::sync::parallel_map;
use crate::corpus::Tested;
use crate::judge::{Case, Judge, Scrutiny, Verdict};
use crate::problem::{Doubt, Legality};
use crate::program::outcome::{RunCost, RunMode};
use crate::program::{Call, Program};

/// A draft may be this many times slower than the program, whose build is optimized and has no switch.
const SLOWDOWN: u32 = 10;

/// Small cases that go before a large one, since they reject most edits for far less.
const BEFORE_A_LARGE_CASE: usize = 8;

/// What a run costs, in runs on a small case.
const BYTES_LIKE_A_RUN: usize = 4 << 10;
const SMALL_TIMEOUT_COST: u64 = 15;
const LARGE_TIMEOUT_COST: u64 = 1000;

/// Of the failing cases, those that are run cold at the end, and those that rank half a fix.
const FAILING_SAMPLE: usize = 12;

pub(super) struct Examiner<'a> {
    request: &'a Request<'a>,
    pub suite: Suite<'a>,
    /// Positions of the cases that have rejected an edit in a full test.
    counterexamples: Vec<usize>,
    /// Of those that proved to be no fair test.
    doubtful: Vec<usize>,
    /// The edited program's own time, over a full test.
    pub last_test_took: Duration,
}

pub(super) struct Screening {
    /// The position of the first case that the draft fails.
    pub failed: Option<usize>,
    pub cost: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        Ok(Self {
            request,
            suite: Suite::new(request)?,
            counterexamples: Vec::new(),
            doubtful: Vec::new(),
            last_test_took: Duration::ZERO,
        })
    }

    /// The cases to try a draft on, in order. `witness` is the one that it has to mend.
    pub fn screen_for(&self, witness: usize) -> Vec<usize> {
        let is_small = |at: &usize| self.suite.tests[*at].is_small();
        let passing: Vec<usize> = self.suite.passing().take(REGRESSIONS).collect();
        let lead = if is_small(&witness) {
            0
        } else {
            BEFORE_A_LARGE_CASE.min(passing.len())
        };
        let (small, large): (Vec<usize>, Vec<usize>) =
            self.counterexamples.iter().partition(|at| is_small(at));
        let (failing, others): (Vec<usize>, Vec<usize>) = small
            .into_iter()
            .partition(|&at| self.suite.tests[at].was_failed());
        // What the program passes comes first, so that failing later means "breaks nothing".
        [
            &passing[..lead],
            &[witness],
            &others,
            &passing[lead..],
            &failing,
            &large,
        ]
        .concat()
    }

    pub fn time_limit(&self, at: usize) -> Duration {
        let (test, program) = (&self.suite.tests[at], self.request.program);
        if !test.is_small() {
            return program.time_limit();
        }
        let mut usual: Vec<Duration> = self
            .suite
            .passing()
            .take(REGRESSIONS)
            .map(|at| self.suite.tests[at].time)
            .collect();
        usual.sort();
        let usual = usual.get(usual.len() / 2).copied().unwrap_or_default();
        let least = Duration::from_millis(if program.cost() == RunCost::Native {
            20
        } else {
            50
        });
        least + SLOWDOWN * test.time.max(usual)
    }

    pub fn screen(&self, draft: &Draft, cases: &[usize]) -> Result<Screening> {
        let mut cost = 0;
        for &at in cases {
            let Test { case, .. } = &self.suite.tests[at];
            let outcome = draft.run_within(&case.input, self.time_limit(at), RunMode::WarmOnce)?;
            cost += match (outcome.has_timed_out(), self.suite.tests[at].is_small()) {
                (true, true) => SMALL_TIMEOUT_COST,
                (true, false) => LARGE_TIMEOUT_COST,
                (false, _) => 1 + (case.input.len() / BYTES_LIKE_A_RUN) as u64,
            };
            let judge = Judge {
                problem: self.request.problem,
                solver: draft,
            };
            if unless_broken(judge.decide(case, outcome, Scrutiny::Glance))?
                .is_none_or(|verdict| verdict.suspicion().is_some())
            {
                return Ok(Screening {
                    failed: Some(at),
                    cost,
                });
            }
        }
        Ok(Screening { failed: None, cost })
    }

    /// The small failing cases that a draft still fails, the smallest first, and how many it mends.
    pub fn what_is_left(&self, draft: &Draft) -> Result<(Vec<usize>, usize)> {
        let small = self
            .suite
            .failing()
            .filter(|at| self.suite.tests[*at].is_small() && !self.doubtful.contains(at));
        let (mut left, mut mended) = (Vec::new(), 0);
        for at in small.take(4 * FAILING_SAMPLE) {
            match self.screen(draft, &[at])?.failed {
                Some(at) => left.push(at),
                None => mended += 1,
            }
        }
        left.sort_by_key(|&at| self.suite.tests[at].case.input.len());
        Ok((left, mended))
    }

    /// The position of a case that it fails, if there is one. That is then kept for the next.
    pub fn verify(&mut self, edited: &Program) -> Result<Option<usize>> {
        self.suite.complete()?;
        match self.first_failure(edited)? {
            // It now runs cold, and what it has passed warm counts for nothing.
            None if edited.were_warm_runs_contradicted() => self.first_failure(edited),
            failed => Ok(failed),
        }
    }

    fn first_failure(&mut self, edited: &Program) -> Result<Option<usize>> {
        let tests = &self.suite.tests;
        let mut order: Vec<usize> = (0..tests.len())
            .filter(|at| !self.doubtful.contains(at))
            .collect();
        order.sort_by_key(|&at| (!tests[at].is_small(), !tests[at].was_failed()));
        let mut again = Vec::from_iter(order.iter().copied().filter(|&at| tests[at].was_failed()));
        again.truncate(FAILING_SAMPLE);
        let (small, large) = order.split_at(order.partition_point(|&at| tests[at].is_small()));
        let warm = small
            .chunks(64)
            .chain(large.chunks(4 * self.request.jobs))
            .map(|chunk| (chunk, RunMode::Warm));
        let judge = Judge {
            problem: self.request.problem,
            solver: edited,
        };
        let attempt = |case: &Case, mode| {
            let outcome = edited.call(Call::reading(&case.input), mode)?;
            let time = outcome.time;
            Ok((judge.decide(case, outcome, Scrutiny::Glance)?, time))
        };
        self.last_test_took = Duration::ZERO;
        for (chunk, mode) in warm.chain([(&again[..], RunMode::Cold)]) {
            let results = parallel_map(chunk, self.request.jobs, |&at| {
                unless_broken(attempt(&tests[at].case, mode))
            });
            for (&at, result) in chunk.iter().zip(results) {
                let (test, Some((verdict, time))) = (&tests[at], result?) else {
                    return Ok(Some(at));
                };
                self.last_test_took += time;
                let Some(suspicion) = verdict.suspicion() else {
                    continue;
                };
                let decide = |scrutiny| {
                    unless_broken(judge.decide(&test.case, suspicion.run.clone(), scrutiny))
                };
                let verdict = match decide(Scrutiny::Weigh)? {
                    Some(Verdict::Fail(_)) if suspicion.run.was_warm => {
                        decide(Scrutiny::ConfirmShrunk)?
                    }
                    verdict => verdict,
                };
                match verdict {
                    Some(Verdict::Pass | Verdict::Unchecked) => continue,
                    // A fix is also withheld on less than it takes to blame a program.
                    Some(Verdict::Skipped(dispute))
                        if !matches!(
                            dispute.doubt,
                            Doubt::Unvouched | Doubt::CheckerFails { .. }
                        ) =>
                    {
                        self.doubtful.push(at);
                        continue;
                    }
                    _ => {}
                }
                self.counterexamples.push(at);
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// As an overrun does that lands somewhere harmless. Undefined behaviour that the program also has
    /// on cases that it passes is no concern of a fix.
    pub fn passes_by_luck(&self, edited: &Program, witness: usize) -> bool {
        let is_undefined = |program: &Program, at: usize| {
            program
                .undefined_behaviour(&self.suite.tests[at].case.input)
                .is_some()
        };
        let passing = || self.suite.passing().take(BEFORE_A_LARGE_CASE);
        !passing().any(|at| is_undefined(self.request.program, at))
            && passing()
                .chain([witness])
                .any(|at| is_undefined(edited, at))
    }

    /// What a fix has passed.
    pub fn tested(&self) -> Tested {
        let tests = self.suite.tests.iter().enumerate();
        let passed = tests
            .filter(|(at, _)| !self.doubtful.contains(at))
            .map(|(_, test)| test);
        let count = |is_wanted: &dyn Fn(&Test) -> bool| {
            passed.clone().filter(|test| is_wanted(test)).count()
        };
        let is_guessed = |test: &Test| test.case.legality == Legality::Guessed;
        Tested {
            cases: count(&Test::is_checked),
            unchecked: count(&|test| !test.is_checked()),
            skipped: self.doubtful.len(),
            fresh: count(&|test| test.is_checked() && test.is_fresh && !is_guessed(test)),
            guessed: count(&is_guessed),
            failing: count(&Test::was_failed),
        }
    }
}

/// An edited program may be past judging. That is the end of the edit, not of the search.
fn unless_broken<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Broken { .. } | Error::CannotJudge { .. } | Error::CheckerNeedsReference(_)) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
