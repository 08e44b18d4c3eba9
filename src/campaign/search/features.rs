//! The things that the search keeps an input for, and how well one run did each.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::base::digest::fingerprint;
use crate::program::feedback::{Comparison, Feedback, Site};

/// An answer's words fall into this many kinds, so that one which echoes its input cannot fill the queue.
const KINDS_OF_WORD: u64 = 16;

/// Each answer up to this is a kind of its own. Larger ones differ by their number of bits.
const SMALL_ANSWER: i64 = 16;

/// Only this many tokens of an answer are looked at.
const MOST_TOKENS: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Key {
    pub solver: usize,
    /// Leads compete only with each other.
    pub is_lead: bool,
    pub feature: Feature,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Feature {
    /// A block ran, about this often.
    Block(Site, Bucket),
    /// A comparison's sides came in this order, about this often. With the blocks, these are the edges.
    Outcome(Site, Order, Bucket),
    AnswerKind(i64),
    /// How near a comparison's sides came, in this order, on an input of about this size.
    Gap(Site, Order, SizeClass),
    /// How often a block ran on a small input. It may be what fills an array.
    Repeats(Site),
    /// The most that an input of about this size has given. A large input would win every time.
    Extreme(Measure, SizeClass),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Measure {
    Depth,
    Steps,
    LargestNumber,
    LeastNumber,
    LeastPositiveNumber,
    FirstNumber,
    AnswerLength,
}

/// The sign of the left side less the right.
pub(super) type Order = i8;
pub(super) const EQUAL: Order = Ordering::Equal as Order;

type Bucket = u8;
type SizeClass = u8;

/// How well a run did one thing. More is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Score {
    pub value: i64,
    /// For a gap, the two sides. For an answer, zero and its number.
    pub compared: Option<[i64; 2]>,
}

impl Feature {
    /// Whether it is only ever shown or not, with no better or worse.
    pub fn is_a_behaviour(self) -> bool {
        matches!(
            self,
            Self::Block(..) | Self::Outcome(..) | Self::AnswerKind(_)
        )
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Extreme(Measure::Depth, _))
    }

    fn scoring(self, value: i64) -> (Self, Score) {
        let compared = None;
        (self, Score { value, compared })
    }
}

pub(super) fn of_run(feedback: &Feedback, bytes: usize) -> Vec<(Feature, Score)> {
    let blocks = feedback.blocks.iter();
    let mut scores: Vec<_> = blocks
        .map(|block| Feature::Block(block.site, bucket(block.count)).scoring(0))
        .collect();
    let loops = feedback
        .blocks
        .iter()
        .filter(|block| block.count > 1 && size_class(bytes) <= 1);
    scores.extend(loops.map(|block| Feature::Repeats(block.site).scoring(block.count)));
    for &Comparison { site, count, sides } in &feedback.comparisons {
        let order = sides[0].cmp(&sides[1]) as Order;
        scores.push(Feature::Outcome(site, order, bucket(count)).scoring(0));
        if order != EQUAL {
            let value = 0_i64.saturating_sub_unsigned(sides[0].abs_diff(sides[1]));
            let compared = Some(sides);
            scores.push((
                Feature::Gap(site, order, size_class(bytes)),
                Score { value, compared },
            ));
        }
    }
    scores.push(extreme(Measure::Depth, bytes, feedback.depth));
    if !feedback.was_cut_short() {
        scores.push(extreme(Measure::Steps, bytes, feedback.steps));
    }
    scores
}

/// The left side less the right, where the comparison of a gap came nearest.
pub(super) fn difference(feedback: &Feedback, gap: Feature) -> Option<i128> {
    let is_the_one =
        |comparison: &&Comparison| matches!(gap, Feature::Gap(site, ..) if site == comparison.site);
    let sides = feedback
        .comparisons
        .iter()
        .filter(is_the_one)
        .map(|comparison| comparison.sides);
    let differences = sides.map(|[left, right]| i128::from(left) - i128::from(right));
    differences.min_by_key(|difference| difference.abs())
}

/// A checker may accept an output that is not the reference's, so both count.
pub(super) fn of_answers(expected: &str, output: &str, bytes: usize) -> Vec<(Feature, Score)> {
    let mut scores = of_answer(output, bytes);
    if expected.trim() != output.trim() && !expected.is_empty() {
        scores.extend(of_answer(expected, bytes));
    }
    scores
}

fn of_answer(answer: &str, bytes: usize) -> Vec<(Feature, Score)> {
    let tokens = || answer.split_ascii_whitespace().take(MOST_TOKENS);
    let numbers: Vec<i64> = tokens().filter_map(as_number).collect();
    let positive = numbers.iter().filter(|&&number| number > 0);
    let extremes = [
        (Measure::LargestNumber, numbers.iter().max().copied()),
        (
            Measure::LeastNumber,
            numbers.iter().min().map(|least| !least),
        ),
        (
            Measure::LeastPositiveNumber,
            positive.min().map(|least| !least),
        ),
        (
            Measure::FirstNumber,
            numbers.get(1).and(numbers.first()).copied(),
        ),
        (Measure::AnswerLength, Some(answer.len() as i64)),
    ];
    let kinds = tokens()
        .take(2)
        .map(|token| Feature::AnswerKind(kind(token)).scoring(0));
    let extremes = extremes.into_iter();
    let extremes = extremes.filter_map(|(measure, value)| Some(extreme(measure, bytes, value?)));
    kinds.chain(extremes).collect()
}

fn as_number(token: &str) -> Option<i64> {
    let real = || token.parse::<f64>().ok().map(|real| real as i64);
    token.parse().ok().or_else(real)
}

fn kind(token: &str) -> i64 {
    match as_number(token) {
        Some(small @ -1..=SMALL_ANSWER) => small,
        Some(number) => number.signum() * (SMALL_ANSWER + i64::from(number.unsigned_abs().ilog2())),
        None => i64::MAX - (fingerprint(token) % KINDS_OF_WORD) as i64,
    }
}

fn extreme(measure: Measure, bytes: usize, value: i64) -> (Feature, Score) {
    // A run's own number is worth copying into its input.
    let is_a_number = matches!(measure, Measure::LargestNumber | Measure::FirstNumber);
    let compared = is_a_number.then_some([0, value]);
    (
        Feature::Extreme(measure, size_class(bytes)),
        Score { value, compared },
    )
}

fn size_class(bytes: usize) -> SizeClass {
    [48, 256, 2048].partition_point(|&most| most < bytes) as SizeClass
}

/// The classes of count that AFL uses.
fn bucket(count: i64) -> Bucket {
    [2, 3, 4, 8, 16, 32, 128].partition_point(|&least| least <= count) as Bucket
}
