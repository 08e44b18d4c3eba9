//! What one run is given.

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub input: &'a str,
    pub arguments: &'a [Argument<'a>],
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
    pub fn reading(input: &'a str) -> Self {
        Self {
            input,
            arguments: &[],
        }
    }
}
