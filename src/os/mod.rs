//! The operating system: the crate's only platform code, and its only `unsafe`.
//!
//! The files of this folder are the same on every system. `unix/mod.rs` lists what they need from
//! a system, and no item of that list has a Unix type in its signature.

mod affinity;
mod conversation;
mod file_access;
mod launch;
mod meter;
mod relay;
mod runner;
mod scratch;
mod shell;
mod stderr;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fmt;

#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use affinity::{own_processor, pin_worker};
pub(crate) use conversation::{Closing, Side, converse};
pub(crate) use file_access::{Access, Activity, FileAccess, Redirect, Redirects};
pub(crate) use launch::{Exit, Launch, Limit, Limits};
pub(crate) use platform::{
    CaseFile, Channel, IS_LINUX, IS_WINDOWS, PATH_LIST_SEPARATOR, has_only_the_wall_clock,
    host_name, is_executable, largest_address_space, largest_stack, link, on_stop_signals,
    replace_file, shareable_temporary_file, split_words, supervise_if_asked,
    survive_file_size_limit, write_executable,
};
pub(crate) use runner::{End, Runner, WORK_FOLDER, jobs_within_file_limit};
pub(crate) use scratch::ScratchFolder;
pub(crate) use shell::{command_line, copy_command};

/// These words begin a crash's stored signature, so they must never change.
impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(formatter, "exit status {status}"),
            Self::Signal(number) => match platform::signal_name(number) {
                Some(name) => write!(formatter, "killed by {name}"),
                None => write!(formatter, "killed by signal {number}"),
            },
        }
    }
}
