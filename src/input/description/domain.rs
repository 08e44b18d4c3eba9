//! The values that a variable can take, given those before it.

use super::comparison::Comparison;
use super::expression::{Id, Span};
use super::model::{Model, Variable};

/// How far from the wanted value to look for a legal one, where `!=` or `%` leaves holes in a span.
const FARTHEST_STEP: i128 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Domain<'a> {
    model: &'a Model,
    id: Id,
}

impl Model {
    pub fn domain(&self, id: Id) -> Domain<'_> {
        Domain { model: self, id }
    }
}

impl Domain<'_> {
    /// The span that the solved bounds allow. It is cheap, and may hold illegal values.
    pub fn rough(self, values: &[i128]) -> Span {
        let variable = &self.model.variables[self.id];
        let mut span = variable.span;
        for (least, _) in &variable.limits.least {
            span.least = span.least.max(least.value(values).unwrap_or(span.least));
        }
        for (most, _) in &variable.limits.most {
            span.most = span.most.min(most.value(values).unwrap_or(span.most));
        }
        span
    }

    /// The span that all the limits allow. It may still have holes.
    pub fn exact(self, values: &[i128]) -> Span {
        let others = &self.model.variables[self.id].limits.others;
        let narrow = |span: Span, other| span.narrowed(|part| self.may_hold(other, part, values));
        others.iter().fold(self.rough(values), narrow)
    }

    /// The span when only the variables before `start` are known.
    pub fn before(self, start: Id, values: &[i128]) -> Span {
        let known = |(variable, &value): (&Variable, &i128)| match variable.links.key {
            // Each item of a later list recalls another value of it.
            Some(_) => variable.span,
            None => Span::only(value),
        };
        let earlier = self.model.variables.iter().zip(&values[..start]);
        let mut spans: Vec<Span> = earlier.map(known).collect();
        self.extend_spans(&mut spans, self.id);
        spans[self.id]
    }

    /// The value in `span` that meets every limit and is nearest to `wanted`, if one is near.
    pub fn nearest_allowed(self, wanted: i128, span: Span, values: &[i128]) -> Option<i128> {
        let others = &self.model.variables[self.id].limits.others;
        let is_fit = |&value: &i128| {
            span.contains(value)
                && others
                    .iter()
                    .all(|other| self.may_hold(other, Span::only(value), values))
        };
        let around = |centre: i128, reach: i128| {
            (0..=reach)
                .flat_map(move |step| [centre + step, centre - step])
                .find(is_fit)
        };
        around(span.nearest(wanted), 1).or_else(|| {
            let span = self.exact(values).within(span);
            span.bounds()
                .and_then(|_| around(span.nearest(wanted), FARTHEST_STEP))
        })
    }

    fn may_hold(self, comparison: &Comparison, own: Span, values: &[i128]) -> bool {
        let known = |id: Id| {
            if id == self.id {
                own
            } else {
                Span::only(values[id])
            }
        };
        let Comparison { left, right, .. } = comparison;
        let last = left.last().max(right.last()).unwrap_or(0);
        if last <= self.id || comparison.is_conditional() {
            return comparison.may_hold(&known);
        }
        let mut spans: Vec<Span> = (0..=self.id).map(known).collect();
        self.extend_spans(&mut spans, last);
        !spans[last].is_empty() && comparison.may_hold(&|id| spans[id])
    }

    /// Adds the spans of the variables up to `last`.
    fn extend_spans(self, spans: &mut Vec<Span>, last: Id) {
        for variable in &self.model.variables[spans.len()..=last] {
            let (mut span, known) = (variable.span, |id: Id| spans[id]);
            for (least, _) in &variable.limits.least {
                span.least = span.least.max(least.span(&known).least);
            }
            for (most, _) in &variable.limits.most {
                span.most = span.most.min(most.span(&known).most);
            }
            spans.push(span);
        }
    }
}
