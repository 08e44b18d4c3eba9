//! Arithmetic on the values of an input: exact where they are known, on spans where they are not.

use crate::input::shapes::Bounds;

/// A variable. They are numbered in the order of the input.
pub(super) type Id = usize;

/// From `least` to `most`, both included. It is empty if they are the wrong way round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub least: i128,
    pub most: i128,
}

impl Span {
    /// This span is wider than any bound that may be stated, and narrow enough to add and subtract
    /// without overflow.
    pub const ANY: Self = Self::new(-10_i128.pow(36), 10_i128.pow(36));

    pub const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    pub fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn contains(self, value: i128) -> bool {
        self.least <= value && value <= self.most
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.most).max(self.least)
    }

    pub fn within(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }

    pub fn joined(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// Wraps a value from outside into the span, so that different values tend to stay different.
    pub fn wrapped(self, value: i128) -> i128 {
        match self.contains(value) || self.is_empty() {
            true => value,
            false => self.least + (value - self.least).rem_euclid(self.most - self.least + 1),
        }
    }

    /// The span as `shapes` takes it, or `None` if it is empty.
    pub fn bounds(self) -> Option<Bounds> {
        (!self.is_empty()).then_some(self.least..=self.most)
    }

    /// Trims both ends by bisection. `may_hold` says whether a part of the span may have a legal
    /// value.
    pub fn narrowed(mut self, may_hold: impl Fn(Self) -> bool) -> Self {
        if self.is_empty() || !may_hold(self) {
            return Self::new(1, 0);
        }
        if !may_hold(Self::only(self.least)) {
            self.least = self.first(|end| may_hold(Self::new(self.least, end)));
        }
        if !may_hold(Self::only(self.most)) {
            self.most =
                self.first(|end| end == self.most || !may_hold(Self::new(end + 1, self.most)));
        }
        self
    }

    /// Looks near the least first, since of a million sizes that share one input most are small.
    fn first(mut self, is_reached: impl Fn(i128) -> bool) -> i128 {
        let mut reach: i128 = 1;
        while self.least < self.most {
            let middle = self.least + reach.min((self.most - self.least) / 2);
            if is_reached(middle) {
                self.most = middle;
            } else {
                self.least = middle + 1;
                reach = reach.saturating_mul(reach).max(4);
            }
        }
        self.least
    }

    fn magnitude(self) -> i128 {
        self.least.saturating_abs().max(self.most.saturating_abs())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Distance,
}

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Distance => left.checked_sub(right)?.checked_abs(),
        }
    }

    /// A span that holds every result of the operator on these spans, and perhaps more.
    fn span(self, left: Span, right: Span) -> Span {
        if left.least == left.most
            && right.least == right.most
            && let Some(value) = self.apply(left.least, right.least)
        {
            return Span::only(value);
        }
        let corners = |apply: fn(i128, i128) -> i128| {
            let side = |end| {
                Span::only(apply(end, right.least)).joined(Span::only(apply(end, right.most)))
            };
            side(left.least).joined(side(left.most))
        };
        let power = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 200) as u32);
        match self {
            Self::Add => corners(i128::saturating_add),
            Self::Subtract => corners(i128::saturating_sub),
            Self::Multiply => corners(i128::saturating_mul),
            Self::Min => corners(i128::min),
            Self::Max => corners(i128::max),
            Self::Divide if right.least > 0 => corners(|a, b| a.checked_div_euclid(b).unwrap_or(0)),
            Self::Divide => Span::new(-left.magnitude(), left.magnitude()),
            Self::Remainder => Span::new(0, (right.magnitude() - 1).max(0)),
            Self::Power if left.least >= 0 => corners(power),
            Self::Power => {
                let most = power(left.magnitude(), right.most).max(1);
                Span::new(-most, most)
            }
            Self::Distance => {
                let difference = corners(i128::saturating_sub);
                Span::new(
                    difference.nearest(0).saturating_abs(),
                    difference.magnitude(),
                )
            }
        }
    }
}

/// Arithmetic on variables. A word stands for its length, and a decimal for its digits without the
/// point.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Expression {
    Number(i128),
    Variable(Id),
    Apply(Operator, Box<Self>, Box<Self>),
}

impl Expression {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        if let (&Self::Number(left), &Self::Number(right)) = (&self, &right)
            && let Some(value) = operator.apply(left, right)
        {
            return Self::Number(value);
        }
        match (operator, &right) {
            (Operator::Multiply, Self::Number(1)) => self,
            _ => Self::Apply(operator, Box::new(self), Box::new(right)),
        }
    }

    pub fn plus(self, number: i128) -> Self {
        match number {
            0 => self,
            _ => self.with(Operator::Add, Self::Number(number)),
        }
    }

    /// Evaluates the expression. `None` on overflow and on division by zero.
    pub fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(id) => Some(values[*id]),
            Self::Apply(operator, left, right) => {
                operator.apply(left.value(values)?, right.value(values)?)
            }
        }
    }

    /// The value as a number of things.
    pub fn count(&self, values: &[i128]) -> Option<usize> {
        self.value(values)?.try_into().ok()
    }

    pub fn span(&self, span_of: &dyn Fn(Id) -> Span) -> Span {
        match self {
            Self::Number(number) => Span::only(*number),
            Self::Variable(id) => span_of(*id),
            Self::Apply(operator, left, right) => {
                operator.span(left.span(span_of), right.span(span_of))
            }
        }
    }

    /// The variables in the expression, once for each mention.
    pub fn variables(&self) -> Vec<Id> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(id) => vec![*id],
            Self::Apply(_, left, right) => [left.variables(), right.variables()].concat(),
        }
    }

    pub fn mentions(&self, id: Id) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(own) => *own == id,
            Self::Apply(_, left, right) => left.mentions(id) || right.mentions(id),
        }
    }

    /// How many numbers and variables the expression has.
    pub fn terms(&self) -> usize {
        match self {
            Self::Apply(_, left, right) => left.terms() + right.terms(),
            _ => 1,
        }
    }

    /// Whether the expression's value is known before the variable `id` is read.
    pub fn precedes(&self, id: Id) -> bool {
        self.last() < Some(id)
    }

    pub fn is_constant(&self) -> bool {
        self.last().is_none()
    }

    /// The last of its variables to be read.
    pub fn last(&self) -> Option<Id> {
        match self {
            Self::Number(_) => None,
            Self::Variable(id) => Some(*id),
            Self::Apply(_, left, right) => left.last().max(right.last()),
        }
    }
}
