//! Other people's programs, built and ready to run. This is no sandbox: a program can do what its
//! user can.

mod call;
mod cold;
mod host;
mod lexer;
mod load;
mod own_files;
mod settings;
mod warm;
mod workdir;

use std::path::Path;
use std::sync::{OnceLock, PoisonError, RwLock};

use crate::build::Source;
use crate::error::Result;
use crate::languages::{Language, Sanitizer};
use crate::outcome::{Outcome, RunCost, RunMode, SanitizerReport};
pub(crate) use call::{Argument, Call};
use cold::ColdRunner;
use load::{Loaded, Origin};
pub(crate) use settings::Settings;
use warm::WarmRunner;

/// Every run shares this, except one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

pub(crate) struct Program {
    origin: Origin,
    settings: Settings,
    cold: ColdRunner,
    warm: Option<WarmRunner>,
    /// The same program built with sanitizers, once that has been tried.
    sanitized: OnceLock<Option<ColdRunner>>,
}

impl Program {
    /// A source file or an executable.
    pub fn from_file(path: &Path, settings: &Settings) -> Result<Self> {
        match load::language_of(path)? {
            Some(language) => Self::from_source(Source::read(path)?, language, settings),
            None => load::executable(path, settings).map(|loaded| Self::new(loaded, settings)),
        }
    }

    pub fn from_source(
        source: Source,
        language: &'static dyn Language,
        settings: &Settings,
    ) -> Result<Self> {
        load::source(source, language, settings).map(|loaded| Self::new(loaded, settings))
    }

    /// Split as a shell would, and run without one in the current folder.
    pub fn from_command(command: &str, settings: &Settings) -> Result<Self> {
        load::command(command, settings).map(|loaded| Self::new(loaded, settings))
    }

    fn new(Loaded { origin, cold }: Loaded, settings: &Settings) -> Self {
        let warm = WarmRunner::for_program(&cold, settings);
        Self {
            origin,
            settings: settings.clone(),
            cold,
            warm,
            sanitized: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.cold.name
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_command(&self) -> bool {
        matches!(self.origin, Origin::Command { .. })
    }

    /// Changes when its code does.
    pub fn fingerprint(&self) -> &str {
        self.origin.fingerprint()
    }

    pub fn cost(&self) -> RunCost {
        if !self.origin.has_runtime() {
            RunCost::Native
        } else if self.warm_runner().is_some() {
            RunCost::WarmRuntime
        } else {
            RunCost::ColdRuntime
        }
    }

    /// An error means that the run could not be made, not that it went wrong.
    pub fn call(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        self.settings.stop.check()?;
        if mode == RunMode::Alone {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            return Ok(self.cold.run(call)?.outcome);
        }
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        match self.warm_runner() {
            Some(warm) if mode != RunMode::Cold => warm.run(&self.cold, call, mode),
            _ => Ok(self.cold.run(call)?.outcome),
        }
    }

    /// For when a cold run has contradicted a warm one.
    pub fn distrust_warm_runs(&self) {
        if let Some(warm) = &self.warm {
            warm.give_up(&self.cold, warm::DIFFERS);
        }
    }

    fn warm_runner(&self) -> Option<&WarmRunner> {
        self.warm.as_ref().filter(|warm| warm.is_trusted())
    }

    pub fn build_sanitized(&self) {
        self.sanitized();
    }

    /// `None` if its language or its compiler has no sanitizers, or if they find nothing.
    pub fn sanitizer_report(&self, input: &str) -> Option<SanitizerReport> {
        let (sanitizer, runner) = self.sanitized()?;
        sanitizer.read_report(&runner.run(Call::reading(input)).ok()?.stderr, self.name())
    }

    fn sanitized(&self) -> Option<(&dyn Sanitizer, &ColdRunner)> {
        let Origin::Source { source, language } = &self.origin else {
            return None;
        };
        let sanitizer = language.sanitizer()?;
        let runner = self.sanitized.get_or_init(|| {
            let executable = sanitizer.build(self.settings.build(source)).ok()?;
            Some(self.cold.with_executable(executable))
        });
        Some((sanitizer, runner.as_ref()?))
    }
}
