//! A problem's own programs. When one misbehaves it is an error that names it, never a finding.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::compare::cleaned;
use super::layout::LARGEST_TEXT;
use crate::error::{Error, Result};
use crate::program::{Argument, Call, Program, Settings};
use crate::solver::{Accident, Care, Kind, Outcome, Solver};
use crate::sync::lock;

/// The exit statuses with which a testlib checker rejects: wrong answer, presentation error.
const REJECTIONS: [i32; 2] = [1, 2];

pub(super) struct Helper(Program);

impl Helper {
    /// Compiles them side by side, in the order given.
    pub fn build_all(paths: &[&Path], settings: &Settings) -> Result<Vec<Self>> {
        // They are not on trial, so only a runaway should meet a limit.
        let settings = &Settings {
            time_limit: Some((settings.limits.time * 10).max(Duration::from_secs(20))),
            memory_limit: Some((settings.limits.memory * 2).max(2 << 30)),
            ..settings.clone()
        };
        let (queue, built) = (Mutex::new(paths.iter().enumerate()), Mutex::new(Vec::new()));
        let next = || lock(&queue).next();
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from).min(paths.len())
            {
                scope.spawn(|| {
                    while let Some((position, path)) = next() {
                        let helper = Program::from_file(path, settings)
                            .map(Self)
                            .map_err(explain_missing_testlib);
                        lock(&built).push((position, helper));
                    }
                });
            }
        });
        let mut built = std::mem::take(&mut *lock(&built));
        built.sort_by_key(|(position, _)| *position);
        built.into_iter().map(|(_, helper)| helper).collect()
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    pub fn broken(&self, cause: impl ToString) -> Error {
        Error::Broken { culprit: self.name().to_owned(), cause: cause.to_string() }
    }

    fn had(&self, accident: Accident) -> Error {
        match accident.kind {
            Kind::OutputLimit => Error::TooLarge {
                what: format!("the output of {}", self.name()),
                limit: LARGEST_TEXT,
            },
            _ => self.broken(accident.detail),
        }
    }

    /// What a generator or a reference prints.
    pub fn output(&self, call: Call<'_>, care: Care) -> Result<String> {
        let Outcome { output, accident, .. } = self.0.call(call, care)?;
        accident.map_or(Ok(output), |accident| Err(self.had(accident)))
    }

    /// A validator's objection to an input, if it has one.
    pub fn objection(&self, input: &str, care: Care) -> Result<Option<String>> {
        match self.0.call(Call::reading(input), care)?.accident {
            None => Ok(None),
            // Some validators are plain assertions.
            Some(Accident { kind: Kind::Crash, detail, .. }) => Ok(Some(detail)),
            Some(accident) => Err(self.had(accident)),
        }
    }

    /// A checker's reason to reject an output, if it has one.
    pub fn rejection(
        &self,
        input: &str,
        expected: &str,
        output: &str,
        care: Care,
    ) -> Result<Option<String>> {
        let (output, expected) = (cleaned(output), cleaned(expected));
        // Given a fourth file, testlib writes its verdict there; this makes that the output.
        let arguments = [
            Argument::File(input),
            Argument::File(&output),
            Argument::File(&expected),
            Argument::Word("/dev/stdout"),
        ];
        let Outcome { output: verdict, accident, .. } =
            self.0.call(Call { input: "", arguments: &arguments }, care)?;
        let Some(mut accident) = accident else { return Ok(None) };
        let remarks = accident.detail.split_once('\n').map_or("", |(_, stderr)| stderr);
        let reason = if verdict.trim().is_empty() { remarks } else { verdict.trim() }.to_owned();
        if accident.status.is_some_and(|status| REJECTIONS.contains(&status))
            && !has_crashed(remarks)
        {
            return Ok(Some(reason));
        }
        if !accident.detail.contains(&reason) {
            accident.detail += &format!("\n{reason}");
        }
        Err(self.had(accident))
    }
}

/// Python and Java also exit with 1 when the checker itself throws.
fn has_crashed(stderr: &str) -> bool {
    stderr.contains("Traceback (most recent call last)") || stderr.contains("Exception in thread")
}

fn explain_missing_testlib(error: Error) -> Error {
    match &error {
        Error::Compile { file, messages }
            if messages.contains("testlib.h: No such file")
                || messages.contains("'testlib.h' file not found") =>
        {
            Error::Usage(format!(
                "{file} needs testlib.h, which is not in its folder, beside that, or in a third_party/testlib above. \
                 Download it from https://github.com/MikeMirzayanov/testlib and put it there, or name it with --testlib"
            ))
        }
        _ => error,
    }
}
