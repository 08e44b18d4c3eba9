//! A rule for a list of values that holds at any length and within any bounds. What is found with
//! one on a small input can therefore be made again at the problem's limits.

use super::collisions::HashTable;
use super::{Bounds, clamp, uniform};
use crate::base::rng::Rng;

/// A place within any bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Least,
    /// This very number, or the nearest to it.
    Plain(i8),
    BelowMost(u8),
    /// This many eighths of the way from the least to the most.
    Eighths(u8),
    /// The most, to the power of this many eighths.
    Root(u8),
    /// The length of the list.
    Length,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Series {
    Constant(Level),
    Random([Level; 2]),
    /// From one level to the other, in even steps.
    Ramp([Level; 2]),
    /// From a level by a fixed step, round and round the bounds.
    Counting(Level, i8),
    Interleaved(Box<[Series; 2]>),
    /// One and then the other. The level is the length of the first.
    Joined(Box<[Series; 2]>, Level),
    /// Again and again. The level is the period.
    Repeated(Box<Series>, Level),
    /// Forwards, and then backwards.
    Mirrored(Box<Series>),
    Colliding(HashTable),
}

impl Level {
    pub const MOST: Self = Self::BelowMost(0);
    pub const MIDDLE: Self = Self::Eighths(4);
    pub const SQUARE_ROOT: Self = Self::Root(4);

    fn within(self, bounds: &Bounds, length: usize) -> i128 {
        let (least, most) = (*bounds.start(), *bounds.end());
        let value = match self {
            Self::Least => least,
            Self::Plain(value) => value.into(),
            Self::BelowMost(gap) => most - i128::from(gap),
            Self::Eighths(eighths) => least + (most - least) * i128::from(eighths) / 8,
            Self::Root(eighths) => (most as f64).powf(f64::from(eighths) / 8.0).round() as i128,
            Self::Length => length as i128,
        };
        clamp(value, bounds)
    }

    pub fn random(rng: &mut Rng) -> Self {
        match rng.below(16) {
            0..=3 => Self::Least,
            4..=7 => Self::MOST,
            8..=10 => Self::Plain(rng.pick(&[0, 1, 1, 2, 2, 3, 5, 10])),
            11 => Self::BelowMost(rng.pick(&[1, 1, 2, 3, 100])),
            12 | 13 => Self::Eighths(rng.pick(&[1, 2, 4, 4, 4, 6])),
            14 => Self::Root(rng.pick(&[2, 4, 4, 6])),
            _ => Self::Length,
        }
    }
}

impl Series {
    pub const UNIFORM: Self = Self::Random([Level::Least, Level::MOST]);
    const RISING: Self = Self::Ramp([Level::Least, Level::MOST]);

    /// Those that a search begins with.
    pub fn plain() -> Vec<Self> {
        vec![
            Self::UNIFORM,
            Self::RISING,
            Self::Ramp([Level::MOST, Level::Least]),
            Self::Mirrored(Box::new(Self::RISING)),
            Self::Constant(Level::Least),
            Self::Random([Level::Least, Level::Plain(4)]),
        ]
    }

    pub(super) fn values(&self, count: usize, bounds: &Bounds, rng: &mut Rng) -> Vec<i128> {
        let at = |level: Level| level.within(bounds, count);
        let length = |level: Level| level.within(&(1..=count.max(1) as i128), count) as usize;
        let positions = 0..count as i128;
        match self {
            _ if count == 0 => Vec::new(),
            Self::Constant(level) => vec![at(*level); count],
            Self::Random(ends) => {
                let [one, other] = ends.map(at);
                let range = one.min(other)..=one.max(other);
                positions.map(|_| uniform(rng, &range)).collect()
            }
            Self::Ramp(ends) => {
                let ([from, to], steps) = (ends.map(at), (count as i128 - 1).max(1));
                // Whole and remainder go apart, since their product with a position could overflow.
                let (whole, rest) = ((to - from) / steps, (to - from) % steps);
                (positions.map(|step| from + whole * step + rest * step / steps)).collect()
            }
            Self::Counting(from, step) => {
                let (least, span) = (*bounds.start(), bounds.end() - bounds.start() + 1);
                let offset = |position| at(*from) - least + position * i128::from(*step);
                (positions.map(|position| least + offset(position).rem_euclid(span))).collect()
            }
            Self::Interleaved(both) => {
                let halves =
                    (both.each_ref()).map(|half| half.values(count.div_ceil(2), bounds, rng));
                (0..count).map(|at| halves[at % 2][at / 2]).collect()
            }
            Self::Joined(both, first) => {
                let mut values = both[0].values(length(*first), bounds, rng);
                values.extend(both[1].values(count - values.len(), bounds, rng));
                values
            }
            Self::Repeated(part, period) => {
                let period = part.values(length(*period), bounds, rng);
                period.into_iter().cycle().take(count).collect()
            }
            Self::Mirrored(half) => {
                let half = half.values(count.div_ceil(2), bounds, rng);
                let back = half[..count / 2].iter().rev();
                half.iter().chain(back).copied().collect()
            }
            Self::Colliding(table) => (table.colliding_keys(count, bounds))
                .unwrap_or_else(|| Self::UNIFORM.values(count, bounds, rng)),
        }
    }

    pub fn random(rng: &mut Rng) -> Self {
        let simple = match rng.below(12) {
            0..=2 => Self::Constant(Level::random(rng)),
            3 => Self::UNIFORM,
            4 => Self::Random([Level::random(rng), Level::random(rng)]),
            5 | 6 => Self::Ramp([Level::random(rng), Level::random(rng)]),
            7 | 8 => Self::Counting(rng.pick(&[Level::Least, Level::Least, Level::Plain(1)]), 1),
            9 => Self::Counting(Level::MOST, -1),
            _ => Self::Random([Level::Least, Level::Plain(rng.pick(&[2, 3, 5, 10]))]),
        };
        match rng.percent(30) {
            true => simple.combined(rng),
            false => simple,
        }
    }

    /// A larger series, of which this is a part.
    fn combined(self, rng: &mut Rng) -> Self {
        let with_another = |own: Self, rng: &mut Rng| {
            let mut both = Box::new([own, Self::random(rng)]);
            rng.shuffle(&mut *both);
            both
        };
        let splits = [
            Level::MIDDLE,
            Level::MIDDLE,
            Level::Least,
            Level::BelowMost(1),
        ];
        let periods = [Level::MIDDLE, Level::SQUARE_ROOT, Level::Plain(3)];
        match rng.below(8) {
            0..=3 => Self::Joined(with_another(self, rng), rng.pick(&splits)),
            4 | 5 => Self::Interleaved(with_another(self, rng)),
            6 => Self::Repeated(Box::new(self), rng.pick(&periods)),
            _ => Self::Mirrored(Box::new(self)),
        }
    }

    pub fn mutate(&mut self, rng: &mut Rng) {
        let roll = rng.below(10);
        match self {
            _ if roll < 2 => *self = Self::random(rng),
            _ if roll < 4 => *self = self.clone().combined(rng),
            Self::Constant(level) | Self::Counting(level, _) => *level = Level::random(rng),
            Self::Joined(_, level) | Self::Repeated(_, level) if roll == 4 => {
                *level = Level::random(rng);
            }
            Self::Random(ends) | Self::Ramp(ends) => ends[rng.below(2)] = Level::random(rng),
            Self::Interleaved(both) | Self::Joined(both, _) => both[rng.below(2)].mutate(rng),
            Self::Repeated(part, _) | Self::Mirrored(part) => part.mutate(rng),
            Self::Colliding(_) => *self = Self::random(rng),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_keeps_its_shape_at_any_length() {
        let values = |series: &Series, count| series.values(count, &(1..=9), &mut Rng::new(0, 0));
        let peak = Series::Mirrored(Box::new(Series::RISING));
        assert_eq!(values(&peak, 5), [1, 5, 9, 5, 1]);
        assert_eq!(values(&peak, 10), [1, 3, 5, 7, 9, 9, 7, 5, 3, 1]);
        let both = [
            Series::Counting(Level::MOST, -1),
            Series::Constant(Level::Least),
        ];
        let joined = Series::Joined(Box::new(both), Level::BelowMost(1));
        assert_eq!(values(&joined, 4), [9, 8, 7, 1]);
    }

    #[test]
    fn any_series_gives_as_many_values_as_are_asked_for_and_keeps_to_the_bounds() {
        let huge = 10_i128.pow(36);
        for seed in 0..2000 {
            let rng = &mut Rng::new(seed, 0);
            let mut series = Series::random(rng);
            (0..rng.below(6)).for_each(|_| series.mutate(rng));
            for bounds in [0..=0, 1..=6, -9..=-2, -huge..=huge] {
                let count = rng.below(40);
                let values = series.values(count, &bounds, rng);
                assert_eq!(values.len(), count, "{series:?}");
                assert!(values.iter().all(|value| bounds.contains(value)));
            }
        }
    }
}
