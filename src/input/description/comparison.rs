//! A comparison of two expressions, which may hold only under a condition.

use super::error::Place;
use super::expression::{Expression, Id, Span};

#[derive(Debug, Clone)]
pub(super) struct Comparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    pub place: Place,
    /// The comparison is waived wherever one of these holds.
    pub unless: Vec<Self>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    AtMost,
    Differs,
    /// Only in conditions. A stated equation is two bounds, which can be solved for a variable.
    Equals,
}

impl Comparison {
    pub fn at_most(left: Expression, right: Expression, place: Place) -> Self {
        Self {
            left,
            relation: Relation::AtMost,
            right,
            place,
            unless: Vec::new(),
        }
    }

    pub fn differs(left: Expression, right: Expression, place: Place) -> Self {
        Self {
            relation: Relation::Differs,
            ..Self::at_most(left, right, place)
        }
    }

    pub fn negated(self) -> Self {
        let relation = match self.relation {
            Relation::AtMost => return Self::at_most(self.right.plus(1), self.left, self.place),
            Relation::Differs => Relation::Equals,
            Relation::Equals => Relation::Differs,
        };
        Self { relation, ..self }
    }

    pub fn is_conditional(&self) -> bool {
        !self.unless.is_empty()
    }

    pub fn holds(&self, values: &[i128]) -> bool {
        let sides = self.left.value(values).zip(self.right.value(values));
        let holds = sides.is_some_and(|(left, right)| match self.relation {
            Relation::AtMost => left <= right,
            Relation::Differs => left != right,
            Relation::Equals => left == right,
        });
        holds || self.unless.iter().any(|waiver| waiver.holds(values))
    }

    pub fn may_hold(&self, span_of: &dyn Fn(Id) -> Span) -> bool {
        let (left, right) = (self.left.span(span_of), self.right.span(span_of));
        let may_hold = match self.relation {
            Relation::AtMost => left.least <= right.most,
            Relation::Differs => left != right || left.least != left.most,
            Relation::Equals => !left.within(right).is_empty(),
        };
        may_hold || self.unless.iter().any(|waiver| waiver.may_hold(span_of))
    }

    /// The variables of its two sides, each once, in the order of the input.
    pub fn variables(&self) -> Vec<Id> {
        let mut ids = [self.left.variables(), self.right.variables()].concat();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}
