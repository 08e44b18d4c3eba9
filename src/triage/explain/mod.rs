//! Says what can be said about a finding.

mod common_rule;
mod hint;
mod known_mistake;
mod rejection;
mod sanitizer;
mod trials;

use crate::base::error::Result;
use crate::base::stop::Stop;
use crate::corpus::{Explanation, Record};
use crate::judge::Judge;
use crate::problem::solver::BuiltIn;
pub(crate) use hint::Hint;
use trials::Trials;

/// What has been learned of a solver, over the forms of one finding.
pub(crate) struct Explainer<'a> {
    judge: Judge<'a>,
    trials: Trials<'a>,
    /// The known mistakes that are not ruled out, once all have been compared with the solver.
    suspects: Option<Vec<BuiltIn>>,
}

impl<'a> Explainer<'a> {
    pub fn new(judge: Judge<'a>, jobs: usize, stop: &'a Stop) -> Self {
        Self {
            judge,
            trials: Trials::new(judge, jobs, stop),
            suspects: None,
        }
    }

    /// A known mistake that has answered exactly as the solver did, on all the record's forms too.
    pub fn matching_mistake(&mut self, record: &Record) -> Result<Option<BuiltIn>> {
        let first = self.suspects(record)?.into_iter().next();
        Ok(first.filter(|_| !self.trials.was_cut_short()))
    }

    pub fn explain(mut self, record: &Record) -> Result<Explanation> {
        let (problem, suspects) = (self.judge.problem, self.suspects(record)?);
        let mut candidates = Vec::from_iter(suspects.iter().map(|it| it.name.to_owned()));
        let mut notes = Vec::new();
        if self.trials.was_cut_short() && !candidates.is_empty() {
            let names = candidates.join(", ");
            notes.push(format!(
                "it is too slow to diagnose; not ruled out: {names}"
            ));
            candidates.clear();
        }
        notes.extend(sanitizer::note(self.judge.solver, record));
        if candidates.is_empty() {
            notes.extend(common_rule::note(problem, &mut self.trials, record)?);
        }
        notes.extend(rejection::notes(problem, record));
        Ok(Explanation {
            candidates,
            compared: self.trials.all().len() as u64,
            notes,
        })
    }
}
