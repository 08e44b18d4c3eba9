//! The cases on which no answer was checked. It is part of the ledger, and so of the checkpoint.

use serde::{Deserialize, Serialize};

use crate::derived::Weight;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unanswered {
    /// Known and generated ones.
    pub cases: u64,
    /// Of those that the reference was given, and gave up on.
    pub(super) too_heavy: Vec<Weight>,
}

impl Unanswered {
    pub(super) fn is_empty(&self) -> bool {
        self.cases == 0
    }

    /// Otherwise there is no reference.
    pub fn has_reference_given_up(&self) -> bool {
        !self.too_heavy.is_empty()
    }

    /// Whether it gave up on a case that even a brute force might be expected to answer.
    pub fn has_reference_given_up_early(&self) -> bool {
        self.too_heavy.iter().any(|weight| !weight.is_demanding())
    }

    /// Adds another shard of the same run.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.cases += other.cases;
        self.too_heavy.extend(&other.too_heavy);
    }
}
