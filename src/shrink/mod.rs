//! Makes a failing case smaller. The problem's passes propose cases; this module owns the predicate, the
//! cache, the order and the budget.

mod derived;
mod other_seeds;
mod text;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::derived::Doubt;
use crate::digest::digest;
use crate::error::Error;
use crate::judge::{Case, Failure, Judge};
use crate::outcome::{Fault, Kind, RunCost, RunMode};
use crate::problem::{Basis, Halt, Probe, ShrinkPass, Size};
use crate::stop::Stop;
use crate::text::Leniency;
pub(crate) use derived::Remake;
pub(crate) use other_seeds::OtherSeeds;
pub(crate) use text::{TextEdits, TextMeasure};

/// Only a very slow program meets this before its budget of evaluations. Each pass has its own, so
/// that a slow generator leaves time for the edits.
const LONGEST_PASS: Duration = Duration::from_secs(30);

/// A case that may be large counts as one evaluation more for each time that it has this many bytes.
const BYTES_LIKE_AN_EVALUATION: usize = 16 << 10;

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
    /// A pass had more to propose.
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
    Shrinker::new(judge, input, kind, budget, stop).run_own_passes(None)
}

/// What is asked of the reference about each candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Asking {
    /// Its answer, as on any generated case.
    Answer,
    /// An answer within the judge's limits, since the candidate may be illegal.
    PromptAnswer,
    /// The same, and one that is beyond doubt, as on a derived case.
    SureAnswer,
    /// It had no answer to the original either.
    Nothing,
}

pub(crate) struct Shrinker<'a> {
    judge: Judge<'a>,
    kind: Kind,
    asking: Asking,
    /// The signature that a crash must have, if not just any will do.
    crash: Option<String>,
    /// The outputs must go on differing in more than a judge might forgive.
    is_grave: bool,
    is_hurried: bool,
    tried: Option<&'a mut Vec<Case>>,
    original: &'a str,
    smallest: Option<(Case, Failure)>,
    size: Size,
    seen: HashMap<String, bool>,
    budget: u32,
    spent: u32,
    deadline: Instant,
    stop: &'a Stop,
}

impl<'a> Shrinker<'a> {
    pub fn new(judge: Judge<'a>, input: &'a str, kind: Kind, budget: u32, stop: &'a Stop) -> Self {
        Self {
            judge,
            kind,
            asking: Asking::Answer,
            crash: None,
            is_grave: false,
            is_hurried: false,
            tried: None,
            original: input,
            smallest: None,
            size: judge.problem.measure.size(input),
            seen: HashMap::from([(digest([input]), true)]),
            budget,
            spent: 0,
            deadline: Instant::now(),
            stop,
        }
    }

    pub fn asking(self, asking: Asking) -> Self {
        Self { asking, ..self }
    }

    /// Takes a case that is far slower than its size warrants for a timeout, which it may not be.
    pub fn hurried(self, is_hurried: bool) -> Self {
        Self { is_hurried, ..self }
    }

    /// Every case that is tried goes there, whether the solver fails on it or not.
    pub fn keeping_each_in(self, tried: &'a mut Vec<Case>) -> Self {
        Self {
            tried: Some(tried),
            ..self
        }
    }

    pub fn keeping_to(self, crash: Option<String>) -> Self {
        Self { crash, ..self }
    }

    /// So that a real mistake does not shrink to a difference of case or of rounding.
    pub fn keeping_the_gravity_of(self, expected: &str, actual: Option<&str>) -> Self {
        let is_grave =
            actual.is_some_and(|actual| Leniency::that_would_do(expected, actual).is_none());
        Self {
            is_grave: is_grave && self.kind == Kind::WrongAnswer,
            ..self
        }
    }

    /// `first` goes before the problem's own passes.
    pub fn run_own_passes(self, first: Option<&dyn ShrinkPass>) -> Shrunk {
        let own = self
            .judge
            .problem
            .passes
            .iter()
            .map(|pass| pass.as_ref() as &dyn ShrinkPass);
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

    /// `None` if the reference was asked, and has no answer.
    fn case_of(&mut self, input: String) -> Result<Option<Case>, Error> {
        let problem = self.judge.problem;
        if self.asking != Asking::Answer {
            self.spent += (input.len() / BYTES_LIKE_AN_EVALUATION) as u32;
        }
        let case = match self.asking {
            Asking::Nothing => return Ok(Some(Case::unanswered(input))),
            Asking::Answer => Ok(Case::answered(problem, input)?),
            Asking::PromptAnswer | Asking::SureAnswer => Case::derived(problem, input)?,
        };
        let has_given_up = match &case {
            Ok(case) => {
                case.basis == Basis::Nothing && problem.oracle.may_give_up_on(&case.input).is_some()
            }
            Err(doubt) => matches!(doubt, Doubt::TooSlow(_)),
        };
        if has_given_up {
            self.spent += self.budget / 10;
        }
        Ok(case.ok().filter(|case| case.basis != Basis::Nothing))
    }

    fn evaluate(&mut self, candidate: &str) -> Result<bool, Error> {
        self.spent += 1;
        let Some(case) = self.case_of(candidate.to_owned())? else {
            return Ok(false);
        };
        if let Some(tried) = &mut self.tried {
            tried.push(case.clone());
        }
        // An unchecked run takes every fault for a crash, and the result is confirmed anyway.
        let is_plain = matches!(self.kind, Kind::WrongAnswer | Kind::Crash) && self.crash.is_none();
        let mode = if is_plain {
            RunMode::WarmUnchecked
        } else if self.is_hurried {
            RunMode::Hurried
        } else {
            RunMode::Warm
        };
        let Some(failure) = self.judge.attempt(&case, mode)? else {
            return Ok(false);
        };
        // A run up to a limit takes as long as hundreds of ordinary ones.
        self.spent += match failure.kind {
            Kind::Timeout if failure.was_warm() => self.budget / 8,
            Kind::Timeout | Kind::Memory => self.budget / 3,
            Kind::OutputLimit => self.budget / 10,
            // The sanitizers take long to name a line.
            _ if matches!(failure.fault, Some(Fault::Undefined(_))) => self.budget / 100,
            _ => 0,
        };
        if failure.kind != self.kind
            || self.is_grave && Leniency::that_would_do(&case.expected, &failure.output).is_some()
            || self.crash.is_some() && failure.crash_signature() != self.crash
            || self.asking == Asking::SureAnswer && self.judge.doubt(&case, &failure)?.is_some()
        {
            return Ok(false);
        }
        let size = self.judge.problem.measure.size(candidate);
        if size < self.size {
            (self.size, self.smallest) = (size, Some((case, failure)));
        }
        Ok(true)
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
        if !self
            .judge
            .problem
            .measure
            .is_as_readable(candidate, self.original)
        {
            return Ok(false);
        }
        let key = digest([candidate]);
        if let Some(&fails) = self.seen.get(&key) {
            return Ok(fails);
        }
        // A candidate that cannot be judged is no counterexample, and the finding still stands.
        let fails = self.evaluate(candidate).unwrap_or(false);
        self.seen.insert(key, fails);
        Ok(fails)
    }

    fn check(&self) -> Result<(), Halt> {
        let out_of_time = Instant::now() > self.deadline;
        if self.spent >= self.budget || out_of_time || self.stop.requested() {
            return Err(Halt);
        }
        Ok(())
    }
}
