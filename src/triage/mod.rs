//! What happens to a failure once the judge has confirmed it: it is shrunk, and then explained.

mod cost;
pub(crate) mod explain;
mod guess;
pub(crate) mod shrink;

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::corpus::{CaseId, Evidence, Record};
use crate::input::derived::Derived;
use crate::judge::{Case, Failure, Judge, Scrutiny, Verdict};
use crate::problem::Legality;
use crate::program::outcome::{Kind, LARGEST_SHORT_LIMITED, RunCost, RunMode};
use explain::Explainer;
use shrink::{Goal, Shrinker, Shrunk, SmallerSizes, Wanted, shrink};

/// The work on one failure.
pub(crate) struct Triage<'a> {
    judge: Judge<'a>,
    /// The source of the run's derived cases, which can make a case again at a smaller size.
    derived: Option<&'a Derived>,
    budget: u32,
    jobs: usize,
    stop: &'a Stop,
    explainer: Explainer<'a>,
}

impl<'a> Triage<'a> {
    pub fn new(
        judge: Judge<'a>,
        derived: Option<&'a Derived>,
        budget: u32,
        jobs: usize,
        stop: &'a Stop,
    ) -> Self {
        Self {
            judge,
            derived,
            budget,
            jobs,
            stop,
            explainer: Explainer::new(judge, jobs, stop),
        }
    }

    /// Gives a finding its shrunk form, and returns whether the budget ran out first. After an
    /// interruption, the record keeps as much as is certain.
    pub fn shrink(&mut self, record: &mut Record, kind: Kind) -> Result<bool> {
        let was_cut_short = match self.shrink_by_known_mistake(record, kind)? {
            Some(was_cut_short) => was_cut_short,
            None => self.shrink_by_running(record, kind)?,
        };
        self.stop.check().map(|()| was_cut_short)
    }

    pub fn explain(self, record: &mut Record) -> Result<()> {
        self.add_guesses(record);
        record.explanation = Some(self.explainer.explain(record)?);
        self.stop.check()
    }

    /// Shrinks a failure that is in doubt until it reaches one that is not, or can go no further.
    pub fn shrink_doubtful(
        &self,
        id: &CaseId,
        case: &Case,
        failure: &Failure,
    ) -> Result<Option<(Case, Verdict)>> {
        let goal = Goal {
            wanted: Wanted::Certainty,
            is_guessed: case.legality == Legality::Guessed,
            ..Goal::of_kind(failure.kind)
        };
        let shrunk = self.run_passes(id, &case.input, goal)?;
        self.stop.check()?;
        let Some((case, suspicion)) = shrunk.smallest else {
            return Ok(None);
        };
        let verdict = self.judge.decide(&case, suspicion.run, Scrutiny::Confirm)?;
        Ok(Some((case, verdict)))
    }

    fn run_passes(&self, id: &CaseId, input: &str, goal: Goal) -> Result<Shrunk> {
        let first = SmallerSizes::of(self.derived, id)?;
        Ok(
            Shrinker::new(self.judge, input, goal, self.budget, self.stop)
                .on_threads(self.jobs)
                .run_own_passes(first.as_ref()),
        )
    }

    /// A known mistake runs in this process, so shrinking against it is far quicker than against
    /// the program that behaves like it. `None` if the program does not fail alike on the result.
    fn shrink_by_known_mistake(&mut self, record: &mut Record, kind: Kind) -> Result<Option<bool>> {
        if kind != Kind::WrongAnswer || self.judge.solver.cost() == RunCost::InProcess {
            return Ok(None);
        }
        let Some(mistake) = self.explainer.matching_mistake(record)? else {
            return Ok(None);
        };
        let of_mistake = Judge {
            solver: &mistake,
            ..self.judge
        };
        let shrunk = shrink(
            of_mistake,
            &record.original.input,
            kind,
            self.budget,
            self.stop,
        );
        if let Some((case, _)) = shrunk.smallest {
            let failure = self
                .judge
                .try_case(&case, RunMode::Cold, Scrutiny::ConfirmShrunk)?
                .failure();
            let mut candidate = record.clone();
            candidate.shrunk = Some(Evidence::new(&case, failure.as_ref()));
            // A different answer on the shrunk case also rules the mistake out as a diagnosis.
            let still_matches = self.explainer.matching_mistake(&candidate)?.is_some();
            if !still_matches || failure.is_none_or(|failure| failure.kind != kind) {
                return Ok(None);
            }
            *record = candidate;
        }
        Ok(Some(shrunk.was_cut_short))
    }

    fn shrink_by_running(&self, record: &mut Record, kind: Kind) -> Result<bool> {
        let input = &record.original.input;
        let mut was_cut_short = false;
        // The second attempt is needed only if a short limit or a warm run misled the first. On a
        // large input, each of its steps would cost a whole timeout.
        let is_timeout = kind == Kind::Timeout;
        let attempts = if is_timeout && input.len() > LARGEST_SHORT_LIMITED {
            1
        } else {
            2
        };
        for has_short_limit in [is_timeout, false].into_iter().take(attempts) {
            let goal = Goal {
                has_short_limit,
                ..Goal::like(kind, &record.original)
            };
            let shrunk = self.run_passes(&record.id, input, goal)?;
            was_cut_short = shrunk.was_cut_short;
            let Some((case, suspicion)) = shrunk.smallest else {
                break;
            };
            let was_warm = suspicion.run.was_warm;
            let failure =
                match self
                    .judge
                    .decide(&case, suspicion.run.clone(), Scrutiny::ConfirmShrunk)
                {
                    Ok(Verdict::Fail(failure)) if failure.kind == kind => *failure,
                    Ok(_) if was_warm => continue,
                    Err(Error::Interrupted) if !was_warm && !kind.depends_on_load() => suspicion,
                    // The original case stands, whatever is wrong with the shrunk one.
                    _ => break,
                };
            record.shrunk = Some(Evidence::new(&case, Some(&failure)));
            break;
        }
        Ok(was_cut_short)
    }
}
