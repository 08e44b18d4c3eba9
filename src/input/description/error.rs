//! What is wrong with a description, and where.

use crate::base::error::Error;
use crate::base::text::{clip, escape};

/// A position in a description. Lines and columns count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn fail<T>(self, cause: impl Into<String>) -> Parsed<T> {
        Err(self.error(cause))
    }

    pub fn error(self, cause: impl Into<String>) -> ParseError {
        ParseError {
            place: self,
            cause: cause.into(),
        }
    }
}

#[derive(Debug)]
pub(super) struct ParseError {
    place: Place,
    cause: String,
}

pub(super) type Parsed<T> = Result<T, ParseError>;

impl ParseError {
    /// Shows the line of `text` with a caret under the place.
    pub fn into_error(self, file: &str, text: &str) -> Error {
        let Place { line, column } = self.place;
        let stated = clip(text.lines().nth(line - 1).unwrap_or(""), column + 100);
        let shown = |text: &str| escape(text).replace('\t', "    ");
        let before: String = stated.chars().take(column - 1).collect();
        Error::Description(format!(
            "{file}:{line}:{column}: {}\n  {}\n  {}^",
            escape(&self.cause),
            shown(&stated),
            " ".repeat(textwrap::core::display_width(&shown(&before))),
        ))
    }
}
