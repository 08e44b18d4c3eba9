//! One line of a description, read from left to right.

use crate::input::description::error::{ParseError, Parsed, Place};

#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'a> {
    line: usize,
    text: &'a str,
    /// What is not yet read.
    pub rest: &'a str,
    /// The words of the layout. They tell the name `a_i` from the item `i` of `a`.
    pub layout_words: &'a [&'a str],
}

impl<'a> Cursor<'a> {
    pub fn new(line: usize, text: &'a str) -> Self {
        Self {
            line,
            text,
            rest: text,
            layout_words: &[],
        }
    }

    /// The width of the line's indentation, in which a tab counts as four spaces.
    pub fn indentation(&self) -> usize {
        let blanks = self
            .text
            .chars()
            .take_while(|letter| letter.is_whitespace());
        blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
    }

    /// The place of the next thing that is not white space.
    pub fn place(&self) -> Place {
        let read = self.text.len() - self.rest.trim_start().len();
        Place {
            line: self.line,
            column: self.text[..read].chars().count() + 1,
        }
    }

    pub fn expected(&self, what: &str) -> ParseError {
        self.place().error(format!("expected {what}"))
    }

    /// An error at the next thing that is not white space.
    pub fn fail<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        self.place().fail(cause)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn finish(&self) -> Parsed<()> {
        match self.is_at_end() {
            true => Ok(()),
            false => Err(self.expected("the end of the line")),
        }
    }

    pub fn take(&mut self, symbol: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(symbol);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Takes the first of the symbols that comes next, and returns its meaning.
    pub fn take_any<T: Copy>(&mut self, symbols: &[(&str, T)]) -> Option<T> {
        symbols
            .iter()
            .find(|(symbol, _)| self.take(symbol))
            .map(|&(_, meaning)| meaning)
    }

    pub fn require(&mut self, symbol: &str) -> Parsed<()> {
        match self.take(symbol) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{symbol}`"))),
        }
    }

    /// White space is not skipped.
    pub fn take_letter(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    /// White space is not skipped.
    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !belongs(letter));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn take_name(&mut self) -> Option<&'a str> {
        self.rest =
            Some(self.rest.trim_start()).filter(|rest| rest.starts_with(char::is_alphabetic))?;
        Some(self.take_while(is_in_a_name))
    }

    /// Takes a name up to its subscript, if it has one.
    pub fn take_value_name(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start();
        let word = self.take_name()?;
        let shorter = word.rmatch_indices('_').map(|(at, _)| &word[..at]);
        let mut names = std::iter::once(word).chain(shorter);
        let name = (names.find(|name| self.layout_words.contains(name))).unwrap_or(word);
        self.rest = &start[name.len()..];
        Some(name)
    }

    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.take_name() == Some(keyword);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn take_quoted(&mut self) -> Parsed<Option<&'a str>> {
        let place = self.place();
        let Some(closing) = self.take_any(&[("\"", '"'), ("'", '\''), ("“", '”'), ("‘", '’')])
        else {
            return Ok(None);
        };
        let quoted = self.take_while(|letter| letter != closing);
        match self.take_letter() {
            Some(_) => Ok(Some(quoted)),
            None => place.fail("this quotation mark is never closed"),
        }
    }

    /// Reads one or more items, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

pub(super) fn is_in_a_name(letter: char) -> bool {
    letter.is_alphabetic() || letter.is_ascii_digit() || letter == '_'
}
