//! Everything that a run has established so far. Cases enter it strictly in order, so it is the
//! same for any number of threads and after any number of restarts. It is part of the checkpoint.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::derived_tally::DerivedTally;
use super::unanswered::Unanswered;
use crate::corpus::Record;
use crate::derived::Weight;
use crate::outcome::Kind;
use crate::problem::Size;

const SMALLEST_KEPT: usize = 3;

/// A larger case would make every checkpoint slow, so it is only counted.
const LARGEST_EXAMPLE: usize = 16 << 10;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Generated cases done, which is also the ordinal of the next.
    pub cases: u64,
    /// Saved and known cases done.
    pub known: u64,
    /// The key of the last of them.
    #[serde(rename = "last_preset")]
    pub last_known: Option<String>,
    pub seconds: f64,
    /// For each rule or bound, the generated cases that exercised it.
    pub coverage: BTreeMap<String, u64>,
    /// The rules that a saved or known case exercised.
    pub known_coverage: BTreeSet<String>,
    pub groups: Vec<Group>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub derived: Option<DerivedTally>,
    #[serde(default, skip_serializing_if = "Unanswered::is_empty")]
    pub unanswered: Unanswered,
}

/// A case that the reference may be too slow for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Burden {
    /// The solvers then run it with no answer to check.
    Optional(Weight),
    /// A derived case, which is then skipped: a real solution's failure casts doubt on it.
    Needed(Weight),
}

/// What failures must share to count as one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GroupKey {
    pub solver: String,
    pub kind: Kind,
    pub signature: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Group {
    #[serde(flatten)]
    pub key: GroupKey,
    pub count: u64,
    /// The file name of its first failure, the only one that is shrunk and explained.
    pub first: PathBuf,
    /// Whether that work is finished.
    pub explained: bool,
    /// Its smallest failures as they were found, smallest first.
    pub smallest: Vec<Example>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Example {
    pub size: Size,
    pub record: Record,
}

impl Ledger {
    pub fn group(&mut self, key: &GroupKey) -> Option<&mut Group> {
        self.groups.iter_mut().find(|group| group.key == *key)
    }

    /// Derived cases that could not be judged.
    pub fn skipped(&self) -> u64 {
        self.derived.as_ref().map_or(0, DerivedTally::skipped_count)
    }

    /// The cases on which an answer was checked.
    pub fn answered(&self) -> u64 {
        (self.cases + self.known).saturating_sub(self.skipped() + self.unanswered.cases)
    }

    /// Whether the reference is not even to be given such a case.
    pub(super) fn spares_the_reference(&self, burden: Burden) -> bool {
        match burden {
            Burden::Optional(weight) => weight.is_beyond(&self.unanswered.too_heavy),
            Burden::Needed(weight) => self
                .derived
                .as_ref()
                .is_some_and(|tally| tally.is_likely_too_slow(weight)),
        }
    }

    /// The rules that no case has exercised.
    pub fn not_exercised(&self) -> Vec<&str> {
        let unseen = self
            .coverage
            .iter()
            .filter(|&(_, &count)| count == 0)
            .map(|(rule, _)| rule.as_str());
        unseen
            .filter(|&rule| !self.known_coverage.contains(rule))
            .collect()
    }

    /// A group comes to be with its first example.
    pub fn count_failure(&mut self, key: GroupKey, example: Option<Example>) {
        if let (None, Some(example)) = (self.group(&key), &example) {
            let first = example.record.file_name().into();
            self.groups.push(Group {
                key: key.clone(),
                count: 0,
                first,
                explained: false,
                smallest: Vec::new(),
            });
        }
        if let Some(group) = self.group(&key) {
            group.count += 1;
            if let Some(example) = example {
                group.offer(example);
            }
        }
    }

    /// Adds another shard of the same run.
    pub fn absorb(&mut self, other: &Self) {
        self.cases += other.cases;
        self.known += other.known;
        self.seconds = self.seconds.max(other.seconds);
        for (rule, count) in &other.coverage {
            *self.coverage.entry(rule.clone()).or_default() += count;
        }
        self.known_coverage
            .extend(other.known_coverage.iter().cloned());
        self.unanswered.absorb(&other.unanswered);
        if let Some(theirs) = &other.derived {
            self.derived.get_or_insert_default().absorb(theirs);
        }
        for theirs in &other.groups {
            match self.group(&theirs.key) {
                Some(ours) => {
                    ours.count += theirs.count;
                    for example in &theirs.smallest {
                        ours.offer(example.clone());
                    }
                }
                None => self.groups.push(theirs.clone()),
            }
        }
    }
}

impl Group {
    /// Whether a later failure on this input would be one of the smallest.
    pub fn would_keep(&self, size: Size, input: &str) -> bool {
        let is_smaller = self
            .smallest
            .get(SMALLEST_KEPT - 1)
            .is_none_or(|last| size < last.size);
        let is_new = self
            .smallest
            .iter()
            .all(|kept| kept.record.original.input != input);
        is_smaller && is_new && input.len() <= LARGEST_EXAMPLE
    }

    pub fn offer(&mut self, example: Example) {
        let evidence = &example.record.original;
        if evidence.input.len() + evidence.expected.len() > LARGEST_EXAMPLE {
            return;
        }
        self.smallest.push(example);
        self.smallest
            .sort_by_key(|example| (example.size, example.record.id.index));
        let mut seen = BTreeSet::new();
        self.smallest
            .retain(|example| seen.insert(example.record.original.input.clone()));
        self.smallest.truncate(SMALLEST_KEPT);
    }
}
