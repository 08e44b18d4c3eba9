//! What there is to say of how an output was judged, such as a checker's message.

use crate::base::text::Leniency;
use crate::corpus::Record;
use crate::problem::{Basis, Problem};
use crate::program::outcome::Kind;

pub(super) fn notes(problem: &Problem, record: &Record) -> Vec<String> {
    let form = record.smallest();
    let (Some(Kind::WrongAnswer), Some(actual)) = (record.kind, &form.actual) else {
        return Vec::new();
    };
    let mut notes = Vec::from_iter(form.rejection.clone());
    let minds_case = form.basis == Basis::Answer && !problem.leniency.ignores_case;
    if minds_case
        && differ_in_capitals(&form.expected, actual)
        && Leniency::that_would_do(&form.expected, actual).is_none()
    {
        let note =
            "the two also use capitals differently; if the judge allows that, add --ignore-case";
        notes.push(note.to_owned());
    }
    notes
}

/// As `Yes` and `NO` do.
fn differ_in_capitals(expected: &str, actual: &str) -> bool {
    let style = |text: &str| {
        [char::is_lowercase, char::is_uppercase].map(|is_cased| text.contains(is_cased))
    };
    style(expected) != style(actual)
        && [expected, actual]
            .iter()
            .all(|text| style(text) != [false; 2])
}
