//! Who says whether an output is right.

use crate::error::Result;
use crate::text::same_tokens;

pub(crate) trait Oracle: Send + Sync {
    /// The reference's.
    fn answer(&self, input: &str) -> Result<String>;

    /// Gets a second opinion on that answer, before anyone is blamed.
    fn cross_check(&self, input: &str, expected: &str) -> Result<()>;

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
