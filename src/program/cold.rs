//! One process for one case: the only kind of run that can be held against a program.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::call::Call;
use super::guess;
use super::workdir::Workdir;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::lock;
use crate::os::{Activity, End, Exit, FileAccess, Launch, Limit, Limits, Redirects};
use crate::program::build::{Executable, under_own_name};
use crate::program::languages::{self, Language};
use crate::program::outcome::{Fault, Outcome};

/// Of a run that went wrong anyway, no more output than this is read.
const OUTPUT_AFTER_FAULT: u64 = 64 << 10;

/// A hurried run has one part in this many of the time limit.
pub(super) const HURRIED_SHARE: u32 = 16;

pub(super) struct ColdRunner {
    pub name: String,
    pub executable: Executable,
    /// `None` for an executable or a command.
    pub language: Option<&'static Language>,
    /// Its source, or the files that make it up.
    pub text: Arc<str>,
    pub stop: Stop,
    /// Shared by all builds of one program.
    pub redirects: Arc<Mutex<Redirects>>,
    pub idle: Mutex<Vec<Workdir>>,
}

pub(super) struct ColdRun {
    pub outcome: Outcome,
    pub activity: Activity,
}

impl ColdRun {
    pub fn is_like(&self, other: &Self) -> bool {
        let ending = |run: &Self| run.outcome.fault.as_ref().map(Fault::to_string);
        self.outcome.output == other.outcome.output && ending(self) == ending(other)
    }
}

impl ColdRunner {
    /// For another build of the same program.
    pub fn with_executable(&self, executable: Executable) -> Self {
        Self {
            name: self.name.clone(),
            executable,
            language: self.language,
            text: Arc::clone(&self.text),
            stop: self.stop.clone(),
            redirects: Arc::clone(&self.redirects),
            idle: Mutex::default(),
        }
    }

    pub fn time_limit(&self, call: Call<'_>) -> Duration {
        let own = self.executable.limits.time;
        call.time_limit.map_or(own, |time| time.min(own))
    }

    /// What a hurried run ends in when its time is up.
    pub fn hasty_timeout(&self) -> Outcome {
        let limits = self.executable.limits;
        Outcome {
            fault: Some(Fault::LimitExceeded {
                limit: Limit::Time,
                limits,
                excerpt: String::new(),
            }),
            time: limits.time / HURRIED_SHARE,
            was_warm: true,
            ..Outcome::default()
        }
    }

    pub fn redirects(&self) -> Redirects {
        lock(&self.redirects).clone()
    }

    pub fn guessed_touches(&self) -> Vec<FileAccess> {
        guess::touches_named_in(&self.text)
    }

    pub fn is_part_of_command(&self, path: &Path) -> bool {
        let names_it =
            |word: &std::ffi::OsString| std::path::absolute(word).is_ok_and(|word| word == path);
        self.executable.cold.argv.iter().any(names_it)
    }

    pub fn run(&self, call: Call<'_>) -> Result<ColdRun> {
        self.run_with(call, self.redirects())
    }

    pub fn run_with(&self, call: Call<'_>, redirects: Redirects) -> Result<ColdRun> {
        self.launch(
            call,
            &Launch {
                redirects,
                ..self.executable.cold.clone()
            },
        )
    }

    /// A slower run, which tells what files the program touches.
    pub fn watch(&self, call: Call<'_>, redirects: &Redirects) -> Result<ColdRun> {
        let launch = Launch {
            redirects: redirects.clone(),
            watches_files: true,
            ..self.executable.cold.clone()
        };
        self.launch(call, &launch)
    }

    fn launch(&self, call: Call<'_>, launch: &Launch) -> Result<ColdRun> {
        let run = self.try_launch(call, launch);
        self.stop.check()?;
        run.map_err(|error| Error::CannotRun {
            file: self.name.clone(),
            cause: error.to_string(),
        })
    }

    fn try_launch(&self, call: Call<'_>, launch: &Launch) -> io::Result<ColdRun> {
        let idle = lock(&self.idle).pop();
        let mut workdir = idle.map_or_else(|| Workdir::new(&self.executable.files), Ok)?;
        let mut end = self.start_and_watch(&mut workdir, call, launch)?;
        if matches!(end, End::Exited(exit) if exit.may_be_external()) && !self.stop.requested() {
            end = self.start_and_watch(&mut workdir, call, launch)?;
        }

        let runner = &mut workdir.runner;
        let mut stderr = runner.stderr();
        for (made_up, place) in &self.executable.source_map {
            stderr = stderr.replace(made_up, place);
        }
        if let Some(copy_name) = &self.executable.copy_name {
            stderr = under_own_name(&stderr, &runner.work_folder(), copy_name, &self.name);
        }
        let is_clean = end == End::Exited(Exit::SUCCESS);
        let most = if is_clean {
            self.executable.limits.output
        } else {
            OUTPUT_AFTER_FAULT
        };
        let output = runner.output(most)?;
        let measured = std::mem::take(&mut runner.last_run);
        let (time, memory, activity) = (measured.time, measured.memory, measured.activity);
        lock(&self.idle).push(workdir);
        let fault = self.fault(end, &output, &stderr);
        Ok(ColdRun {
            outcome: Outcome {
                output,
                stderr,
                fault,
                time,
                memory,
                ..Outcome::default()
            },
            activity,
        })
    }

    fn start_and_watch(
        &self,
        workdir: &mut Workdir,
        call: Call<'_>,
        launch: &Launch,
    ) -> io::Result<End> {
        workdir.tidy()?;
        workdir.start(launch.clone(), call)?;
        let limits = Limits {
            time: self.time_limit(call),
            ..self.executable.process_limits()
        };
        workdir.runner.wait(limits, None, &self.stop)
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
