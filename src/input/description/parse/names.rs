//! Which variable a name means at a given point of the layout.

use super::MOST_PLACES;
use super::term::{Form, Term};
use crate::input::description::expression::{Expression, Id, Operator};
use crate::input::description::mistake::{Parsed, Place};
use crate::input::description::model::{BlockId, Model};

/// A point of the layout.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub model: &'a Model,
    pub block: BlockId,
    pub line: usize,
    /// The first variable that is not yet read.
    pub next: Id,
    /// Only this one may be an array, whose name then means each of its values.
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
    /// Just after the variable is read.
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
        self.find(name).ok_or_else(|| place.mistake(cause()))
    }

    pub fn whole_number(&self, term: &Term<'_>) -> Parsed<Expression> {
        match self.resolve(term)? {
            Scaled {
                expression,
                places: 0,
            } => Ok(expression),
            _ => Err(term.place.mistake("this must be a whole number")),
        }
    }

    pub fn resolve(&self, term: &Term<'_>) -> Parsed<Scaled> {
        let (expression, places) = match &term.form {
            &Form::Number { digits, places } => (Expression::Number(digits), places),
            Form::Name(name) | Form::Length(name) => {
                let id = self.variable(name, term.place)?;
                let variable = &self.model.variables[id];
                let cause = match (&term.form, variable.pattern()) {
                    (Form::Name(_), Some(_)) => {
                        Some(format!("`{name}` is a word; its length is `len({name})`"))
                    }
                    (Form::Length(_), None) => Some(format!(
                        "`{name}` needs a pattern, such as `{name} ~ [a-z]+`"
                    )),
                    _ => None,
                };
                if let Some(cause) = cause {
                    return Err(term.place.mistake(cause));
                }
                (Expression::Variable(id), variable.places())
            }
            Form::Apply(
                operator @ (Operator::Divide | Operator::Remainder | Operator::Power),
                left,
                right,
            ) => (
                self.whole_number(left)?
                    .with(*operator, self.whole_number(right)?),
                0,
            ),
            Form::Apply(operator, left, right) => {
                let (left, right) = (self.resolve(left)?, self.resolve(right)?);
                if *operator == Operator::Multiply {
                    (
                        left.expression.with(*operator, right.expression),
                        left.places + right.places,
                    )
                } else {
                    let places = left.places.max(right.places);
                    (left.to(places).with(*operator, right.to(places)), places)
                }
            }
            Form::Sum(_) | Form::Count { .. } => {
                let cause =
                    "`sum` and `count` must stand alone on one side of `<=`, `<`, `>=`, `>` or `=`";
                return Err(term.place.mistake(cause));
            }
        };
        let is_undefined = expression.precedes(0) && expression.value(&[]).is_none();
        if is_undefined || places > MOST_PLACES {
            return Err(term
                .place
                .mistake("this has too many digits, or divides by zero"));
        }
        Ok(Scaled { expression, places })
    }
}
