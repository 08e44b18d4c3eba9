//! One number, within what the values before it and the sums over it leave.

use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{RuleKind, Size, Variable};
use crate::input::description::{bytes, numerals};
use crate::input::shapes::{Role, uniform};

impl Maker<'_, '_> {
    pub(super) fn single_number(&mut self, id: Id, room: i128) -> Made<i128> {
        let (variable, domain) = (&self.model.variables[id], self.model.domain(id));
        let planned = if self.is_redrawing {
            None
        } else {
            self.planned[id].next()
        };
        let span = match planned {
            Some(_) => domain.rough(&self.values),
            None => domain.exact(&self.values),
        };
        let span = self.within_sums(id, span);
        let bounds = span.bounds().ok_or(Stuck(variable.place))?;
        let wanted = match (planned, variable.size) {
            (Some(wanted), _) if wanted == variable.span.most || !variable.rules.is_empty() => {
                wanted
            }
            (Some(wanted), _) if self.counts_from_the_most(id) => {
                span.most - (span.wrapped(wanted) - span.least)
            }
            (Some(wanted), _) => span.wrapped(wanted),
            (None, Some(size)) => self.size(id, size, span, room),
            (None, None) if self.is_redrawing => uniform(self.swarm.rng(), &bounds),
            (None, None) => self.swarm.number(&variable.name, &bounds),
        };
        let value = domain
            .nearest_allowed(wanted, span, &self.values)
            .ok_or(Stuck(variable.place))?;
        (self.values[id], self.keys[id]) = (value, value);
        Ok(value)
    }

    /// Whether small values stand for those just below the most, in this case. Under `p_i < i` that
    /// makes a deep tree of what would be a shallow one.
    fn counts_from_the_most(&self, id: Id) -> bool {
        let variable = &self.model.variables[id];
        let is_below = |&position: &Id| variable.limits.most_mentions(position);
        variable.links.is_positional
            && self.model.positions(id).iter().any(is_below)
            && self.swarm.fixed_rng("from the most").percent(50)
    }

    pub(super) fn write_number(&mut self, id: Id, value: i128) {
        numerals::write(&mut self.text, value, self.model.variables[id].places());
        self.text.push(' ');
    }

    /// Narrows the span so that the later items of each sum can still meet its total.
    pub(super) fn within_sums(&self, id: Id, mut span: Span) -> Span {
        for &index in &self.model.variables[id].rules {
            let RuleKind::Sum { term, total } = &self.model.rules[index].kind else {
                continue;
            };
            let (list, each) = (&self.lists[index], self.any_term(id, term));
            let total = total.span(&self.values).unwrap_or(Span::ANY);
            let left = |total: i128, each: i128| {
                let later = each.saturating_mul(list.later_items as i128);
                total.saturating_sub(list.sum).saturating_sub(later)
            };
            let allowed = Span::new(left(total.least, each.most), left(total.most, each.least));
            let may_fit = |part| {
                let terms = term.span(&self.spans_with(id, part));
                !terms.within(allowed).is_empty()
            };
            span = match term {
                Expression::Variable(_) => span.within(allowed),
                _ => span.narrowed(may_fit),
            };
        }
        span
    }

    /// What a sum's term can be in any item of the list that holds `id`.
    fn any_term(&self, id: Id, term: &Expression) -> Span {
        let Variable { limits, span, .. } = &self.model.variables[id];
        // Most terms are one value with constant bounds, and a list may have millions of them.
        if matches!(term, Expression::Variable(_))
            && limits.least.is_empty()
            && limits.most.is_empty()
        {
            return *span;
        }
        let known = |own: Id| self.model.list_start(id).min(own + 1);
        term.span(&|own| self.model.domain(own).before(known(own), &self.values))
    }

    /// Has the swarm choose a size, among those with which the rest of the block fits in `room`.
    fn size(&mut self, id: Id, size: Size, span: Span, room: i128) -> i128 {
        let Variable { name, block, .. } = &self.model.variables[id];
        let bytes = |part| bytes::planned(self.model, *block, &self.spans_with(id, part));
        let fitting = span.narrowed(|part| bytes(part) <= room).bounds();
        let role = match size {
            Size::Tests => Role::Tests,
            Size::Items { dimensions } => Role::Side(dimensions),
            Size::Pairs { nodes } => Role::Pairs(self.values[nodes]),
        };
        let bounds = fitting.unwrap_or(span.least..=span.least);
        self.swarm.size(name, &bounds, role)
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
