//! Makes a failing case smaller. The problem's passes propose cases; this module owns the predicate, the
//! cache, the order and the budget.

mod evaluation;
mod goal;
mod other_seeds;
mod smaller_sizes;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::base::digest::fingerprint;
use crate::base::stop::Stop;
use crate::base::sync::parallel_map;
use crate::input::{Candidates, Halt, Probe, ShrinkPass, Size};
use crate::judge::{Case, Failure, Judge};
use crate::program::outcome::{Kind, RunCost};
use evaluation::{Evaluation, Evaluator};
pub(crate) use goal::{Goal, Wanted};
pub(crate) use other_seeds::OtherSeeds;
pub(crate) use smaller_sizes::SmallerSizes;

/// Only a very slow program meets this before its budget of evaluations. Each pass has its own, so
/// that a slow generator leaves time for the edits.
const LONGEST_PASS: Duration = Duration::from_secs(30);

/// Candidates that are run side by side have at most this many bytes together.
const BYTES_AT_ONCE: usize = 32 << 20;

/// Evaluations that a solver of this cost gets through in a few seconds.
pub(crate) fn default_budget(cost: RunCost) -> u32 {
    match cost {
        RunCost::InProcess | RunCost::Native => 4000,
        RunCost::WarmRuntime => 1500,
        RunCost::ColdRuntime => 200,
    }
}

pub(crate) struct Shrunk {
    /// The smallest failing case found, if any is smaller than the original. It is not confirmed.
    pub smallest: Option<(Case, Failure)>,
    /// The budget or the time ran out while a pass had more to propose.
    pub was_cut_short: bool,
}

/// Looks for smaller cases than `input` that fail as `kind` too, with the problem's own passes.
pub(crate) fn shrink(
    judge: Judge<'_>,
    input: &str,
    kind: Kind,
    budget: u32,
    stop: &Stop,
) -> Shrunk {
    Shrinker::new(judge, input, Goal::of_kind(kind), budget, stop).run_own_passes(None)
}

pub(crate) struct Shrinker<'a> {
    evaluator: Evaluator<'a>,
    jobs: usize,
    tried: Option<&'a mut Vec<Case>>,
    original: &'a str,
    smallest: Option<(Case, Failure)>,
    size: Size,
    /// By its fingerprint, whether the solver fails on each candidate so far.
    seen: HashMap<u64, bool>,
    spent: u32,
    deadline: Instant,
    stop: &'a Stop,
}

/// What has come of a candidate, before the shrinker takes note of it.
enum Attempt {
    /// Whether the solver fails on it.
    Known(bool),
    Run {
        key: u64,
        evaluation: Box<Evaluation>,
        /// Its size, if it is to be the new best.
        gain: Option<Size>,
    },
}

impl<'a> Shrinker<'a> {
    pub fn new(judge: Judge<'a>, input: &'a str, goal: Goal, budget: u32, stop: &'a Stop) -> Self {
        Self {
            evaluator: Evaluator::new(judge, input, goal, budget),
            jobs: 1,
            tried: None,
            original: input,
            smallest: None,
            size: judge.problem.measure.size(input),
            seen: HashMap::from([(fingerprint(input), true)]),
            spent: 0,
            deadline: Instant::now(),
            stop,
        }
    }

    /// A run up to a limit takes too long to be made on the chance that it is needed.
    pub fn on_threads(self, jobs: usize) -> Self {
        let is_costly = self.evaluator.goal.kind.depends_on_load();
        Self {
            jobs: if is_costly { 1 } else { jobs },
            ..self
        }
    }

    /// Collects every case that is tried, whether the solver fails on it or not.
    pub fn keeping_each_in(self, tried: &'a mut Vec<Case>) -> Self {
        Self {
            tried: Some(tried),
            ..self
        }
    }

    /// `first` goes before the problem's own passes.
    pub fn run_own_passes(self, first: Option<&SmallerSizes<'_>>) -> Shrunk {
        let first = first.map(|pass| pass as &dyn ShrinkPass);
        let (problem, is_guessed) = (self.evaluator.judge.problem, self.evaluator.goal.is_guessed);
        let guess = is_guessed
            .then(|| problem.inputs.model_of(self.original))
            .flatten();
        let own: Vec<&dyn ShrinkPass> = match guess.as_deref() {
            Some(model) => vec![model],
            None => problem.passes.iter().map(Box::as_ref).collect(),
        };
        self.run(&Vec::from_iter(first.into_iter().chain(own)))
    }

    pub fn run(mut self, passes: &[&dyn ShrinkPass]) -> Shrunk {
        let mut was_cut_short = false;
        for pass in passes {
            self.deadline = Instant::now() + LONGEST_PASS;
            was_cut_short |= self.check().and_then(|()| pass.propose(&mut self)).is_err();
        }
        Shrunk {
            smallest: self.smallest,
            was_cut_short,
        }
    }

    fn attempt(&self, candidate: String) -> Attempt {
        let (measure, key) = (
            &self.evaluator.judge.problem.measure,
            fingerprint(&candidate),
        );
        if !measure.is_as_readable(&candidate, self.original) {
            return Attempt::Known(false);
        }
        if let Some(&fails) = self.seen.get(&key) {
            return Attempt::Known(fails);
        }
        let mut evaluation = Box::new(self.evaluator.evaluate(candidate));
        let failing = (evaluation.case.as_ref()).filter(|_| evaluation.failure.is_some());
        let gain = (failing.map(|case| measure.size(&case.input)))
            .filter(|&size| size < self.size || evaluation.is_final);
        if gain.is_none() && self.tried.is_none() {
            evaluation.case = None;
        }
        Attempt::Run {
            key,
            evaluation,
            gain,
        }
    }

    /// Says whether the solver fails on the candidate.
    fn take_note(&mut self, attempt: Attempt) -> bool {
        let (key, evaluation, gain) = match attempt {
            Attempt::Known(fails) => return fails,
            Attempt::Run {
                key,
                evaluation,
                gain,
            } => (key, *evaluation, gain),
        };
        let fails = evaluation.failure.is_some();
        // Two candidates that ran side by side may be the same.
        if self.seen.insert(key, fails).is_some() {
            return fails;
        }
        self.spent = match evaluation.is_final {
            true => self.evaluator.budget,
            false => self.spent.saturating_add(evaluation.cost),
        };
        if let Some(tried) = &mut self.tried {
            tried.extend(evaluation.case.clone());
        }
        if let Some(size) = gain {
            (self.size, self.smallest) = (size, evaluation.case.zip(evaluation.failure));
        }
        fails
    }

    /// Attempts the first candidate, and those after it until one gains or the budget would be spent.
    fn attempt_ahead(&self, numbers: Range<usize>, make: Candidates<'_>) -> Vec<Attempt> {
        let (last, spent) = (AtomicUsize::new(numbers.end), AtomicU32::new(self.spent));
        let threads = self.jobs.min(BYTES_AT_ONCE / self.best().len().max(1));
        let attempts = parallel_map(&Vec::from_iter(numbers), threads, |&number| {
            if number > last.load(Ordering::Relaxed) {
                return None;
            }
            let candidate = make(self.best(), number);
            let attempt = candidate.map_or(Attempt::Known(false), |it| self.attempt(it));
            let mut is_last = self.check().is_err();
            if let Attempt::Run {
                evaluation, gain, ..
            } = &attempt
            {
                let before = spent.fetch_add(evaluation.cost, Ordering::Relaxed);
                let spent = before.saturating_add(evaluation.cost);
                is_last |= gain.is_some() || spent >= self.evaluator.budget;
            }
            if is_last {
                last.fetch_min(number, Ordering::Relaxed);
            }
            Some(attempt)
        });
        attempts.into_iter().map_while(|attempt| attempt).collect()
    }
}

impl Probe for Shrinker<'_> {
    fn best(&self) -> &str {
        self.smallest
            .as_ref()
            .map_or(self.original, |(case, _)| &case.input)
    }

    fn fails(&mut self, candidate: &str) -> Result<bool, Halt> {
        self.check()?;
        Ok(self.take_note(self.attempt(candidate.to_owned())))
    }

    fn first_gain(&mut self, count: usize, make: Candidates<'_>) -> Result<Option<usize>, Halt> {
        let mut number = 0;
        while number < count {
            self.check()?;
            for attempt in self.attempt_ahead(number..count, make) {
                self.check()?;
                let is_gain = matches!(attempt, Attempt::Run { gain: Some(_), .. });
                if self.take_note(attempt) && is_gain {
                    return Ok(Some(number));
                }
                number += 1;
            }
        }
        Ok(None)
    }

    fn check(&self) -> Result<(), Halt> {
        let out_of_time = Instant::now() > self.deadline;
        if self.spent >= self.evaluator.budget || out_of_time || self.stop.requested() {
            return Err(Halt);
        }
        Ok(())
    }
}
