//! Who says whether an output is right.

use serde::{Deserialize, Serialize};

use crate::derived::{Dispute, Doubt, Weight};
use crate::error::Result;
use crate::text::same_tokens;

/// What an output is judged by. Corpus files store it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Basis {
    #[default]
    Answer,
    AnswerAndChecker,
    Checker,
    /// Any output will do, so a solver can only crash, pass a limit or do what is undefined.
    Nothing,
}

impl Basis {
    pub fn has_answer(self) -> bool {
        matches!(self, Self::Answer | Self::AnswerAndChecker)
    }
}

pub(crate) struct Expectation {
    /// Empty if the basis has none.
    pub answer: String,
    pub basis: Basis,
}

impl Expectation {
    pub const NOTHING: Self = Self {
        answer: String::new(),
        basis: Basis::Nothing,
    };
}

pub(crate) trait Oracle: Send + Sync {
    /// The reference's.
    fn answer(&self, input: &str) -> Result<String>;

    /// It is `NOTHING` if nobody can judge this input, or if the reference gives up on it.
    fn expect(&self, input: &str) -> Result<Expectation> {
        Ok(Expectation {
            answer: self.answer(input)?,
            basis: Basis::Answer,
        })
    }

    /// On a derived case, where it is no error if the reference fails.
    fn expect_derived(&self, input: &str) -> Result<Result<Expectation, Doubt>> {
        self.expect(input).map(Ok)
    }

    /// The weight of an input, if the reference is allowed to give up on it.
    fn may_give_up_on(&self, _input: &str) -> Option<Weight> {
        None
    }

    /// Such a reference was never meant for large inputs, so its failure there casts no doubt on them.
    fn is_brute_force(&self) -> bool {
        false
    }

    /// Gets a second opinion on an answer, before anyone is blamed.
    fn cross_check(&self, input: &str, expected: &str) -> Result<()>;

    /// Any reason not to blame a solver on a case whose like the reference may never have met.
    fn doubt(&self, _dispute: Dispute<'_>) -> Result<Option<Doubt>> {
        Ok(None)
    }

    fn accepts(&self, _input: &str, expected: &str, output: &str) -> Result<bool> {
        Ok(same_tokens(expected, output))
    }

    /// Why an output was not accepted, where comparing it with the answer does not show that.
    fn why_rejected(&self, _input: &str, _expected: &str, _output: &str) -> Option<String> {
        None
    }

    /// Which way a wrong answer is wrong, in a few words out of a small set. Campaigns store them.
    fn direction(&self, expected: &str, output: &str) -> &'static str;
}
