//! What a failing run says about where to look.

use super::Request;
use super::edits::Clues;
use crate::base::error::Result;
use crate::judge::Case;
use crate::program::Call;
use crate::program::outcome::{Fault, RunMode};

/// The square of this is about where 32 bits end.
const LARGE_NUMBER: u128 = 30_000;

/// `text` is the program's, or that with a first edit made.
pub(super) fn gather(request: &Request<'_>, text: &str, case: &Case) -> Result<Clues> {
    let edited = (text != request.program.text())
        .then(|| request.program.edited(text).ok())
        .flatten();
    let program = edited.as_ref().unwrap_or(request.program);
    let is_slow = request.findings[0].heavy;
    let call = Call {
        time_limit: is_slow.then(|| program.time_limit() / 8),
        ..Call::reading(&case.input)
    };
    let outcome = program.call(call, RunMode::Cold)?;
    let crash = match &outcome.fault {
        Some(Fault::Crash(crash)) => Some(crash),
        _ => None,
    };
    let report = (edited.is_none() && !is_slow)
        .then(|| program.undefined_behaviour(&case.input))
        .flatten();
    let is_large = |token: &str| {
        token
            .parse::<i128>()
            .is_ok_and(|number| number.unsigned_abs() >= LARGE_NUMBER)
    };
    let mut tokens = [&case.input, &case.expected, &outcome.output]
        .into_iter()
        .flat_map(|text| text.split_whitespace());
    Ok(Clues {
        has_large_numbers: tokens.any(is_large)
            || case.input.len() as u128 >= LARGE_NUMBER
            || report.is_some(),
        line: report
            .map(|report| report.line)
            .or(crash.and_then(|crash| crash.line))
            .map(|line| line as usize),
        is_too_deep: crash
            .is_some_and(|crash| crash.exception.as_deref() == Some("RecursionError")),
        expected: case.expected.clone(),
        actual: outcome.output.clone(),
    })
}
