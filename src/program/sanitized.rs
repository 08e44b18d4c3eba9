//! A program's second build, which stops at undefined behaviour and says where.

use std::path::Path;

use super::languages::{self, Language, Sanitizer};
use super::outcome::{RunMode, SanitizerReport};
use super::warm::WarmRunner;
use super::{Call, Program, Settings};
use crate::base::error::Result;
use crate::base::sync::{Background, cores};

impl Program {
    /// Like `from_file`, and begins the other build too. The first cases do not wait for that.
    pub fn with_sanitizers(path: &Path, settings: &Settings) -> Result<Self> {
        let sanitizer = languages::of(path).and_then(full_sanitizer);
        let Some(sanitizer) = sanitizer.filter(|_| cores() > 1 && path.is_file()) else {
            return Self::from_file(path, settings);
        };
        let (source, quiet) = (settings.read_source(path)?, settings.silenced());
        let begun = Background::start(move || (sanitizer.build)(quiet.build(&source)));
        Ok(Self {
            sanitized_build: begun,
            ..Self::from_file(path, settings)?
        })
    }

    /// Whether the program has a build that finds undefined behaviour. This may have to compile it.
    pub fn build_sanitized(&self) -> bool {
        let sanitizer = self
            .source()
            .and_then(|(_, language)| full_sanitizer(language));
        sanitizer.is_some() && self.sanitized().is_some()
    }

    /// Returns `None` if its language or its compiler has no sanitizers, or if they find nothing.
    pub fn sanitizer_report(&self, input: &str, mode: RunMode) -> Option<SanitizerReport> {
        let (sanitizer, runner) = self.sanitized()?;
        let outcome = runner.run(Call::reading(input), mode).ok()?;
        outcome.fault?;
        (sanitizer.read_report)(&outcome.stderr, self.name())
    }

    /// Any report but a stack overflow, since an unoptimized build needs more stack than the real one.
    pub fn undefined_behaviour(&self, input: &str) -> Option<SanitizerReport> {
        if !self.build_sanitized() {
            return None;
        }
        let report = self.sanitizer_report(input, RunMode::Warm);
        report.filter(|report| !report.is_stack_overflow)
    }

    /// Whether the sanitizers stop a run on this input. It is too rough to be shown to anyone.
    pub fn trips_the_sanitizers(&self, input: &str) -> bool {
        let build = || {
            let (sanitizer, runner) = self.build_sanitized().then(|| self.sanitized())??;
            let executable = runner.cold.executable.clone();
            Some(self.runner_for(executable.with_environment(sanitizer.terse)))
        };
        let runner = self.tersely_sanitized.get_or_init(build).as_ref();
        let run =
            runner.and_then(|runner| runner.run(Call::reading(input), RunMode::WarmOnce).ok());
        run.is_some_and(|run| run.fault.is_some() && !run.has_timed_out())
    }

    fn sanitized(&self) -> Option<(&Sanitizer, &WarmRunner)> {
        let (source, language) = self.source()?;
        let sanitizer = language.sanitizer?;
        let build = || (sanitizer.build)(self.settings.silenced().build(source));
        let built = || self.sanitized_build.take().unwrap_or_else(build);
        let runner = self
            .sanitized
            .get_or_init(|| Some(self.runner_for(built().ok()?)));
        Some((sanitizer, runner.as_ref()?))
    }
}

/// The language's sanitizer, if it can find a fault in a run that ends normally.
fn full_sanitizer(language: &Language) -> Option<&'static Sanitizer> {
    language
        .sanitizer
        .filter(|sanitizer| !sanitizer.only_locates_crashes)
}
