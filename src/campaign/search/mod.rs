//! The guided search: it keeps the best input for each thing that a program can do, and makes new
//! cases by editing those.
//!
//! It learns only between *generations* of cases. Within one, a case depends on nothing but its
//! number and what is `Learned`, so threads and restarts change no result.

mod choice;
mod features;
mod learned;
mod mutant;
mod sighting;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use learned::Learned;
pub(crate) use mutant::{Aim, Mutant, Target};
use sighting::Counted;
pub(crate) use sighting::{Sighting, Subject};

/// Raise this whenever a seed gives other guided cases than before, so that a stored campaign does
/// not silently resume on different ones.
pub(super) const VERSION: u32 = 1;

/// The number of cases in a generation.
pub(crate) const GENERATION: u64 = 64;

/// Mixed into the seed, so that these draws differ from those of a fresh case.
const SALT: u64 = 0x5ea2_c4ed;

/// All that the search knows. Checkpoints store it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Search {
    pub learned: Arc<Learned>,
    /// What this generation has shown so far, in the order of its cases.
    pending: Vec<Sighting>,
    /// How many of the cases were edits of kept inputs.
    pub mutants: u64,
    pub last_new_behaviour: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// The number of a case.
    pub index: u64,
    pub seconds: f64,
}

impl Search {
    pub fn note(&mut self, sighting: Sighting, seconds: f64) {
        self.pending.push(sighting);
        if let [earlier @ .., latest] = &self.pending[..]
            && self.learned.is_new_behaviour(latest, earlier)
        {
            let index = latest.index;
            self.last_new_behaviour = Some(Moment { index, seconds });
        }
    }

    /// Ends a generation.
    pub fn learn(&mut self) {
        Arc::make_mut(&mut self.learned).absorb(std::mem::take(&mut self.pending));
    }

    /// A solver that has failed must not go on steering the cases of the others.
    pub fn forget_solvers(&mut self, is_retired: impl Fn(usize) -> bool) {
        let learned = Arc::make_mut(&mut self.learned);
        learned.best.retain(|(key, _)| !is_retired(key.solver));
    }

    /// Adds another shard's figures. Each shard searches on its own, so nothing is learned from it.
    pub fn absorb_counts(&mut self, other: &Self) {
        self.mutants += other.mutants;
        let moments = self
            .last_new_behaviour
            .into_iter()
            .chain(other.last_new_behaviour);
        self.last_new_behaviour = moments.max_by_key(|moment| moment.index);
    }

    /// What is known with the unfinished generation too, for a summary.
    pub fn so_far(&self) -> Arc<Learned> {
        let mut search = self.clone();
        search.learn();
        search.learned
    }
}
