//! What there is to say of how an output was judged, such as a checker's message.

use super::Explainer;
use crate::base::error::Result;
use crate::base::text::Leniency;
use crate::corpus::{Evidence, Explanation, Record};
use crate::problem::Basis;
use crate::program::outcome::Kind;

pub(super) fn explain(
    explainer: &mut Explainer<'_>,
    record: &Record,
    explanation: &mut Explanation,
) -> Result<()> {
    let Evidence {
        rejection,
        expected,
        actual,
        basis,
        ..
    } = record.smallest();
    if let (Some(Kind::WrongAnswer), Some(actual)) = (record.kind, actual) {
        explanation.notes.extend(rejection.clone());
        let problem = explainer.judge.problem;
        let minds_case = *basis == Basis::Answer && !problem.leniency.ignores_case;
        if minds_case
            && differ_in_capitals(expected, actual)
            && Leniency::that_would_do(expected, actual).is_none()
        {
            let note = "the two also use capitals differently; if the judge allows that, add --ignore-case";
            explanation.notes.push(note.to_owned());
        }
    }
    Ok(())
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
