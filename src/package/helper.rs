//! One of a problem's own programs. When it misbehaves that is an error, never a finding.

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::text::LARGEST_TEXT;
use crate::program::build::Purpose;
use crate::program::outcome::{Fault, Kind, Outcome, RunCost, RunMode};
use crate::program::{Call, Event, Program, Settings};

pub(super) struct Helper(Program);

impl Helper {
    pub fn build(path: &Path, settings: &Settings) -> Result<Self> {
        // It is not on trial, so only a runaway should meet a limit.
        let mut settings = settings.clone();
        let limits = settings.build.judge.limits;
        settings.build.purpose = Purpose::Helper;
        settings.build.time_limit = Some((limits.time * 10).max(Duration::from_secs(20)));
        settings.build.memory_limit = Some((limits.memory * 2).max(2 << 30));
        Program::from_file(path, &settings).map(Self)
    }

    /// The same program, with its clock and its default random numbers set anew for each run.
    pub fn stirred(&self) -> Result<Self> {
        let mut settings = self.0.settings().silenced();
        settings.build.randomizes_clock = true;
        Self::build(Path::new(self.name()), &settings).inspect(Self::allow_random_output)
    }

    pub fn allow_random_output(&self) {
        self.0.allow_random_output();
    }

    pub fn emit(&self, event: Event<'_>) {
        (self.0.settings().emit)(event);
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }

    pub fn fingerprint(&self) -> &str {
        self.0.fingerprint()
    }

    pub fn cost(&self) -> RunCost {
        self.0.cost()
    }

    pub fn call(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        self.0.call(call, mode)
    }

    /// What it prints, for a helper that must end normally.
    pub fn output(&self, call: Call<'_>, mode: RunMode) -> Result<String> {
        match self.call(call, mode)? {
            Outcome {
                fault: Some(fault), ..
            } => Err(self.failed(&fault)),
            Outcome { output, .. } => Ok(output),
        }
    }

    pub fn broken(&self, cause: impl ToString) -> Error {
        Error::Broken {
            culprit: self.name().to_owned(),
            cause: cause.to_string(),
        }
    }

    pub fn failed(&self, fault: &Fault) -> Error {
        match fault.kind() {
            Kind::OutputLimit => Error::TooLarge {
                what: format!("the output of {}", self.name()),
                limit: LARGEST_TEXT,
            },
            _ => self.broken(fault),
        }
    }
}
