//! Whether an input is legal, and if not, which line breaks which constraint.

use super::Description;
use super::arguments::Misfit;
use super::error::Place;
use super::expression::{Expression, Id};
use super::model::{Block, Ending, Field, Kind, Line, Model, RuleId, Step, WHOLE};
use super::numerals;
use super::text::{LineReader, Tokens, choice};
use super::tracker::{Broken, Tracker};
use crate::base::text::{clip, escape};

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {}, which breaks {}", escape(cause), escape(broken))]
pub(crate) struct Violation {
    /// The line of the input, counting from 1.
    pub line: usize,
    pub cause: String,
    /// Where the description states what is broken.
    pub(super) place: Place,
    /// How the message quotes that part of the description.
    broken: String,
}

type Checked = Result<(), Violation>;

/// Checks the input, and shows `observe` each value in turn with its text. A word's value is its length.
pub(super) fn check(
    description: &Description,
    input: &str,
    observe: &mut dyn FnMut(Id, i128, &str),
) -> Checked {
    check_waiving(description, input, &[], observe)
}

/// The same, but without the constraints on these lines of the description.
pub(super) fn check_waiving(
    description: &Description,
    input: &str,
    waived: &[usize],
    observe: &mut dyn FnMut(Id, i128, &str),
) -> Checked {
    let model = &description.model;
    let input = &*model.laid_out(input).map_err(|Misfit(line)| Violation {
        line,
        cause: "the argument is missing, or of another shape".to_owned(),
        place: Place::START,
        broken: format!("the layout in {}", description.name),
    })?;
    let mut checker = Checker {
        description,
        model,
        input: LineReader::new(input),
        tracker: Tracker::new(model, waived),
        observe,
    };
    checker.block(&model.blocks[WHOLE])?;
    if checker.input.is_at_end() {
        return Ok(());
    }
    checker.input.take_next_visible_line();
    Err(Violation {
        broken: format!("the layout in {}", description.name),
        ..checker.violation(Place::START, "the input goes on after its end")
    })
}

struct Checker<'a> {
    description: &'a Description,
    model: &'a Model,
    input: LineReader<'a>,
    tracker: Tracker<'a>,
    observe: &'a mut dyn FnMut(Id, i128, &str),
}

impl<'a> Checker<'a> {
    fn violation(&self, place: Place, cause: impl Into<String>) -> Violation {
        let Description { name, lines, .. } = self.description;
        let stated = lines.get(place.line - 1).map_or("", |line| line.trim());
        Violation {
            line: self.input.line_number.max(1),
            cause: cause.into(),
            place,
            broken: format!("`{stated}` ({name}:{})", place.line),
        }
    }

    fn fail(&self, place: Place, cause: impl Into<String>) -> Checked {
        Err(self.violation(place, cause))
    }

    fn count(&self, count: &Expression, place: Place) -> Result<usize, Violation> {
        (count.count(&self.tracker.values))
            .ok_or_else(|| self.violation(place, "a count is negative or too large"))
    }

    fn block(&mut self, block: &'a Block) -> Checked {
        let count = match block.ending {
            Ending::Counted => self.count(&block.count, block.place)?,
            Ending::Open { .. } => usize::MAX,
        };
        let mut rounds = 0;
        while rounds < count && !self.input.is_at(&block.ending) {
            let start = self.input.line_number;
            self.tracker.enter(block.position, rounds);
            self.round(block)?;
            // A round that reads nothing would be followed only by others like it.
            if self.input.line_number == start {
                break;
            }
            rounds += 1;
        }
        if let Some(last) = block.ending.last_line()
            && self.input.take_line().map(str::trim_ascii_end) != Some(last)
        {
            return self.fail(block.place, format!("the line `{last}` is missing"));
        }
        if let Ending::Open { count, .. } = block.ending {
            self.open_count(count, rounds)?;
        }
        self.finish(&block.rules)
    }

    fn open_count(&mut self, id: Id, count: usize) -> Checked {
        let accepted = self.tracker.hidden_count(id, count as i128);
        accepted.map_err(|broken| self.explain(broken, id, ""))?;
        (self.observe)(id, count as i128, "");
        Ok(())
    }

    fn round(&mut self, block: &'a Block) -> Checked {
        if block.is_choice {
            let text = self.input.take_line().unwrap_or("");
            return match choice(self.model, block, text) {
                Some(line) => self.line(line, text),
                None if text.is_empty() => self.fail(block.place, "a line is missing"),
                None => {
                    let cause = format!("`{}` is none of the choices", clip(text, 40));
                    self.fail(block.place, cause)
                }
            };
        }
        block.steps.iter().try_for_each(|step| match step {
            Step::Block(inner) => self.block(&self.model.blocks[*inner]),
            Step::Line(line) => match self.input.take_line() {
                Some(text) => self.line(line, text),
                None => self.fail(line.place, "a line is missing"),
            },
        })
    }

    fn line(&mut self, line: &Line, text: &str) -> Checked {
        let mut tokens = Tokens::new(text);
        for (position, field) in (1..).zip(&line.fields) {
            match field {
                Field::Literal(literal) if tokens.take() == literal => {}
                Field::Literal(literal) => {
                    return self.fail(line.place, format!("`{literal}` is missing"));
                }
                &Field::Variable(id) => {
                    self.field(id, &mut tokens, line.fields.len() - position)?
                }
            }
        }
        if !tokens.is_at_end() {
            let rest = clip(tokens.take_rest().trim(), 40);
            return self.fail(line.place, format!("`{rest}` is left over"));
        }
        Ok(())
    }

    fn field(&mut self, id: Id, tokens: &mut Tokens<'_>, later_fields: usize) -> Checked {
        let variable = &self.model.variables[id];
        if let Some(count) = self.model.open_count(id) {
            self.open_count(count, tokens.left().saturating_sub(later_fields))?;
        }
        if let (Some(pattern), None, 0) = (variable.pattern(), &variable.length, later_fields) {
            self.value(id, tokens.take_last_word(pattern, &self.tracker.values))?;
            return self.finish(&variable.own_rules);
        }
        let length = (variable.length.as_ref())
            .map_or(Ok(1), |length| self.count(length, variable.place))?;
        for read in 0..length {
            let (is_at_end, token, name) = (tokens.is_at_end(), tokens.take(), &variable.name);
            if token.is_empty() {
                let cause = match variable.length {
                    _ if !is_at_end => format!("there is a space too many before `{name}`"),
                    Some(_) => format!("`{name}` has only {read} of its {length} values"),
                    None => format!("`{name}` is missing"),
                };
                return self.fail(variable.place, cause);
            }
            self.tracker.enter(variable.position, read);
            self.value(id, token)?;
        }
        self.finish(&variable.own_rules)
    }

    fn value(&mut self, id: Id, token: &str) -> Checked {
        let variable = &self.model.variables[id];
        let value = match &variable.kind {
            &Kind::Number { places } => numerals::read(token, places).ok_or_else(|| {
                let kind = match places {
                    0 => "plain whole number".to_owned(),
                    _ => format!("plain number with up to {places} places"),
                };
                let cause = format!("{} and no {kind}", self.quote(id, token));
                self.violation(variable.place, cause)
            })?,
            Kind::Word { pattern, place }
                if self.tracker.applies(*place)
                    && !pattern.matches(token, &self.tracker.values) =>
            {
                let cause = format!("{} (length {})", self.quote(id, token), token.len());
                return self.fail(*place, cause);
            }
            Kind::Word { .. } => token.len() as i128,
        };
        self.tracker.recall(id);
        let accepted = self.tracker.token(id, value, token);
        accepted.map_err(|broken| self.explain(broken, id, token))?;
        (self.observe)(id, value, token);
        Ok(())
    }

    fn finish(&mut self, rules: &[RuleId]) -> Checked {
        let ended = self.tracker.end_list(rules);
        ended.map_err(|(place, cause)| self.violation(place, cause))
    }

    fn explain(&self, broken: Broken<'_>, id: Id, token: &str) -> Violation {
        match broken {
            Broken::Comparison(check) => self.violation(check.place, self.shown(check.variables())),
            Broken::Rule { place, cause } => {
                self.violation(place, format!("{} and {cause}", self.quote(id, token)))
            }
        }
    }

    fn quote(&self, id: Id, token: &str) -> String {
        format!("{} is `{}`", self.model.variables[id].name, clip(token, 40))
    }

    /// Gives the variables' latest values, such as "k is 7 and n is 5".
    fn shown(&self, ids: Vec<Id>) -> String {
        let show = |&id: &Id| {
            let variable = &self.model.variables[id];
            let mut text = match variable.pattern() {
                _ if variable.range().is_some() => "the position is ".to_owned(),
                Some(_) => format!("len({}) is ", variable.name),
                None => format!("{} is ", variable.name),
            };
            numerals::write(&mut text, self.tracker.values[id], variable.places());
            text
        };
        ids.iter().rev().map(show).collect::<Vec<_>>().join(" and ")
    }
}
