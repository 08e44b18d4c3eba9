//! Everything that a run has established so far. Cases enter it strictly in order, so it is the
//! same for any number of threads and after any number of restarts. It is part of the checkpoint.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::derived_tally::DerivedTally;
use super::hunts::{Largest, Stage};
use super::reference_log::ReferenceLog;
use super::search::Search;
use crate::base::error::Error;
use crate::base::text::clip;
use crate::corpus::Record;
use crate::input::Size;
use crate::program::outcome::{Kind, SanitizerReport};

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
    pub last_known: Option<String>,
    pub seconds: f64,
    /// For each rule or bound, the generated cases that exercised it.
    pub coverage: BTreeMap<String, u64>,
    /// The rules that a saved or known case exercised.
    pub known_coverage: BTreeSet<String>,
    pub groups: Vec<Group>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub derived: Option<DerivedTally>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<Search>,
    /// The last hunt for the worst input that is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hunted: Option<Stage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest: Option<Largest>,
    /// By solver, the sanitizers' first report on a case whose answer was right.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub undefined_behaviour: BTreeMap<String, UndefinedBehaviour>,
    pub counts: Counts,
    pub reference: ReferenceLog,
    /// Each solver's smallest case in doubt.
    pub doubts: Vec<DoubtfulCase>,
    /// The solvers whose warm runs have misled.
    pub cold: BTreeSet<String>,
    /// Set by the migration, for a checkpoint whose rules dropped disagreements.
    pub must_run_again: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct UndefinedBehaviour {
    pub line: u32,
    pub cause: String,
    /// A long one is cut.
    pub input: String,
}

/// A case that is neither a pass nor a finding.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct DoubtfulCase {
    size: Size,
    /// Long texts are cut. The file has them whole.
    pub record: Record,
    pub file: Option<PathBuf>,
}

impl DoubtfulCase {
    pub(super) fn new(size: Size, mut record: Record, file: Option<PathBuf>) -> Self {
        let form = &mut record.original;
        for text in [&mut form.input, &mut form.expected]
            .into_iter()
            .chain(&mut form.actual)
        {
            *text = clip(text, LARGEST_EXAMPLE).into_owned();
        }
        Self { size, record, file }
    }

    pub fn solver(&self) -> &str {
        self.record.solver.as_deref().unwrap_or_default()
    }

    /// Why it keeps its run from passing.
    pub fn error(&self) -> Option<Error> {
        let doubt = self.record.doubt.as_ref()?;
        Some(doubt.error(self.solver(), &self.record.original.input))
    }

    /// A failure of the solver says more than one of the reference alone.
    fn rank(size: Size, has_failed: bool) -> (bool, Size) {
        (!has_failed, size)
    }

    fn has_failed(&self) -> bool {
        self.record
            .doubt
            .as_ref()
            .is_some_and(|doubt| doubt.kind.is_some())
    }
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
    /// Whether the first failure is shrunk and explained.
    pub explained: bool,
    /// It is of timeouts that a quicker machine might not have.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_narrow: bool,
    /// Its smallest failures as they were found, smallest first.
    pub smallest: Vec<Example>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Example {
    pub size: Size,
    pub record: Record,
}

/// One failure, ready for the ledger. A mere repeat of a known group comes without an example.
pub(super) struct Entry {
    pub key: GroupKey,
    pub example: Option<Example>,
}

impl Ledger {
    pub fn group(&self, key: &GroupKey) -> Option<&Group> {
        self.groups.iter().find(|group| group.key == *key)
    }

    pub fn group_mut(&mut self, key: &GroupKey) -> Option<&mut Group> {
        self.groups.iter_mut().find(|group| group.key == *key)
    }

    pub fn has_failed(&self, solver: &str) -> bool {
        self.groups.iter().any(|group| group.key.solver == solver)
    }

    /// Whether the solver has a finding that ends its testing. A timeout does so only once it is
    /// known not to be narrow, since a narrow one could hide a wrong answer.
    pub(super) fn has_failed_for_good(&self, solver: &str) -> bool {
        let is_final =
            |group: &Group| group.key.kind != Kind::Timeout || group.explained && !group.is_narrow;
        (self.groups.iter()).any(|group| group.key.solver == solver && is_final(group))
    }

    /// The cases in doubt, of the solvers that have no finding.
    pub fn open_doubts(&self) -> impl Iterator<Item = &DoubtfulCase> {
        self.doubts
            .iter()
            .filter(|doubtful| !self.has_failed(doubtful.solver()))
    }

    pub(super) fn has_doubtful_failure(&self, solver: &str) -> bool {
        self.doubts
            .iter()
            .any(|kept| kept.solver() == solver && kept.has_failed())
    }

    /// Whether the solver's case in doubt says as much as a new one of this size would.
    pub(super) fn has_doubt_like(&self, solver: &str, size: Size, has_failed: bool) -> bool {
        self.doubts.iter().any(|kept| {
            kept.solver() == solver
                && DoubtfulCase::rank(kept.size, kept.has_failed())
                    <= DoubtfulCase::rank(size, has_failed)
        })
    }

    pub(super) fn offer_doubt(&mut self, doubtful: DoubtfulCase) {
        if !self.has_doubt_like(doubtful.solver(), doubtful.size, doubtful.has_failed()) {
            self.doubts
                .retain(|kept| kept.solver() != doubtful.solver());
            self.doubts.push(doubtful);
        }
    }

    /// Says whether it is the solver's first report.
    pub(super) fn note_undefined_behaviour(
        &mut self,
        solver: &str,
        input: &str,
        report: &SanitizerReport,
    ) -> bool {
        let is_first = !self.undefined_behaviour.contains_key(solver);
        let first = self.undefined_behaviour.entry(solver.to_owned());
        first.or_insert_with(|| UndefinedBehaviour {
            line: report.line,
            cause: report.cause.clone(),
            input: clip(input, LARGEST_EXAMPLE).into_owned(),
        });
        is_first
    }

    /// Goes back to the first case. Findings and cases in doubt stay. A run that keeps going will
    /// meet its failures again, so their counts start again too.
    pub(super) fn forget_passes(&mut self, keep_going: bool) {
        let mut groups = std::mem::take(&mut self.groups);
        for group in groups.iter_mut().filter(|_| keep_going) {
            group.count = 0;
        }
        *self = Self {
            groups,
            seconds: self.seconds,
            cold: std::mem::take(&mut self.cold),
            doubts: std::mem::take(&mut self.doubts),
            undefined_behaviour: std::mem::take(&mut self.undefined_behaviour),
            ..Self::default()
        };
    }

    /// How rare a mistake must be to have escaped, as one case in so many, rounded down to its first
    /// digit. By the rule of three, n cases miss what shows once in n/3 only one time in twenty.
    pub fn rarest_ruled_out(&self) -> Option<u64> {
        // The rule holds for independent cases, which the search's edits are not.
        let mutants = self.search.as_ref().map_or(0, |search| search.mutants);
        let rarity = self.counts.checked.saturating_sub(self.known + mutants) / 3;
        (rarity > 1).then(|| rarity - rarity % 10_u64.pow(rarity.ilog10()))
    }

    /// Whether generated cases ran, and none of their answers was checked.
    pub fn has_checked_only_known(&self) -> bool {
        self.counts.checked <= self.known && self.counts.unchecked > self.known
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

    /// A group's first example creates it.
    pub(super) fn count_failure(&mut self, Entry { key, example }: Entry) {
        if let (None, Some(example)) = (self.group(&key), &example) {
            let first = example.record.file_name().into();
            self.groups.push(Group {
                key: key.clone(),
                count: 0,
                first,
                explained: false,
                is_narrow: false,
                smallest: Vec::new(),
            });
        }
        if let Some(group) = self.group_mut(&key) {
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
        self.counts.absorb(&other.counts);
        for doubtful in &other.doubts {
            self.offer_doubt(doubtful.clone());
        }
        if let Some(theirs) = &other.derived {
            self.derived.get_or_insert_default().absorb(theirs);
        }
        if let Some(theirs) = &other.search {
            self.search.get_or_insert_default().absorb_counts(theirs);
        }
        for theirs in &other.groups {
            match self.group_mut(&theirs.key) {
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
