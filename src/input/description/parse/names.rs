//! Which variable a name means at a given point of the layout.

use super::MOST_PLACES;
use super::term::{Form, Term};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::{Expression, Id, Operator};
use crate::input::description::model::{BlockId, Model};

/// A point of the layout.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub model: &'a Model,
    pub block: BlockId,
    pub line: usize,
    /// The first variable that is not yet read.
    pub next: Id,
    /// The only variable in scope that may be an array. Its name then means each of its values.
    pub subject: Option<Id>,
}

/// An expression whose last `places` digits are after the point.
pub(super) struct Scaled {
    pub expression: Expression,
    pub places: u32,
}

impl Scaled {
    pub fn to(self, places: u32) -> Expression {
        let factor = Expression::Number(10_i128.pow(places.saturating_sub(self.places)));
        self.expression.with(Operator::Multiply, factor)
    }
}

impl<'a> Scope<'a> {
    /// The scope just after the variable is read.
    pub fn of(model: &'a Model, id: Id) -> Self {
        let variable = &model.variables[id];
        Self {
            model,
            block: variable.block,
            line: variable.place.line,
            next: id + 1,
            subject: Some(id),
        }
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        (0..self.next).rev().find(|&id| {
            let variable = &self.model.variables[id];
            let is_one_value = variable.length.is_none() && !variable.is_hidden;
            variable.name == name
                && (is_one_value || self.subject == Some(id))
                && self
                    .model
                    .outwards(self.block)
                    .any(|block| block == variable.block)
                && (!self.model.blocks[variable.block].is_choice
                    || variable.place.line == self.line)
        })
    }

    pub fn variable(&self, name: &str, place: Place) -> Parsed<Id> {
        let cause = || format!("`{name}` is not a single value that has been read by this point");
        self.find(name).ok_or_else(|| place.error(cause()))
    }

    pub fn whole_number(&self, term: &Term<'_>) -> Parsed<Expression> {
        let Scaled { expression, places } = self.resolve(term)?;
        if places > 0 {
            return term.place.fail("this must be a whole number");
        }
        Ok(expression)
    }

    pub fn resolve(&self, term: &Term<'_>) -> Parsed<Scaled> {
        let (expression, places) = match &term.form {
            &Form::Number { digits, places } => (Expression::Number(digits), places),
            Form::Name(name) | Form::Length(name) => {
                let id = self.number_or_length(name, term)?;
                (Expression::Variable(id), self.model.variables[id].places())
            }
            Form::Apply(operator, left, right) => self.apply(*operator, left, right)?,
            Form::Sum(_) | Form::Count { .. } => {
                let cause =
                    "`sum` and `count` must stand alone on one side of `<=`, `<`, `>=`, `>` or `=`";
                return term.place.fail(cause);
            }
        };
        let is_undefined = expression.is_constant() && expression.value(&[]).is_none();
        if is_undefined || places > MOST_PLACES {
            return term
                .place
                .fail("this has too many digits, or divides by zero");
        }
        Ok(Scaled { expression, places })
    }

    /// A bare name must be a number's, and the name in `len(...)` must be a word's.
    fn number_or_length(&self, name: &str, term: &Term<'_>) -> Parsed<Id> {
        let id = self.variable(name, term.place)?;
        let cause = match (&term.form, self.model.variables[id].pattern()) {
            (Form::Name(_), Some(_)) => format!("`{name}` is a word; its length is `len({name})`"),
            (Form::Length(_), None) => {
                format!("`{name}` needs a pattern, such as `{name} ~ [a-z]+`")
            }
            _ => return Ok(id),
        };
        term.place.fail(cause)
    }

    /// The result, and its number of decimal places.
    fn apply(
        &self,
        operator: Operator,
        left: &Term<'_>,
        right: &Term<'_>,
    ) -> Parsed<(Expression, u32)> {
        if let Operator::Divide | Operator::Remainder | Operator::Power = operator {
            let (left, right) = (self.whole_number(left)?, self.whole_number(right)?);
            return Ok((left.with(operator, right), 0));
        }
        let (left, right) = (self.resolve(left)?, self.resolve(right)?);
        if operator == Operator::Multiply {
            let places = left.places + right.places;
            return Ok((left.expression.with(operator, right.expression), places));
        }
        let places = left.places.max(right.places);
        Ok((left.to(places).with(operator, right.to(places)), places))
    }
}
