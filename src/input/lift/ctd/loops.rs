//! A script's loops: blocks of lines, arrays, rows of letters, and loops that only assert.

use super::syntax::{Command, Term};
use super::{Meaning, READS, Translator, refusal};
use crate::base::error::Result;
use crate::input::lift::draft::{List, Variable};
use crate::input::lift::harness::OPEN;
use crate::input::lift::layout::indented;
use crate::input::lift::patterns::class;

impl Translator {
    /// Gives the command that separates the rounds.
    pub(super) fn repeated<'a>(
        &mut self,
        command: &Command<'a>,
        conditions: &[(&Term<'_>, bool)],
    ) -> Result<Option<&'a str>> {
        let Term { head, parts } = &command.term;
        let (position, parts) = parts.split_at(parts.len().min(head.ends_with('I').into()));
        let (test, separator) = (
            parts.first().ok_or_else(|| refusal(command))?,
            parts.get(1).map(|part| part.head),
        );
        let is_block = command.has(&["NEWLINE"]);
        let (count, until) = match self.count(command, test, is_block) {
            Some(count) => count,
            None if command.has(&READS) => return Err(refusal(command)),
            None => {
                self.not_understood(command);
                self.forget(command);
                return Ok(None);
            }
        };
        let is_zero = |name: &&str| matches!(self.meanings.get(*name), Some(Meaning::Value(value)) if value == "0");
        let totals = Vec::from_iter(command.set_names().into_iter().filter(is_zero));
        self.forget(command);
        let (start, before) = (self.draft.variables.len(), self.meanings.clone());
        let list = List {
            start,
            count: count.clone(),
        };
        let outer = self.list.replace(list.clone());
        let (lines, fields) = (self.draft.layout.len(), self.fields.len());
        let was_spaced = self.is_spaced || fields == 0;
        self.depth += 1;
        self.meanings.extend(
            position
                .iter()
                .map(|name| (name.head.to_owned(), Meaning::Position(self.depth))),
        );

        self.commands(&command.body, conditions)?;
        let sums = Vec::from_iter(
            totals
                .iter()
                .filter_map(|name| Some(((*name).to_owned(), self.sum(command, name)?))),
        );
        let said = if is_block {
            let is_ended =
                separator.is_none() || separator == Some("NEWLINE") && self.literal("\n").is_some();
            let body = self.draft.layout.split_off(lines);
            self.draft
                .layout
                .extend(indented(&format!("{count} times{until}"), body));
            is_ended && fields == 0 && self.fields.is_empty()
        } else if command.has(&READS) {
            let is_one_value =
                self.fields.len() == fields + 1 && self.draft.variables.len() == start + 1;
            is_one_value
                && !self.is_spaced
                && self.array(list, until, separator, was_spaced).is_some()
        } else {
            true
        };

        // After the loop a plain name has its last value, for which a description has no word.
        self.meanings.retain(|name, meaning| match meaning {
            Meaning::Read(id) => *id < start,
            Meaning::Items(_) => true,
            Meaning::Position(depth) => *depth < self.depth,
            Meaning::Value(_) => before.contains_key(name),
        });
        self.meanings.extend(sums);
        (self.list, self.depth) = (outer, self.depth - 1);
        said.then_some(separator).ok_or_else(|| refusal(command))
    }

    /// The count, and the words that follow it if the input does not have it.
    fn count(
        &mut self,
        command: &Command<'_>,
        test: &Term<'_>,
        is_block: bool,
    ) -> Option<(String, &'static str)> {
        if command.term.head.starts_with("REP") {
            return Some((
                self.expression(test, false)
                    .or(self.expression(test, true))?,
                "",
            ));
        }
        let peeks = |term: &Term<'_>, letter| {
            term.head == "MATCH"
                && term.parts.first().and_then(Term::text).as_deref() == Some(letter)
        };
        let is_open = match (test.head, &test.parts[..]) {
            ("!", [end]) if is_block => end.head == "ISEOF",
            ("!", [end]) => peeks(end, "\n"),
            _ => !is_block && peeks(test, " "),
        };
        let name = is_open.then(|| self.name("k"))?;
        let (low, high) = (
            u8::from(is_block || test.head == "!").to_string(),
            OPEN.to_string(),
        );
        self.draft.variables.push(Variable {
            name: name.clone(),
            low,
            high,
            most: OPEN,
            ..Variable::default()
        });
        Some((name, " until end"))
    }

    /// Turns the one value that a loop has read into an array, or into a word if nothing parts them.
    fn array(
        &mut self,
        list: List,
        until: &str,
        separator: Option<&str>,
        was_spaced: bool,
    ) -> Option<()> {
        let variable = self
            .draft
            .variables
            .last_mut()
            .filter(|own| own.array.is_none())?;
        if separator == was_spaced.then_some("SPACE") {
            *self.fields.last_mut()? += &format!("[{}{until}]", list.count);
            variable.array = Some(list);
            return Some(());
        }
        let word = variable
            .pattern
            .as_mut()
            .filter(|_| separator.is_none() && until.is_empty())?;
        word.text
            .take()
            .filter(|text| *text == class(&word.letters))?;
        (variable.low, variable.high) = (list.count.clone(), list.count);
        self.meanings
            .retain(|_, meaning| !matches!(meaning, &mut Meaning::Items(id) if id == list.start));
        Some(())
    }

    /// What a name that starts at 0 is after the loop, if all that the loop does to it is to add
    /// values of its own.
    fn sum(&self, command: &Command<'_>, name: &str) -> Option<Meaning> {
        let is_set_once = command
            .set_names()
            .iter()
            .filter(|own| **own == name)
            .count()
            == 1;
        let sets = command
            .body
            .iter()
            .filter(|inner| is_set_once && inner.term.head == "SET");
        let set = sets
            .flat_map(|set| &set.term.parts)
            .find(|set| set.head == "=" && set.parts[0].head == name)?;
        match (set.parts[1].head, &set.parts[1].parts[..]) {
            ("+", [own, term])
                if own.head == name
                    && own.parts.is_empty()
                    && self.expression(term, true)?.contains("_i") =>
            {
                Some(Meaning::Value(format!(
                    "sum({})",
                    self.expression(term, false)?
                )))
            }
            _ => None,
        }
    }
}
