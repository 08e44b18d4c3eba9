//! One failing case: its input, the two outputs, and how they differ.

use super::difference;
use super::terminal::{self, wrapped};
use crate::base::text::{Difference, Leniency, Speaker, clip, escape, excerpt, excerpt_around};
use crate::corpus::Evidence;
use crate::triage::explain::Hint;

const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 9;
const DIALOGUE_START: usize = 6;
const DIALOGUE_END: usize = 14;

/// The input is not indented, so that it can be pasted.
pub fn show(evidence: &Evidence, leniency: Leniency) {
    input(evidence);
    outputs(evidence, leniency);
}

pub fn input(evidence: &Evidence) {
    terminal::say(excerpt(&evidence.input, INPUT_LINES));
}

pub fn outputs(evidence: &Evidence, leniency: Leniency) {
    let actual = evidence.actual.as_deref().unwrap_or_default();
    let expected = &evidence.expected;
    let difference =
        Difference::first(expected, actual, leniency).filter(|_| evidence.basis.has_answer());
    let (in_expected, in_actual) =
        difference.map_or((0, 0), |first| (first.in_expected, first.in_actual));
    let has_only_a_dialogue = evidence.dialogue.is_some() && actual.is_empty();
    if evidence.basis.has_answer() && !has_only_a_dialogue {
        field(
            "expected: ",
            &excerpt_around(expected, OUTPUT_LINES, in_expected),
        );
    }
    if let Some(dialogue) = &evidence.dialogue {
        field("dialogue: ", &spoken(dialogue));
    }
    match actual {
        _ if has_only_a_dialogue || evidence.dialogue.is_some() && !evidence.basis.has_answer() => {
        }
        "" => field("actual:   ", "(nothing)"),
        _ => {
            let shown = excerpt_around(actual, OUTPUT_LINES, in_actual);
            let is_marked = difference.is_some() && evidence.detail.is_none() && shown == actual;
            field(
                "actual:   ",
                &if is_marked {
                    marked(actual, in_actual)
                } else {
                    shown
                },
            );
        }
    }
    if let Some(detail) = &evidence.detail {
        field("detail:   ", detail);
    } else if let Some(place) =
        difference.and_then(|first| difference::describe(expected, actual, first))
    {
        field("differs:  ", &place);
    }
    if let Some(stderr) = &evidence.stderr {
        field("stderr:   ", stderr);
    }
    if let Some(hint) = Hint::of(evidence) {
        terminal::say(wrapped("hint:     ", &hint.to_string()));
    }
}

/// With a line of carets below the word at `at`.
fn marked(text: &str, at: usize) -> String {
    let is_a_break = |character: char| character.is_ascii_whitespace() || ",[]".contains(character);
    let start = text[..at].rfind(is_a_break).map_or(0, |before| before + 1);
    let word = text[start..].split(is_a_break).next().unwrap_or_default();
    let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = text[start..]
        .find('\n')
        .map_or(text.len(), |length| start + length);
    let width = |text: &str| textwrap::core::display_width(&escape(text));
    let (indent, carets) = (
        " ".repeat(width(&text[line_start..start])),
        "^".repeat(width(word).max(1)),
    );
    format!(
        "{}\n{indent}{carets}{}",
        &text[..line_end],
        &text[line_end..]
    )
}

/// The end of a dialogue is where it went wrong.
fn spoken(dialogue: &str) -> String {
    let lines: Vec<&str> = dialogue.lines().collect();
    let left_out = DIALOGUE_START..lines.len().saturating_sub(DIALOGUE_END);
    let mut shown = Vec::new();
    for (position, line) in lines.into_iter().enumerate() {
        match Speaker::of_line(line).filter(|_| !left_out.contains(&position)) {
            Some((Speaker::Interactor, text)) => shown.push(format!("judge    {}", clip(text, 60))),
            Some((Speaker::Program, text)) => shown.push(format!("program  {}", clip(text, 60))),
            None if position == left_out.start => shown.push("...".to_owned()),
            None => {}
        }
    }
    match shown.is_empty() {
        true => "(nothing)".to_owned(),
        false => shown.join("\n"),
    }
}

pub fn field(label: &str, text: &str) {
    terminal::say(format!(
        "{label}{}",
        text.replace('\n', &format!("\n{:1$}", "", label.len()))
    ));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_that_differs_is_underlined_on_its_own_line() {
        assert_eq!(marked("1\n가 345\n6", 7), "1\n가 345\n   ^^^\n6");
        assert_eq!(marked("[1,22]", 4), "[1,22]\n   ^^");
    }
}
