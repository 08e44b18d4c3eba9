//! The oracle's own reason, such as a checker's message.

use super::Inquiry;
use crate::corpus::{Evidence, Explanation};
use crate::error::Result;
use crate::outcome::Kind;

pub(super) fn explain(inquiry: &mut Inquiry<'_>, explanation: &mut Explanation) -> Result<()> {
    let Evidence {
        input,
        expected,
        actual,
        ..
    } = inquiry.record.smallest();
    if let (Some(Kind::WrongAnswer), Some(actual)) = (inquiry.record.kind, actual) {
        explanation.notes.extend(
            inquiry
                .judge
                .problem
                .oracle
                .why_rejected(input, expected, actual),
        );
    }
    Ok(())
}
