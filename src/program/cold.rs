//! Cold runs, which start one process for one case. Only such a run can be held against a program.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::build::{Executable, under_own_name};
use super::call::Call;
use super::languages::{self, Language};
use super::outcome::{Fault, Outcome};
use super::protocol::{Exchange, Interactor, Protocol};
use super::settings::Settings;
use super::workdir::Workdir;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::lock;
use crate::os::{self, Activity, End, Exit, Launch, Limits, Redirect, Redirects, Runner, Side};

/// After a fault, only this many bytes of the output are read.
const OUTPUT_AFTER_FAULT: u64 = 64 << 10;

/// Every run holds this lock for reading, except one that must have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// Makes runs that may share the machine with others, but not with a run that is alone.
pub(super) fn beside_others<T>(runs: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    runs()
}

/// Runs one build of a program.
pub(super) struct ColdRunner {
    pub name: String,
    pub executable: Executable,
    /// An executable or a command has no language.
    pub language: Option<&'static Language>,
    pub protocol: Protocol,
    pub stop: Stop,
    /// All builds of one program share its redirects.
    pub redirects: Arc<Mutex<Redirects>>,
    idle: Mutex<Vec<Workdir>>,
}

pub(super) struct ColdRun {
    pub outcome: Outcome,
    pub activity: Activity,
}

impl ColdRunner {
    pub fn new(
        name: String,
        executable: Executable,
        language: Option<&'static Language>,
        settings: &Settings,
    ) -> Self {
        Self {
            name,
            executable,
            language,
            protocol: settings.protocol.clone(),
            stop: settings.stop.clone(),
            redirects: Arc::default(),
            idle: Mutex::default(),
        }
    }

    /// A runner for another build of the same program.
    pub fn with_executable(&self, executable: Executable) -> Self {
        Self {
            name: self.name.clone(),
            executable,
            language: self.language,
            protocol: self.protocol.clone(),
            stop: self.stop.clone(),
            redirects: Arc::clone(&self.redirects),
            idle: Mutex::default(),
        }
    }

    /// The limits of the whole process on this call.
    pub fn limits(&self, call: Call<'_>) -> Limits {
        let Executable {
            limits,
            runtime_memory,
            ..
        } = self.executable;
        Limits {
            time: limits.time.min(call.time_limit.unwrap_or(limits.time)),
            memory: limits.memory + runtime_memory,
            ..limits
        }
    }

    pub fn redirects(&self) -> Redirects {
        lock(&self.redirects).clone()
    }

    pub fn run(&self, call: Call<'_>) -> Result<ColdRun> {
        self.launch(call, self.redirects(), false)
    }

    /// A slower run, which records the files that the program uses.
    pub fn run_watched(&self, call: Call<'_>, redirects: Redirects) -> Result<ColdRun> {
        self.launch(call, redirects, true)
    }

    /// Waits until no other program runs, and keeps them waiting meanwhile.
    pub fn run_alone(&self, call: Call<'_>) -> Result<Outcome> {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        Ok(Outcome {
            was_alone: true,
            ..self.run(call)?.outcome
        })
    }

    /// The program is given no file, as on a judge. The user's files stay hidden and unchanged.
    pub fn run_without_own_files(&self, call: Call<'_>) -> Result<Outcome> {
        let mut redirects = self.redirects();
        redirects.retain(|path, _| path.is_absolute());
        for redirect in redirects.values_mut() {
            *redirect = match redirect {
                Redirect::Input | Redirect::Hide => Redirect::Hide,
                Redirect::Output | Redirect::Discard => Redirect::Discard,
            };
        }
        Ok(self.launch(call, redirects, false)?.outcome)
    }

    fn launch(&self, call: Call<'_>, redirects: Redirects, watches_files: bool) -> Result<ColdRun> {
        if let Protocol::Interactive(interactor) = &self.protocol {
            return self.run_against(interactor.as_ref(), call);
        }
        let launch = Launch {
            redirects,
            watches_files,
            ..self.executable.cold.clone()
        };
        self.unless_stopped(self.try_launch(call, &launch))
    }

    fn unless_stopped<T>(&self, result: io::Result<T>) -> Result<T> {
        self.stop.check()?;
        result.map_err(|error| Error::CannotRun {
            file: self.name.clone(),
            cause: error.to_string(),
        })
    }

    fn run_against(&self, interactor: &dyn Interactor, call: Call<'_>) -> Result<ColdRun> {
        let mut report = String::new();
        let mut converse = |interactors_call: Call<'_>| {
            let conversed = self.converse(call, interactor, interactors_call);
            let (exchange, written) = self.unless_stopped(conversed)?;
            report = written;
            Ok(exchange)
        };
        let mut outcome = interactor.outcome(call.input, &mut converse)?;
        outcome.output += &report;
        Ok(ColdRun {
            outcome,
            activity: Activity::default(),
        })
    }

    /// Also returns what was written to `BOARDFUZZ_OUTPUT`, where an instrumented build reports.
    fn converse(
        &self,
        call: Call<'_>,
        interactor: &dyn Interactor,
        interactors_call: Call<'_>,
    ) -> io::Result<(Exchange, String)> {
        let other = &interactor.program().plain.cold;
        let (mut own_dir, mut others_dir) = (self.workdir()?, other.workdir()?);
        let launch = own_dir.prepare(self.executable.cold.clone(), Call::reading(""))?;
        let mut others_launch =
            others_dir.prepare(other.executable.cold.clone(), interactors_call)?;
        others_launch.set_env("PYTHONUNBUFFERED", "1");
        let conversation = os::converse(
            (Side::new(&mut own_dir.runner, self.limits(call)), launch),
            (
                Side::new(&mut others_dir.runner, other.limits(interactors_call)),
                others_launch,
            ),
            interactor.accepting(),
            &self.stop,
        )?;
        let mut solver = self
            .collect(&mut own_dir.runner, conversation.program)?
            .outcome;
        let written = std::mem::replace(&mut solver.output, conversation.printed);
        solver.fault = self.fault(conversation.program, &solver.output, &solver.stderr);
        solver.dialogue = Some(conversation.dialogue.to_string());
        let exchange = Exchange {
            solver,
            interactor: other
                .collect(&mut others_dir.runner, conversation.interactor)?
                .outcome,
            exit: match conversation.interactor {
                End::Exited(exit) => Some(exit),
                _ => None,
            },
            closing: conversation.closing,
        };
        lock(&self.idle).push(own_dir);
        lock(&other.idle).push(others_dir);
        Ok((exchange, written))
    }

    fn workdir(&self) -> io::Result<Workdir> {
        let idle = lock(&self.idle).pop();
        let workdir = idle.map_or_else(|| Workdir::new(&self.executable.files), Ok)?;
        workdir.tidy().map(|()| workdir)
    }

    fn try_launch(&self, call: Call<'_>, launch: &Launch) -> io::Result<ColdRun> {
        let mut workdir = self.workdir()?;
        let start_and_wait = |workdir: &mut Workdir| {
            workdir.start(launch.clone(), call)?;
            workdir.runner.wait(self.limits(call), None, &self.stop)
        };
        let mut end = start_and_wait(&mut workdir)?;
        // A program that something else may have killed gets a second try.
        if matches!(end, End::Exited(exit) if exit.may_be_external()) && !self.stop.requested() {
            workdir.tidy()?;
            end = start_and_wait(&mut workdir)?;
        }
        let run = self.collect(&mut workdir.runner, end)?;
        lock(&self.idle).push(workdir);
        Ok(run)
    }

    fn collect(&self, runner: &mut Runner, end: End) -> io::Result<ColdRun> {
        let mut stderr = runner.stderr();
        for (made_up, real) in &self.executable.source_map {
            stderr = stderr.replace(made_up, real);
        }
        if let Some(copy_name) = &self.executable.copy_name {
            stderr = under_own_name(&stderr, &runner.work_folder(), copy_name, &self.name);
        }
        let output = runner.output.read(match end {
            End::Exited(Exit::SUCCESS) => self.executable.limits.output,
            _ => OUTPUT_AFTER_FAULT,
        })?;
        let measured = std::mem::take(&mut runner.last_run);
        Ok(ColdRun {
            outcome: Outcome {
                fault: self.fault(end, &output, &stderr),
                output,
                stderr,
                time: measured.time,
                memory: measured.memory,
                ..Outcome::default()
            },
            activity: measured.activity,
        })
    }

    pub fn fault(&self, end: End, output: &str, stderr: &str) -> Option<Fault> {
        let success = self.protocol.success();
        match (end, self.language) {
            (End::Exited(exit), _) if success != Exit::SUCCESS => (exit != success)
                .then(|| Fault::Crash(languages::read_ending(self.language, exit, stderr))),
            // Once there is output, a clean exit stands, whatever became of other threads.
            (End::Exited(Exit::SUCCESS), _) if !output.is_empty() => None,
            (End::Exited(exit), Some(language)) => language.crash(exit, stderr).map(Fault::Crash),
            (End::Exited(exit), None) => languages::read_any_crash(exit, stderr).map(Fault::Crash),
            (End::Exceeded(limit), _) => Some(Fault::LimitExceeded {
                limit,
                limits: self.executable.limits,
                excerpt: languages::stderr_excerpt(stderr),
            }),
            (End::Replied | End::Cut | End::Interrupted, _) => None,
        }
    }
}
