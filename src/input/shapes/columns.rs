//! All the values of one variable: an array, or one field of many lines.

use std::collections::HashSet;

use super::{Bounds, Swarm, clamp, uniform};

/// A variable with no more values than this is a code, such as the type of a query.
const MOST_CODES: u128 = 5;

#[derive(Clone, Copy)]
enum Shape {
    Uniform,
    Plain,
    AnyMagnitude,
    AllMost,
    AllLeast,
    AllEqual,
    FewDistinct,
    Edges,
    /// One value at an edge, whatever the others are.
    Outlier,
    Consecutive,
    Echoes,
    /// They add up to a number at which some program changes its behaviour.
    Sum,
    /// One code throughout, and another on the last few lines: build something, then ask about it.
    ThenAnother,
}

/// Each with its weight in a small case and in a large one.
const SHAPES: [(Shape, usize, usize); 13] = [
    (Shape::Uniform, 6, 4),
    (Shape::Plain, 12, 2),
    (Shape::AnyMagnitude, 3, 1),
    (Shape::AllMost, 2, 12),
    (Shape::AllLeast, 1, 2),
    (Shape::AllEqual, 2, 1),
    (Shape::FewDistinct, 5, 2),
    (Shape::Edges, 4, 1),
    (Shape::Outlier, 4, 1),
    (Shape::Consecutive, 2, 3),
    (Shape::Echoes, 4, 0),
    (Shape::Sum, 3, 2),
    (Shape::ThenAnother, 0, 0),
];

impl Swarm<'_> {
    pub fn column(&mut self, variable: &str, count: usize, bounds: &Bounds) -> Vec<i128> {
        let mut habit = self.habit(variable);
        let is_code = bounds.end().abs_diff(*bounds.start()) < MOST_CODES;
        let weights = SHAPES
            .iter()
            .map(|&(_, small, large)| if self.is_large() { large } else { small });
        let shape = match SHAPES[habit.weighted(weights)].0 {
            _ if is_code && habit.percent(if self.is_large() { 70 } else { 15 }) => {
                Shape::ThenAnother
            }
            _ if is_code && !self.is_large() && habit.percent(70) => Shape::Uniform,
            _ if self.is_all_out() => Shape::AllMost,
            shape => shape,
        };
        let mut values = match shape {
            Shape::ThenAnother => {
                let (least, most) = (*bounds.start(), *bounds.end());
                let first = habit.pick(&[least, least, most]);
                let last = if first == least {
                    clamp(least + 1, bounds)
                } else {
                    least
                };
                (0..count)
                    .map(|index| {
                        if index < count - closing(count) {
                            first
                        } else {
                            last
                        }
                    })
                    .collect()
            }
            _ => self.shaped(shape, count, bounds),
        };
        if !is_code {
            order(&mut values, habit.below(8));
        }
        self.remember_column(&values);
        values
    }

    /// In any order, with no value twice. The bounds must hold that many.
    pub fn distinct_column(&mut self, variable: &str, count: usize, bounds: &Bounds) -> Vec<i128> {
        let mut habit = self.habit(variable);
        let shapes = [
            Shape::Consecutive,
            Shape::Plain,
            Shape::Uniform,
            Shape::AnyMagnitude,
            Shape::Edges,
            Shape::AllMost,
        ];
        let (mut values, mut taken) = (
            self.shaped(habit.pick(&shapes), count, bounds),
            HashSet::new(),
        );
        values.retain(|&value| taken.insert(value));
        // The gaps are filled outwards from the first value, so the column keeps its character.
        let centre = values.first().copied().unwrap_or(0);
        let mut above = (centre..=*bounds.end()).fuse();
        let mut below = (*bounds.start()..centre).rev();
        while values.len() < count {
            let Some(value) = above.next().or_else(|| below.next()) else {
                break;
            };
            values.extend(taken.insert(value).then_some(value));
        }
        self.rng.shuffle(&mut values);
        order(
            &mut values,
            habit.below(if self.is_large() { 3 } else { 6 }),
        );
        self.remember_column(&values);
        values
    }

    fn shaped(&mut self, shape: Shape, count: usize, bounds: &Bounds) -> Vec<i128> {
        let (least, most) = (*bounds.start(), *bounds.end());
        let mut each = |draw: fn(&mut Self, &Bounds) -> i128| {
            (0..count).map(|_| draw(self, bounds)).collect::<Vec<_>>()
        };
        match shape {
            Shape::Uniform | Shape::ThenAnother => {
                each(|swarm, bounds| uniform(&mut swarm.rng, bounds))
            }
            Shape::Plain => {
                let few: Vec<i128> = (0..count.min(64)).map(|_| self.plain(bounds)).collect();
                (0..count)
                    .map(|index| {
                        few.get(index)
                            .copied()
                            .unwrap_or_else(|| self.rng.pick(&few))
                    })
                    .collect()
            }
            Shape::AnyMagnitude => each(Self::of_any_magnitude),
            Shape::Edges => each(Self::edge),
            Shape::Echoes => each(Self::echo),
            Shape::AllMost => vec![most; count],
            Shape::AllLeast => vec![least; count],
            Shape::AllEqual => vec![self.any(bounds); count],
            Shape::FewDistinct => {
                let few: Vec<i128> = (0..self.rng.within(2..=3))
                    .map(|_| self.any(bounds))
                    .collect();
                (0..count).map(|_| self.rng.pick(&few)).collect()
            }
            Shape::Outlier => {
                let (mut values, at) = (
                    self.shaped(Shape::Plain, count, bounds),
                    self.rng.below(count),
                );
                let outlier = if self.rng.percent(70) {
                    self.rng.pick(&[most, most, least])
                } else {
                    self.notable(bounds)
                };
                values.splice(at..count.min(at + 1), (count > 0).then_some(outlier));
                values
            }
            Shape::Consecutive => {
                let last_start = most.saturating_sub(count as i128 - 1);
                let start = clamp(
                    self.rng.pick(&[least, 0, 1, last_start]).min(last_start),
                    bounds,
                );
                (0..count)
                    .map(|index| clamp(start.saturating_add(index as i128), bounds))
                    .collect()
            }
            Shape::Sum => {
                let (target, parts) = (self.target(), count.max(1) as i128);
                let part =
                    |index: usize| target / parts + i128::from((index as i128) < target % parts);
                (0..count).map(|index| clamp(part(index), bounds)).collect()
            }
        }
    }

    fn any(&mut self, bounds: &Bounds) -> i128 {
        match self.rng.below(5) {
            0 => self.edge(bounds),
            1 => self.plain(bounds),
            2 => self.notable(bounds),
            3 => self.echo(bounds),
            _ => uniform(&mut self.rng, bounds),
        }
    }

    fn remember_column(&mut self, values: &[i128]) {
        let sum = values
            .iter()
            .fold(0_i128, |sum, &value| sum.saturating_add(value));
        for &value in values.iter().take(6).chain([&sum]) {
            self.remember(value);
        }
    }
}

/// How many of a list's last lines ask about what the others have built.
pub(super) fn closing(count: usize) -> usize {
    (count / 4).min(8)
}

fn order(values: &mut [i128], choice: usize) {
    match choice {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by(|left, right| right.cmp(left)),
        _ => {}
    }
}
