//! What a replay came to.

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::session::Ending;
use crate::session::event::FixSearch;

#[derive(Default, Clone, Copy, Serialize)]
pub(crate) struct ReplayCounts {
    pub agreed: u64,
    pub unchecked: u64,
    pub reproduced: u64,
    pub not_run: u64,
}

#[derive(Default)]
pub(crate) struct ReplayReport {
    pub counts: ReplayCounts,
    /// For the first case that failed.
    pub search: Option<FixSearch>,
    /// A program has failed whose source could have been searched for a fix.
    pub could_look_for_fix: bool,
    /// What cut the replay short, which may be `Error::Interrupted`.
    pub(super) error: Option<Error>,
}

impl ReplayReport {
    pub fn take_ending(&mut self) -> Result<Ending> {
        let counts = self.counts;
        match self.error.take() {
            Some(Error::Interrupted) if counts.reproduced > 0 => Ok(Ending::Disagreed),
            Some(error) => Err(error),
            None if counts.not_run > 0 => Err(Error::Skipped {
                count: counts.not_run,
                what: "saved case",
            }),
            None if counts.reproduced > 0 => Ok(Ending::Disagreed),
            None if counts.agreed + counts.unchecked > 0 => Ok(Ending::Agreed),
            None => Err(Error::NothingFound(
                "there is no saved case to replay".to_owned(),
            )),
        }
    }
}
