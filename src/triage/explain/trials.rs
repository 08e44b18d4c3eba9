//! The cases that a wrong solver is tried on to learn how it is wrong, with what it made of each.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::stop::Stop;
use crate::base::sync::parallel_map;
use crate::judge::{Case, Judge, Scrutiny};
use crate::problem::{Draw, Origin};
use crate::program::outcome::{Kind, RunCost, RunMode};

/// Trials have their own stream of cases, which is the same in every run.
pub(super) const SEED: u64 = 0xd1a6;

/// A run up to a limit takes as long as hundreds of others. After this many, the trials end.
const MOST_LIMITS_EXCEEDED: u32 = 12;

/// The budgets are counted in runs, so that a busy machine gets the same result. This only keeps a
/// very slow program from taking hours; it then gets no name.
const LONGEST_TRIALS: Duration = Duration::from_secs(300);

/// Each thread needs warm hosts of its own.
const MOST_THREADS: usize = 8;

/// In bytes. Longer output is no built-in puzzle's answer.
const LONGEST_ANSWER: usize = 100;

pub(super) struct Trial {
    pub input: String,
    /// `None` after a crash, which no known mistake has.
    pub answer: Option<String>,
    pub failure: Option<Kind>,
    pub selection: Selection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selection {
    /// The case was chosen with no regard to the solver.
    Blind,
    /// The case was chosen as likely to fail. Such cases are alike, and would fake a pattern.
    Aimed,
}

pub(super) struct Trials<'a> {
    judge: Judge<'a>,
    jobs: usize,
    pub stop: &'a Stop,
    deadline: Instant,
    limits_exceeded: AtomicU32,
    was_cut_short: AtomicBool,
    asked: HashSet<String>,
    done: Vec<Trial>,
}

impl<'a> Trials<'a> {
    pub fn new(judge: Judge<'a>, jobs: usize, stop: &'a Stop) -> Self {
        let (asked, done) = Default::default();
        Self {
            judge,
            jobs,
            stop,
            deadline: Instant::now() + LONGEST_TRIALS,
            limits_exceeded: AtomicU32::new(0),
            was_cut_short: AtomicBool::new(false),
            asked,
            done,
        }
    }

    pub fn all(&self) -> &[Trial] {
        &self.done
    }

    pub fn has_asked(&self, input: &str) -> bool {
        self.asked.contains(input)
    }

    pub fn none_passed(&self) -> bool {
        self.done.iter().all(|trial| trial.failure.is_some())
    }

    /// Some cases were asked for and not run.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short.load(Ordering::Relaxed)
    }

    /// How many cases of one sort the solver gets.
    pub fn portion(&self) -> u64 {
        match self.judge.solver.cost() {
            RunCost::InProcess | RunCost::Native => 120,
            RunCost::WarmRuntime => 60,
            RunCost::ColdRuntime => 25,
        }
    }

    pub fn generate(&self, indices: Range<u64>) -> Result<Vec<String>> {
        let inputs = &self.judge.problem.inputs;
        indices
            .map(|index| inputs.generate(Draw::mixed(SEED, index)))
            .collect()
    }

    /// Runs the solver on those of `inputs` that are new, and returns their trials.
    pub fn ask(&mut self, mut inputs: Vec<String>, selection: Selection) -> Result<&[Trial]> {
        inputs.retain(|input| self.asked.insert(input.clone()));
        let earlier = self.done.len();
        let threads = self.jobs.min(MOST_THREADS);
        for trial in parallel_map(&inputs, threads, |input| self.run_trial(input, selection)) {
            self.done.extend(trial?);
        }
        Ok(&self.done[earlier..])
    }

    /// `None` if the case says nothing about the solver's logic.
    fn run_trial(&self, input: &str, selection: Selection) -> Result<Option<Trial>> {
        self.stop.check()?;
        if self.limits_exceeded.load(Ordering::Relaxed) >= MOST_LIMITS_EXCEEDED
            || Instant::now() > self.deadline
        {
            self.was_cut_short.store(true, Ordering::Relaxed);
            return Ok(None);
        }
        let case = Case::new(self.judge.problem, input.to_owned(), Origin::Generated)
            .answered(self.judge.problem)?;
        let (answer, failure) = match self
            .judge
            .try_case(&case, RunMode::WarmUnconfirmed, Scrutiny::OneRun)?
            .failure()
        {
            None => (Some(case.expected), None),
            Some(failure) if failure.kind.depends_on_load() => {
                self.limits_exceeded.fetch_add(1, Ordering::Relaxed);
                return Ok(None);
            }
            Some(failure) => {
                let is_an_answer =
                    failure.kind == Kind::WrongAnswer && failure.run.output.len() < LONGEST_ANSWER;
                (
                    is_an_answer.then_some(failure.run.output),
                    Some(failure.kind),
                )
            }
        };
        Ok(Some(Trial {
            input: case.input,
            answer,
            failure,
            selection,
        }))
    }
}
