//! Which kept input is edited next. Cheap inputs and recent progress are preferred.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::features::{EQUAL, Feature, Key, Measure};
use super::learned::{Best, Kept};
use super::{Counted, Learned};
use crate::base::rng::Rng;

/// Why an input may be edited. Each reason has its own share, so that no one kind crowds out the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Behaviour,
    Gap,
    Extreme,
    Depth,
    Lead,
}

impl Reason {
    /// `idle` counts the generations since the last progress of this kind.
    fn share(self, idle: usize) -> usize {
        match self {
            Self::Behaviour => 250,
            Self::Gap => 400,
            Self::Extreme => 350,
            // These inputs are large, and so are given up sooner.
            Self::Depth => 1 + 800 / (8 + idle),
            Self::Lead => 700,
        }
    }
}

/// A comparison whose boundary is yet to be tested is this many times likelier than another.
const AT_A_BOUNDARY: usize = 8;

/// An extreme of the answer is this many times likelier than one of the work, which is slower to run.
const OF_THE_ANSWER: usize = 4;

/// An input that made progress this many generations ago is half as likely as one that just has.
const RECENT: usize = 2;

/// Only recursion makes a stack this deep.
const DEEP: i64 = 48;

/// This many bytes of input, or this share of the most steps, cost about as much as starting a case.
const BYTES_LIKE_A_CASE: usize = 200;
const PERCENT_LIKE_A_CASE: usize = 10;

/// For each reason, its share and its candidates.
#[derive(Debug, Clone, Default)]
pub(super) struct Choices(Vec<(usize, Vec<Candidate>)>);

#[derive(Debug, Clone, Copy)]
struct Candidate {
    /// In `Learned::best`.
    position: usize,
    weight: usize,
    /// The generations since its score last rose.
    age: usize,
}

pub(super) struct Parent<'a> {
    pub key: Key,
    pub input: &'a str,
    pub compared: Option<[i64; 2]>,
}

impl Learned {
    /// `None` while nothing is kept.
    pub(super) fn choose(&self, rng: &mut Rng) -> Option<Parent<'_>> {
        let Choices(reasons) = self.choices.get_or_init(|| self.weigh());
        let (_, candidates) = reasons.get(rng.weighted(reasons.iter().map(|(share, _)| *share)))?;
        let chosen = rng.weighted(candidates.iter().map(|candidate| candidate.weight));
        let (key, best) = self.best[candidates[chosen].position];
        Some(Parent {
            key,
            input: &self.kept_input(best.index)?.input,
            compared: best.score.compared,
        })
    }

    fn weigh(&self) -> Choices {
        let mut reasons: BTreeMap<Reason, Vec<Candidate>> = BTreeMap::new();
        let mut newest_first = Vec::from_iter(self.best.iter().enumerate());
        newest_first.sort_by_key(|(_, (_, best))| Reverse(best.since));
        let mut have_a_chance = BTreeSet::new();
        for (position, (key, best)) in newest_first {
            let (reason, urgency) = self.reason_for(*key, best);
            // An input has one chance for all its behaviours, and one for all its counts.
            let is_shared =
                reason == Reason::Behaviour || matches!(key.feature, Feature::Repeats(_));
            let is_spare = is_shared && !have_a_chance.insert((reason, best.index, key.is_lead));
            let Some(kept) = self.kept_input(best.index).filter(|_| !is_spare) else {
                continue;
            };
            let age = self.generation.saturating_sub(best.since) as usize;
            let cost = match reason {
                // A stack overflows only on a large input, so that one's cost must be borne.
                Reason::Depth => 1,
                // In a short input, an edit is likelier to fall on what matters.
                Reason::Behaviour => cost(kept) * (1 + kept.input.len() / 16),
                _ => cost(kept),
            };
            let weight = 1 + (urgency << 24) / (cost * (RECENT + age));
            let reason = if key.is_lead && reason != Reason::Depth {
                Reason::Lead
            } else {
                reason
            };
            reasons.entry(reason).or_default().push(Candidate {
                position,
                weight,
                age,
            });
        }
        let with_share = |(reason, candidates): (Reason, Vec<Candidate>)| {
            (reason.share(candidates[0].age), candidates)
        };
        Choices(reasons.into_iter().map(with_share).collect())
    }

    /// With how many times likelier than usual the input is.
    fn reason_for(&self, key: Key, best: &Best) -> (Reason, usize) {
        match key.feature {
            _ if !self.missing_differences(key).is_empty() => (Reason::Gap, AT_A_BOUNDARY),
            // Sides that took a search to meet may yet need another edit for the answer to show it.
            Feature::Outcome(_, EQUAL, 0) if best.since > 1 => (Reason::Gap, AT_A_BOUNDARY),
            Feature::Gap(..) if best.score.value < -1 => (Reason::Gap, 1),
            Feature::Extreme(Measure::Depth, _) if self.recurses(key.solver) => (Reason::Depth, 1),
            Feature::Extreme(Measure::Depth, _) => (Reason::Behaviour, 1),
            Feature::Extreme(Measure::Steps, _) | Feature::Repeats(_) => (Reason::Extreme, 1),
            Feature::Extreme(..) => (Reason::Extreme, OF_THE_ANSWER),
            _ => (Reason::Behaviour, 1),
        }
    }

    /// For a gap: which of the differences at its boundary, 0 and then 1 or -1, no case has given.
    /// Both count, since a compiler may turn `x >= 10` into `x > 9`.
    pub(super) fn missing_differences(&self, key: Key) -> Vec<i128> {
        let Feature::Gap(site, order, _) = key.feature else {
            return Vec::new();
        };
        let between = |first: Feature, last: Feature| {
            let [first, last] = [first, last].map(|feature| Key { feature, ..key });
            let start = self.best.partition_point(|(other, _)| *other < first);
            self.best[start..]
                .iter()
                .take_while(move |(other, _)| *other <= last)
        };
        let mut equal = between(
            Feature::Outcome(site, EQUAL, 0),
            Feature::Outcome(site, EQUAL, u8::MAX),
        );
        let mut gaps = between(
            Feature::Gap(site, order, 0),
            Feature::Gap(site, order, u8::MAX),
        );
        let mut missing = Vec::from_iter(equal.next().is_none().then_some(0));
        missing.extend(
            gaps.all(|(_, best)| best.score.value < -1)
                .then_some(i128::from(order)),
        );
        missing
    }

    fn recurses(&self, solver: usize) -> bool {
        let mut own = self.best.iter().filter(|(key, _)| key.solver == solver);
        own.any(|(key, best)| key.feature.is_depth() && best.score.value >= DEEP)
    }
}

/// In small cases. A brute force's time grows faster than its input, hence the square.
fn cost(kept: &Kept) -> usize {
    let size = kept.input.len() / BYTES_LIKE_A_CASE;
    let steps = match kept.steps {
        Counted::NotRun => 0,
        Counted::Whole { percent } => percent as usize / PERCENT_LIKE_A_CASE,
        Counted::InVain => 20,
    };
    1 + size + size * size / 8 + steps
}
