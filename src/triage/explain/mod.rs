//! Says what can be said about a finding, in a few independent steps.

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

/// Adds what it finds to the explanation so far.
type Step = fn(&mut Explainer<'_>, &Record, &mut Explanation) -> Result<()>;

/// In the order of their notes.
const STEPS: [Step; 4] = [
    known_mistake::explain,
    sanitizer::explain,
    common_rule::explain,
    rejection::explain,
];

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
        let suspects = known_mistake::suspects(self, record)?;
        Ok(suspects
            .into_iter()
            .next()
            .filter(|_| !self.trials.was_cut_short()))
    }

    pub fn explain(mut self, record: &Record) -> Result<Explanation> {
        let mut explanation = Explanation::default();
        for step in STEPS {
            step(&mut self, record, &mut explanation)?;
        }
        explanation.compared = self.trials.all().len() as u64;
        Ok(explanation)
    }
}
