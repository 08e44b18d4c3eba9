//! A doubt, as it is saved with its case.

use serde::{Deserialize, Serialize};

use crate::base::error::Error;
use crate::base::text::clip;
use crate::problem::Doubt;
use crate::program::outcome::Kind;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedDoubt {
    pub reason: String,
    pub detail: Option<String>,
    /// What the solver would otherwise be blamed for. `None` if only the reference has failed.
    pub kind: Option<Kind>,
}

impl SavedDoubt {
    /// The one-line error of a run that ends on this doubt.
    pub fn error(&self, solver: &str, input: &str) -> Error {
        let last_words = self
            .detail
            .as_ref()
            .and_then(|detail| detail.lines().last());
        let last_words = last_words.map_or(String::new(), |line| {
            format!(": {}", clip(line.trim(), 200))
        });
        Error::CannotJudge {
            program: solver.to_owned(),
            cause: format!(
                "on the input {:?}, {}{last_words}",
                clip(input, 200),
                self.reason
            ),
        }
    }

    pub fn new(doubt: &Doubt, kind: Option<Kind>) -> Self {
        Self {
            reason: doubt.to_string(),
            detail: doubt.detail(),
            kind,
        }
    }
}
