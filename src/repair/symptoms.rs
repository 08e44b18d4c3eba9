//! What a failing run says about where to look for the mistake.

use super::Request;
use crate::base::error::Result;
use crate::judge::Case;
use crate::program::Call;
use crate::program::outcome::{Fault, RunMode};

/// The square of this is about where 32 bits end.
const LARGE_NUMBER: u128 = 30_000;

pub(super) struct Symptoms {
    pub expected: String,
    pub actual: String,
    /// The line that a crash or a sanitizer names.
    pub line: Option<usize>,
    /// The program has passed its language's limit on recursion.
    pub is_too_deep: bool,
    /// The case has numbers whose product would not fit in 32 bits, or very many.
    pub has_large_numbers: bool,
}

impl Symptoms {
    /// Runs `text` on the case. It is the program's source, perhaps with a first edit made.
    pub fn of(request: &Request<'_>, text: &str, case: &Case) -> Result<Self> {
        let is_edited = text != request.program.text();
        let edited = is_edited
            .then(|| request.program.edited(text).ok())
            .flatten();
        let program = edited.as_ref().unwrap_or(request.program);
        let is_slow = request.findings[0].heavy;
        let call = Call {
            time_limit: is_slow.then(|| program.time_limit() / 8),
            ..Call::reading(&case.input)
        };
        let run = program.call(call, RunMode::Cold)?;
        let crash = match run.fault {
            Some(Fault::Crash(crash)) => Some(crash),
            _ => None,
        };
        let report = (edited.is_none() && !is_slow)
            .then(|| program.undefined_behaviour(&case.input))
            .flatten();
        let has_large_numbers = report.is_some()
            || case.input.len() as u128 >= LARGE_NUMBER
            || [&case.input, &case.expected, &run.output]
                .into_iter()
                .any(|text| has_large_number(text));
        let crash_line = crash.as_ref().and_then(|crash| crash.line);
        let line = report.map(|report| report.line).or(crash_line);
        Ok(Self {
            expected: case.expected.clone(),
            actual: run.output,
            line: line.map(|line| line as usize),
            is_too_deep: crash
                .is_some_and(|crash| crash.exception.as_deref() == Some("RecursionError")),
            has_large_numbers,
        })
    }
}

fn has_large_number(text: &str) -> bool {
    let mut numbers = text.split_whitespace().flat_map(str::parse::<i128>);
    numbers.any(|number| number.unsigned_abs() >= LARGE_NUMBER)
}
