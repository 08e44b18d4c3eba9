//! All the values of one variable: an array, or one field of many lines.

use std::collections::HashSet;

use super::genes::made_distinct;
use super::{Bounds, Swarm, Weighted, clamp, uniform};
use crate::base::rng::Rng;

/// A variable with no more values than this is a code, such as the type of a query.
const MOST_CODES: u128 = 5;

/// Makes that many values within the bounds.
type Shape = fn(&mut Swarm<'_>, usize, &Bounds) -> Vec<i128>;

const SHAPES: &[Weighted<Shape>] = &[
    (all_uniform, 6, 4),
    (near_zero, 12, 2),
    (any_magnitude, 3, 1),
    (all_most, 2, 12),
    (all_least, 1, 2),
    (all_equal, 2, 1),
    (few_distinct, 5, 2),
    (edges, 4, 1),
    (outlier, 4, 1),
    (consecutive, 2, 3),
    (near_earlier, 4, 0),
    (notable_sum, 3, 2),
];

/// The shapes that a column of distinct values starts from, all equally likely.
const DISTINCT_SHAPES: &[Shape] = &[
    consecutive,
    near_zero,
    all_uniform,
    any_magnitude,
    edges,
    all_most,
];

impl Swarm<'_> {
    pub fn column(&mut self, variable: &str, count: usize, bounds: &Bounds) -> Vec<i128> {
        if let Some(values) = self.list_by_gene(variable, count, bounds) {
            return values;
        }
        let mut fixed = self.fixed_rng(variable);
        let shape = self.choose(&mut fixed, SHAPES);
        let is_code = bounds.end().abs_diff(*bounds.start()) < MOST_CODES;
        let mut values = if is_code && fixed.percent(if self.is_large() { 70 } else { 15 }) {
            build_then_ask(&mut fixed, count, bounds)
        } else if is_code && !self.is_large() && fixed.percent(70) {
            all_uniform(self, count, bounds)
        } else if self.is_maximal() {
            all_most(self, count, bounds)
        } else {
            shape(self, count, bounds)
        };
        if !is_code {
            sometimes_sort(&mut values, fixed.below(8));
        }
        self.remember_column(&values);
        values
    }

    /// A column with no value twice. It is shorter than `count` if the bounds hold too few.
    pub fn distinct_column(&mut self, variable: &str, count: usize, bounds: &Bounds) -> Vec<i128> {
        if let Some(values) = self.list_by_gene(variable, count, bounds) {
            return made_distinct(values, bounds);
        }
        let mut fixed = self.fixed_rng(variable);
        let mut values = fixed.pick(DISTINCT_SHAPES)(self, count, bounds);
        let mut taken = HashSet::new();
        values.retain(|&value| taken.insert(value));
        // The missing values are taken from around the first one, so the column keeps its shape.
        let centre = values.first().copied().unwrap_or(0);
        let around = (centre..=*bounds.end()).chain((*bounds.start()..centre).rev());
        let unused = around.filter(|value| !taken.contains(value));
        values.extend(unused.take(count - values.len()));
        self.rng.shuffle(&mut values);
        let orders = if self.is_large() { 3 } else { 6 };
        sometimes_sort(&mut values, fixed.below(orders));
        self.remember_column(&values);
        values
    }

    fn remember_column(&mut self, values: &[i128]) {
        let sum = values.iter().copied().fold(0, i128::saturating_add);
        for &value in values.iter().take(6).chain([&sum]) {
            self.remember(value);
        }
    }
}

fn all_uniform(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    (0..count).map(|_| uniform(swarm.rng(), bounds)).collect()
}

/// A long column repeats its first values, which is quicker than drawing each.
fn near_zero(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    let first: Vec<i128> = (0..count.min(64))
        .map(|_| swarm.near_zero(bounds))
        .collect();
    let rest = (first.len()..count).map(|_| swarm.rng.pick(&first));
    first.iter().copied().chain(rest).collect()
}

fn any_magnitude(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    (0..count).map(|_| swarm.any_magnitude(bounds)).collect()
}

fn all_most(_: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    vec![*bounds.end(); count]
}

fn all_least(_: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    vec![*bounds.start(); count]
}

fn all_equal(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    vec![swarm.any_kind(bounds); count]
}

fn few_distinct(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    let distinct = swarm.rng.within(2..=3);
    let few: Vec<i128> = (0..distinct).map(|_| swarm.any_kind(bounds)).collect();
    (0..count).map(|_| swarm.rng.pick(&few)).collect()
}

fn edges(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    (0..count).map(|_| swarm.edge(bounds)).collect()
}

/// One extreme value among small ones.
fn outlier(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    let mut values = near_zero(swarm, count, bounds);
    let at = swarm.rng.below(count);
    let outlier = if swarm.rng.percent(70) {
        *swarm
            .rng
            .pick(&[bounds.end(), bounds.end(), bounds.start()])
    } else {
        swarm.notable(bounds)
    };
    if let Some(value) = values.get_mut(at) {
        *value = outlier;
    }
    values
}

fn consecutive(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    let last_start = bounds.end().saturating_sub(count as i128 - 1);
    let start = swarm.rng.pick(&[*bounds.start(), 0, 1, last_start]);
    let start = clamp(start.min(last_start), bounds);
    let value = |index| clamp(start.saturating_add(index), bounds);
    (0..count as i128).map(value).collect()
}

fn near_earlier(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    (0..count).map(|_| swarm.near_earlier(bounds)).collect()
}

/// Values that add up to a number at which some program changes its behaviour.
fn notable_sum(swarm: &mut Swarm<'_>, count: usize, bounds: &Bounds) -> Vec<i128> {
    let (sum, count) = (swarm.threshold(), count as i128);
    let part = |index| sum / count + i128::from(index < sum % count);
    (0..count).map(|index| clamp(part(index), bounds)).collect()
}

/// One code throughout, and another on the last few lines, as when updates are followed by queries.
fn build_then_ask(rng: &mut Rng, count: usize, bounds: &Bounds) -> Vec<i128> {
    let (least, most) = (*bounds.start(), *bounds.end());
    let build = rng.pick(&[least, least, most]);
    let ask = clamp(least + i128::from(build == least), bounds);
    let mut values = vec![build; count - final_queries(count)];
    values.resize(count, ask);
    values
}

/// How many of a list's last lines ask about what the others have built.
pub(super) fn final_queries(count: usize) -> usize {
    (count / 4).min(8)
}

fn sometimes_sort(values: &mut [i128], roll: usize) {
    match roll {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by(|left, right| right.cmp(left)),
        _ => {}
    }
}
