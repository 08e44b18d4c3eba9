//! The blanks and line breaks of a text, which people and generators seldom write as a judge does.

use crate::base::text::trim_end;

/// The text with a final line break.
pub(super) fn ended(text: &str) -> String {
    match text.is_empty() || text.ends_with('\n') {
        true => text.to_owned(),
        false => format!("{text}\n"),
    }
}

/// The text with no blanks at the end of any line, and no final line break.
pub(super) fn trim_lines(text: &str) -> String {
    Vec::from_iter(trim_end(text).split('\n').map(trim_end)).join("\n")
}

/// Each line with its line break, and with no blanks before that.
pub(super) fn without_trailing_blanks(text: &str) -> String {
    let lines = text.lines().map(|line| line.trim_end_matches([' ', '\t']));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Other ways to space the text, the closest first.
pub(super) fn respaced(text: &str) -> [String; 3] {
    [
        text.to_owned(),
        trim_lines(text) + "\n",
        single_spaced(text),
    ]
}

/// Adds the final line break, and drops blanks after a row of numbers. After text they may be meant.
pub(super) fn as_a_judge_writes(printed: &str) -> String {
    let mut input = String::with_capacity(printed.len() + 1);
    for line in printed.split_terminator('\n') {
        let trimmed = line.trim_end_matches(' ');
        let is_numeric = |byte: u8| byte.is_ascii_digit() || b" -.".contains(&byte);
        let is_a_row_of_numbers = || {
            trimmed.ends_with(|last: char| last.is_ascii_digit()) && trimmed.bytes().all(is_numeric)
        };
        input += if trimmed.len() < line.len() && is_a_row_of_numbers() {
            trimmed
        } else {
            line
        };
        input.push('\n');
    }
    input
}

/// The text with single spaces, and no blank lines.
fn single_spaced(text: &str) -> String {
    let spaced = text.replace(['\t', '\u{a0}'], " ");
    let lines = spaced
        .lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generators_input_gets_its_final_line_break_and_loses_only_blanks_after_numbers() {
        assert_eq!(as_a_judge_writes("2 \n-1 0.5  \n\nab"), "2\n-1 0.5\n\nab\n");
        for kept in ["", "two words \n", ".. \n", " \n"] {
            assert_eq!(as_a_judge_writes(kept), kept);
        }
    }
}
