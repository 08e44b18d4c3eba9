//! What became of a run's derived cases. It is part of the ledger, and so of the checkpoint.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct DerivedTally {
    /// Such as "the description".
    pub source: String,
    /// The skipped ones are counted here too.
    pub cases: u64,
    pub skipped: Vec<SkippedGroup>,
}

/// The cases that were skipped for one reason.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SkippedGroup {
    pub reason: String,
    pub count: u64,
    /// The number of the first such case.
    pub index: u64,
}

impl DerivedTally {
    pub fn skipped_count(&self) -> u64 {
        self.skipped.iter().map(|group| group.count).sum()
    }

    pub(super) fn skip(&mut self, index: u64, reason: &str) {
        self.add(SkippedGroup {
            reason: reason.to_owned(),
            count: 1,
            index,
        });
    }

    /// Adds another shard of the same run.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.source.clone_from(&other.source);
        self.cases += other.cases;
        for group in &other.skipped {
            self.add(group.clone());
        }
    }

    fn add(&mut self, new: SkippedGroup) {
        match self
            .skipped
            .iter_mut()
            .find(|group| group.reason == new.reason)
        {
            Some(group) => {
                group.count += new.count;
                group.index = group.index.min(new.index);
            }
            None => self.skipped.push(new),
        }
    }
}
