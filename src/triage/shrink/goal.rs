//! Which smaller cases count as the same failure.

use crate::base::text::Leniency;
use crate::corpus::Evidence;
use crate::judge::{Case, Failure};
use crate::problem::{Basis, Legality};
use crate::program::outcome::{Kind, RunMode};

pub(crate) struct Goal {
    pub kind: Kind,
    pub wanted: Wanted,
    /// The smaller cases are made under a description that vouches for nothing.
    pub is_guessed: bool,
    /// False if the reference had no answer to the original case. It is then not asked at all.
    pub is_answered: bool,
    /// `None` if any crash will do.
    pub crash_signature: Option<String>,
    /// Keeps a real mistake from shrinking to a difference of case or of rounding.
    pub must_stay_unforgivable: bool,
    /// A small part of the time limit already counts as a timeout, which is quick but may mislead.
    pub has_short_limit: bool,
}

/// The verdict that a smaller case must get.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The failure stands.
    Finding,
    /// The failure may be in doubt. Shrinking ends at the first one that is not.
    Certainty,
}

impl Goal {
    pub fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            wanted: Wanted::Finding,
            is_guessed: false,
            is_answered: true,
            crash_signature: None,
            must_stay_unforgivable: false,
            has_short_limit: false,
        }
    }

    /// To fail as a saved case does.
    pub fn like(kind: Kind, evidence: &Evidence) -> Self {
        let is_unforgivable = |actual: &str| !is_forgivable(&evidence.expected, actual);
        Self {
            is_guessed: evidence.legality == Legality::Guessed,
            is_answered: evidence.basis != Basis::Nothing,
            must_stay_unforgivable: kind == Kind::WrongAnswer
                && evidence.actual.as_deref().is_some_and(is_unforgivable),
            ..Self::of_kind(kind)
        }
    }

    pub(super) fn run_mode(&self) -> RunMode {
        match self.kind {
            // An unchecked run takes every fault for a crash. The result is confirmed anyway.
            Kind::WrongAnswer | Kind::Crash if self.crash_signature.is_none() => {
                RunMode::WarmUnconfirmed
            }
            _ if self.has_short_limit => RunMode::ShortLimit,
            _ => RunMode::Warm,
        }
    }

    pub(super) fn is_met_by(&self, case: &Case, failure: &Failure) -> bool {
        failure.kind == self.kind
            && !(self.must_stay_unforgivable && is_forgivable(&case.expected, &failure.run.output))
            && (self.crash_signature.is_none() || failure.crash_signature() == self.crash_signature)
    }
}

fn is_forgivable(expected: &str, actual: &str) -> bool {
    Leniency::that_would_do(expected, actual).is_some()
}
