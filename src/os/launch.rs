//! How a process starts, what it may use, and how it ends.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file_access::{Conduct, Redirects};

/// How to start a program.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub argv: Vec<OsString>,
    /// `None` removes a variable.
    pub env: Vec<(String, Option<OsString>)>,
    /// `None` for the runner's own working folder.
    pub cwd: Option<OsString>,
    /// In bytes.
    pub stack: u64,
    pub redirects: Redirects,
    /// Note the files that it touches, which slows it down.
    pub watches_files: bool,
    /// Its standard error goes to its standard output.
    pub merges_stderr: bool,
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

/// How a process ended by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Status(i32),
    Signal(i32),
}

impl Exit {
    pub const SUCCESS: Self = Self::Status(0);

    /// Whether it touched memory that it does not have, as it does when its stack runs out.
    pub fn is_bad_access(self) -> bool {
        super::platform::is_bad_access(self)
    }

    /// Where the system can tell that from any other bad access.
    pub fn is_stack_overflow(self) -> bool {
        super::platform::is_stack_overflow(self)
    }

    /// Whether a scheduler or the kernel's out-of-memory killer may have done this to it.
    pub fn may_be_external(self) -> bool {
        super::platform::may_be_external(self)
    }
}

/// These words begin a crash's stored signature, so they never change.
impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(formatter, "exit status {status}"),
            Self::Signal(number) => match super::platform::signal_name(number) {
                Some(name) => write!(formatter, "killed by {name}"),
                None => write!(formatter, "killed by signal {number}"),
            },
        }
    }
}

/// What a program and all its descendants are using.
#[derive(Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether some thread is running or waiting for a processor, where the system can tell.
    pub is_busy: Option<bool>,
}

/// What waiting for a running program brought.
pub(crate) enum Event {
    Ended {
        exit: Exit,
        usage: Usage,
        conduct: Conduct,
    },
    Replied,
    Nothing,
}
