//! Deals the edits out into rounds: many that share one build, and a few that each need their own.

use std::collections::VecDeque;

use super::edit::Edit;
use super::mutants::{Builder, Mutant};

/// The bytes that a round may add to the source. A Java method may not compile to more than 64 KiB.
const MOST_SHARED_BYTES: usize = 56 << 10;
const MOST_BUILT_ALONE: usize = 6;

/// An edit up to this rarity is worth a build of its own, if it does not compile in a shared one.
const LIKELY: u32 = 17;

#[derive(Default)]
pub(super) struct Round {
    pub shared: Vec<Edit>,
    pub alone: Vec<Edit>,
}

impl Round {
    pub fn into_edits(self) -> impl Iterator<Item = Edit> {
        self.shared.into_iter().chain(self.alone)
    }
}

/// The edits that are yet to be tried, the likeliest first.
pub(super) struct Queue(VecDeque<(Edit, Sharing)>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    Allowed,
    Never,
}

impl Queue {
    pub fn new(edits: Vec<Edit>) -> Self {
        Self(
            edits
                .into_iter()
                .map(|edit| (edit, Sharing::Allowed))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Up to `size` edits for a shared build, and the first of those in between that cannot share.
    pub fn next_round(&mut self, size: usize, builder: &Builder<'_>) -> Round {
        let (mut round, mut bytes) = (Round::default(), 0);
        while round.shared.len() < size
            && bytes < MOST_SHARED_BYTES
            && let Some((edit, sharing)) = self.0.pop_front()
        {
            if sharing == Sharing::Allowed
                && let Some(added) = builder.shared_bytes(&edit)
            {
                bytes += added;
                round.shared.push(edit);
            } else {
                round.alone.push(edit);
            }
        }
        while round.alone.len() > MOST_BUILT_ALONE
            && let Some(edit) = round.alone.pop()
        {
            self.0.push_front((edit, Sharing::Never));
        }
        round
    }

    /// Puts back the likely edits that did not compile behind a switch, as a change of type may not.
    pub fn retry_refused(&mut self, round: &Round, mutants: &[Option<Mutant>]) {
        for (edit, mutant) in round.shared.iter().zip(mutants).rev() {
            if mutant.is_none() && edit.rarity <= LIKELY {
                self.0.push_front((edit.clone(), Sharing::Never));
            }
        }
    }

    /// Puts a whole round back, and from now on gives every edit a build of its own.
    pub fn stop_sharing(&mut self, round: Round) {
        let waiting = self.0.drain(..).map(|(edit, _)| edit);
        let mut edits = Vec::from_iter(waiting.chain(round.into_edits()));
        edits.sort_by_key(|edit| edit.rarity);
        self.0
            .extend(edits.into_iter().map(|edit| (edit, Sharing::Never)));
    }
}
