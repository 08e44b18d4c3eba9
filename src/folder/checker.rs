//! The program that judges an output where several are right.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::compare::cleaned;
use super::helper::Helper;
use crate::error::Result;
use crate::languages::read_any_crash;
use crate::os::Exit;
use crate::outcome::{Crash, Fault, RunMode};
use crate::program::{Argument, Call, Notice};
use crate::text::pattern;

/// How a testlib checker rejects: wrong answer, presentation error, only some points, output cut short.
const REJECTIONS: [Exit; 4] = [
    Exit::Status(1),
    Exit::Status(2),
    Exit::Status(7),
    Exit::Status(8),
];

/// How testlib announces a partial score, which it also makes its exit status, even if that is 0.
const PARTIAL_SCORE: &str = "partially correct (";

/// How a shell, Ruby, Perl and a Python without tracebacks report a script's own failure, for which
/// they exit as a checker does to reject.
static SCRIPT_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^\S.*: (line )?\d+: ([Ss]yntax error|.*(not found|unbound variable)$)|^\S+:\d+:in | at /\S+ line \d+[.,]|^(Name|Type|Attribute|Index|Key|Value)Error: ",
    )
});

pub(super) struct Checker(pub Helper);

impl Checker {
    /// One that prints its verdict and exits with 0 would let every wrong program pass.
    pub fn warn_if_lax(&self, input: &str, expected: &str) {
        if matches!(self.rejection(input, expected, "", RunMode::Cold), Ok(None)) {
            self.0.notify(Notice::AcceptsEmptyOutput {
                checker: self.0.name(),
            });
        }
    }

    /// Its reason to reject an output, if it has one.
    pub fn rejection(
        &self,
        input: &str,
        expected: &str,
        output: &str,
        mode: RunMode,
    ) -> Result<Option<String>> {
        let (output, expected) = (cleaned(output), cleaned(expected));
        // Given a fourth file, testlib writes its verdict there; this makes that the output.
        let arguments = [
            Argument::File(input),
            Argument::File(&output),
            Argument::File(&expected),
            Argument::OwnOutput,
        ];
        let outcome = self.0.call(Call::with(&arguments), mode)?;
        if let Some(score) = outcome
            .stderr
            .lines()
            .find(|line| line.starts_with(PARTIAL_SCORE))
        {
            return Ok(Some(score.to_owned()));
        }
        let crash = match &outcome.fault {
            // A runtime may exit with 0 although the thread that did the checking has died.
            None => match read_any_crash(Exit::SUCCESS, &outcome.stderr) {
                Some(crash) => return Err(self.0.broken(crash.excerpt)),
                None => return Ok(None),
            },
            Some(Fault::Crash(crash)) => crash,
            Some(fault) => return Err(self.0.failed(fault)),
        };
        if let Some(message) = &crash.failed_assertion {
            // It may be one on the number of arguments, in a checker that takes no verdict file.
            let call = Call::with(&arguments[..3]);
            return Ok(match self.0.call(call, RunMode::Cold)?.fault {
                None => None,
                Some(Fault::Crash(Crash {
                    failed_assertion: Some(own),
                    ..
                })) => Some(own),
                Some(_) => Some(message.clone()),
            });
        }
        let verdict = outcome.output.trim();
        // A runtime also exits with 1 when the checker itself throws.
        if !REJECTIONS.contains(&crash.exit)
            || crash.is_uncaught
            || SCRIPT_ERROR.is_match(&outcome.stderr)
        {
            let lines = [&crash.exit.to_string(), &crash.excerpt, verdict];
            return Err(self
                .0
                .broken(lines.join("\n").replace("\n\n", "\n").trim_end()));
        }
        Ok(Some(
            if verdict.is_empty() {
                &crash.excerpt
            } else {
                verdict
            }
            .to_owned(),
        ))
    }
}
