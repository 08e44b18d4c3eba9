//! Says what can be said about a finding, by asking each explainer in turn.

mod common_rule;
mod hint;
mod known_mistake;
mod rejection;
mod sanitizer;
mod trials;

use crate::corpus::{Explanation, Record};
use crate::error::Result;
use crate::judge::Judge;
use crate::stop::Stop;
pub(crate) use hint::Hint;
use trials::Trials;

/// Adds what it finds to the explanation so far.
type Explainer = fn(&mut Inquiry<'_>, &mut Explanation) -> Result<()>;

/// In the order of their notes.
const EXPLAINERS: [Explainer; 4] = [
    known_mistake::explain,
    sanitizer::explain,
    common_rule::explain,
    rejection::explain,
];

/// What the explainers share.
struct Inquiry<'a> {
    judge: Judge<'a>,
    record: &'a Record,
    trials: Trials<'a>,
}

pub(crate) fn explain(
    judge: Judge<'_>,
    record: &Record,
    jobs: usize,
    stop: &Stop,
) -> Result<Explanation> {
    let mut inquiry = Inquiry {
        judge,
        record,
        trials: Trials::new(judge, jobs, stop),
    };
    let mut explanation = Explanation::default();
    for explainer in EXPLAINERS {
        explainer(&mut inquiry, &mut explanation)?;
    }
    explanation.compared = inquiry.trials.all().len() as u64;
    Ok(explanation)
}
