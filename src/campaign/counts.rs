//! How many different inputs were checked, and how many were not. It is part of the ledger.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

/// So that memory and checkpoints stay small. A repeat of a later input counts as a new one.
const INPUTS_REMEMBERED: usize = 10_000;

/// Every case is one of checked, unchecked, skipped and repeated.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    pub checked: u64,
    pub unchecked: u64,
    pub skipped: u64,
    pub repeated: u64,
    /// The unchecked cases, with their repeats counted too.
    pub unanswered: u64,
    /// Why the reference did not answer those.
    pub reasons_unchecked: BTreeSet<String>,
    /// The reference has been spared a case since the run last resumed.
    #[serde(skip)]
    pub has_spared_the_reference: bool,
    pub largest_checked: Option<InputSize>,
    /// At least one compared output was not blank.
    pub has_compared_text: bool,
    seen: Seen,
}

/// What became of a case, for all the solvers together.
#[derive(Debug, Clone)]
pub(super) enum CountedAs {
    Checked {
        has_text: bool,
    },
    Unchecked {
        /// `None` if there is no reference.
        reason: Option<String>,
        is_spared: bool,
    },
    Skipped(String),
}

/// An input's first number is shown too, since it is most often the problem's own size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct InputSize {
    pub bytes: u64,
    pub first_number: Option<u64>,
}

impl InputSize {
    pub(super) fn of(input: &str) -> Self {
        let digits = input.bytes().take_while(u8::is_ascii_digit).count();
        Self {
            bytes: input.len() as u64,
            first_number: input[..digits].parse().ok(),
        }
    }
}

impl Counts {
    /// A case with no fingerprint is known to be no repeat.
    pub(super) fn add(
        &mut self,
        counted_as: &CountedAs,
        fingerprint: Option<u64>,
        size: Option<InputSize>,
    ) {
        let count = match counted_as {
            CountedAs::Checked { has_text } => {
                self.has_compared_text |= has_text;
                self.largest_checked = self.largest_checked.max(size);
                &mut self.checked
            }
            CountedAs::Unchecked { reason, is_spared } => {
                self.has_spared_the_reference |= is_spared;
                self.unanswered += 1;
                self.reasons_unchecked.extend(reason.clone());
                &mut self.unchecked
            }
            CountedAs::Skipped(_) => &mut self.skipped,
        };
        if fingerprint.is_none_or(|fingerprint| self.seen.is_new(fingerprint)) {
            *count += 1;
        } else {
            self.repeated += 1;
        }
    }

    /// Adds cases that were all checked, on outputs with text.
    pub(super) fn add_checked(
        &mut self,
        cases: u64,
        fingerprints: &[u64],
        largest: Option<InputSize>,
    ) {
        let repeats = fingerprints
            .iter()
            .filter(|&&input| !self.seen.is_new(input))
            .count() as u64;
        self.checked += cases - repeats;
        self.repeated += repeats;
        self.has_compared_text |= cases > 0;
        self.largest_checked = self.largest_checked.max(largest);
    }

    /// A case that was counted as unchecked has been answered after all.
    pub(super) fn check_late(&mut self, size: InputSize, has_text: bool) {
        if self.unchecked > 0 {
            (self.unchecked, self.checked) = (self.unchecked - 1, self.checked + 1);
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        self.has_compared_text |= has_text;
        self.largest_checked = self.largest_checked.max(Some(size));
    }

    /// Adds another shard of the same run.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.checked += other.checked;
        self.unchecked += other.unchecked;
        self.skipped += other.skipped;
        self.repeated += other.repeated;
        self.unanswered += other.unanswered;
        self.reasons_unchecked
            .extend(other.reasons_unchecked.iter().cloned());
        self.largest_checked = self.largest_checked.max(other.largest_checked);
        self.has_compared_text |= other.has_compared_text;
    }
}

/// The fingerprints of the first inputs. A checkpoint has them on one line.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Seen(HashSet<u64>);

impl Seen {
    fn is_new(&mut self, fingerprint: u64) -> bool {
        if self.0.len() < INPUTS_REMEMBERED {
            self.0.insert(fingerprint)
        } else {
            !self.0.contains(&fingerprint)
        }
    }
}

impl From<Seen> for String {
    fn from(seen: Seen) -> Self {
        let in_order = BTreeSet::from_iter(seen.0).into_iter();
        Vec::from_iter(in_order.map(|fingerprint| format!("{fingerprint:x}"))).join(" ")
    }
}

impl TryFrom<String> for Seen {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let fingerprints = text
            .split_whitespace()
            .map(|hex| u64::from_str_radix(hex, 16));
        fingerprints.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_that_is_answered_late_counts_as_compared() {
        let mut counts = Counts::default();
        let given_up = CountedAs::Unchecked {
            reason: None,
            is_spared: true,
        };
        counts.add(&given_up, None, None);
        counts.check_late(InputSize::of("1"), true);
        assert_eq!((counts.checked, counts.unchecked), (1, 0));
        assert!(counts.has_compared_text);
    }
}
