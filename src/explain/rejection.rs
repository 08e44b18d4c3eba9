//! The oracle's own reason, such as a checker's message.

use super::Inquiry;
use crate::corpus::{Evidence, Explanation, Record};
use crate::error::Result;
use crate::outcome::Kind;
use crate::problem::Basis;

pub(super) fn explain(
    inquiry: &mut Inquiry<'_>,
    record: &Record,
    explanation: &mut Explanation,
) -> Result<()> {
    let Evidence {
        input,
        expected,
        actual,
        basis,
        ..
    } = record.smallest();
    if let (Some(Kind::WrongAnswer), Some(actual)) = (record.kind, actual) {
        explanation.notes.extend(
            inquiry
                .judge
                .problem
                .oracle
                .why_rejected(input, expected, actual),
        );
        if *basis == Basis::Checker {
            explanation
                .notes
                .push("there is no reference, so the checker's answer file was empty".to_owned());
        }
    }
    Ok(())
}
