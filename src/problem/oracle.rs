//! Who says whether an output is right.

use crate::derived::{Dispute, Doubt};
use crate::error::Result;
use crate::text::same_tokens;

pub(crate) trait Oracle: Send + Sync {
    /// The reference's.
    fn answer(&self, input: &str) -> Result<String>;

    /// Gets a second opinion on that answer, before anyone is blamed.
    fn cross_check(&self, input: &str, expected: &str) -> Result<()>;

    /// On a derived case, where it is no error if the reference has none.
    fn answer_derived(&self, input: &str) -> Result<Result<String, Doubt>> {
        self.answer(input).map(Ok)
    }

    /// Any reason not to blame a solver on a derived case.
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
