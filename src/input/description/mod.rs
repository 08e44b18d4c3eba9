//! The input description: one short text that checks, makes and shrinks a problem's inputs.
//! `docs/descriptions.md` gives the language.
//!
//! `parse` turns the text into a `Model`, and `limits` and `roles` work out what follows from it.
//! Four modules then follow the model's layout: `check` reads an input, `make` writes a random one,
//! `exhaust` writes every small one, and `edit` copies one with a change.
//! `shrink` and `mutate` choose those changes.

mod arguments;
mod bytes;
mod check;
mod comparison;
mod dimensions;
mod domain;
mod edit;
mod error;
mod exhaust;
mod expression;
mod implied;
mod letter_class;
mod limits;
mod make;
mod marks;
mod memory;
mod model;
mod mutate;
pub(super) mod numerals;
mod parse;
mod pattern;
mod reach;
mod roles;
mod shrink;
mod stats;
mod tally;
#[cfg(test)]
pub(super) mod tests;
mod text;
mod tracker;

use std::path::Path;

use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::file::read_at_most;
use crate::base::text::decode;
use crate::input::shapes::{Dictionary, Scale, Swarm};
pub(crate) use check::Violation;
pub(crate) use dimensions::{Axis, Dimension, Sizes};
use error::{Parsed, Place};
pub(crate) use exhaust::AllInputs;
pub(super) use letter_class::letter_class;
use make::Stuck;
pub(super) use marks::{GUESS_MARK, UNCLEAR_MARK, guessed, not_understood};
use model::Model;
pub(crate) use mutate::{LARGEST_MUTANT, Mutation};
pub(crate) use reach::Reach;

/// The most bytes of a description, comments included.
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Description {
    /// What messages call the description, such as its file's name.
    name: String,
    /// As it was written, and as `describe` prints it.
    text: String,
    /// The description's lines, without their comments.
    lines: Vec<String>,
    model: Model,
}

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_at_most(path, LARGEST_FILE)?;
        Self::parse(&path.display().to_string(), &decode(&bytes))
    }

    /// `name` is what messages call the description.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let text = decode(text.as_bytes());
        let described = Self::build(name, &text);
        (described.and_then(|described| described.find_an_input().map(|()| described)))
            .map_err(|error| error.into_error(name, &text))
    }

    /// Parses a candidate that will only check inputs. It is not shown that any input can be made,
    /// which is slow for one that contradicts itself.
    pub fn checker(text: &str) -> Option<Self> {
        Self::build("", text).ok()
    }

    /// A hash of the description. Comments, line ends and trailing spaces do not change it.
    pub fn fingerprint(&self) -> String {
        digest([self.lines.join("\n").trim_end()])
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Makes a legal input, as a pure function of the swarm. `None` if its choices lead to none;
    /// another swarm's may.
    pub fn generate(&self, swarm: &mut Swarm<'_>) -> Option<String> {
        self.attempt(swarm).ok()
    }

    /// About how many bytes a largest case has.
    pub fn largest_bytes(&self) -> u64 {
        bytes::largest(&self.model) as u64
    }

    /// Holds an input only to the lines that are not guessed.
    pub fn check_stated(&self, input: &str) -> Result<(), Violation> {
        let waived = self.guessed_lines();
        match check::check_waiving(self, input, &waived, &mut |_, _, _| {}) {
            // Past a guessed line of the layout, nothing can be read.
            Err(violation) if waived.contains(&violation.place.line) => Ok(()),
            checked => checked,
        }
    }

    pub fn check(&self, input: &str) -> Result<(), Violation> {
        check::check(self, input, &mut |_, _, _| {})
    }

    fn build(name: &str, text: &str) -> Parsed<Self> {
        let lines = parse::plain_lines(text);
        let mut model = match arguments::with_stand_in(&lines) {
            Some(lines) => arguments::model(parse::parse(&lines)?)?,
            None => parse::parse(&lines)?,
        };
        limits::derive(&mut model)?;
        bytes::refuse_too_large(&model)?;
        roles::assign(&mut model);
        Ok(Self {
            name: name.to_owned(),
            text: text.to_owned(),
            lines,
            model,
        })
    }

    /// Refuses a description for which no input can be made. Reasoning on bounds misses some
    /// contradictions, such as `a < b` with `b < a`.
    fn find_an_input(&self) -> Parsed<()> {
        const MOST_SEEDS: i128 = 40;
        const MOST_BYTES: i128 = 1 << 20;
        let dictionary = Dictionary::default();
        let mut place = Place::START;
        for seed in 0..(MOST_BYTES / bytes::smallest(&self.model)).clamp(2, MOST_SEEDS) {
            let scale = [Scale::Tiny, Scale::Tiny, Scale::Small, Scale::Medium][seed as usize % 4];
            match self.attempt(&mut Swarm::new(seed as u64, scale, &dictionary)) {
                Ok(_) => return Ok(()),
                Err(stuck) => place = stuck.0,
            }
        }
        place.fail("no input was found that gets past this; the constraints cannot all hold, or too rarely")
    }

    /// Makes a legal input in a few tries. One may fail, as when a list that may be empty turns out
    /// to have no legal item.
    fn attempt(&self, swarm: &mut Swarm<'_>) -> Result<String, Stuck> {
        let mut attempts_left = if swarm.scale() < Scale::Medium { 8 } else { 2 };
        loop {
            let made = make::make(&self.model, swarm);
            let made = made.and_then(|text| self.model.as_input(text).ok_or(Stuck(Place::START)));
            let made = made.and_then(|input| match self.check(&input) {
                Ok(()) => Ok(input),
                Err(violation) => Err(Stuck(violation.place)),
            });
            attempts_left -= 1;
            if made.is_ok() || attempts_left == 0 {
                return made;
            }
        }
    }
}
