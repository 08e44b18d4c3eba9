//! One failing case: its input, the two outputs, and how they differ.

use super::difference;
use super::terminal::{self, wrapped};
use crate::base::text::{Difference, Leniency, excerpt, excerpt_around};
use crate::corpus::Evidence;
use crate::triage::explain::Hint;

const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 9;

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
    if evidence.basis.has_answer() {
        field(
            "expected: ",
            &excerpt_around(expected, OUTPUT_LINES, in_expected),
        );
    }
    match actual {
        "" => field("actual:   ", "(nothing)"),
        _ => field(
            "actual:   ",
            &excerpt_around(actual, OUTPUT_LINES, in_actual),
        ),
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

pub fn field(label: &str, text: &str) {
    terminal::say(format!(
        "{label}{}",
        text.replace('\n', &format!("\n{:1$}", "", label.len()))
    ));
}
