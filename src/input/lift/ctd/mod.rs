//! Translates a script in checktestdata's language. Nothing runs it, so whatever a description
//! cannot say is marked as not understood, or refused if it concerns the layout.

mod assertions;
mod loops;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use super::draft::{Draft, Id, List, Variable};
use super::harness::OPEN;
use super::names::distinct_name;
use super::patterns::{self, Dialect};
use super::{NAME, cannot, cannot_describe};
use crate::base::error::{Error, Result};
use crate::base::text::{clip, escape, pattern};
use crate::input::description::Description;
use crate::program::build::Source;
use syntax::{Command, Term};

const LARGEST_SCRIPT: usize = 64 << 10;
const MOST_VARIABLES: usize = 100;
const READS: [&str; 7] = [
    "INT", "FLOAT", "FLOATP", "REGEX", "STRING", "SPACE", "NEWLINE",
];

pub(crate) fn lift_ctd(path: &Path) -> Result<Description> {
    translate(&Source::read(path)?.text)
}

fn translate(script: &str) -> Result<Description> {
    if script.len() > LARGEST_SCRIPT {
        return Err(cannot(&format!(
            "has more than {} KiB",
            LARGEST_SCRIPT >> 10
        )));
    }
    let commands = syntax::parse(script)
        .map_err(|line| cannot(&format!("is no checktestdata script at line {line}")))?;
    let mut translator = Translator::default();
    translator.commands(&commands, &[])?;
    if !translator.fields.is_empty() {
        return Err(cannot(
            "ends without a line break, which a description cannot say",
        ));
    }
    let text = translator
        .draft
        .text(&Vec::from_iter(&translator.rules()), |_| 1000);
    Description::parse(NAME, &text).map_err(cannot_describe)
}

/// What a name of the script stands for. A name whose value cannot be said has no meaning.
#[derive(Clone)]
enum Meaning {
    Read(Id),
    /// The variable's values, stored under their positions.
    Items(Id),
    /// The round, from 0, of the loop at this depth.
    Position(usize),
    Value(String),
}

#[derive(Default)]
struct Translator {
    draft: Draft,
    meanings: BTreeMap<String, Meaning>,
    /// Constraints, each with the remark that replaces it if a description cannot have it.
    claims: Vec<(String, String)>,
    /// Of the line that is being read, and whether a space has followed the last of them.
    fields: Vec<String>,
    is_spaced: bool,
    /// The innermost loop, and how many are around the command.
    list: Option<List>,
    depth: usize,
}

fn refusal(command: &Command<'_>) -> Error {
    let (line, text) = (command.line, clip(command.text, 60));
    let text = escape(&text);
    cannot(&format!(
        "has a layout that a description cannot say, at line {line}: {text}"
    ))
}

impl Translator {
    fn commands(
        &mut self,
        commands: &[Command<'_>],
        conditions: &[(&Term<'_>, bool)],
    ) -> Result<()> {
        let mut commands = commands.iter();
        while let Some(command) = commands.next() {
            let said = match (command.term.head, &command.term.parts[..]) {
                _ if !conditions.is_empty() && command.has(&READS) => None,
                ("EOF", []) => Some(()),
                ("ASSERT", [test]) => {
                    self.assert(command, test, conditions);
                    Some(())
                }
                ("SET" | "UNSET", parts) => parts.iter().try_for_each(|part| self.set(part)),
                ("IF", [condition]) => {
                    let before = self.meanings.clone();
                    for (branch, holds) in [(&command.body, true), (&command.otherwise, false)] {
                        self.commands(branch, &[conditions, &[(condition, holds)]].concat())?;
                        self.meanings = before.clone();
                    }
                    self.forget(command);
                    Some(())
                }
                ("REP" | "REPI" | "WHILE" | "WHILEI", _) => {
                    match self.repeated(command, conditions)? {
                        // The line break after the last round has been written with that round.
                        Some("NEWLINE") => commands
                            .find(|next| next.has(&READS))
                            .filter(|next| next.term.head == "NEWLINE")
                            .map(drop),
                        _ => Some(()),
                    }
                }
                _ => self.read(command, &command.term),
            };
            said.ok_or_else(|| refusal(command))?;
        }
        Ok(())
    }

    fn set(&mut self, term: &Term<'_>) -> Option<()> {
        let (name, value) = match &term.parts[..] {
            [name, value] if term.head == "=" => (name, self.expression(value, false)),
            _ => (term, None),
        };
        self.meanings.remove(name.head);
        let value = value.filter(|_| name.parts.is_empty());
        self.meanings
            .extend(value.map(|value| (name.head.to_owned(), Meaning::Value(value))));
        Some(())
    }

    fn forget(&mut self, command: &Command<'_>) {
        let names = command.set_names();
        self.meanings
            .retain(|name, _| !names.contains(&name.as_str()));
    }

    fn field(&mut self, text: String) -> Option<()> {
        let may_start = std::mem::take(&mut self.is_spaced) || self.fields.is_empty();
        may_start.then(|| self.fields.push(text))
    }

    fn letter(&mut self, letter: &str) -> Option<()> {
        if self.is_spaced || letter == " " && self.fields.is_empty() {
            return None;
        } else if letter == " " {
            self.is_spaced = true;
        } else {
            let line = std::mem::take(&mut self.fields).join(" ");
            self.draft.layout.push(if line.is_empty() {
                "\"\"".to_owned()
            } else {
                line
            });
        }
        Some(())
    }

    fn read(&mut self, command: &Command<'_>, term: &Term<'_>) -> Option<()> {
        let (mut variable, mut ends_line) = (
            Variable {
                site: Some(0),
                ..Variable::default()
            },
            false,
        );
        let target = match (term.head, &term.parts[..]) {
            ("SPACE", []) => return self.letter(" "),
            ("NEWLINE", []) => return self.letter("\n"),
            ("STRING", [text]) => {
                let text = text
                    .text()
                    .filter(|text| !text.contains(['"', '\t', '#']))?;
                return pattern(r"[ \n]|[^ \n]+").find_iter(&text).try_for_each(
                    |piece| match piece.as_str() {
                        blank @ (" " | "\n") => self.letter(blank),
                        word => self.field(format!("\"{word}\"")),
                    },
                );
            }
            ("REGEX", [regex, rest @ ..]) => {
                let regex = regex.text()?;
                ends_line = regex.ends_with('\n');
                let regex = regex.strip_suffix('\n').unwrap_or(&regex);
                let word = patterns::translate(regex, Dialect::Regex, true)?;
                let is_open = word
                    .text
                    .as_ref()
                    .is_none_or(|text| pattern(r"[\w\])][*+]").is_match(text));
                variable.low = u8::from(word.text.is_none() && regex.ends_with('+')).to_string();
                (variable.most, variable.high) = (
                    OPEN,
                    if is_open {
                        OPEN.to_string()
                    } else {
                        String::new()
                    },
                );
                variable.pattern = Some(word);
                rest.first().filter(|_| !ends_line)
            }
            ("INT" | "FLOAT" | "FLOATP", [low, high, rest @ ..]) => {
                let rest = match (term.head, rest) {
                    (_, [.., notation]) if notation.head == "SCIENTIFIC" => return None,
                    ("FLOATP", [_, most, rest @ ..]) => {
                        variable.places =
                            self.expression(most, false)?.parse::<usize>().ok()?.min(18);
                        rest
                    }
                    _ => {
                        variable.places = if term.head == "INT" { 0 } else { 9 };
                        rest
                    }
                };
                for (bound, text, made_up) in [
                    (low, &mut variable.low, "0"),
                    (high, &mut variable.high, "10^9"),
                ] {
                    let plain = self.expression(bound, false);
                    let positional = self.expression(bound, true).filter(|_| plain.is_none());
                    variable.is_positional |= positional.is_some();
                    variable.is_guessed |= plain.is_none() && positional.is_none();
                    *text = plain.or(positional).unwrap_or(made_up.to_owned());
                }
                if variable.is_guessed {
                    self.not_understood(command);
                }
                rest.first()
            }
            _ => return None,
        };
        let id = Some(self.draft.variables.len()).filter(|&id| id < MOST_VARIABLES)?;
        variable.name = self.name(target.map_or("", |target| target.head));
        variable.block = self.list.clone();
        self.field(variable.name.clone())?;
        self.draft.variables.push(variable);
        if let Some(Term { head, parts }) = target {
            let meaning = match &parts[..] {
                [] => Some(Meaning::Read(id)),
                [index]
                    if self
                        .expression(index, true)
                        .is_some_and(|index| index == "i - 1") =>
                {
                    Some(Meaning::Items(id))
                }
                _ => None,
            };
            self.meanings.remove(*head);
            self.meanings
                .extend(meaning.map(|meaning| ((*head).to_owned(), meaning)));
        }
        if ends_line {
            self.letter("\n")
        } else {
            Some(())
        }
    }

    fn name(&self, own: &str) -> String {
        distinct_name(own, "x", |name| {
            self.draft.variables.iter().any(|known| known.name == name)
        })
    }
}
