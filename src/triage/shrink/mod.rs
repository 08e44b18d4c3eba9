//! Makes a failing case smaller. The problem's passes propose cases; this module owns the predicate, the
//! cache, the order and the budget.

mod goal;
mod other_seeds;
mod smaller_sizes;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::base::digest::digest;
use crate::base::error::Error;
use crate::base::stop::Stop;
use crate::input::{Halt, Probe, ShrinkPass, Size};
use crate::judge::{Case, Failure, Judge, Scrutiny, Verdict};
use crate::problem::{Basis, Doubt, Origin, Patience};
use crate::program::outcome::{Kind, RunCost};
pub(crate) use goal::{Goal, Wanted};
pub(crate) use other_seeds::OtherSeeds;
pub(crate) use smaller_sizes::SmallerSizes;

/// Only a very slow program meets this before its budget of evaluations. Each pass has its own, so
/// that a slow generator leaves time for the edits.
const LONGEST_PASS: Duration = Duration::from_secs(30);

/// A large case costs one more evaluation for each this many bytes.
const BYTES_LIKE_AN_EVALUATION: usize = 16 << 10;

/// The sanitizers take long to name a line, so one budget pays for only this many reports.
const REPORTS_A_BUDGET: u32 = 100;

/// The reference has used far more than its short limit.
const LONG_WAIT: Duration = Duration::from_secs(1);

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
    judge: Judge<'a>,
    goal: Goal,
    tried: Option<&'a mut Vec<Case>>,
    original: &'a str,
    smallest: Option<(Case, Failure)>,
    size: Size,
    seen: HashMap<String, bool>,
    budget: u32,
    spent: u32,
    patience: Option<Patience>,
    deadline: Instant,
    stop: &'a Stop,
}

impl<'a> Shrinker<'a> {
    pub fn new(judge: Judge<'a>, input: &'a str, goal: Goal, budget: u32, stop: &'a Stop) -> Self {
        Self {
            judge,
            goal,
            tried: None,
            original: input,
            smallest: None,
            size: judge.problem.measure.size(input),
            seen: HashMap::from([(digest([input]), true)]),
            budget,
            spent: 0,
            patience: None,
            deadline: Instant::now(),
            stop,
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
        let (problem, is_guessed) = (self.judge.problem, self.goal.is_guessed);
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

    /// `None` if the reference was asked, and has no answer.
    fn case_of(&mut self, input: &str) -> Result<Option<Case>, Error> {
        let problem = self.judge.problem;
        let mut case = Case::new(problem, input.to_owned(), Origin::Shrunk);
        if self.goal.is_guessed {
            case = case.guessed();
        }
        if !self.goal.is_answered {
            return Ok(Some(case));
        }
        let case = case.answered_with(problem, self.patience()?)?;
        if case.is_too_heavy() {
            self.spent += self.budget / if case.reference_time > LONG_WAIT { 10 } else { 100 };
        }
        Ok((case.basis != Basis::Nothing).then_some(case))
    }

    /// A smaller case may well take the reference as long as the original did, but not far longer.
    fn patience(&mut self) -> Result<Patience, Error> {
        if let Some(patience) = self.patience {
            return Ok(patience);
        }
        let original = Case::new(self.judge.problem, self.original.to_owned(), Origin::Generated)
            .answered_with(self.judge.problem, Patience::UnlessHopeless)?;
        let time = original.doubt.map_or(original.reference_time, |_| Duration::ZERO);
        Ok(*self.patience.insert(Patience::Brief(4 * time)))
    }

    fn evaluate(&mut self, candidate: &str) -> Result<bool, Error> {
        self.spent += 1 + (candidate.len() / BYTES_LIKE_AN_EVALUATION) as u32;
        let Some(case) = self.case_of(candidate)? else {
            return Ok(false);
        };
        if let Some(tried) = &mut self.tried {
            tried.push(case.clone());
        }
        let verdict = self
            .judge
            .try_case(&case, self.goal.run_mode(), Scrutiny::OneRun)?;
        let Some(failure) = verdict.suspicion().cloned() else {
            return Ok(false);
        };
        // A run up to a limit takes as long as hundreds of ordinary ones.
        self.spent += match failure.kind {
            Kind::Timeout if failure.run.was_warm => self.budget / 16,
            _ if failure.is_costly() => self.budget / 3,
            Kind::Timeout => self.budget / 16,
            Kind::OutputLimit => self.budget / 10,
            _ if failure.is_undefined_behaviour() => self.budget / REPORTS_A_BUDGET,
            _ => 0,
        };
        if !self.goal.is_met_by(&case, &failure) {
            return Ok(false);
        }
        let scrutiny = if self.goal.is_answered {
            Scrutiny::SecondOpinions
        } else {
            Scrutiny::OneRun
        };
        let verdict = self.judge.decide(&case, failure.run.clone(), scrutiny)?;
        if matches!(&verdict, Verdict::InDoubt(doubtful) if matches!(doubtful.doubt, Doubt::Undefined(_)))
        {
            self.spent += self.budget / REPORTS_A_BUDGET;
        }
        match (verdict, self.goal.wanted) {
            (Verdict::Fail(_), Wanted::Certainty) => {
                (self.smallest, self.spent) = (Some((case, failure)), self.budget);
                return Ok(true);
            }
            (Verdict::Fail(weighed), _) if weighed.kind == self.goal.kind => {}
            (Verdict::InDoubt(_), Wanted::Certainty) => {}
            (Verdict::InDoubt(doubtful), Wanted::Finding)
                if matches!(doubtful.doubt, Doubt::Unvouched) => {}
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
