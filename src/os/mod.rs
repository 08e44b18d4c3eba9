//! The operating system: the crate's only platform code, and its only `unsafe`.
//!
//! The files of this folder are the same on every system. What they need of one is listed in
//! `unix/mod.rs`, and no item of that list has a Unix type in its signature.

mod affinity;
mod file_access;
mod launch;
mod runner;
mod shell;
mod stderr;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use affinity::{own_processor, pin_worker};
pub(crate) use file_access::{Access, Conduct, Redirect, Redirects, Touch};
pub(crate) use launch::{Exit, Launch, Limit, Limits};
pub(crate) use platform::{
    CaseFile, Channel, IS_WINDOWS, PATH_LIST_SEPARATOR, has_only_the_wall_clock, host_name,
    is_executable, largest_address_space, largest_stack, link, on_stop_signals, replace_file,
    shareable_temporary_file, split_words, supervise_if_asked, survive_file_size_limit,
    write_executable,
};
pub(crate) use runner::{End, Runner, WORK_FOLDER, jobs_within_file_limit};
pub(crate) use shell::{command_line, copy_command};
