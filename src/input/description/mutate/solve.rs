//! Makes a comparison's sides meet, by measuring how they move with two of the input's numbers.

use super::Mutator;
use super::numbers::Place;
use crate::input::description::expression::{Id, Span};

/// The first number is moved by at most this much, in search of a step that the second can finish.
const FARTHEST_STEP: i128 = 1 << 15;

/// The left side less the right on another input, if the program still makes that comparison.
pub(crate) type Gauge<'a> = &'a dyn Fn(&str) -> Option<i128>;

/// Twice the difference of the sides, taken to be a quadratic in two steps. Doubled, it has whole
/// coefficients even where the program halves, as in `n * (n + 1) / 2`.
struct Surface {
    level: i128,
    curves: [Curve; 2],
    twist: i128,
}

/// What one step adds by itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Curve {
    slope: i128,
    bend: i128,
}

impl Mutator<'_, '_> {
    pub(super) fn solved(&mut self, [left, right]: [i128; 2], gauge: Gauge<'_>) -> Option<String> {
        let ids = self.plain_variables();
        let id: Id = *ids.get(self.rng.below(ids.len()))?;
        let first = (id, self.rng.below(self.columns.numbers[id].len()));
        let places = [first, self.partner(first)];
        let rooms = places.map(|(id, at)| {
            let (span, value) = (self.model.variables[id].span, self.columns.numbers[id][at]);
            Span::new(span.least - value, span.most - value)
        });
        let units = rooms.map(|room| if room.most > 0 { 1 } else { -1 });
        let level = left - right;
        let rise = |steps: [i128; 2]| Some(gauge(&self.moved(places, steps)?)? - level);
        let curve = |axis: usize| {
            let along = |units_moved: i128| {
                let mut steps = [0, 0];
                steps[axis] = units_moved * units[axis];
                rise(steps)
            };
            let once = along(1)?;
            let bend = if once == 0 { 0 } else { along(2)? - 2 * once };
            let slope = (2 * once - bend) * units[axis];
            Some((once, Curve { slope, bend }))
        };
        let (one, first) = curve(0)?;
        let (other, second) = match places[0] == places[1] {
            true => Default::default(),
            false => curve(1)?,
        };
        let both = if one == 0 || other == 0 {
            one + other
        } else {
            rise(units)?
        };
        let surface = Surface {
            level: 2 * level,
            curves: [first, second],
            twist: 2 * (both - one - other) * units[0] * units[1],
        };
        self.moved(places, surface.nearest_root(rooms)?)
    }

    fn moved(&self, places: [Place; 2], steps: [i128; 2]) -> Option<String> {
        let mut columns = self.columns.clone();
        for ((id, at), step) in places.into_iter().zip(steps) {
            columns.numbers[id][at] += step;
        }
        self.with_values(&columns)
    }
}

impl Surface {
    /// The steps within `rooms` that bring it nearest to zero.
    fn nearest_root(&self, rooms: [Span; 2]) -> Option<[i128; 2]> {
        let [one, other] = self.curves;
        // The first number does as much alone as it can, and is then tried on either side of that.
        let alone = one.nearest_root(self.level, rooms[0])?;
        let is_flat = self.curves.contains(&Curve::default());
        let reach = if is_flat { 0 } else { FARTHEST_STEP };
        let mut best = (u128::MAX, [0, 0]);
        let firsts = (0..=reach).flat_map(|step| [alone + step, alone - step]);
        for first in firsts.filter(|&first| rooms[0].contains(first)) {
            let level = one.added_to(self.level, first)?;
            let slope = self.twist.checked_mul(first)?.checked_add(other.slope)?;
            let other = Curve { slope, ..other };
            let second = other.nearest_root(level, rooms[1])?;
            let left_over = other.added_to(level, second)?.unsigned_abs();
            if left_over < best.0 {
                best = (left_over, [first, second]);
            }
            if left_over == 0 {
                break;
            }
        }
        Some(best.1)
    }
}

/// These give `None` if the numbers are too large to work with.
impl Curve {
    fn added_to(self, level: i128, step: i128) -> Option<i128> {
        let slope = self.bend.checked_mul(step)?.checked_add(self.slope)?;
        slope.checked_mul(step)?.checked_add(level)
    }

    /// Of two roots, it takes the one nearer to where the number is.
    fn nearest_root(self, level: i128, room: Span) -> Option<i128> {
        let product = self.bend.checked_mul(level)?.checked_mul(4)?;
        let discriminant = self.slope.checked_mul(self.slope)?.checked_sub(product)?;
        let root = discriminant.max(0).isqrt() * if self.slope < 0 { -1 } else { 1 };
        let step = match self.bend {
            0 => level.checked_neg()?.checked_div(self.slope).unwrap_or(0),
            bend => (root - self.slope) / (2 * bend),
        };
        Some(room.nearest(step))
    }
}
