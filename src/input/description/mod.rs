//! The input description: one short text that checks, makes and shrinks a problem's inputs.
//! `docs/descriptions.md` gives the language.
//!
//! `parse` turns the text into a `Model`, and `limits` and `roles` work out what follows from it.
//! Four modules then follow the model's layout: `check` reads an input, `make` writes a random one,
//! `exhaust` writes every small one, and `shrink` copies one with an edit. `infer` goes the other
//! way, from example inputs to a text.

mod bytes;
mod check;
mod comparison;
mod domain;
mod error;
mod exhaust;
mod expression;
mod implied;
mod infer;
mod limits;
mod make;
mod memory;
mod model;
mod numerals;
mod parse;
mod pattern;
mod roles;
mod shrink;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tracker;
mod union_find;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::base::text::decode;
use crate::input::derived::{InputModel, Reach};
use crate::input::shapes::{Dictionary, Scale, Swarm};
pub(crate) use check::Violation;
use error::{Parsed, Place};
pub(crate) use exhaust::AllInputs;
pub(crate) use infer::infer;
use make::Stuck;
use model::Model;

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
        // Opening a pipe could wait for ever.
        if !path.metadata().map_err(Error::io("read", path))?.is_file() {
            return Err(Error::NotRegularFile(path.to_owned()));
        }
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        let name = path.display().to_string();
        if read.map_err(Error::io("read", path))? as u64 > LARGEST_FILE {
            return Err(Error::TooLarge {
                what: name,
                limit: LARGEST_FILE,
            });
        }
        Self::parse(&name, &decode(&bytes))
    }

    /// `name` is what messages call the description.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let text = decode(text.as_bytes());
        Self::build(name, &text).map_err(|error| error.into_error(name, &text))
    }

    /// A hash of the description. Comments, line ends and trailing spaces do not change it.
    pub fn fingerprint(&self) -> String {
        digest([self.lines.join("\n").trim_end()])
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether any line is guessed, so that nothing vouches for the inputs that it makes.
    pub fn is_guessed(&self) -> bool {
        self.guesses().next().is_some()
    }

    /// The lines that end in `# guessed`, without that mark.
    pub fn guesses(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(without_guess_mark)
    }

    /// Makes a legal input, as a pure function of the swarm. `None` if its choices lead to none;
    /// another swarm's may.
    pub fn generate(&self, swarm: &mut Swarm<'_>) -> Option<String> {
        self.attempt(swarm).ok()
    }

    pub fn check(&self, input: &str) -> Result<(), Violation> {
        check::check(self, input, &mut |_, _| {})
    }

    fn build(name: &str, text: &str) -> Parsed<Self> {
        let lines = parse::plain_lines(text);
        let mut model = parse::parse(&lines)?;
        limits::derive(&mut model)?;
        bytes::refuse_too_large(&model)?;
        roles::assign(&mut model);
        let description = Self {
            name: name.to_owned(),
            text: text.to_owned(),
            lines,
            model,
        };
        description.find_an_input()?;
        Ok(description)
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
            let made = make::make(&self.model, swarm).and_then(|input| match self.check(&input) {
                Ok(()) => Ok(input),
                Err(violation) => Err(Stuck(violation.place)),
            });
            attempts_left -= 1;
            if made.is_ok() || attempts_left == 0 {
                return made;
            }
        }
    }

    /// The names of the variables whose bounds leave them a choice, and each variable's position
    /// among those names.
    fn bounded(&self) -> (Vec<String>, Vec<Option<usize>>) {
        let mut names = Vec::new();
        let position = |variable: &model::Variable| {
            let name = match variable.pattern() {
                _ if !variable.is_chosen() || variable.span.least == variable.span.most => {
                    return None;
                }
                Some(pattern) if pattern.width().is_some() || pattern.alphabet().is_none() => {
                    return None;
                }
                Some(_) => format!("len({})", variable.name),
                None => variable.name.clone(),
            };
            if !names.contains(&name) {
                names.push(name.clone());
            }
            names.iter().position(|known| *known == name)
        };
        let positions = self.model.variables.iter().map(position).collect();
        (names, positions)
    }
}

/// `None` unless the line ends in `# guessed`.
fn without_guess_mark(line: &str) -> Option<&str> {
    let before = line.trim_end().strip_suffix("guessed")?.trim_end();
    Some(before.strip_suffix('#')?.trim())
}

impl InputModel for Description {
    fn fingerprint(&self) -> String {
        self.fingerprint()
    }

    fn source(&self) -> &'static str {
        "the description"
    }

    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>> {
        Ok(self.generate(swarm))
    }

    fn largest_bytes(&self) -> u64 {
        bytes::largest(&self.model) as u64
    }

    fn variables(&self) -> Vec<String> {
        self.bounded().0
    }

    fn reach(&self, input: &str) -> Result<Vec<Reach>> {
        let (names, positions) = self.bounded();
        let mut reach = vec![Reach::default(); names.len()];
        let checked = check::check(self, input, &mut |id, value| {
            if let Some(position) = positions[id] {
                let span = self.model.variables[id].span;
                reach[position].least |= value == span.least;
                reach[position].most |= value == span.most;
            }
        });
        checked.map_err(|violation| Error::IllegalInput(violation.to_string()))?;
        Ok(reach)
    }
}
