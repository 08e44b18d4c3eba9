//! Edits of numbers. A value that leaves its bounds is brought back when the edit is applied.

use super::Mutator;
use crate::input::description::expression::{Id, Span};

/// A variable, and the ordinal of one of its values.
pub(super) type Place = (Id, usize);

/// The values of every variable.
type Numbers = [Vec<i128>];

impl Mutator<'_, '_> {
    pub(super) fn edit_numbers(&mut self, id: Id, numbers: &mut Numbers) {
        let place = (id, self.rng.below(numbers[id].len()));
        if let Some(width) = self.grid_width(id).filter(|_| self.rng.percent(20)) {
            return self.flood(id, width, &mut numbers[id]);
        }
        match self.sides().filter(|_| self.rng.percent(35)) {
            Some(sides) => self.close_the_gap(sides, place, numbers),
            None if self.donor.is_some() => self.splice(id, numbers),
            None if self.rng.percent(12) => self.scale_all(numbers),
            None if numbers[id].len() > 1 && self.rng.percent(35) => {
                self.edit_a_run(id, &mut numbers[id]);
            }
            None => self.edit_one_or_two(place, numbers),
        }
    }

    fn span(&self, id: Id) -> Span {
        self.model.variables[id].span
    }

    /// The variables that are plain numbers, and have a value.
    pub(super) fn plain_variables(&self) -> Vec<Id> {
        let is_plain = |&id: &Id| {
            let variable = &self.model.variables[id];
            let is_number = variable.pattern().is_none() && variable.size.is_none();
            is_number && variable.is_chosen() && !self.columns.numbers[id].is_empty()
        };
        (0..self.model.variables.len()).filter(is_plain).collect()
    }

    /// Most often the next value, or the same item's value of another variable.
    pub(super) fn partner(&mut self, (_, ordinal): Place) -> Place {
        let id = self.rng.pick(&self.plain_variables());
        let length = self.columns.numbers[id].len();
        let anywhere = self.rng.below(length);
        (
            id,
            self.rng.pick(&[ordinal, ordinal + 1, anywhere, anywhere]) % length,
        )
    }

    /// A step that is as likely to have 1 digit as 9, or else a small one.
    fn step(&mut self, id: Id) -> i128 {
        let width = (self.span(id).most - self.span(id).least).max(1);
        let bits = match self.rng.percent(45) {
            true => self.rng.below(3),
            false => self.rng.within(0..=width.ilog2().min(62) as usize),
        };
        self.rng.within(1..=1 << bits) as i128 * self.rng.pick(&[-1, 1])
    }

    fn fresh_number(&mut self, id: Id) -> i128 {
        let Span { least, most } = self.span(id);
        (self.swarm).number(&self.model.variables[id].name, &(least..=most))
    }

    fn edit_one_or_two(&mut self, (id, at): Place, numbers: &mut Numbers) {
        let [(other, other_at), third] = [(); 2].map(|()| self.partner((id, at)));
        let (value, partner) = (numbers[id][at], numbers[other][other_at]);
        let (step, sign) = (self.step(id), self.rng.pick(&[-1, 1]));
        numbers[id][at] = match self.rng.below(14) {
            0 | 1 => self.fresh_number(id),
            2..=4 => value + step,
            5 | 6 => {
                numbers[other][other_at] += sign * step;
                value + step
            }
            7 => {
                numbers[other][other_at] += self.step(other);
                value + step
            }
            8 => partner + self.rng.pick(&[0, 0, 1, -1]),
            9 => partner + sign * numbers[third.0][third.1],
            10 => self.rng.pick(&[2 * value, value / 2, -value, 2 * partner]),
            11 | 12 => self.times_a_ratio(value),
            _ => std::mem::replace(&mut numbers[other][other_at], value),
        };
    }

    /// Changes a few small factors of a number, and keeps the rest.
    fn times_a_ratio(&mut self, value: i128) -> i128 {
        let [factor, divisor] = [(); 2].map(|()| self.rng.within(1..=24) as i128);
        match value % divisor {
            0 => value / divisor * factor,
            _ => value * factor,
        }
    }

    /// Guesses how a compared value depends on the input: as a copy, a sum or a product.
    fn close_the_gap(&mut self, [from, to]: [i128; 2], (id, at): Place, numbers: &mut Numbers) {
        let scaled = numbers[id][at].saturating_mul(to).checked_div(from);
        match self.rng.below(7) {
            0..=2 => self.replace(from, to, (id, at), numbers),
            3..=5 => self.spread(to - from, (id, at), numbers),
            _ => numbers[id][at] = scaled.unwrap_or(to),
        }
    }

    /// Changes a value that is `from`, or else the one at `place`.
    fn replace(&mut self, from: i128, to: i128, place: Place, numbers: &mut Numbers) {
        let places_of = |id: Id| (0..numbers[id].len()).map(move |at| (id, at));
        let all = self.plain_variables().into_iter().flat_map(places_of);
        let places: Vec<Place> = all.filter(|&(id, at)| numbers[id][at] == from).collect();
        let (id, at) = *places.get(self.rng.below(places.len())).unwrap_or(&place);
        numbers[id][at] = to;
    }

    /// Adds to one value, and to the next ones whatever its bounds leave over.
    fn spread(&mut self, mut gap: i128, (id, at): Place, numbers: &mut Numbers) {
        let (before, after) = numbers[id].split_at_mut(at);
        for value in after.iter_mut().chain(before) {
            let moved = self.span(id).nearest(*value + gap);
            gap -= moved - std::mem::replace(value, moved);
        }
    }

    /// Keeps what the values are to each other, at a size where arithmetic overflows.
    fn scale_all(&mut self, numbers: &mut Numbers) {
        let mut ids = self.plain_variables();
        let chosen = self.rng.pick(&ids);
        // A smaller bound is most often that of an index or a code.
        ids.retain(|&id| self.span(id).most >= self.span(chosen).most);
        let values = ids.iter().flat_map(|&id| &numbers[id]);
        let largest = values.map(|value| value.abs()).max().unwrap_or(1).max(1);
        let Span { least, most } = self.span(chosen);
        let room = (most.abs().max(least.abs()) / largest).max(2);
        let factor = match self.rng.below(4) {
            0 => room,
            1 => 10_i128.pow(self.rng.within(0..=room.ilog10() as usize) as u32),
            _ => {
                1 << self
                    .rng
                    .within(room.ilog2() as usize / 2..=room.ilog2() as usize)
            }
        };
        for id in ids {
            numbers[id]
                .iter_mut()
                .for_each(|value| *value = value.saturating_mul(factor));
        }
    }

    fn edit_a_run(&mut self, id: Id, values: &mut [i128]) {
        let (span, step) = (self.span(id), self.step(id));
        let run = &mut values[self.run_in(self.columns.numbers[id].len())];
        let (first, few) = (run[0], self.rng.within(2..=4));
        let mut set = |value_at: &dyn Fn(i128, i128) -> i128| {
            for (at, value) in (0..).zip(run.iter_mut()) {
                *value = value_at(at, *value);
            }
        };
        match self.rng.below(10) {
            0 => set(&|_, _| first),
            1 => set(&|at, _| first + at * step.clamp(-1 << 40, 1 << 40)),
            2 => set(&|_, value| value + step),
            3 => set(&|_, value| span.nearest(0) + value.rem_euclid(few as i128)),
            4 => set(&|_, value| span.least + span.most - value),
            5 => run.sort_unstable(),
            6 => run.reverse(),
            7 => run.rotate_left(1),
            8 => (few..run.len()).for_each(|at| run[at] = run[at - few]),
            _ => {
                let name = &self.model.variables[id].name;
                run.copy_from_slice(
                    &self
                        .swarm
                        .column(name, run.len(), &(span.least..=span.most)),
                );
            }
        }
    }

    fn splice(&mut self, id: Id, numbers: &mut Numbers) {
        let run = self.run_in(numbers[id].len());
        let theirs = self
            .donor
            .as_ref()
            .map_or(&[][..], |donor| &donor.numbers[id]);
        let start = self.rng.below(theirs.len());
        let start = self.rng.pick(&[start, run.start]);
        for (own, their) in numbers[id][run].iter_mut().zip(theirs.iter().skip(start)) {
            *own = *their;
        }
    }
}
