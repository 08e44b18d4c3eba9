//! The comments by which a description says that it is unsure.

use std::fmt::Display;

use super::Description;

/// Ends a line that holds for making inputs, and vouches for none of them.
pub(crate) const GUESS_MARK: &str = "# guessed";
/// Begins a comment that quotes a condition which the description lacks.
pub(crate) const UNCLEAR_MARK: &str = "# not understood:";

/// The line, marked as a guess.
pub(crate) fn guessed(line: impl Display) -> String {
    format!("{line}  {GUESS_MARK}")
}

/// The line that stands for a condition which the description lacks.
pub(crate) fn not_understood(condition: &str) -> String {
    guessed(format!("{UNCLEAR_MARK} {condition}"))
}

impl Description {
    /// The text for a user who is asked to check every line of it.
    pub fn text_without_marks(&self) -> String {
        self.text.replace(&format!("  {GUESS_MARK}"), "")
    }

    /// Whether any line is guessed, so that nothing vouches for the inputs that it makes.
    pub fn is_guessed(&self) -> bool {
        self.guesses().next().is_some()
    }

    /// The lines that end in `# guessed`, without that mark.
    pub fn guesses(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(without_guess_mark)
    }

    pub(super) fn guessed_lines(&self) -> Vec<usize> {
        let is_guessed = |(_, line): &(usize, &str)| without_guess_mark(line).is_some();
        let guessed = (1..).zip(self.text.lines()).filter(is_guessed);
        guessed.map(|(number, _)| number).collect()
    }
}

/// `None` unless the line ends in `# guessed`.
fn without_guess_mark(line: &str) -> Option<&str> {
    let before = line.trim_end().strip_suffix("guessed")?.trim_end();
    Some(before.strip_suffix('#')?.trim())
}
