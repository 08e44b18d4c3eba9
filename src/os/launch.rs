//! How a process starts, what it may use, and how it ends.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file_access::{Activity, Redirects};

/// How to start a program.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub argv: Vec<OsString>,
    /// `None` removes a variable.
    pub env: Vec<(String, Option<OsString>)>,
    /// Without this, the program runs in the runner's working folder.
    pub cwd: Option<OsString>,
    /// The size of the stack, in bytes.
    pub stack: u64,
    pub redirects: Redirects,
    /// Whether to record the files that the program accesses, which slows it down.
    pub watches_files: bool,
    /// Whether standard error goes to standard output.
    pub merges_stderr: bool,
}

impl Launch {
    pub fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.env.push((name.to_owned(), Some(value.into())));
    }

    pub fn with_arguments(&self, arguments: &[&str]) -> Self {
        let mut launch = self.clone();
        launch.argv.extend(arguments.iter().map(Into::into));
        launch
    }

    /// A command with the arguments, folder and environment. The program's path starts at `base`.
    pub(super) fn command(&self, base: &Path) -> io::Result<Command> {
        let (program, arguments) = self.argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(base.join(program));
        command.args(arguments);
        if let Some(cwd) = &self.cwd {
            command.current_dir(cwd);
        }
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(command)
    }
}

/// What one run may use. Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

/// One of the [`Limits`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Limit {
    Time,
    Memory,
    Output,
}

/// How a process ended by itself. Each system adds the methods that say what an exit means there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Status(i32),
    Signal(i32),
}

impl Exit {
    pub const SUCCESS: Self = Self::Status(0);
}

/// What a program and all its descendants are using.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub cpu: Duration,
    /// The part of that which is not the first process's, where the system can tell.
    pub cpu_of_forks: Duration,
    pub memory: u64,
    /// Whether some thread is running or waiting for a processor, where the system can tell.
    pub is_busy: Option<bool>,
}

/// What a supervisor knows of a program that has ended.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ended {
    pub exit: Exit,
    pub usage: Usage,
    pub activity: Activity,
}

/// What happened while a supervisor was waited for.
pub(crate) enum Event {
    Ended(Ended),
    Replied,
    Nothing,
}
