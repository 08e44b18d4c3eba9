//! The cases that a fix must pass, with what the unedited program made of each.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::Request;
use super::fresh::{FreshCases, REFERENCE_BUDGET};
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::sync::parallel_map;
use crate::base::text::same_tokens;
use crate::corpus::Record;
use crate::input::{InputModel, ShrinkPass};
use crate::judge::{Case, Judge, Scrutiny};
use crate::problem::{Basis, Legality, Origin, Problem, Rules};
use crate::program::Call;
use crate::program::outcome::{LARGEST_SHORT_LIMITED, RunCost, RunMode};
use crate::triage::shrink::{Goal, Shrinker};

const FEWEST_FRESH: usize = 500;

/// Past the fewest, fresh cases are drawn only up to this many bytes, and for a program quicker than this.
const ENOUGH_BYTES: usize = 4 << 20;
const SLOW_RUN: Duration = Duration::from_millis(20);

/// An edit may fit fewer failing cases than this by chance, so more are looked for.
const ENOUGH_FAILING: usize = 10;
const DRAWS_FOR_FAILING: u64 = 3000;

/// About how many cases are made from the first finding, in each of the ways to make them.
const RELATIVES: u32 = 200;

/// Every edit is screened on this many of the tests that the program passes.
pub(super) const REGRESSIONS: usize = 30;

pub(super) struct Test {
    pub case: Case,
    /// The case is newly made, and not saved or known.
    pub is_fresh: bool,
    /// The case's answer is only what the unedited program printed.
    keeps_own_answer: bool,
    pub baseline: Baseline,
    /// The unedited program's time, if it ended normally.
    pub time: Duration,
}

/// How the unedited program did on a test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Baseline {
    Unknown,
    Passed,
    Failed,
}

impl Test {
    fn new(case: Case) -> Self {
        Self {
            case,
            is_fresh: false,
            keeps_own_answer: false,
            baseline: Baseline::Unknown,
            time: Duration::ZERO,
        }
    }

    pub fn is_guessed(&self) -> bool {
        self.case.legality == Legality::Guessed
    }

    pub fn is_checked(&self) -> bool {
        self.case.basis != Basis::Nothing && !self.keeps_own_answer
    }

    pub fn is_small(&self) -> bool {
        self.case.input.len() <= LARGEST_SHORT_LIMITED
    }

    pub fn was_failed(&self) -> bool {
        self.baseline == Baseline::Failed
    }
}

pub(super) struct Suite<'a> {
    request: &'a Request<'a>,
    /// The findings' tests come first, the smallest at the very front.
    pub tests: Vec<Test>,
    seen: HashSet<String>,
    fresh_cases: FreshCases<'a>,
    is_complete: bool,
    /// The program's time limit on a small case. `None` until the findings have shown what it needs.
    short_limit: Option<Duration>,
}

impl<'a> Suite<'a> {
    /// Has just enough tests to start a search with.
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        let (problem, least_limit) = (request.problem, request.program.time_limit() / 16);
        let mut suite = Self {
            request,
            tests: Vec::new(),
            seen: HashSet::new(),
            fresh_cases: FreshCases::new(request),
            is_complete: false,
            short_limit: request.findings[0].heavy.then_some(least_limit),
        };
        suite.add(cases_of(request.findings, request), |_| true)?;
        let slowest = suite.tests.iter().map(|test| test.time).max();
        suite.short_limit = Some(least_limit.max(4 * slowest.unwrap_or_default()));
        suite
            .tests
            .sort_by_key(|test| (!test.was_failed(), test.case.input.len()));
        suite.add(cases_of(request.saved, request), Test::is_small)?;
        let known = problem.inputs.known()?.into_iter().map(|known| known.input);
        let known = Vec::from_iter(known.chain(problem.inputs.small_tests()));
        let known = parallel_map(&known, request.jobs, |input| {
            Case::new(problem, input.clone(), Origin::Given).answered(problem)
        });
        suite.add(known.into_iter().collect::<Result<_>>()?, Test::is_small)?;
        let can_generate = request.derived.is_some() || !problem.inputs.profiles().is_empty();
        if !can_generate && suite.has_reference() {
            let small = suite.tests.iter().filter(|test| test.is_small());
            let examples = Vec::from_iter(small.map(|test| test.case.input.clone()));
            suite.fresh_cases.guess_from(&examples);
        }
        if suite.passing().count() < REGRESSIONS {
            suite.draw(REGRESSIONS as u64, Test::is_small)?;
        }
        Ok(suite)
    }

    fn judge(&self) -> Judge<'a> {
        Judge {
            problem: self.request.problem,
            solver: self.request.program,
        }
    }

    fn has_reference(&self) -> bool {
        self.request.problem.oracle.reference_kind().is_some()
    }

    /// Whether more cases would take little time.
    fn is_cheap(&self) -> bool {
        let timed = self
            .tests
            .iter()
            .filter(|test| test.baseline != Baseline::Unknown);
        let total: Duration = timed.clone().map(|test| test.time).sum();
        self.fresh_cases.bytes < ENOUGH_BYTES && total / (timed.count().max(1) as u32) < SLOW_RUN
    }

    /// The positions of the small tests that the program passes.
    pub fn passing(&self) -> impl Iterator<Item = usize> {
        let is_wanted = |test: &Test| test.baseline == Baseline::Passed && test.is_small();
        (0..self.tests.len()).filter(move |&at| is_wanted(&self.tests[at]))
    }

    pub fn failing(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len()).filter(|&at| self.tests[at].was_failed())
    }

    /// Adds all that a fix must pass. This takes long, so it waits until an edit passes its screening.
    pub fn complete(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_complete, true) {
            return Ok(());
        }
        if self.is_cheap() || self.failing().count() < ENOUGH_FAILING {
            self.add_relatives()?;
        }
        let wanted = match self.request.program.cost() {
            RunCost::Native if self.fresh_cases.guessed.is_none() => 3 * FEWEST_FRESH,
            _ => FEWEST_FRESH,
        };
        let needs_size = self.failing().all(|at| !self.tests[at].is_small());
        while self.fresh_cases.drawn < DRAWS_FOR_FAILING {
            let lacks_failing = self.failing().count() < ENOUGH_FAILING;
            let fresh = self.tests.iter().filter(|test| test.is_fresh).count();
            let wants_more =
                fresh < FEWEST_FRESH || self.is_cheap() && (fresh < wanted || lacks_failing);
            let may_fail = |test: &Test| lacks_failing && test.is_small() != needs_size;
            // A draw may give nothing new, since a problem may have only so many inputs.
            if !wants_more || self.draw(100, may_fail)? == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Adds a case that an edited program has failed, and returns its position.
    pub fn add_counterexample(&mut self, case: Case) -> Result<usize> {
        self.seen.remove(&digest([&case.input]));
        self.add(vec![case], |_| true)?;
        Ok(self.tests.len() - 1)
    }

    /// Adds fresh cases, and says how many were new.
    fn draw(&mut self, count: u64, is_worth_a_run: impl Fn(&Test) -> bool + Sync) -> Result<usize> {
        let (cases, before) = (self.fresh_cases.draw(count)?, self.tests.len());
        self.add(cases, is_worth_a_run)?;
        let new = &mut self.tests[before..];
        new.iter_mut().for_each(|test| test.is_fresh = true);
        Ok(new.len())
    }

    /// Adds cases much like the first finding, on either side of the mistake.
    fn add_relatives(&mut self) -> Result<()> {
        let (problem, record) = (self.request.problem, &self.request.findings[0]);
        // Beside a generator, a guessed case could only withhold a right fix.
        let is_needed =
            |model: &Arc<InputModel>| !model.is_guessed() || problem.inputs.profiles().is_empty();
        let model = (problem.inputs.model_of(&record.original.input)).filter(is_needed);
        let pass = match &model {
            Some(model) => Some(model.as_ref() as &dyn ShrinkPass),
            None => problem.passes.last().map(Box::as_ref),
        };
        let (Some(kind), Some(pass), false) = (record.kind, pass, record.heavy) else {
            return Ok(());
        };
        let original = record.answered_case(&record.original, problem);
        let each = original.map_or(Duration::ZERO, |case| case.reference_time);
        let count = RELATIVES.min(REFERENCE_BUDGET.div_duration_f64(each) as u32);
        let mut cases = Vec::new();
        let goal = Goal {
            is_guessed: model.as_ref().is_some_and(|model| model.is_guessed()),
            is_answered: record.original.basis != Basis::Nothing,
            ..Goal::of_kind(kind)
        };
        Shrinker::new(
            self.judge(),
            &record.original.input,
            goal,
            count,
            self.request.stop,
        )
        .on_threads(self.request.jobs)
        .keeping_each_in(&mut cases)
        .run(&[pass]);
        if let Some(rules) = &problem.rules {
            cases.extend(variations(problem, rules.as_ref(), record)?);
        }
        self.add(cases, Test::is_small)
    }

    /// Adds the cases that are new, and runs the unedited program on those that are worth it.
    fn add(
        &mut self,
        mut cases: Vec<Case>,
        is_worth_a_run: impl Fn(&Test) -> bool + Sync,
    ) -> Result<()> {
        cases.retain(|case| self.seen.insert(digest([&case.input])));
        let tests = Vec::from_iter(cases.into_iter().map(Test::new));
        let runs = parallel_map(&tests, self.request.jobs, |test| {
            let is_needed = self.needs_own_answer(test) || is_worth_a_run(test);
            if is_needed {
                self.run_unedited(test)
            } else {
                Ok(None)
            }
        });
        for (mut test, run) in tests.into_iter().zip(runs) {
            if let Some((baseline, time, own_answer)) = run? {
                (test.baseline, test.time) = (baseline, time);
                if let Some(answer) = own_answer {
                    test.case = test.case.expecting(answer);
                    test.keeps_own_answer = true;
                }
            }
            self.tests.push(test);
        }
        Ok(())
    }

    /// With no reference, all that can be asked of a fix is that it keeps the program's answers.
    fn needs_own_answer(&self, test: &Test) -> bool {
        !self.has_reference() && test.case.basis == Basis::Nothing
    }

    /// The program's result, its time, and its answer if the test needs that. `None` if it passes the
    /// short limit, since it may only be slow.
    fn run_unedited(&self, test: &Test) -> Result<Option<(Baseline, Duration, Option<String>)>> {
        let time_limit = self.short_limit.filter(|_| test.is_small());
        let call = Call {
            time_limit,
            ..Call::reading(&test.case.input)
        };
        let run = self.request.program.call(call, RunMode::WarmOnce)?;
        if run.has_timed_out() && time_limit.is_some() && !self.request.findings[0].heavy {
            return Ok(None);
        }
        let time = run.fault.as_ref().map_or(run.time, |_| Duration::ZERO);
        let own_answer = self.needs_own_answer(test).then(|| run.output.clone());
        let verdict = self.judge().decide(&test.case, run, Scrutiny::OneRun)?;
        Ok(Some(match verdict.suspicion() {
            Some(_) => (Baseline::Failed, time, None),
            None => (Baseline::Passed, time, own_answer),
        }))
    }
}

/// Every form of each record, less any that is no longer legal. The replay has reported those.
fn cases_of(records: &[Record], request: &Request<'_>) -> Vec<Case> {
    let forms: Vec<_> = records
        .iter()
        .flat_map(|record| record.forms().rev().map(move |form| (record, form)))
        .collect();
    let cases = parallel_map(&forms, request.jobs, |&(record, form)| {
        record.answered_case(form, request.problem)
    });
    cases.into_iter().flatten().collect()
}

/// A puzzle's own variations of a finding. If the mistake has been diagnosed, its model shows
/// in-process which of many more variations fail, and those are varied in turn.
fn variations(problem: &Problem, rules: &dyn Rules, record: &Record) -> Result<Vec<Case>> {
    let mistake = record
        .diagnosis()
        .and_then(|name| problem.mistake(name).ok());
    let rounds = if mistake.is_some() {
        3 * RELATIVES
    } else {
        RELATIVES / 2
    };
    let (mut rng, mut cases) = (Rng::new(0, 0), Vec::new());
    let mut failing = vec![record.original.input.clone()];
    for round in 0..rounds {
        let input = rules.vary(&failing[rng.below(failing.len())], &mut rng)?;
        let case = Case::new(problem, input, Origin::Generated).answered(problem)?;
        if let Some(mistake) = &mistake
            && failing.len() < 4 * ENOUGH_FAILING
            && !same_tokens(&mistake.solve(&case.input)?, &case.expected)
        {
            failing.push(case.input.clone());
            cases.push(case);
        } else if round < RELATIVES / 2 {
            cases.push(case);
        }
    }
    Ok(cases)
}
