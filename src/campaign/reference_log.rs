//! Where the reference has failed, and whether the size of those cases explains it. It is part of
//! the ledger.

use serde::{Deserialize, Serialize};

use crate::corpus::Record;
use crate::problem::{TooHeavy, Workload};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ReferenceLog {
    pub(super) too_heavy: TooHeavy,
    /// The rest is of tiny inputs alone, where tokens and numbers tell which is the heavier.
    heaviest_answered: Option<(u64, u16)>,
    heaviest_failed: Option<(u64, u16)>,
    lightest_failure: Option<((u64, u16), Record)>,
    /// Inputs of several numbers on which it has passed a limit.
    limits_passed: u64,
}

impl ReferenceLog {
    pub(super) fn answered(&mut self, weight: Workload) {
        self.heaviest_answered = self.heaviest_answered.max(weight.if_tiny());
    }

    pub(super) fn failed(&mut self, weight: Workload, is_a_limit: bool, record: Record) {
        let Some(tiny @ (tokens, _)) = weight.if_tiny() else {
            return;
        };
        self.limits_passed += u64::from(is_a_limit && tokens > 1);
        self.heaviest_failed = self.heaviest_failed.max(Some(tiny));
        if self
            .lightest_failure
            .as_ref()
            .is_none_or(|(lightest, _)| tiny < *lightest)
        {
            self.lightest_failure = Some((tiny, record));
        }
    }

    /// A case on which it has failed, though it answers a heavier one than any of those. Time that
    /// depends on several numbers, as a binomial's does, can go up and down, so that is let be.
    pub(super) fn unexplained_failure(&self) -> Option<&Record> {
        let is_unexplained =
            self.heaviest_failed < self.heaviest_answered && self.limits_passed <= 1;
        let (_, record) = self.lightest_failure.as_ref().filter(|_| is_unexplained)?;
        Some(record)
    }
}
