//! Whether an input is legal, and if not, which line breaks which constraint.

use std::fmt;

use super::Description;
use super::expression::{Expression, Id};
use super::input::{Input, Tokens, choice};
use super::mistake::Place;
use super::model::{Block, Ending, Field, Kind, Line, Model, RuleId, Step, WHOLE};
use super::numerals;
use super::tally::{Tally, key};
use crate::base::text::{clip, escape};

#[derive(Debug)]
pub(crate) struct Violation {
    /// Of the input, from 1.
    line: usize,
    cause: String,
    /// Of the constraint, or of the line of the layout.
    pub(super) place: Place,
    /// That line of the description, and where it is.
    broken: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "line {}: {}, which breaks {}",
            self.line,
            escape(&self.cause),
            escape(&self.broken)
        )
    }
}

impl std::error::Error for Violation {}

type Checked = Result<(), Violation>;

/// Tells `observe` of each value in turn, or of its length if it is a word.
pub(super) fn check(
    description: &Description,
    input: &str,
    observe: &mut dyn FnMut(Id, i128),
) -> Checked {
    let model = &description.model;
    let mut checker = Checker {
        description,
        model,
        input: Input::new(input),
        values: vec![0; model.variables.len()],
        keys: vec![0; model.variables.len()],
        tallies: model.rules.iter().map(|_| Tally::default()).collect(),
        observe,
    };
    checker.block(&model.blocks[WHOLE])?;
    if checker.input.is_at_end() {
        return Ok(());
    }
    while checker
        .input
        .take_line()
        .is_some_and(|line| line.trim_ascii().is_empty())
    {}
    Err(Violation {
        broken: format!("the layout in {}", description.name),
        ..checker.violation(Place::START, "the input goes on after its end")
    })
}

struct Checker<'a> {
    description: &'a Description,
    model: &'a Model,
    input: Input<'a>,
    values: Vec<i128>,
    keys: Vec<i128>,
    tallies: Vec<Tally>,
    observe: &'a mut dyn FnMut(Id, i128),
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

    fn count(&self, count: &Expression, place: Place) -> Result<usize, Violation> {
        (count.count(&self.values))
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
            self.round(block)?;
            // Every other round would be as empty.
            if self.input.line_number == start {
                break;
            }
            rounds += 1;
        }
        if let Ending::Open { count, last_line } = &block.ending {
            if let Some(last) = last_line
                && self.input.take_line().map(str::trim_ascii_end) != Some(last)
            {
                return Err(self.violation(block.place, format!("the line `{last}` is missing")));
            }
            self.accept(*count, rounds as i128, "")?;
        }
        self.finish(&block.rules)
    }

    fn round(&mut self, block: &'a Block) -> Checked {
        if block.is_choice {
            let text = self.input.take_line().unwrap_or("");
            return match choice(self.model, block, text) {
                Some(line) => self.line(line, text),
                None if text.is_empty() => Err(self.violation(block.place, "a line is missing")),
                None => Err(self.violation(
                    block.place,
                    format!("`{}` is none of the choices", clip(text, 40)),
                )),
            };
        }
        block.steps.iter().try_for_each(|step| match step {
            Step::Block(inner) => self.block(&self.model.blocks[*inner]),
            Step::Line(line) => match self.input.take_line() {
                Some(text) => self.line(line, text),
                None => Err(self.violation(line.place, "a line is missing")),
            },
        })
    }

    fn line(&mut self, line: &Line, text: &str) -> Checked {
        let mut tokens = Tokens::new(text);
        for (position, field) in (1..).zip(&line.fields) {
            match field {
                Field::Literal(literal) if tokens.take() == literal => {}
                Field::Literal(literal) => {
                    return Err(self.violation(line.place, format!("`{literal}` is missing")));
                }
                &Field::Variable(id) => {
                    self.field(id, &mut tokens, position == line.fields.len())?
                }
            }
        }
        match tokens.is_at_end() {
            true => Ok(()),
            false => Err(self.violation(
                line.place,
                format!("`{}` is left over", clip(tokens.take_rest().trim(), 40)),
            )),
        }
    }

    fn field(&mut self, id: Id, tokens: &mut Tokens<'_>, is_last: bool) -> Checked {
        let variable = &self.model.variables[id];
        if let (Some(pattern), None, true) = (variable.pattern(), &variable.length, is_last) {
            self.value(id, tokens.take_last_word(pattern, &self.values))?;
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
                return Err(self.violation(variable.place, cause));
            }
            self.value(id, token)?;
        }
        self.finish(&variable.own_rules)
    }

    fn value(&mut self, id: Id, token: &str) -> Checked {
        let variable = &self.model.variables[id];
        let shown = || format!("{} is `{}`", variable.name, clip(token, 40));
        match &variable.kind {
            &Kind::Number { places } => {
                let value = numerals::read(token, places).ok_or_else(|| {
                    let kind = match places {
                        0 => "plain whole number".to_owned(),
                        _ => format!("plain number with up to {places} places"),
                    };
                    self.violation(variable.place, format!("{} and no {kind}", shown()))
                })?;
                self.keys[id] = value;
                self.accept(id, value, token)
            }
            Kind::Word { pattern, place } if !pattern.matches(token, &self.values) => {
                Err(self.violation(*place, format!("{} (length {})", shown(), token.len())))
            }
            Kind::Word { .. } => {
                if !variable.rules.is_empty() {
                    self.keys[id] = key(token).into();
                }
                self.accept(id, token.len() as i128, token)
            }
        }
    }

    fn accept(&mut self, id: Id, value: i128, token: &str) -> Checked {
        let variable = &self.model.variables[id];
        self.values[id] = value;
        if let Some(broken) = variable
            .checks
            .iter()
            .find(|check| !check.holds(&self.values))
        {
            return Err(self.violation(broken.place, self.shown(broken.variables())));
        }
        for &index in &variable.rules {
            let rule = &self.model.rules[index];
            if rule.last == id {
                let added =
                    self.tallies[index].add(self.model, rule, &self.values, &self.keys, token);
                added.map_err(|cause| {
                    self.violation(
                        rule.place,
                        format!("{} is `{}` and {cause}", variable.name, clip(token, 40)),
                    )
                })?;
            }
        }
        (self.observe)(id, value);
        Ok(())
    }

    fn finish(&mut self, rules: &[RuleId]) -> Checked {
        rules.iter().try_for_each(|&index| {
            let rule = &self.model.rules[index];
            let finished = std::mem::take(&mut self.tallies[index]).finish(rule, &self.values);
            finished.map_err(|cause| self.violation(rule.place, cause))
        })
    }

    /// Such as "k is 7 and n is 5".
    fn shown(&self, mut ids: Vec<Id>) -> String {
        ids.sort_unstable();
        ids.dedup();
        let show = |&id: &Id| {
            let variable = &self.model.variables[id];
            let mut text = match variable.pattern() {
                Some(_) => format!("len({}) is ", variable.name),
                None => format!("{} is ", variable.name),
            };
            numerals::write(&mut text, self.values[id], variable.places());
            text
        };
        ids.iter().rev().map(show).collect::<Vec<_>>().join(" and ")
    }
}
