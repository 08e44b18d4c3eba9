//! Other people's programs, built and ready to run. This is no sandbox: a program can do what its
//! user can.

pub(crate) mod build;
mod call;
mod cold;
mod event;
mod guess;
mod host;
pub(crate) mod languages;
mod load;
pub(crate) mod outcome;
mod own_files;
mod runners;
mod runtime_check;
mod settings;
pub(crate) mod syntax;
mod warm;
mod workdir;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::sync::{cores, join, lock};
use crate::os::{self, Redirect};
use crate::program::build::{Executable, Purpose, Source};
use crate::program::languages::{Language, Sanitizer};
use crate::program::outcome::{Fault, Outcome, RunCost, RunMode, SanitizerReport};
use crate::program::syntax::Tree;
pub(crate) use call::{Argument, Call};
pub(crate) use event::Event;
use load::{Loaded, ProgramKind};
use runners::{Runners, beside_others};
pub(crate) use settings::Settings;

pub(crate) struct Program {
    kind: ProgramKind,
    settings: Settings,
    plain: Runners,
    /// The build with sanitizers, once that has been tried.
    sanitized: OnceLock<Option<Runners>>,
    /// Its first run is watched, and no other may start until that is over.
    was_watched: AtomicBool,
    watching: Mutex<()>,
    /// Then a slow run is no sign of an endless one.
    has_finished_alone: AtomicBool,
    /// In a process of its own. Then its tools and limits are known to work.
    has_ended_normally: AtomicBool,
}

impl Program {
    /// A source file or an executable.
    pub fn from_file(path: &Path, settings: &Settings) -> Result<Self> {
        let Some(language) = load::language_of(path)? else {
            return load::executable(path, settings).map(|loaded| Self::new(loaded, settings));
        };
        Self::from_source(read_source(path, settings)?, language, settings)
    }

    /// For a program under test. Its build with sanitizers is sure to be wanted, and is made meanwhile.
    pub fn with_sanitizers(path: &Path, settings: &Settings) -> Result<Self> {
        let sanitizer = load::language_of(path)?.and_then(|language| language.sanitizer);
        let Some(sanitizer) =
            sanitizer.filter(|sanitizer| cores() > 1 && !sanitizer.only_locates_crashes)
        else {
            return Self::from_file(path, settings);
        };
        let (source, quiet) = (read_source(path, settings)?, settings.silenced());
        let (program, executable) = thread::scope(|scope| {
            let sanitized = scope.spawn(|| (sanitizer.build)(quiet.build(&source)));
            (Self::from_file(path, settings), join(sanitized))
        });
        let program = program?;
        program
            .sanitized
            .get_or_init(|| program.sanitized_runners(executable));
        Ok(program)
    }

    pub fn from_source(
        source: Source,
        language: &'static Language,
        settings: &Settings,
    ) -> Result<Self> {
        load::source(source, language, settings).map(|loaded| Self::new(loaded, settings))
    }

    /// Split as a shell would, and run without one in the current folder.
    pub fn from_command(command: &str, settings: &Settings) -> Result<Self> {
        load::command(command, settings).map(|loaded| Self::new(loaded, settings))
    }

    /// The same source, as another of the judge's compilers would build it.
    pub fn in_other_dialect(&self) -> Option<Self> {
        let ProgramKind::Source { source, language } = &self.kind else {
            return None;
        };
        let tag = (language.other_dialect)(self.settings.build(source))?;
        let source = Source {
            tag: Some(tag.to_owned()),
            ..source.clone()
        };
        Self::from_source(source, language, &self.settings).ok()
    }

    /// The same source with its integers twice as wide, if it has any and still compiles.
    pub fn with_wider_integers(&self) -> Option<Self> {
        let (source, language) = self.source()?;
        let grammar = language.grammar;
        grammar.widening.as_ref()?;
        self.edited(&Tree::parse(&source.text, grammar)?.with_wider_integers()?)
            .ok()
    }

    /// Its source and its language, if it has them.
    pub fn source(&self) -> Option<(&Source, &'static Language)> {
        match &self.kind {
            ProgramKind::Source { source, language } => Some((source, *language)),
            _ => None,
        }
    }

    /// Another text, built as this one was, and given the same files.
    pub fn edited(&self, text: &str) -> Result<Self> {
        self.rebuilt(
            text,
            Purpose::Edited {
                variant: self.plain.cold.executable.variant(),
            },
        )
    }

    /// The same, for a text that holds many edits.
    pub fn draft(&self, text: &str) -> Result<Self> {
        self.rebuilt(
            text,
            Purpose::Draft {
                variant: self.plain.cold.executable.variant(),
            },
        )
    }

    fn rebuilt(&self, text: &str, purpose: Purpose) -> Result<Self> {
        let (own, language) = self.source().ok_or_else(|| Error::Lacks {
            owner: self.name().to_owned(),
            what: "source",
        })?;
        let source = Source {
            folder: own.folder.clone(),
            tag: own.tag.clone(),
            ..Source::in_memory(&own.name, text)
        };
        let mut settings = self.settings.silenced();
        settings.build.purpose = purpose;
        let program = Self::from_source(source, language, &settings)?;
        *lock(&program.plain.cold.redirects) = self.plain.cold.redirects();
        program.was_watched.store(true, Ordering::Relaxed);
        Ok(program)
    }

    fn new(Loaded { kind, cold }: Loaded, settings: &Settings) -> Self {
        Self {
            kind,
            settings: settings.clone(),
            plain: Runners::new(cold, settings),
            sanitized: OnceLock::new(),
            was_watched: AtomicBool::new(false),
            watching: Mutex::new(()),
            has_finished_alone: AtomicBool::new(false),
            has_ended_normally: AtomicBool::new(false),
        }
    }

    pub fn name(&self) -> &str {
        &self.plain.cold.name
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its source, if it has one.
    pub fn text(&self) -> &str {
        match self.kind {
            ProgramKind::Source { .. } => &self.plain.cold.text,
            _ => "",
        }
    }

    pub fn time_limit(&self) -> Duration {
        self.plain.cold.executable.limits.time
    }

    pub fn is_command(&self) -> bool {
        matches!(self.kind, ProgramKind::Command { .. })
    }

    /// Changes when its code does.
    pub fn fingerprint(&self) -> &str {
        self.kind.fingerprint()
    }

    pub fn cost(&self) -> RunCost {
        if !self.kind.has_runtime() {
            RunCost::Native
        } else if self.plain.warm().is_some() {
            RunCost::WarmRuntime
        } else {
            RunCost::ColdRuntime
        }
    }

    /// An error means that the run could not be made, not that it went wrong.
    pub fn call(&self, call: Call<'_>, mode: RunMode) -> Result<Outcome> {
        let mode = match mode {
            RunMode::Screening if self.has_finished_alone.load(Ordering::Relaxed) => RunMode::Warm,
            RunMode::Screening => RunMode::ShortLimit,
            mode => mode,
        };
        let outcome = match self.first_run(call, mode)? {
            Some(outcome) => outcome,
            None => self.plain.run(call, mode)?,
        };
        if mode == RunMode::Alone && !outcome.has_timed_out() {
            self.has_finished_alone.store(true, Ordering::Relaxed);
        }
        if !outcome.was_warm && outcome.fault.is_none() {
            self.has_ended_normally.store(true, Ordering::Relaxed);
        }
        Ok(outcome)
    }

    /// `None` if this is not its first, or if a watched run cannot stand for one in `mode`.
    fn first_run(&self, call: Call<'_>, mode: RunMode) -> Result<Option<Outcome>> {
        if self.was_watched.load(Ordering::Acquire) {
            return Ok(None);
        }
        let _watching = lock(&self.watching);
        if self.was_watched.load(Ordering::Acquire) {
            return Ok(None);
        }
        let cold = &self.plain.cold;
        // More than a warm run gets, since its runtime has to start.
        let time_limit = (mode == RunMode::ShortLimit).then(|| self.time_limit() / 4);
        let outcome = self.look_for_own_files(Call { time_limit, ..call })?;
        self.was_watched.store(true, Ordering::Release);
        if mode == RunMode::ShortLimit && outcome.has_timed_out() {
            return Ok(Some(cold.hasty_timeout()));
        }
        // A watched process cannot gain privileges, which may be why it crashed.
        let has_crashed = matches!(outcome.fault, Some(Fault::Crash(_)));
        Ok((!has_crashed && !matches!(mode, RunMode::Alone | RunMode::Unaided)).then_some(outcome))
    }

    /// Runs it under watch, and from then on gives it the files that it is seen to want.
    pub fn look_for_own_files(&self, call: Call<'_>) -> Result<Outcome> {
        let cold = &self.plain.cold;
        let (redirects, run) = beside_others(|| own_files::discover(cold, call))?;
        if run.activity.files.is_none() {
            self.do_without_watching(!redirects.is_empty(), run.activity.read_its_input)?;
        }
        let served = |redirects: &os::Redirects| {
            let mut served = redirects
                .iter()
                .filter(|(_, how)| matches!(how, Redirect::Input | Redirect::Output));
            let first = served
                .clone()
                .find(|(_, how)| **how == Redirect::Input)
                .or(served.next());
            first.map(|(path, _)| {
                path.strip_prefix(os::WORK_FOLDER)
                    .unwrap_or(path)
                    .to_owned()
            })
        };
        let earlier = std::mem::replace(&mut *lock(&cold.redirects), redirects.clone());
        if let (None, Some(file)) = (served(&earlier), served(&redirects)) {
            (self.settings.emit)(Event::OpensOwnFile {
                program: self.name(),
                file: &file,
            });
        }
        Ok(self.plain.heed(run))
    }

    /// On such a system a file can be given only as a link in the working folder, and none hidden.
    fn do_without_watching(&self, has_links: bool, read_its_input: bool) -> Result<()> {
        if has_links {
            self.plain.stay_cold("it opens a file of its own");
        }
        // Node is given one.
        let is_node = self
            .source()
            .is_some_and(|(_, language)| language.runtimes.contains(&"node"));
        if os::IS_WINDOWS
            && !is_node
            && !read_its_input
            && !has_links
            && self.plain.cold.text.contains("/dev/stdin")
        {
            return Err(Error::CannotRun {
                file: self.name().to_owned(),
                cause: "it opens /dev/stdin, which Windows lacks. Read standard input itself, as the judge also allows".to_owned(),
            });
        }
        match guess::stale_file_named_in(&self.plain.cold.text) {
            Some(file) if !read_its_input && !has_links => Err(Error::CannotRun {
                file: self.name().to_owned(),
                cause: format!(
                    "it names {file}, which would not hold the case; read standard input"
                ),
            }),
            _ => Ok(()),
        }
    }

    /// Whether any file that it touches is redirected.
    pub fn has_own_files(&self) -> bool {
        !lock(&self.plain.cold.redirects).is_empty()
    }

    /// An error if this machine, and not the program, may be why a run on `input` went wrong.
    pub fn rule_out_the_machine(&self, input: &str, fault: Option<&Fault>) -> Result<()> {
        if let Some(Fault::Crash(crash)) = fault
            && crash.may_be_stack_overflow
        {
            let states_its_stack = self.source().is_some() && !self.kind.has_runtime();
            let is_certain = crash.exit.is_stack_overflow() || crash.is_uncaught;
            if os::IS_WINDOWS && is_certain && !states_its_stack {
                return Err(runtime_check::small_stack(&self.plain.cold));
            }
            let has_other_cause = || self.undefined_behaviour(input).is_some();
            runtime_check::stack(&self.plain.cold, has_other_cause)?;
        }
        let is_known_to_run = fault.is_some() && self.has_ended_normally.load(Ordering::Relaxed);
        if let ProgramKind::Source { source, language } = &self.kind
            && !is_known_to_run
        {
            runtime_check::empty_program(source, language, &self.settings)?;
        }
        match fault {
            Some(Fault::Crash(crash)) if crash.out_of_memory || crash.exit.is_bad_access() => {
                runtime_check::address_space(&self.plain.cold)
            }
            _ => Ok(()),
        }
    }

    /// For when a cold run has contradicted a warm one.
    pub fn distrust_warm_runs(&self) {
        self.plain.distrust_warm_runs();
    }

    pub fn were_warm_runs_contradicted(&self) -> bool {
        self.plain.were_warm_runs_contradicted()
    }

    /// For a generator that seeds itself, so that a warm run need not print what a cold one does.
    pub fn allow_random_output(&self) {
        if let Some(warm) = self.plain.warm() {
            warm.prints_at_random.store(true, Ordering::Relaxed);
        }
    }

    /// Whether it has a build that finds undefined behaviour, which may mean compiling that.
    pub fn build_sanitized(&self) -> bool {
        let sanitizer = self.source().and_then(|(_, language)| language.sanitizer);
        sanitizer.is_some_and(|sanitizer| !sanitizer.only_locates_crashes)
            && self.sanitized().is_some()
    }

    /// `None` if its language or its compiler has no sanitizers, or if they find nothing.
    pub fn sanitizer_report(&self, input: &str, mode: RunMode) -> Option<SanitizerReport> {
        let (sanitizer, runners) = self.sanitized()?;
        let outcome = runners.run(Call::reading(input), mode).ok()?;
        outcome
            .fault
            .and_then(|_| (sanitizer.read_report)(&outcome.stderr, self.name()))
    }

    /// Any such report but a stack overflow, since an unoptimized build needs more stack than the real one.
    pub fn undefined_behaviour(&self, input: &str) -> Option<SanitizerReport> {
        self.build_sanitized()
            .then(|| self.sanitizer_report(input, RunMode::Warm))?
            .filter(|report| !report.is_stack_overflow)
    }

    fn sanitized(&self) -> Option<(&Sanitizer, &Runners)> {
        let ProgramKind::Source { source, language } = &self.kind else {
            return None;
        };
        let sanitizer = language.sanitizer?;
        let runners = self.sanitized.get_or_init(|| {
            self.sanitized_runners((sanitizer.build)(self.settings.silenced().build(source)))
        });
        Some((sanitizer, runners.as_ref()?))
    }

    fn sanitized_runners(&self, built: Result<Executable>) -> Option<Runners> {
        let cold = self.plain.cold.with_executable(built.ok()?);
        Some(Runners::new(cold, &self.settings.silenced()))
    }
}

fn read_source(path: &Path, settings: &Settings) -> Result<Source> {
    Ok(Source {
        tag: settings.build.judge.tag_of(path),
        ..Source::read(path)?
    })
}
