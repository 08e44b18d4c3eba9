//! An input as lines and values, for everything that follows the layout through one.

use super::model::{Block, Ending, Field, Line, Model};
use super::pattern::Pattern;

#[derive(Clone)]
pub(super) struct LineReader<'a> {
    /// The unread text. It is `None` after the last line, which is the one that no line break ends.
    rest: Option<&'a str>,
    /// The number of the line that was last taken, counting from 1.
    pub line_number: usize,
}

impl<'a> LineReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: Some(text),
            line_number: 0,
        }
    }

    pub fn take_line(&mut self) -> Option<&'a str> {
        self.line_number += 1;
        let rest = self.rest?;
        let split = rest.split_once('\n');
        self.rest = split.map(|(_, rest)| rest);
        Some(split.map_or(rest, |(line, _)| line))
    }

    /// Moves `line_number` to the next line that is not blank.
    pub fn take_next_visible_line(&mut self) {
        while self
            .take_line()
            .is_some_and(|line| line.trim_ascii().is_empty())
        {}
    }

    pub fn is_at_end(&self) -> bool {
        self.rest
            .is_none_or(|rest| rest.trim_ascii_start().is_empty())
    }

    /// Whether a block with an open ending has had its last round.
    pub fn is_at(&self, ending: &Ending) -> bool {
        let is_next = |last| self.clone().take_line().map(str::trim_ascii_end) == Some(last);
        match ending {
            Ending::Counted => false,
            Ending::Open { .. } => ending.last_line().is_some_and(is_next) || self.is_at_end(),
        }
    }
}

/// The values of one line, with one space between each two.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    /// Takes the next token, which is empty if there is none.
    pub fn take(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == b' ');
        let (token, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.get(1..).unwrap_or("");
        if self.is_at_end() {
            token.trim_ascii_end()
        } else {
            token
        }
    }

    /// The rest of the line. Trailing spaces belong to the word only if its pattern allows them.
    pub fn take_last_word(&mut self, pattern: &Pattern, values: &[i128]) -> &'a str {
        let whole = self.take_rest();
        let trimmed = whole.trim_ascii_end();
        if trimmed.len() < whole.len() && pattern.matches(whole, values) {
            whole
        } else {
            trimmed
        }
    }

    /// How many tokens are not yet taken.
    pub fn left(&self) -> usize {
        self.rest.split_ascii_whitespace().count()
    }

    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_ascii_start().is_empty()
    }
}

/// The first line of a `one of` block whose literals the text has.
pub(super) fn choice<'a>(model: &Model, block: &'a Block, text: &str) -> Option<&'a Line> {
    block.lines().find(|line| {
        let mut tokens = Tokens::new(text);
        for field in &line.fields {
            match (field, tokens.take()) {
                (Field::Literal(literal), token) if literal != token => return false,
                // The place of whatever follows an array is not known yet.
                (&Field::Variable(id), _) if model.variables[id].length.is_some() => break,
                _ => {}
            }
        }
        true
    })
}

/// Ends the line that began at `start`, in which each value has been written with a space after it.
pub(super) fn end_line(text: &mut String, start: usize) {
    if text.len() > start {
        text.pop();
    }
    text.push('\n');
}
