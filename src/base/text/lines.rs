//! Reads judge input a line at a time: lenient about spacing, strict about everything else.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::excerpt::clip;
use super::wording::counted;

/// Text that is not an input of the puzzle. It says where, what was found and what was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: found {found}, expected {expected}")]
pub struct InputError {
    line: usize,
    found: String,
    expected: String,
}

/// The lines of a text that are not blank.
pub(crate) struct Lines<'a> {
    rest: std::str::Lines<'a>,
    number: usize,
}

/// One line, without the space around it.
pub(crate) struct Line<'a> {
    pub text: &'a str,
    number: usize,
}

/// White space, and the invisible characters that come along when text is copied from a page.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text.lines(),
            number: 0,
        }
    }

    fn next_line(&mut self) -> Option<Line<'a>> {
        let mut lines = self
            .rest
            .by_ref()
            .map(|line| line.trim_matches(is_space))
            .enumerate();
        let (skipped, text) = lines.find(|(_, line)| !line.is_empty())?;
        self.number += skipped + 1;
        Some(Line {
            text,
            number: self.number,
        })
    }

    pub fn expect(&mut self, expected: impl Display) -> Result<Line<'a>, InputError> {
        self.next_line().ok_or_else(|| InputError {
            line: self.number + 1,
            found: "the end of the input".to_owned(),
            expected: expected.to_string(),
        })
    }

    pub fn expect_end(mut self) -> Result<(), InputError> {
        match self.next_line() {
            Some(line) => Err(line.error(quoted(line.text), "the end of the input")),
            None => Ok(()),
        }
    }
}

impl<'a> Line<'a> {
    pub fn error(&self, found: impl Display, expected: impl Display) -> InputError {
        InputError {
            line: self.number,
            found: found.to_string(),
            expected: expected.to_string(),
        }
    }

    /// Fills `words` with the line's words, of which there must be exactly as many.
    pub fn split(&self, words: &mut [&'a str], expected: impl Display) -> Result<(), InputError> {
        let mut count = 0;
        for word in self.text.split(is_space).filter(|word| !word.is_empty()) {
            if let Some(slot) = words.get_mut(count) {
                *slot = word;
            }
            count += 1;
        }
        if count == words.len() {
            return Ok(());
        }
        let found = format!("{} ({})", counted(count as u64, "value"), quoted(self.text));
        Err(self.error(found, expected))
    }

    #[inline]
    pub fn number(
        &self,
        word: &str,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, InputError> {
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.not_in_range(word, what, range))
    }

    #[cold]
    fn not_in_range(&self, word: &str, what: &str, range: RangeInclusive<usize>) -> InputError {
        self.error(
            quoted(word),
            format!("{what} from {} to {}", range.start(), range.end()),
        )
    }
}

fn quoted(text: &str) -> String {
    format!("{:?}", clip(text, 40))
}
