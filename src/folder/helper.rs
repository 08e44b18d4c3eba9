//! One of a problem's own programs. When it misbehaves that is an error, never a finding.

use std::path::PathBuf;
use std::time::Duration;

use super::metadata::LARGEST_TEXT;
use crate::error::{Error, Result};
use crate::outcome::{Fault, Kind, Outcome, RunCost, RunMode};
use crate::program::{Call, Program, Settings};
use crate::sync::{cores, parallel_map};

pub(super) struct Helper(Program);

impl Helper {
    /// Compiles them side by side.
    pub fn build_all(paths: &[&PathBuf], settings: &Settings) -> Result<Vec<Self>> {
        parallel_map(paths, cores(), |path| Self::build(path, settings))
            .into_iter()
            .collect()
    }

    pub fn build(path: &std::path::Path, settings: &Settings) -> Result<Self> {
        // It is not on trial, so only a runaway should meet a limit.
        let mut settings = settings.clone();
        let limits = settings.build.judge.limits;
        settings.build.time_limit = Some((limits.time * 10).max(Duration::from_secs(20)));
        settings.build.memory_limit = Some((limits.memory * 2).max(2 << 30));
        Program::from_file(path, &settings).map(Self)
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
