//! Translates a script in checktestdata's language. Nothing runs it, so whatever a description
//! cannot say is marked as not understood, or refused if it concerns the layout.

mod assertions;
mod loops;
mod reads;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use super::draft::{Draft, Id, List};
use super::names::distinct_name;
use super::{NAME, cannot, cannot_describe};
use crate::base::error::{Error, Result};
use crate::base::text::{clip, escape};
use crate::input::description::Description;
use crate::program::build::Source;
use syntax::{Command, Term};

const LARGEST_SCRIPT: usize = 64 << 10;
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
    if !commands.iter().any(|command| command.has(&READS)) {
        return Err(cannot("reads nothing"));
    }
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
                _ => self.read(command),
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

    fn name(&self, own: &str) -> String {
        let variables = &self.draft.variables;
        distinct_name(own, "x", |name| variables.iter().any(|it| it.name == name))
    }
}
