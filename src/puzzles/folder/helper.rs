//! A problem's own programs. When one misbehaves it is an error that names it, never a finding.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::compare::cleaned;
use super::layout::LARGEST_TEXT;
use crate::error::{Error, Result};
use crate::os::Exit;
use crate::outcome::{Crash, Fault, Kind, Outcome, RunMode};
use crate::program::{Argument, Call, Program, Settings};
use crate::sync::lock;

/// The exit statuses with which a testlib checker rejects: wrong answer, presentation error.
const REJECTIONS: [i32; 2] = [1, 2];

pub(super) struct Helper(Program);

impl Helper {
    /// Compiles them side by side, in the order given.
    pub fn build_all(paths: &[&Path], settings: &Settings) -> Result<Vec<Self>> {
        // They are not on trial, so only a runaway should meet a limit.
        let mut settings = settings.clone();
        let limits = &mut settings.build.limits;
        limits.time = Some((limits.problem.time * 10).max(Duration::from_secs(20)));
        limits.memory = Some((limits.problem.memory * 2).max(2 << 30));
        let settings = &settings;
        let (queue, built) = (Mutex::new(paths.iter().enumerate()), Mutex::new(Vec::new()));
        let next = || lock(&queue).next();
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from).min(paths.len())
            {
                scope.spawn(|| {
                    while let Some((position, path)) = next() {
                        let helper = Program::from_file(path, settings).map(Self);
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
        self.0.fingerprint().to_owned()
    }

    pub fn broken(&self, cause: impl ToString) -> Error {
        Error::Broken { culprit: self.name().to_owned(), cause: cause.to_string() }
    }

    fn had(&self, fault: Fault) -> Error {
        match fault.kind() {
            Kind::OutputLimit => Error::TooLarge {
                what: format!("the output of {}", self.name()),
                limit: LARGEST_TEXT,
            },
            _ => self.broken(fault),
        }
    }

    /// What a generator or a reference prints.
    pub fn output(&self, call: Call<'_>, mode: RunMode) -> Result<String> {
        let Outcome { output, fault, .. } = self.0.call(call, mode)?;
        fault.map_or(Ok(output), |fault| Err(self.had(fault)))
    }

    /// A validator's objection to an input, if it has one.
    pub fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        match self.0.call(Call::reading(input), mode)?.fault {
            None => Ok(None),
            // Some validators are plain assertions.
            Some(fault) if fault.kind() == Kind::Crash => Ok(Some(fault.to_string())),
            Some(fault) => Err(self.had(fault)),
        }
    }

    /// A checker's reason to reject an output, if it has one.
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
            Argument::Word("/dev/stdout"),
        ];
        let Outcome { output: verdict, fault, .. } =
            self.0.call(Call { input: "", arguments: &arguments }, mode)?;
        let Some(Fault::Crash(crash)) = &fault else {
            return fault.map_or(Ok(None), |fault| Err(self.had(fault)));
        };
        let Crash { exit, is_uncaught, excerpt, .. } = crash;
        let reason = if verdict.trim().is_empty() { excerpt } else { verdict.trim() };
        if matches!(exit, Exit::Status(status) if REJECTIONS.contains(status)) && !is_uncaught {
            return Ok(Some(reason.to_owned()));
        }
        Err(self.broken(format!("{exit}\n{reason}")))
    }
}
