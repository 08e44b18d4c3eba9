//! What one run is given.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub input: &'a str,
    pub arguments: &'a [Argument<'a>],
    /// A time limit for this run, which counts only if it is below the program's own.
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    Word(&'a str),
    /// The path of a file that holds this text.
    File(&'a str),
    /// The path of the program's own standard output.
    OwnOutput,
}

impl<'a> Call<'a> {
    pub fn with(arguments: &'a [Argument<'a>]) -> Self {
        Self {
            arguments,
            ..Self::reading("")
        }
    }

    /// A host can be given only arguments that are single words.
    pub(super) fn suits_a_host(self) -> bool {
        let is_no_word = |text: &str| text.is_empty() || text.contains(char::is_whitespace);
        !self
            .arguments
            .iter()
            .any(|argument| matches!(argument, Argument::Word(text) if is_no_word(text)))
    }

    pub fn reading(input: &'a str) -> Self {
        Self {
            input,
            arguments: &[],
            time_limit: None,
        }
    }
}
