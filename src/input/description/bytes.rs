//! How many bytes an input takes, worked out before it is made.

use super::error::{Parsed, Place};
use super::expression::{Expression, Id, Span};
use super::model::{BlockId, Field, Model, Size, Step, WHOLE};

/// No input that boardfuzz reads or makes is larger.
pub(super) const INPUT_LIMIT: i128 = crate::base::text::LARGEST_TEXT as i128;

/// Where sizes multiply to more than this, a derived case has them cut down, since a run makes many.
pub(super) const LARGEST_CASE: i128 = 16 << 20;

/// A short number takes as long to make as this many bytes of anything else.
const LEAST_PLANNED_WIDTH: i128 = 4;

struct Estimate<'a> {
    model: &'a Model,
    /// The value that each size, and the length that each word, is taken to have.
    count: &'a dyn Fn(&Expression) -> i128,
    is_high: bool,
}

impl<'a> Estimate<'a> {
    /// Takes every number and every choice of lines to be the shortest.
    fn low(model: &'a Model, count: &'a dyn Fn(&Expression) -> i128) -> Self {
        Self {
            model,
            count,
            is_high: false,
        }
    }

    /// Takes every number and every choice of lines to be the longest.
    fn high(model: &'a Model, count: &'a dyn Fn(&Expression) -> i128) -> Self {
        Self {
            is_high: true,
            ..Self::low(model, count)
        }
    }

    fn round(&self, block: BlockId) -> i128 {
        let block = &self.model.blocks[block];
        let steps = block.steps.iter().map(|step| match step {
            Step::Line(line) => line
                .fields
                .iter()
                .map(|field| self.field(field))
                .fold(0, i128::saturating_add),
            &Step::Block(inner) => (self.count)(&self.model.blocks[inner].count)
                .max(0)
                .saturating_mul(self.round(inner)),
        });
        let bytes = match block.is_choice {
            true if self.is_high => steps.max(),
            true => steps.min(),
            false => steps.reduce(i128::saturating_add),
        };
        bytes.unwrap_or(0).max(1)
    }

    fn field(&self, field: &Field) -> i128 {
        match *field {
            Field::Literal(ref text) => text.len() as i128 + 1,
            Field::Variable(id) => {
                let length = self.model.variables[id].length.as_ref();
                length
                    .map_or(1, self.count)
                    .max(0)
                    .saturating_mul(self.value(id))
            }
        }
    }

    fn value(&self, id: Id) -> i128 {
        let variable = &self.model.variables[id];
        let width = |value: i128| i128::from(value.unsigned_abs().max(1).ilog10()) + 2;
        match variable.pattern() {
            Some(pattern) => {
                let own = (self.count)(&Expression::Variable(id));
                own.max(pattern.width().map_or(0, self.count))
                    .saturating_add(1)
            }
            None if self.is_high => width(variable.span.least)
                .max(width(variable.span.most))
                .max(LEAST_PLANNED_WIDTH),
            None => 2,
        }
    }
}

/// The bytes of one round of the block, with long numbers, and every size as small as its span allows.
pub(super) fn planned(model: &Model, block: BlockId, span_of: &dyn Fn(Id) -> Span) -> i128 {
    // Rows that grow are planned as if all were as long as the last.
    let with_positions = |id: Id| match model.variables[id].range() {
        Some((_, last)) => last.span(span_of),
        None => span_of(id),
    };
    Estimate::high(model, &|count| count.span(&with_positions).least).round(block)
}

pub(super) fn smallest(model: &Model) -> i128 {
    Estimate::low(model, &|count| model.span(count).least).round(WHOLE)
}

/// The bytes of a largest case. It takes as few tests as may be, since most such cases have one.
pub(super) fn largest(model: &Model) -> i128 {
    let span_of = |id: Id| match &model.variables[id] {
        tests if tests.size == Some(Size::Tests) => Span::only(tests.span.nearest(1)),
        other => other.span,
    };
    let all = Estimate::high(model, &|count| count.span(&span_of).most).round(WHOLE);
    all.min(LARGEST_CASE).max(smallest(model))
}

/// Refuses a description in which one word, array or list alone can pass the input limit.
pub(super) fn refuse_too_large(model: &Model) -> Parsed<()> {
    let fewest = |count: &Expression| model.span(count).least;
    let low = Estimate::low(model, &fewest);
    let variables = model.variables.iter().enumerate();
    for (id, variable) in variables.filter(|(_, variable)| variable.is_chosen()) {
        if variable.pattern().is_some() {
            require_fit(
                "at its longest this word",
                variable.span.most,
                variable.place,
            )?;
        }
        if let Some(length) = &variable.length {
            let bytes = model.span(length).most.saturating_mul(low.value(id));
            require_fit("at its longest this array", bytes, variable.place)?;
        }
    }
    for (index, block) in model.blocks.iter().enumerate().rev() {
        let what = match index {
            WHOLE => "even the smallest input",
            _ => "at its longest this list",
        };
        let rounds = model.span(&block.count).most;
        require_fit(what, rounds.saturating_mul(low.round(index)), block.place)?;
    }
    Ok(())
}

fn require_fit(what: &str, bytes: i128, place: Place) -> Parsed<()> {
    if bytes <= INPUT_LIMIT {
        return Ok(());
    }
    let limit = INPUT_LIMIT >> 20;
    place.fail(format!(
        "{what} takes more than the input limit of {limit} MiB; state smaller sizes"
    ))
}
