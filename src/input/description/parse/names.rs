//! Which variable a name means at a given point of the layout.

use super::MOST_PLACES;
use super::syntax::{Sign, Stated};
use super::term::{Form, Mention, Term};
use crate::input::description::comparison::Comparison;
use crate::input::description::error::Parsed;
use crate::input::description::expression::{Expression, Id, Operator};
use crate::input::description::model::{BlockId, Model, Source};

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
    pub bindings: &'a Bindings<'a>,
}

/// What the subscripts of one constraint have given a meaning to.
pub(super) struct Bindings<'a> {
    /// Names such as the `i` of `p_i < i`.
    pub positions: Vec<(&'a str, Expression)>,
    /// The variable that holds each item that is mentioned.
    pub items: Vec<(&'a Mention<'a>, Id)>,
}

pub(super) static NO_BINDINGS: Bindings<'static> = Bindings {
    positions: Vec::new(),
    items: Vec::new(),
};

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
            bindings: &NO_BINDINGS,
        }
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        (0..self.next).rev().find(|&id| {
            let variable = &self.model.variables[id];
            let is_one_value = variable.length.is_none() && variable.source == Source::Input;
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

    pub fn variable(&self, mention: &Mention<'_>) -> Parsed<Id> {
        let Mention { name, place, .. } = mention;
        let mut items = self.bindings.items.iter();
        let item = items.find(|(known, _)| std::ptr::eq(*known, mention));
        let cause = || format!("`{name}` is not a single value that has been read by this point");
        (item.map(|&(_, id)| id).or_else(|| self.find(name))).ok_or_else(|| place.error(cause()))
    }

    /// The position that a name stands for. In the layout, `i` numbers the innermost block.
    fn position(&self, name: &str) -> Option<Expression> {
        let mut positions = self.bindings.positions.iter();
        match positions.find(|(known, _)| *known == name) {
            Some((_, position)) => Some(position.clone()),
            None if name == "i" && self.subject.is_none() && self.find(name).is_none() => {
                (self.model.blocks[self.block].position).map(Expression::Variable)
            }
            None => None,
        }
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
            Form::Name(mention) | Form::Length(mention) | Form::Bars(mention) => {
                self.number_or_length(mention, &term.form)?
            }
            Form::Apply(operator, left, right) => self.apply(*operator, left, right)?,
            Form::Fraction(left, right) => self.apply(Operator::Divide, left, right)?,
            Form::Dots => return term.place.fail("expected a number or a name"),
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
    fn number_or_length(
        &self,
        mention: &Mention<'_>,
        form: &Form<'_>,
    ) -> Parsed<(Expression, u32)> {
        if let Some(position) = self.position(mention.name) {
            return Ok((position, 0));
        }
        let (id, name) = (self.variable(mention)?, mention.name);
        let (value, variable) = (Expression::Variable(id), &self.model.variables[id]);
        let cause = match (form, variable.pattern()) {
            (Form::Name(_), Some(_)) => format!("`{name}` is a word; its length is `len({name})`"),
            (Form::Length(_), None) => {
                format!("`{name}` needs a pattern, such as `{name} ~ [a-z]+`")
            }
            (Form::Bars(_), None) => {
                let size = value.with(Operator::Distance, Expression::Number(0));
                return Ok((size, variable.places()));
            }
            _ => return Ok((value, variable.places())),
        };
        mention.place.fail(cause)
    }

    /// The bounds that a comparison gives: one, or two for an equation.
    pub fn compare(&self, stated: &Stated<'_>) -> Parsed<Vec<Comparison>> {
        let (sign, place) = (stated.sign, stated.left.place);
        let is_fraction = |term: &Term<'_>| matches!(term.form, Form::Fraction(..));
        // A whole number is less than a fraction exactly if it is less than that rounded up.
        let (left, right) = match sign {
            Sign::AtMost => (self.rounded_up(&stated.left)?, self.resolve(&stated.right)?),
            Sign::Less => (self.resolve(&stated.left)?, self.rounded_up(&stated.right)?),
            _ => (self.resolve(&stated.left)?, self.resolve(&stated.right)?),
        };
        let places = left.places.max(right.places);
        let is_exact = places == 0 && matches!(sign, Sign::AtMost | Sign::Less);
        if !is_exact && (is_fraction(&stated.left) || is_fraction(&stated.right)) {
            return place.fail("a fraction can only bound a whole number; multiply both sides");
        }
        let (left, right) = (left.to(places), right.to(places));
        Ok(match sign {
            Sign::Less => vec![Comparison::at_most(left.plus(1), right, place)],
            Sign::Differs => vec![Comparison::differs(left, right, place)],
            Sign::Equal => vec![
                Comparison::at_most(left.clone(), right.clone(), place),
                Comparison::at_most(right, left, place),
            ],
            _ => vec![Comparison::at_most(left, right, place)],
        })
    }

    fn rounded_up(&self, term: &Term<'_>) -> Parsed<Scaled> {
        let Form::Fraction(above, below) = &term.form else {
            return self.resolve(term);
        };
        let less_one = (**above)
            .clone()
            .with(Operator::Subtract, Term::whole(1, term.place));
        let rounded_down = less_one.with(Operator::Divide, (**below).clone());
        self.resolve(&rounded_down.with(Operator::Add, Term::whole(1, term.place)))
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

pub(super) const NEVER_TOGETHER: &str = "these are never read together; a value can be compared \
    only with single values before it, and with the items of a list of the same length";

/// The variables after which all of the names are known, and one of them has just been read. A
/// constraint on the names is attached to each.
pub(super) fn last_read(model: &Model, names: &[&Mention<'_>]) -> Vec<Id> {
    let is_last_read = |&id: &Id| {
        let scope = Scope::of(model, id);
        names.iter().any(|of| of.name == model.variables[id].name)
            && names.iter().all(|of| scope.find(of.name).is_some())
    };
    (0..model.variables.len()).filter(is_last_read).collect()
}
