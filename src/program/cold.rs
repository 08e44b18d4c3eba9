//! Cold runs, which start one process for one case. Only such a run can be held against a program.

use std::io;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::build::{Executable, under_own_name};
use super::call::Call;
use super::languages::{self, Language};
use super::outcome::{Fault, Outcome};
use super::workdir::Workdir;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::lock;
use crate::os::{Activity, End, Exit, Launch, Limits, Redirect, Redirects, Runner};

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
        stop: &Stop,
    ) -> Self {
        Self {
            name,
            executable,
            language,
            stop: stop.clone(),
            redirects: Arc::default(),
            idle: Mutex::default(),
        }
    }

    /// A runner for another build of the same program.
    pub fn with_executable(&self, executable: Executable) -> Self {
        Self {
            redirects: Arc::clone(&self.redirects),
            ..Self::new(self.name.clone(), executable, self.language, &self.stop)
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
        let launch = Launch {
            redirects,
            watches_files,
            ..self.executable.cold.clone()
        };
        let run = self.try_launch(call, &launch);
        self.stop.check()?;
        run.map_err(|error| Error::CannotRun {
            file: self.name.clone(),
            cause: error.to_string(),
        })
    }

    fn try_launch(&self, call: Call<'_>, launch: &Launch) -> io::Result<ColdRun> {
        let idle = lock(&self.idle).pop();
        let mut workdir = idle.map_or_else(|| Workdir::new(&self.executable.files), Ok)?;
        let mut start_and_wait = || {
            workdir.tidy()?;
            workdir.start(launch.clone(), call)?;
            workdir.runner.wait(self.limits(call), None, &self.stop)
        };
        let mut end = start_and_wait()?;
        // A program that something else may have killed gets a second try.
        if matches!(end, End::Exited(exit) if exit.may_be_external()) && !self.stop.requested() {
            end = start_and_wait()?;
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
        match (end, self.language) {
            // Once there is output, a clean exit stands, whatever became of other threads.
            (End::Exited(Exit::SUCCESS), _) if !output.is_empty() => None,
            (End::Exited(exit), Some(language)) => language.crash(exit, stderr).map(Fault::Crash),
            (End::Exited(exit), None) => languages::read_any_crash(exit, stderr).map(Fault::Crash),
            (End::Exceeded(limit), _) => Some(Fault::LimitExceeded {
                limit,
                limits: self.executable.limits,
                excerpt: languages::stderr_excerpt(stderr),
            }),
            (End::Replied | End::Interrupted, _) => None,
        }
    }
}
