//! Where the reference has failed, and whether the size of those cases explains it. It is part of
//! the ledger.

use serde::{Deserialize, Serialize};

use super::trial::ReferenceRun;
use crate::corpus::Record;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ReferenceLog {
    /// These three hold only tiny inputs, as their count of tokens and their largest number.
    heaviest_answered: Option<(u64, u16)>,
    heaviest_failed: Option<(u64, u16)>,
    lightest_failure: Option<((u64, u16), Record)>,
    /// On how many tiny inputs of several numbers the reference has exceeded a limit.
    limits_passed: u64,
}

impl ReferenceLog {
    /// `failure` is the record of the case, if the reference has failed on it.
    pub(super) fn add(&mut self, reference_run: &ReferenceRun, failure: Option<Record>) {
        let tiny @ (tokens, _) = reference_run.tiny;
        if reference_run.is_answered {
            self.heaviest_answered = self.heaviest_answered.max(Some(tiny));
        }
        let Some(record) = failure else { return };
        self.limits_passed += u64::from(reference_run.is_too_heavy && tokens > 1);
        self.heaviest_failed = self.heaviest_failed.max(Some(tiny));
        if self
            .lightest_failure
            .as_ref()
            .is_none_or(|(lightest, _)| tiny < *lightest)
        {
            self.lightest_failure = Some((tiny, record));
        }
    }

    /// The lightest case on which the reference has failed, if it answers a heavier case than any
    /// that it failed on. Time that depends on several numbers, as a binomial's does, can go up and
    /// down, so repeated timeouts on such inputs explain themselves.
    pub(super) fn unexplained_failure(&self) -> Option<&Record> {
        let is_unexplained =
            self.heaviest_failed < self.heaviest_answered && self.limits_passed <= 1;
        let (_, record) = self.lightest_failure.as_ref().filter(|_| is_unexplained)?;
        Some(record)
    }
}
