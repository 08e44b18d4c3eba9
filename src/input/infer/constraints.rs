//! What holds of one slot's values in every example.

use std::collections::HashSet;

use super::layout::{Count, Layout, Slot, Step};
use super::observe::{List, tokens};
use crate::input::description::numerals;

/// A generator that goes down this far was probably given the problem's own lower bound.
const DELIBERATE_LEAST: i128 = 3;

/// How much a description states beyond the bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    NoOrderInLines,
    BoundsOnly,
}

/// How closely a description follows its examples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    /// For a few samples: it states whatever holds of them, and no value is lower than in them.
    Close,
    /// For a few samples: it leaves out what is often chance, such as that values are distinct.
    Wide,
    /// For a generator's many inputs, which show by themselves what is chance.
    Measured,
}

impl Fit {
    /// A rule is believed once it has held this often where it could have failed.
    fn chances_to_fail(self) -> usize {
        match self {
            Self::Close => 2,
            Self::Wide => 4,
            Self::Measured => 20,
        }
    }

    /// Samples are kept short for the reader's sake, so sizes may be this large whatever they show.
    pub fn usual_size(self) -> i128 {
        match self {
            Self::Close => 8,
            Self::Wide => 10,
            Self::Measured => 0,
        }
    }
}

/// The numbers of a slot, list by list. A decimal is held as its digits without the point.
pub(super) struct Numbers {
    pub places: u32,
    pub lists: Vec<Vec<i128>>,
    pub least: i128,
    pub most: i128,
}

impl Numbers {
    pub fn of(lists: &[List<'_>]) -> Option<Self> {
        let places_of = |token: &str| token.split_once('.').map_or(0, |(_, after)| after.len());
        let places = tokens(lists).map(places_of).max()? as u32;
        let read = |token: &&str| {
            numerals::read(token, places).filter(|number| number.abs() < 10_i128.pow(29))
        };
        let lists: Vec<Vec<i128>> = lists
            .iter()
            .map(|list| list.tokens.iter().map(read).collect())
            .collect::<Option<_>>()?;
        Some(Self {
            places,
            least: *lists.iter().flatten().min()?,
            most: *lists.iter().flatten().max()?,
            lists,
        })
    }

    fn all(&self) -> impl Iterator<Item = i128> + Clone {
        self.lists.iter().flatten().copied()
    }

    /// Whether they are enough to say anything of how low and how high they may be.
    pub fn show_their_range(&self) -> bool {
        self.all().count() > 3
    }

    /// The lower bound to state for the items of a list.
    pub fn least_item(&self) -> i128 {
        match self.least {
            ..0 => -self.rounded_outwards(self.least).abs(),
            least if least > DELIBERATE_LEAST && least * 4 <= self.most => 1,
            least => least,
        }
    }

    /// Rounds an extreme to one digit if it was seen only once, since it is then unlikely to be the
    /// bound itself.
    pub fn rounded_outwards(&self, extreme: i128) -> i128 {
        if extreme == 0 || self.all().filter(|&number| number == extreme).count() > 1 {
            return extreme;
        }
        let unit = 10_u128.pow(extreme.abs().ilog10());
        extreme.signum() * extreme.unsigned_abs().next_multiple_of(unit) as i128
    }

    /// The sign between each item and the next, if they are always in one order.
    pub fn order(&self, fit: Fit) -> Option<&'static str> {
        let neighbours = self.lists.iter().flat_map(|list| list.windows(2));
        let steps: Vec<bool> = (neighbours.filter(|pair| pair[0] != pair[1]))
            .map(|pair| pair[0] < pair[1])
            .collect();
        let is_one_way =
            steps.len() >= fit.chances_to_fail() && steps.iter().all(|&up| up == steps[0]);
        is_one_way.then(|| if steps[0] { "<=" } else { ">=" })
    }

    /// Whether no list has a value twice, where chance alone would have given some.
    pub fn are_distinct(&self, fit: Fit) -> bool {
        let pairs = |list: &Vec<i128>| (list.len() * list.len().saturating_sub(1) / 2) as i128;
        let twins_by_chance =
            self.lists.iter().map(pairs).sum::<i128>() / (self.most - self.least + 1);
        are_distinct(self.lists.iter().map(|list| list.iter()), fit)
            && (fit != Fit::Wide || twins_by_chance >= 2 || self.order(fit).is_some())
    }

    /// Whether no item is more than its position, as in a list of each node's parent.
    pub fn are_parents(&self, fit: Fit) -> bool {
        let is_earlier = |(position, &parent): (i128, &i128)| (1..=position).contains(&parent);
        self.places == 0
            && self.lists.iter().any(|list| list.len() > 1)
            && self.all().count() >= fit.chances_to_fail()
            && self
                .lists
                .iter()
                .all(|list| (1..).zip(list).all(is_earlier))
    }

    /// The remainder of every number when it is halved, if that is always the same.
    pub fn parity(&self, fit: Fit) -> Option<i128> {
        let different: HashSet<i128> = self.all().collect();
        let parity = self.least.rem_euclid(2);
        let is_same = different
            .iter()
            .all(|number| number.rem_euclid(2) == parity);
        let is_shown = different.len() > fit.chances_to_fail().min(10);
        (self.places == 0 && is_same && is_shown).then_some(parity)
    }

    pub fn is_permutation(&self, fit: Fit) -> bool {
        let is_in_range = |list: &Vec<i128>| {
            list.iter()
                .all(|number| (1..=list.len() as i128).contains(number))
        };
        self.places == 0
            && self.lists.iter().all(is_in_range)
            && are_distinct(self.lists.iter().map(|list| list.iter()), fit)
    }

    /// How these numbers compare with those of a later slot on the same line, if always in one way.
    pub fn relation_to(&self, later: &Self, fit: Fit) -> Option<&'static str> {
        let pairs = self.all().zip(later.all());
        let overlap = self.most >= later.least && later.most >= self.least;
        let chances = if fit == Fit::Measured {
            fit.chances_to_fail()
        } else {
            1
        };
        // With few samples the sizes grow beyond those that were seen, and may then meet.
        if !overlap && fit != Fit::Close
            || self.places != later.places
            || pairs.clone().count() < chances
        {
            return None;
        }
        let orders: HashSet<_> = pairs.map(|(one, other)| one.cmp(&other) as i8).collect();
        let range = self.most.max(later.most) - self.least.min(later.least);
        let are_narrow = fit != Fit::Measured || range < self.all().count() as i128 / 4;
        match [-1, 0, 1].map(|order| orders.contains(&order)) {
            [true, false, false] => Some("<"),
            [true, true, false] => Some("<="),
            [false, true, false] if self.least < self.most => Some("="),
            [false, true, true] => Some(">="),
            [false, false, true] => Some(">"),
            [true, false, true] if are_narrow => Some("!="),
            _ => None,
        }
    }
}

/// The lower bound to state for a size, a length or another value that stands alone.
pub(super) fn least_single(least: i128, most: i128) -> i128 {
    if least <= DELIBERATE_LEAST && least < most {
        least
    } else {
        least.min(1)
    }
}

pub(super) fn are_distinct<T: Eq + std::hash::Hash>(
    mut lists: impl Iterator<Item = impl Iterator<Item = T>>,
    fit: Fit,
) -> bool {
    let mut pairs = 0;
    let has_no_twins = lists.all(|mut list| {
        let mut seen = HashSet::new();
        list.all(|item| {
            pairs += seen.len();
            seen.insert(item)
        })
    });
    has_no_twins && pairs >= fit.chances_to_fail()
}

/// The earlier value that is the length of every word, such as the width of a grid.
pub(super) fn width(layout: &Layout, slot: Slot, lists: &[List<'_>]) -> Option<Count> {
    let mut scope = layout.scope(slot);
    scope.sort_by_key(|&earlier| layout.counts_with(earlier));
    let is_width = |count: &Count| {
        lists.iter().all(|list| {
            let width = count.value(&list.values);
            list.tokens.iter().all(|word| Some(word.len()) == width)
        })
    };
    let mut counts = scope.into_iter().map(|earlier| Count::Plus(earlier, 0));
    let has_long_words = tokens(lists).any(|word| word.len() > 1);
    counts.find(is_width).filter(|_| has_long_words)
}

/// Whether the list with the largest bound comes to within one of it, as an index would.
pub(super) fn reaches(bound: Count, lists: &[List<'_>], numbers: &Numbers) -> bool {
    let largest = lists
        .iter()
        .filter_map(|list| bound.value(&list.values))
        .max();
    let lists = lists.iter().zip(&numbers.lists);
    lists
        .filter(|(list, _)| bound.value(&list.values) == largest)
        .flat_map(|(_, numbers)| numbers)
        .any(|&number| number > 1 && largest.is_some_and(|largest| number + 1 >= largest as i128))
}

/// The earlier value that bounds these numbers, as `n` bounds an index.
pub(super) fn ceiling(
    layout: &Layout,
    slot: Slot,
    lists: &[List<'_>],
    numbers: &Numbers,
    fit: Fit,
) -> Option<Count> {
    if numbers.places > 0 || numbers.least < 0 {
        return None;
    }
    // An edge's lower end is never the last node, so an end may stay one below its bound.
    let is_an_end = |step: &Step| match step {
        Step::Rows(_, lines) => lines[0]
            .singles
            .get(..2)
            .is_some_and(|ends| ends.contains(&slot)),
        Step::Line(_) | Step::Block(..) => false,
    };
    let slack = i128::from(layout.steps().any(is_an_end));
    let is_ceiling = |count: Count| {
        let bound = |list: &List<'_>| Some(count.value(&list.values)? as i128);
        let bounds: Vec<i128> = lists.iter().map(bound).collect::<Option<_>>()?;
        let (lowest, highest) = (*bounds.iter().min()?, *bounds.iter().max()?);
        // If the bound never varies, the examples can show only that the numbers reach it.
        let is_fixed = lowest == highest && numbers.least < numbers.most;
        // An index out of range is the likeliest way to an illegal input, so a few samples get the
        // benefit of the doubt.
        let is_significant = fit != Fit::Measured
            || numbers.most > lowest
            || is_fixed && numbers.most + slack >= lowest;
        let mut bounded = numbers.lists.iter().zip(&bounds);
        Some(
            is_significant
                && bounded.all(|(list, bound)| list.iter().all(|number| number <= bound)),
        )
    };
    let offsets: &[i64] = if numbers.least == 0 { &[-1, 0] } else { &[0] };
    let scope = layout.scope(slot).into_iter();
    scope
        .filter(|&earlier| !layout.counts_rounds(earlier))
        .flat_map(|slot| offsets.iter().map(move |&offset| Count::Plus(slot, offset)))
        .find(|&count| is_ceiling(count) == Some(true))
}
