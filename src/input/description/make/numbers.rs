//! One number, within what the values before it and the sums over it leave.

use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{Demand, Size};
use crate::input::description::{numerals, volume};
use crate::input::shapes::{Role, uniform};

impl Maker<'_, '_> {
    pub(super) fn single_number(&mut self, id: Id, room: i128) -> Made<i128> {
        let (variable, leeway) = (&self.model.variables[id], self.model.leeway(id));
        let planned = (!self.is_drawing_again)
            .then(|| self.wishes[id].next())
            .flatten();
        let span = match planned {
            Some(_) => leeway.rough(&self.values),
            None => leeway.exact(&self.values),
        };
        let span = self.within_sums(id, span);
        let bounds = span.bounds().ok_or(Stuck(variable.place))?;
        let wish = match (planned, variable.size) {
            (Some(wish), _) if wish == variable.span.most || !variable.rules.is_empty() => wish,
            (Some(wish), _) => span.wrapped(wish),
            (None, Some(size)) => {
                let bounds = self
                    .within_room(id, span, room)
                    .bounds()
                    .unwrap_or(span.least..=span.least);
                self.swarm
                    .size(&variable.name, &bounds, role(size, &self.values))
            }
            (None, None) if self.is_drawing_again => uniform(self.swarm.rng(), &bounds),
            (None, None) => self.swarm.number(&variable.name, &bounds),
        };
        let value = leeway
            .settle(wish, span, &self.values)
            .ok_or(Stuck(variable.place))?;
        (self.values[id], self.keys[id]) = (value, value);
        Ok(value)
    }

    pub(super) fn write_number(&mut self, id: Id, value: i128) {
        numerals::write(&mut self.text, value, self.model.variables[id].places());
        self.text.push(' ');
    }

    /// Leaves the later items of each sum what they need.
    pub(super) fn within_sums(&self, id: Id, mut span: Span) -> Span {
        for &index in &self.model.variables[id].rules {
            let (Demand::Sum { term, total }, list) =
                (&self.model.rules[index].demand, &self.lists[index])
            else {
                continue;
            };
            let variable = &self.model.variables[id];
            let start = match variable.length {
                Some(_) => id,
                None => self.model.blocks[variable.block].variables.start,
            };
            let each = match *term {
                Expression::Variable(_)
                    if variable.limits.least.is_empty() && variable.limits.most.is_empty() =>
                {
                    variable.span
                }
                _ => term.span(&|own| {
                    self.model
                        .leeway(own)
                        .before(start.min(own + 1), &self.values)
                }),
            };
            let total = total.span(&self.values).unwrap_or(Span::ANY);
            let left = |total: i128, each: i128| {
                total
                    .saturating_sub(list.sum)
                    .saturating_sub(each.saturating_mul(list.later_items as i128))
            };
            let allowed = Span::new(left(total.least, each.most), left(total.most, each.least));
            span = match term {
                Expression::Variable(_) => span.within(allowed),
                _ => span.narrowed(|part| {
                    !term
                        .span(&self.spans_with(id, part))
                        .within(allowed)
                        .is_empty()
                }),
            };
        }
        span
    }

    fn within_room(&self, id: Id, span: Span, room: i128) -> Span {
        let block = self.model.variables[id].block;
        span.narrowed(|part| volume::planned(self.model, block, &self.spans_with(id, part)) <= room)
    }

    /// What is known of each variable if `id` is somewhere in `part`.
    fn spans_with(&self, id: Id, part: Span) -> impl Fn(Id) -> Span {
        move |own| match own.cmp(&id) {
            std::cmp::Ordering::Less => Span::only(self.values[own]),
            std::cmp::Ordering::Equal => part,
            std::cmp::Ordering::Greater => self.model.variables[own].span,
        }
    }
}

pub(super) fn role(size: Size, values: &[i128]) -> Role {
    match size {
        Size::Tests => Role::Tests,
        Size::Items { dimensions: 1 } => Role::Items,
        Size::Items { dimensions } => Role::Side(dimensions),
        Size::Pairs { nodes } => Role::Pairs(values[nodes]),
    }
}
