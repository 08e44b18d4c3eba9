//! A script's commands that read: values, literal text, spaces and line breaks.

use super::syntax::{Command, Term};
use super::{Meaning, Translator};
use crate::base::text::pattern;
use crate::input::lift::draft::Variable;
use crate::input::lift::harness::OPEN;
use crate::input::lift::patterns::{Dialect, translate};

const MOST_VARIABLES: usize = 100;

impl Translator {
    /// `None`, here and below, if a description cannot have it.
    pub(super) fn read(&mut self, command: &Command<'_>) -> Option<()> {
        let places = match (command.term.head, &command.term.parts[..]) {
            ("SPACE", []) => return self.literal(" "),
            ("NEWLINE", []) => return self.literal("\n"),
            ("STRING", [text]) => return self.literal(&text.text()?),
            ("REGEX", [regex, ..]) => return self.word(command, &regex.text()?),
            (_, [.., notation]) if notation.head == "SCIENTIFIC" => return None,
            ("INT", [_, _, ..]) => 0,
            ("FLOAT", [_, _, ..]) => 9,
            ("FLOATP", [_, _, _, most, ..]) => self.expression(most, false)?.parse().ok()?,
            _ => return None,
        };
        let mut number = Variable {
            places: usize::min(places, 18),
            ..Variable::default()
        };
        let texts = [(&mut number.low, "0"), (&mut number.high, "10^9")];
        for (bound, (text, made_up)) in command.term.parts.iter().zip(texts) {
            let plain = self.expression(bound, false);
            let said = plain.clone().or(self.expression(bound, true));
            number.is_positional |= said != plain;
            number.is_guessed |= said.is_none();
            *text = said.unwrap_or(made_up.to_owned());
        }
        if number.is_guessed {
            self.not_understood(command);
        }
        self.add(number, command.target())
    }

    pub(super) fn literal(&mut self, text: &str) -> Option<()> {
        for piece in pattern(r"[ \n]|[^ \n]+").find_iter(text) {
            match piece.as_str() {
                word if word.contains(['"', '\t', '#']) => return None,
                " " | "\n" if self.is_spaced => return None,
                " " => self.is_spaced = (!self.fields.is_empty()).then_some(true)?,
                "\n" if self.fields.is_empty() => self.draft.layout.push("\"\"".to_owned()),
                "\n" => self.draft.layout.push(self.fields.split_off(0).join(" ")),
                word => self.field(format!("\"{word}\""))?,
            }
        }
        Some(())
    }

    fn field(&mut self, text: String) -> Option<()> {
        let may_start = std::mem::take(&mut self.is_spaced) || self.fields.is_empty();
        may_start.then(|| self.fields.push(text))
    }

    fn word(&mut self, command: &Command<'_>, whole: &str) -> Option<()> {
        let regex = whole.strip_suffix('\n').unwrap_or(whole);
        let own = translate(regex, Dialect::Regex, true)?;
        let is_open = |text: &String| pattern(r"[\w\])][*+]").is_match(text);
        let high = own.text.as_ref().is_none_or(is_open).then_some(OPEN);
        let word = Variable {
            low: u8::from(own.text.is_none() && regex.ends_with('+')).to_string(),
            high: high.map_or(String::new(), |high| high.to_string()),
            most: OPEN,
            pattern: Some(own),
            ..Variable::default()
        };
        self.add(word, command.target().filter(|_| regex == whole))?;
        self.literal(&whole[regex.len()..])
    }

    fn add(&mut self, mut variable: Variable, target: Option<&Term<'_>>) -> Option<()> {
        let id = Some(self.draft.variables.len()).filter(|&id| id < MOST_VARIABLES)?;
        variable.name = self.name(target.map_or("", |target| target.head));
        (variable.site, variable.block) = (Some(0), self.list.clone());
        self.field(variable.name.clone())?;
        self.draft.variables.push(variable);
        if let Some(&Term { head, ref parts }) = target {
            let is_position = |index| self.expression(index, true).as_deref() == Some("i - 1");
            match &parts[..] {
                [] => self.meanings.insert(head.into(), Meaning::Read(id)),
                [at] if is_position(at) => self.meanings.insert(head.into(), Meaning::Items(id)),
                _ => self.meanings.remove(head),
            };
        }
        Some(())
    }
}
