//! Follows the layout once, and writes the input that a sequence of choices stands for.

use super::choices::{Choices, DeadEnd, Walked};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{Block, Ending, Field, Line, Model, RuleId, Step, WHOLE};
use crate::input::description::numerals;
use crate::input::description::pattern::{Pattern, counts};
use crate::input::description::text::end_line;
use crate::input::description::tracker::Tracker;

pub(super) struct Walk<'a> {
    model: &'a Model,
    largest_size: i128,
    pub choices: Choices,
    /// Whether `largest_size` has ruled out a choice in any walk so far.
    pub is_cut: bool,
    text: String,
    /// The size of what is written so far.
    size: i128,
    tracker: Tracker<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(model: &'a Model, largest_size: u32, choices: Choices) -> Self {
        Self {
            model,
            largest_size: largest_size.into(),
            choices,
            is_cut: false,
            text: String::new(),
            size: 0,
            tracker: Tracker::new(model, &[]),
        }
    }

    /// The size and the text of the input that the choices now lead to, if they lead to one.
    pub fn input(&mut self) -> Option<(u32, &str)> {
        self.text.clear();
        self.size = 0;
        self.tracker.reset();
        let walked = self.block(&self.model.blocks[WHOLE]);
        self.choices.spend(self.text.len()).and(walked).ok()?;
        self.text = self.model.as_input(std::mem::take(&mut self.text))?;
        Some((self.size as u32, &self.text))
    }

    fn block(&mut self, block: &'a Block) -> Walked {
        if let Ending::Open { count, .. } = block.ending {
            self.tracker.values[count] = self.number(count)?;
        }
        for round in 0..self.count(&block.count)? {
            let start = self.text.len();
            self.tracker.enter(block.position, round);
            self.round(block)?;
            // A round that writes nothing would be followed only by others like it.
            if self.text.len() == start {
                break;
            }
        }
        if let Ending::Open { count, .. } = block.ending {
            let rounds = self.tracker.values[count];
            self.tracker.hidden_count(count, rounds).or(Err(DeadEnd))?;
        }
        if let Some(last) = block.ending.last_line() {
            self.text.extend([last, "\n"]);
        }
        self.finish(&block.rules)
    }

    fn round(&mut self, block: &'a Block) -> Walked {
        let steps = match block.is_choice {
            true => std::slice::from_ref(self.choices.one_of(&block.steps)?),
            false => &block.steps,
        };
        steps.iter().try_for_each(|step| match step {
            Step::Line(line) => self.line(line),
            Step::Block(inner) => self.block(&self.model.blocks[*inner]),
        })
    }

    fn line(&mut self, line: &Line) -> Walked {
        let start = self.text.len();
        for field in &line.fields {
            match field {
                Field::Literal(literal) => self.text.extend([literal, " "]),
                Field::Variable(id) => self.field(*id)?,
            }
        }
        end_line(&mut self.text, start);
        self.choices.spend(1)
    }

    fn field(&mut self, id: Id) -> Walked {
        let variable = &self.model.variables[id];
        if let Some(count) = self.model.open_count(id) {
            let length = self.number(count)?;
            self.tracker.hidden_count(count, length).or(Err(DeadEnd))?;
        }
        let length = (variable.length.as_ref()).map_or(Ok(1), |length| self.count(length))?;
        for index in 0..length {
            let start = self.text.len();
            self.tracker.enter(variable.position, index);
            self.tracker.recall(id);
            let value = match variable.pattern() {
                Some(pattern) => self.word(id, pattern)?,
                None => {
                    let value = self.number(id)?;
                    numerals::write(&mut self.text, value, variable.places());
                    value
                }
            };
            let token = &self.text[start..];
            self.tracker.token(id, value, token).or(Err(DeadEnd))?;
            self.text.push(' ');
        }
        self.finish(&variable.own_rules)
    }

    fn number(&mut self, id: Id) -> Walked<i128> {
        let bounds = self.bounds(id)?;
        if self.model.variables[id].size.is_none() {
            return self.near_the_least(bounds);
        }
        let small = self.small_counts(bounds);
        let count = self.choices.choose(small)?;
        self.note_count(count, bounds);
        Ok(count)
    }

    /// Writes a word, and returns its length.
    fn word(&mut self, id: Id, pattern: &Pattern) -> Walked<i128> {
        let (start, bounds) = (self.text.len(), self.bounds(id)?);
        let length_is_a_size = leaves_a_count_open(pattern);
        let lengths = match length_is_a_size {
            true => self.small_counts(bounds),
            false => bounds,
        };
        self.letters(pattern, start as i128 + lengths.most)?;
        let length = (self.text.len() - start) as i128;
        if length_is_a_size {
            self.note_count(length, bounds);
        }
        Ok(length)
    }

    /// Writes letters that match the pattern, while the text stays within `end` bytes.
    fn letters(&mut self, pattern: &Pattern, end: i128) -> Walked {
        let room = end - self.text.len() as i128;
        match pattern {
            Pattern::Letter(_) if room < 1 => Err(DeadEnd),
            Pattern::Letter(letters) => {
                let position = self.near_the_least(Span::new(0, letters.len() as i128 - 1))?;
                self.text.push(letters[position as usize]);
                Ok(())
            }
            Pattern::Sequence(parts) => parts.iter().try_for_each(|part| self.letters(part, end)),
            Pattern::Either(parts) => {
                let part = self.choices.one_of(parts)?;
                self.letters(part, end)
            }
            Pattern::Repeat { part, least, most } => {
                let stated = counts(least, most, &self.tracker.values);
                // Rounds beyond the room that is left could only be empty.
                let useful = Span::new(stated.least, room.max(stated.least));
                let rounds = self.choices.choose(stated.within(useful))?;
                (0..rounds).try_for_each(|_| {
                    self.choices.spend(1)?;
                    self.letters(part, end)
                })
            }
        }
    }

    /// The values that the variable may take, given those before it.
    fn bounds(&self, id: Id) -> Walked<Span> {
        let bounds = self.model.domain(id).rough(&self.tracker.values);
        if bounds.is_empty() {
            Err(DeadEnd)
        } else {
            Ok(bounds)
        }
    }

    fn near_the_least(&mut self, bounds: Span) -> Walked<i128> {
        let near = self.cut(bounds, bounds.least + self.largest_size);
        let value = self.choices.choose(near)?;
        self.size = self.size.max(value - bounds.least);
        Ok(value)
    }

    fn small_counts(&mut self, bounds: Span) -> Span {
        self.cut(bounds, bounds.least.max(self.largest_size))
    }

    fn note_count(&mut self, count: i128, bounds: Span) {
        if count > bounds.least {
            self.size = self.size.max(count);
        }
    }

    fn cut(&mut self, bounds: Span, most: i128) -> Span {
        self.is_cut |= most < bounds.most;
        Span::new(bounds.least, most.min(bounds.most))
    }

    fn count(&self, count: &Expression) -> Walked<usize> {
        count.count(&self.tracker.values).ok_or(DeadEnd)
    }

    fn finish(&mut self, rules: &[RuleId]) -> Walked {
        self.tracker.end_list(rules).or(Err(DeadEnd))
    }
}

fn leaves_a_count_open(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Letter(_) => false,
        Pattern::Sequence(parts) | Pattern::Either(parts) => parts.iter().any(leaves_a_count_open),
        Pattern::Repeat { part, least, most } => least != most || leaves_a_count_open(part),
    }
}
