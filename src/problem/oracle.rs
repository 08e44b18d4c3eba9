//! What a problem's own programs say of a case. They give evidence; `judge` gives the verdict.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Doubt, Inputs, Origin};
use crate::base::error::Result;
use crate::base::text::same_tokens;

/// What an output is judged by. Corpus files store it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Basis {
    #[default]
    Answer,
    AnswerAndChecker,
    Checker,
    /// Any output will do, so a solver can only crash, exceed a limit or do what is undefined.
    Nothing,
}

impl Basis {
    pub fn has_answer(self) -> bool {
        matches!(self, Self::Answer | Self::AnswerAndChecker)
    }
}

/// How much may be asked of a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReferenceKind {
    BuiltIn,
    /// A problem folder's, which has passed the judge's own tests.
    Accepted,
    /// A loose file, which need not cope with the problem's limits.
    BruteForce,
}

/// How long an answer is waited for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// Up to the reference's time limit.
    Full,
    /// The same, unless it has given up on lighter inputs.
    UnlessHopeless,
    /// The case is one of many, so a brute force gets only its share of the time.
    Share { is_at_the_bounds: bool },
    /// A brute force gets its short limit, or this long if that is more.
    Brief(Duration),
}

#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub input: &'a str,
    pub origin: Origin,
    pub patience: Patience,
    /// The lightest of them shows what the reference needs in any case.
    pub inputs: &'a dyn Inputs,
}

pub(crate) struct Expectation {
    /// Empty if the basis has none.
    pub answer: String,
    pub basis: Basis,
    /// Why the reference gave no answer.
    pub doubt: Option<Doubt>,
    /// What the reference took, now or in an earlier run.
    pub time: Duration,
}

/// The result of comparing an output with the answer, or of giving it to the checker.
pub(crate) enum Ruling {
    Accepted,
    /// With the reason, where comparing the two does not show it.
    Rejected(Option<String>),
    Undecided(Doubt),
}

/// A solver's failure on a case that the reference has answered.
#[derive(Clone, Copy)]
pub(crate) struct Disagreement<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// `None` if the solver did not end normally.
    pub output: Option<&'a str>,
    /// The input is legal only if every accepted solution copes with it.
    pub needs_every_reference: bool,
    /// The case will be shown, so the reference's faulty line is wanted even if other evidence
    /// already settles the doubt.
    pub is_shown: bool,
}

pub(crate) trait Oracle: Send + Sync {
    /// The reference's answer. It is an error if there is none.
    fn answer(&self, input: &str) -> Result<String>;

    fn reference_kind(&self) -> Option<ReferenceKind> {
        Some(ReferenceKind::BuiltIn)
    }

    /// Whether the user has given anything to check an output with, beyond the samples.
    fn checks_outputs(&self) -> bool {
        true
    }

    fn expect(&self, question: Question<'_>) -> Result<Expectation> {
        Ok(Expectation {
            answer: self.answer(question.input)?,
            basis: Basis::Answer,
            doubt: None,
            time: Duration::ZERO,
        })
    }

    fn compare(&self, _input: &str, expected: &str, output: &str) -> Result<Ruling> {
        Ok(match same_tokens(expected, output) {
            true => Ruling::Accepted,
            false => Ruling::Rejected(None),
        })
    }

    /// Any evidence against the answer, from the sanitizers or from the other references.
    fn second_opinion(&self, _disagreement: Disagreement<'_>) -> Result<Option<Doubt>> {
        Ok(None)
    }

    /// Works the answer out again, before anyone is blamed.
    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>>;

    /// Which way a wrong answer is wrong, in a few words out of a small set. Checkpoints store them.
    fn direction(&self, expected: &str, output: &str) -> &'static str;
}
