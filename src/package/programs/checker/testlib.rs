//! testlib's convention for checkers: what one is given, and what its ending means.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::error::Result;
use crate::base::text::{clip, pattern};
use crate::os::Exit;
use crate::problem::{Doubt, Ruling};
use crate::program::languages::read_any_crash;
use crate::program::outcome::{Crash, Fault, Outcome, RunMode};
use crate::program::{Argument, Call, Program};

/// How testlib rejects: wrong answer, presentation error, extra output, points, output cut short.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];

/// The exit statuses for 0 to 100 points, from the `PC_BASE_EXIT_CODE` that testlib is compiled with.
const PARTIAL_SCORES: RangeInclusive<i32> = 50..=150;

/// How testlib words such a score on standard error. A checker that does so may exit with anything.
const PARTIAL_SCORE: &str = "partially correct (";

/// How a shell, Ruby, Perl and a Python without tracebacks report a script's own failure, for which
/// they exit as a checker does to reject.
static SCRIPT_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^\S.*: (line )?\d+: ([Ss]yntax error|.*(not found|unbound variable)$)|^\S+:\d+:in | at /\S+ line \d+[.,]|^(Name|Type|Attribute|Index|Key|Value)Error: ",
    )
});

/// Words that contradict an exit status of 0. No trial can stand in for this check: a checker may
/// assert that an output is valid, as no spoiled answer is, and only print that it is not the best.
static PRINTED_REJECTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(WA|wrong|incorrect|invalid|fail|failed|rejected)\b"));

pub(super) fn run(
    checker: &Program,
    input: &str,
    answer: &str,
    output: &str,
    mode: RunMode,
) -> Result<Ruling> {
    // Given a fourth file, testlib writes its verdict there. We make that file its standard output.
    let arguments = [
        Argument::File(input),
        Argument::File(output),
        Argument::File(answer),
        Argument::OwnOutput,
    ];
    let outcome = checker.call(Call::with(&arguments), mode)?;
    if let Some(score) = outcome
        .stderr
        .lines()
        .find(|line| line.starts_with(PARTIAL_SCORE))
    {
        return Ok(rejected(score));
    }
    if let Some(message) = failed_assertion(&outcome) {
        // The assertion may be on the number of arguments, in a checker that takes no verdict file.
        let again = checker.call(Call::with(&arguments[..3]), RunMode::Cold)?;
        return Ok(match again.fault {
            None => Ruling::Accepted,
            Some(_) => rejected(failed_assertion(&again).unwrap_or(message)),
        });
    }
    let ruling = match &outcome.fault {
        None => read_normal_exit(&outcome),
        Some(Fault::Crash(crash)) => {
            rejection(&outcome.output, &outcome.stderr, crash).map(|message| rejected(&message))
        }
        Some(fault) => Err(fault.to_string()),
    };
    Ok(ruling.unwrap_or_else(|how| {
        let checker = checker.name().to_owned();
        Ruling::Undecided(Doubt::CheckerFails { checker, how })
    }))
}

fn failed_assertion(outcome: &Outcome) -> Option<&str> {
    match &outcome.fault {
        Some(Fault::Crash(crash)) => crash.failed_assertion.as_deref(),
        _ => None,
    }
}

/// An exit status of 0 accepts, unless the checker says otherwise. The error says how it failed.
fn read_normal_exit(outcome: &Outcome) -> Result<Ruling, String> {
    // A runtime may exit with 0 although the thread that did the checking has died.
    if let Some(crash) = read_any_crash(Exit::SUCCESS, &outcome.stderr) {
        return Err(crash.excerpt);
    }
    let printed = [outcome.output.trim(), outcome.stderr.trim()];
    match printed
        .into_iter()
        .find(|text| PRINTED_REJECTION.is_match(text))
    {
        Some(text) => Err(format!("it prints {:?}, and exits with 0", clip(text, 60))),
        None => Ok(Ruling::Accepted),
    }
}

/// The message of a checker or an interactor that has not exited with 0. The error says how it failed.
pub fn rejection(verdict_file: &str, stderr: &str, crash: &Crash) -> Result<String, String> {
    let verdict = verdict_file.trim();
    let message = if verdict.is_empty() {
        &crash.excerpt
    } else {
        verdict
    };
    // A runtime also exits with 1 when the checker itself throws.
    let is_a_verdict = !crash.is_uncaught && !SCRIPT_ERROR.is_match(stderr);
    match crash.exit {
        Exit::Status(status) if is_a_verdict && REJECTIONS.contains(&status) => {
            Ok(message.to_owned())
        }
        Exit::Status(status) if is_a_verdict && PARTIAL_SCORES.contains(&status) => {
            let points = status - PARTIAL_SCORES.start();
            Ok(format!("{PARTIAL_SCORE}{points}) {message}"))
        }
        exit => {
            let how = format!("{exit}\n{verdict}\n{}", crash.excerpt);
            Err(how.replace("\n\n", "\n").trim_end().to_owned())
        }
    }
}

pub(super) fn rejected(message: &str) -> Ruling {
    let message = message.trim().replace('\n', " ");
    Ruling::Rejected(
        (!message.is_empty()).then(|| format!("the checker says: {}", clip(&message, 300))),
    )
}
