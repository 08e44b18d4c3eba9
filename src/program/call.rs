//! What one run is given.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub input: &'a str,
    pub arguments: &'a [Argument<'a>],
    /// In place of the program's own, if that is longer.
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Copy)]
pub(crate) enum Argument<'a> {
    /// Without white space.
    Word(&'a str),
    /// The path of a file that holds this text.
    File(&'a str),
    /// The path of its own standard output.
    OwnOutput,
}

impl<'a> Call<'a> {
    pub fn with(arguments: &'a [Argument<'a>]) -> Self {
        Self {
            arguments,
            ..Self::reading("")
        }
    }

    pub fn reading(input: &'a str) -> Self {
        Self {
            input,
            arguments: &[],
            time_limit: None,
        }
    }
}
