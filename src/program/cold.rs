//! One process for one case: the only kind of run that can be held against a program.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use super::call::Call;
use super::workdir::Workdir;
use crate::build::{Executable, under_own_name};
use crate::error::{Error, Result};
use crate::languages::{self, Language};
use crate::os::{End, Exit};
use crate::outcome::{Fault, Outcome};
use crate::stop::Stop;
use crate::sync::lock;

/// Of a run that went wrong anyway, no more output than this is read.
const OUTPUT_AFTER_FAULT: u64 = 64 << 10;

pub(super) struct ColdRunner {
    pub name: String,
    pub executable: Executable,
    /// `None` for an executable or a command.
    language: Option<&'static dyn Language>,
    /// Paths below the working folder at which it expects its input.
    pub links: Vec<PathBuf>,
    pub stop: Stop,
    idle: Mutex<Vec<Workdir>>,
}

pub(super) struct ColdRun {
    pub outcome: Outcome,
    pub stderr: String,
}

impl ColdRunner {
    pub fn new(
        name: &str,
        executable: Executable,
        language: Option<&'static dyn Language>,
        stop: &Stop,
    ) -> Self {
        let (links, idle) = Default::default();
        Self {
            name: name.to_owned(),
            executable,
            language,
            links,
            stop: stop.clone(),
            idle,
        }
    }

    /// For another build of the same program.
    pub fn with_executable(&self, executable: Executable) -> Self {
        Self {
            links: self.links.clone(),
            ..Self::new(&self.name, executable, self.language, &self.stop)
        }
    }

    pub fn new_workdir(&self) -> io::Result<Workdir> {
        Workdir::new(&self.executable.files, &self.links)
    }

    pub fn run(&self, call: Call<'_>) -> Result<ColdRun> {
        let run = self.try_run(call);
        self.stop.check()?;
        run.map_err(|error| Error::CannotRun {
            file: self.name.clone(),
            cause: error.to_string(),
        })
    }

    fn try_run(&self, call: Call<'_>) -> io::Result<ColdRun> {
        let idle = lock(&self.idle).pop();
        let mut workdir = idle.map_or_else(|| self.new_workdir(), Ok)?;
        let mut end = self.start_and_watch(&mut workdir, call)?;
        if matches!(end, End::Exited(exit) if exit.may_be_external()) && !self.stop.requested() {
            end = self.start_and_watch(&mut workdir, call)?;
        }

        let mut stderr = workdir.runner.stderr();
        if let Some(copy_name) = &self.executable.copy_name {
            stderr = under_own_name(
                &stderr,
                &workdir.runner.work_folder(),
                copy_name,
                &self.name,
            );
        }
        let is_clean = end == End::Exited(Exit::SUCCESS);
        let most = if is_clean {
            self.executable.limits.output
        } else {
            OUTPUT_AFTER_FAULT
        };
        let output = workdir.runner.output(most)?;
        lock(&self.idle).push(workdir);
        // Once there is output, a clean exit stands, whatever became of other threads.
        let fault = if is_clean && !output.is_empty() {
            None
        } else {
            self.fault(end, &stderr)
        };
        Ok(ColdRun {
            outcome: Outcome {
                output,
                fault,
                was_warm: false,
            },
            stderr,
        })
    }

    fn start_and_watch(&self, workdir: &mut Workdir, call: Call<'_>) -> io::Result<End> {
        workdir.tidy()?;
        let mut launch = self.executable.cold.clone();
        launch
            .argv
            .extend(workdir.load(call)?.into_iter().map(Into::into));
        workdir.runner.start(launch)?;
        workdir
            .runner
            .watch(self.executable.limits, None, &self.stop)
    }

    fn fault(&self, end: End, stderr: &str) -> Option<Fault> {
        match (end, self.language) {
            (End::Exited(exit), Some(language)) => {
                language.read_crash(exit, stderr).map(Fault::Crash)
            }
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
