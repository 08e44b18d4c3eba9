//! Other people's programs, built and ready to run. This is no sandbox: a program can do what its
//! user can.
//!
//! `load` makes a [`Program`], through its language in `languages`. A call then goes to `warm`,
//! which hands it to a running `host` or, if it must, to `cold` for a process of its own.

pub(crate) mod build;
mod call;
mod cold;
mod elf;
mod event;
pub(crate) mod feedback;
pub(crate) mod function;
mod host;
mod identity;
pub(crate) mod languages;
mod load;
mod machine_check;
pub(crate) mod outcome;
mod own_files;
mod profile;
mod protocol;
mod rebuild;
mod sanitized;
mod settings;
pub(crate) mod syntax;
mod warm;
mod workdir;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use crate::base::error::Result;
use crate::base::sync::{Background, lock};
use build::{Executable, Source, Warm};
pub(crate) use call::{Argument, Call};
pub(crate) use event::Event;
use feedback::Instrumented;
use languages::Language;
use outcome::{Fault, Outcome, RunCost, RunMode};
pub(crate) use protocol::{Converse, Exchange, Interactor, Protocol};
pub(crate) use settings::Settings;
use warm::WarmRunner;

/// Any runtime starts within this, even while its files are watched.
const WATCHED_START: Duration = Duration::from_millis(500);

pub(crate) struct Program {
    kind: ProgramKind,
    settings: Settings,
    /// The build that the judge would make.
    plain: WarmRunner,
    /// The build with sanitizers, once that has been tried.
    sanitized: OnceLock<Option<WarmRunner>>,
    /// That build, if it was begun before it was needed.
    sanitized_build: Background<Result<Executable>>,
    /// The same build, run so that it does not look up the line of a fault.
    tersely_sanitized: OnceLock<Option<WarmRunner>>,
    /// The build that counts what it does, once that has been tried.
    instrumented: OnceLock<Option<Instrumented>>,
    /// Whether the first run has been made. That one is watched, and others wait for this lock.
    was_watched: Mutex<bool>,
    /// A run alone has finished in time, so a slow run is no longer taken for an endless loop.
    is_merely_slow: AtomicBool,
    /// A cold run has ended normally, which shows that the tools and the limits work.
    has_ended_normally: AtomicBool,
}

enum ProgramKind {
    Source(Box<Source>, &'static Language),
    Prebuilt(Prebuilt),
}

/// An executable or a command, which runs as it is.
struct Prebuilt {
    is_command: bool,
    /// It starts an interpreter or a virtual machine.
    has_runtime: bool,
    fingerprint: String,
    /// The contents of the files that make it up.
    text: String,
}

impl Program {
    pub fn name(&self) -> &str {
        &self.plain.cold.name
    }

    /// The same program under another name, which need not be its path.
    pub fn called(mut self, name: String) -> Self {
        self.plain.cold.name = name;
        self
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn source(&self) -> Option<(&Source, &'static Language)> {
        match &self.kind {
            ProgramKind::Source(source, language) => Some((source.as_ref(), language)),
            ProgramKind::Prebuilt(_) => None,
        }
    }

    /// The text of its source, which is empty for an executable or a command.
    pub fn text(&self) -> &str {
        self.source().map_or("", |(source, _)| &source.text)
    }

    pub fn time_limit(&self) -> Duration {
        self.plain.cold.executable.limits.time
    }

    /// In bytes.
    pub fn memory_limit(&self) -> u64 {
        self.plain.cold.executable.limits.memory
    }

    pub fn is_command(&self) -> bool {
        matches!(&self.kind, ProgramKind::Prebuilt(prebuilt) if prebuilt.is_command)
    }

    /// A hash that changes when its code does.
    pub fn fingerprint(&self) -> &str {
        match &self.kind {
            ProgramKind::Source(source, _) => &source.fingerprint,
            ProgramKind::Prebuilt(prebuilt) => &prebuilt.fingerprint,
        }
    }

    /// Whether starting it costs many milliseconds.
    fn has_runtime(&self) -> bool {
        match &self.kind {
            ProgramKind::Source(_, language) => !language.runtimes.is_empty(),
            ProgramKind::Prebuilt(prebuilt) => prebuilt.has_runtime,
        }
    }

    /// Whether the run after a timeout is as quick to start as any other.
    pub fn runs_in_forks(&self) -> bool {
        self.plain.runs_warm() && matches!(self.plain.cold.executable.warm, Warm::Forks(_))
    }

    pub fn cost(&self) -> RunCost {
        match (self.has_runtime(), self.plain.runs_warm()) {
            (false, _) => RunCost::Native,
            (true, true) => RunCost::WarmRuntime,
            (true, false) => RunCost::ColdRuntime,
        }
    }

    /// An error means that the run could not be made, not that it went wrong.
    pub fn call(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        let mode = match mode {
            RunMode::ShortLimitUnlessSlow if self.is_merely_slow.load(Ordering::Relaxed) => {
                RunMode::Warm
            }
            RunMode::ShortLimitUnlessSlow => RunMode::ShortLimit,
            mode => mode,
        };
        let mut outcome = match self.watch_first_run(call, mode)? {
            Some(outcome) => outcome,
            None => self.plain.run(call, mode)?,
        };
        if mode == RunMode::Alone && !outcome.has_timed_out() {
            self.is_merely_slow.store(true, Ordering::Relaxed);
        }
        if !outcome.was_warm && outcome.fault.is_none() {
            self.has_ended_normally.store(true, Ordering::Relaxed);
        }
        if self
            .source()
            .is_some_and(|(source, _)| source.function.is_some())
        {
            function::keep_the_result(&mut outcome);
        }
        Ok(outcome)
    }

    /// On the first call, looks for files that the program opens. Returns the outcome of that run
    /// if it can stand for a run in `mode`.
    fn watch_first_run(&self, call: Call<'_>, mode: RunMode) -> Result<Option<Outcome>> {
        let mut was_watched = lock(&self.was_watched);
        if *was_watched || !self.may_have_own_files() {
            return Ok(None);
        }
        // This is more than the short limit of a warm run, since the runtime has to start.
        let time_limit = (mode == RunMode::ShortLimit).then(|| self.time_limit() / 4);
        let own_limit = call.time_limit.filter(|_| mode == RunMode::Warm);
        let time_limit = time_limit.or(own_limit.map(|time| time.saturating_add(WATCHED_START)));
        let outcome = self.look_for_own_files(Call { time_limit, ..call })?;
        *was_watched = true;
        Ok(match mode {
            RunMode::ShortLimit if outcome.has_timed_out() => Some(self.plain.early_timeout()),
            RunMode::Alone | RunMode::WithoutOwnFiles => None,
            // A watched process cannot gain privileges, which may be why it crashed.
            _ if matches!(outcome.fault, Some(Fault::Crash(_))) => None,
            _ => Some(outcome),
        })
    }

    /// Runs another build of this program, of which the user hears nothing.
    fn runner_for(&self, executable: Executable) -> WarmRunner {
        let cold = self.plain.cold.with_executable(executable);
        WarmRunner::new(cold, &self.settings.silenced())
    }

    /// Makes every later run cold, because a cold run has contradicted a warm one.
    pub fn distrust_warm_runs(&self) {
        self.plain.contradict();
    }

    pub fn were_warm_runs_contradicted(&self) -> bool {
        self.plain.was_contradicted()
    }

    /// Lets warm and cold runs print different text, as those of a generator that seeds itself do.
    pub fn allow_random_output(&self) {
        self.plain.allow_random_output();
    }
}
