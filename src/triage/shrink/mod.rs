//! Makes a failing case smaller. The problem's passes propose cases; this module owns the predicate, the
//! cache, the order and the budget.

mod derived;
mod other_seeds;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::base::digest::digest;
use crate::base::error::Error;
use crate::base::stop::Stop;
use crate::base::text::Leniency;
use crate::input::{Halt, Probe, ShrinkPass, Size};
use crate::judge::{Case, Failure, Judge, Scrutiny, Verdict};
use crate::problem::{Basis, Doubt, Origin};
use crate::program::outcome::{Kind, RunCost, RunMode};
pub(crate) use derived::Remake;
pub(crate) use other_seeds::OtherSeeds;

/// Only a very slow program meets this before its budget of evaluations. Each pass has its own, so
/// that a slow generator leaves time for the edits.
const LONGEST_PASS: Duration = Duration::from_secs(30);

/// A case counts as one evaluation more for each time that it has this many bytes.
const BYTES_LIKE_AN_EVALUATION: usize = 16 << 10;

/// The sanitizers take long to name a line.
const REPORTS_A_BUDGET: u32 = 100;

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

/// Which candidates count as failing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Those on which the failure stands.
    Finding,
    /// Those in doubt too, up to the first that is not.
    Certainty,
    /// Those on which it would stand, if anything vouched for them.
    Guess,
}

pub(crate) struct Shrinker<'a> {
    judge: Judge<'a>,
    kind: Kind,
    wanted: Wanted,
    /// Otherwise the reference is not asked, since it had no answer to the original either.
    is_answered: bool,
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
            wanted: Wanted::Finding,
            is_answered: true,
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

    pub fn wanting(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    pub fn answering(self, is_answered: bool) -> Self {
        Self {
            is_answered,
            ..self
        }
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
    pub fn run_own_passes(self, first: Option<&Remake<'_>>) -> Shrunk {
        let first = first.map(|remake| remake as &dyn ShrinkPass);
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
    fn case_of(&mut self, input: &str) -> Result<Option<Case>, Error> {
        let problem = self.judge.problem;
        let mut case = Case::new(problem, input.to_owned(), Origin::Shrunk);
        if self.wanted == Wanted::Guess {
            case = case.guessed();
        }
        if !self.is_answered {
            return Ok(Some(case));
        }
        let case = case.answered(problem)?;
        if case.is_too_heavy() {
            self.spent += self.budget / 10;
        }
        Ok((case.basis != Basis::Nothing).then_some(case))
    }

    fn evaluate(&mut self, candidate: &str) -> Result<bool, Error> {
        self.spent += 1 + (candidate.len() / BYTES_LIKE_AN_EVALUATION) as u32;
        let Some(case) = self.case_of(candidate)? else {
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
            RunMode::ShortLimit
        } else {
            RunMode::Warm
        };
        let verdict = self.judge.try_case(&case, mode, Scrutiny::Glance)?;
        let Some(failure) = verdict.suspicion().cloned() else {
            return Ok(false);
        };
        // A run up to a limit takes as long as hundreds of ordinary ones.
        self.spent += match failure.kind {
            Kind::Timeout if failure.run.was_warm => self.budget / 8,
            Kind::Timeout | Kind::Memory => self.budget / 3,
            Kind::OutputLimit => self.budget / 10,
            _ if failure.is_undefined_behaviour() => self.budget / REPORTS_A_BUDGET,
            _ => 0,
        };
        if failure.kind != self.kind
            || self.is_grave
                && Leniency::that_would_do(&case.expected, &failure.run.output).is_some()
            || self.crash.is_some() && failure.crash_signature() != self.crash
        {
            return Ok(false);
        }
        let scrutiny = if self.is_answered {
            Scrutiny::Weigh
        } else {
            Scrutiny::Glance
        };
        let verdict = self.judge.decide(&case, failure.run.clone(), scrutiny)?;
        if matches!(&verdict, Verdict::Skipped(dispute) if matches!(dispute.doubt, Doubt::Undefined(_)))
        {
            self.spent += self.budget / REPORTS_A_BUDGET;
        }
        match (verdict, self.wanted) {
            (Verdict::Fail(_), Wanted::Certainty) => {
                (self.smallest, self.spent) = (Some((case, failure)), self.budget);
                return Ok(true);
            }
            (Verdict::Fail(weighed), _) if weighed.kind == self.kind => {}
            (Verdict::Skipped(_), Wanted::Certainty) => {}
            (Verdict::Skipped(dispute), Wanted::Guess)
                if matches!(dispute.doubt, Doubt::Unvouched) => {}
            _ => return Ok(false),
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
