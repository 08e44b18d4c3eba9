//! The program that judges an output where several are right.

use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use regex_lite::{Captures, Regex};

use super::compare::cleaned;
use super::helper::Helper;
use crate::base::error::{Error, Result};
use crate::base::text::{clip, pattern};
use crate::os::Exit;
use crate::problem::{Doubt, Ruling};
use crate::program::languages::read_any_crash;
use crate::program::outcome::{Crash, Fault, RunMode};
use crate::program::{Argument, Call};

/// How testlib rejects: wrong answer, presentation error, extra output, points, output cut short.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];

/// For 0 to 100 points, from the `PC_BASE_EXIT_CODE` that it is compiled with.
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

/// A checker that asserts the format gets through its trial, though it only prints its verdict.
static PRINTED_REJECTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(WA|wrong|incorrect|invalid|fail|failed|rejected)\b"));

pub(super) struct Checker {
    pub helper: Helper,
    /// testcase-ac gives its checkers no blanks at the ends of lines, and they count on that.
    gets_trimmed_text: bool,
    /// It has been seen to tell a right output from a spoiled one.
    is_tried: AtomicBool,
}

impl Checker {
    pub fn new(helper: Helper, gets_trimmed_text: bool) -> Self {
        Self {
            helper,
            gets_trimmed_text,
            is_tried: AtomicBool::new(false),
        }
    }

    /// `answer` is `None` if there is no reference. No output passes until the checker is tried.
    pub fn rule(&self, input: &str, answer: Option<&str>, output: &str) -> Result<Ruling> {
        let ruling = self.run(input, answer.unwrap_or_default(), output, RunMode::Warm)?;
        match (&ruling, answer) {
            (Ruling::Accepted, _) if !self.is_tried.load(Ordering::Relaxed) => {
                self.try_out(input, answer, output)
            }
            (Ruling::Rejected(_) | Ruling::Undecided(_), None)
                if discriminant(&ruling)
                    != discriminant(&self.run(input, output, output, RunMode::Warm)?) =>
            {
                Err(Error::CheckerNeedsReference(self.helper.name().to_owned()))
            }
            _ => Ok(ruling),
        }
    }

    /// What it has against an output of the reference.
    pub fn doubt(&self, input: &str, answer: &str, output: &str) -> Result<Option<Doubt>> {
        Ok(match self.run(input, answer, output, RunMode::Cold)? {
            Ruling::Accepted => None,
            Ruling::Rejected(why) => Some(Doubt::CheckerRejectsReference {
                checker: self.helper.name().to_owned(),
                why: why.unwrap_or_default(),
            }),
            Ruling::Undecided(doubt) => Some(doubt),
        })
    }

    /// One that prints its verdict and exits with 0 would let every wrong program pass.
    fn try_out(&self, input: &str, answer: Option<&str>, accepted: &str) -> Result<Ruling> {
        if let Some(answer) = answer
            && let Some(doubt) = self.doubt(input, answer, answer)?
        {
            return Ok(Ruling::Undecided(doubt));
        }
        let (spoilt, mut passed) = (spoiled_forms(input, answer.unwrap_or(accepted)), None);
        for output in &spoilt {
            match self.run(input, answer.unwrap_or_default(), output, RunMode::Warm)? {
                Ruling::Accepted => passed = Some(output),
                Ruling::Rejected(_) => {
                    passed = None;
                    break;
                }
                Ruling::Undecided(_) => {}
            }
        }
        if let Some(output) = passed {
            let or_else = answer.map_or(
                " If it compares with the answer file, it needs a --reference.",
                |_| "",
            );
            return Err(self.helper.broken(format!(
                "it rejects no spoiled answer, not even {:?} on the input {:?}. \
                 To reject, a checker must exit with 1 or fail an `assert`; what it prints does not count.{or_else}",
                clip(output.trim_end(), 60),
                clip(input.trim_end(), 60),
            )));
        }
        self.is_tried
            .fetch_or(!spoilt.is_empty(), Ordering::Relaxed);
        Ok(Ruling::Accepted)
    }

    pub fn run(&self, input: &str, answer: &str, output: &str, mode: RunMode) -> Result<Ruling> {
        let trimmed = self
            .gets_trimmed_text
            .then(|| (cleaned(answer), cleaned(output)));
        let (answer, output) = trimmed
            .as_ref()
            .map_or((answer, output), |(answer, output)| (answer, output));
        // Given a fourth file, testlib writes its verdict there; this makes that the output.
        let arguments = [
            Argument::File(input),
            Argument::File(output),
            Argument::File(answer),
            Argument::OwnOutput,
        ];
        let outcome = self.helper.call(Call::with(&arguments), mode)?;
        if let Some(score) = outcome
            .stderr
            .lines()
            .find(|line| line.starts_with(PARTIAL_SCORE))
        {
            return Ok(rejected(score));
        }
        let failed = |how: &str| {
            let (checker, how) = (self.helper.name().to_owned(), how.to_owned());
            Ok(Ruling::Undecided(Doubt::CheckerFails { checker, how }))
        };
        let crash = match &outcome.fault {
            // A runtime may exit with 0 although the thread that did the checking has died.
            None => match read_any_crash(Exit::SUCCESS, &outcome.stderr) {
                Some(crash) => return failed(&crash.excerpt),
                None => {
                    let mut said = [&outcome.output, &outcome.stderr]
                        .into_iter()
                        .map(|text| text.trim());
                    return match said.find(|text| PRINTED_REJECTION.is_match(text)) {
                        Some(text) => {
                            failed(&format!("it prints {:?}, and exits with 0", clip(text, 60)))
                        }
                        None => Ok(Ruling::Accepted),
                    };
                }
            },
            Some(Fault::Crash(crash)) => crash,
            Some(fault) => return failed(&fault.to_string()),
        };
        if let Some(message) = &crash.failed_assertion {
            // It may be one on the number of arguments, in a checker that takes no verdict file.
            let call = Call::with(&arguments[..3]);
            return Ok(match self.helper.call(call, RunMode::Cold)?.fault {
                None => Ruling::Accepted,
                Some(Fault::Crash(Crash {
                    failed_assertion: Some(own),
                    ..
                })) => rejected(&own),
                Some(_) => rejected(message),
            });
        }
        let verdict = outcome.output.trim();
        let message = if verdict.is_empty() {
            &crash.excerpt
        } else {
            verdict
        };
        // A runtime also exits with 1 when the checker itself throws.
        let is_a_verdict = !crash.is_uncaught && !SCRIPT_ERROR.is_match(&outcome.stderr);
        match crash.exit {
            Exit::Status(status) if is_a_verdict && REJECTIONS.contains(&status) => {
                Ok(rejected(message))
            }
            Exit::Status(status) if is_a_verdict && PARTIAL_SCORES.contains(&status) => {
                let points = status - PARTIAL_SCORES.start();
                Ok(rejected(&format!("{PARTIAL_SCORE}{points}) {message}")))
            }
            exit => {
                let lines = [&exit.to_string(), verdict, &crash.excerpt];
                failed(lines.join("\n").replace("\n\n", "\n").trim_end())
            }
        }
    }
}

fn rejected(message: &str) -> Ruling {
    let message = message.trim().replace('\n', " ");
    Ruling::Rejected(
        (!message.is_empty()).then(|| format!("the checker says: {}", clip(&message, 300))),
    )
}

/// Each has the shape of `output`, so that a checker gets as far as its verdict. The worst is last.
fn spoiled_forms(input: &str, output: &str) -> Vec<String> {
    let from_input = input
        .split_ascii_whitespace()
        .rev()
        .find_map(|token| token.parse().ok());
    let tokens = output.split_ascii_whitespace().count();
    let spoil = |is_chosen: &dyn Fn(usize) -> bool, number: &dyn Fn(i128) -> i128| {
        let mut position = 0;
        let replace = |found: &Captures<'_>| {
            let token = &found[0];
            position += 1;
            let whole = token.parse::<i128>().ok();
            match whole.or_else(|| token.parse::<f64>().ok().map(|real| real as i128)) {
                _ if !is_chosen(position) => token.to_owned(),
                Some(value) => number(value).to_string(),
                None => "z".repeat(token.len()),
            }
        };
        pattern(r"\S+").replace_all(output, replace).into_owned()
    };
    let mut forms = vec![
        spoil(&|position| position == tokens, &|value| {
            value.wrapping_add(1)
        }),
        spoil(&|position| position == 1, &|value| value.wrapping_sub(1)),
        spoil(&|position| position > 1, &|_| 1),
        spoil(&|_| true, &|_| from_input.unwrap_or(2)),
        spoil(&|_| true, &|_| 0),
        spoil(&|_| true, &|_| -987_654_321),
    ];
    forms.retain(|form| form != output);
    forms
}
