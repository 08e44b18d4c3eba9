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
    /// A word with no white space in it.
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

    pub fn reading(input: &'a str) -> Self {
        Self {
            input,
            arguments: &[],
            time_limit: None,
        }
    }
}
