//! Windows. `unix/mod.rs` lists what a system provides.
//!
//! Each program runs in a Job Object, which the system empties when boardfuzz closes it or dies.

#![allow(unsafe_code)]

mod channel;
mod endings;
mod files;
mod job;
mod supervisor;

use std::process::ExitCode;

pub(crate) use channel::Channel;
pub(crate) use endings::on_stop_signals;
pub(super) use endings::signal_name;
pub(super) use files::scratch_root;
pub(crate) use files::{
    CaseFile, is_executable, link, replace_file, shareable_temporary_file, write_executable,
};
pub(crate) use job::has_only_the_wall_clock;
pub(super) use supervisor::Supervisor;

pub(crate) const IS_WINDOWS: bool = true;
pub(crate) const IS_LINUX: bool = false;
pub(crate) const PATH_LIST_SEPARATOR: &str = ";";

/// A backslash belongs to a path, so only quotes group words.
pub(crate) fn split_words(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    let words = shell_words::split(&line.replace('\\', "\0"))?;
    Ok(words
        .into_iter()
        .map(|word| word.replace('\0', "\\"))
        .collect())
}

/// A job does the work of a supervisor, so Windows needs no process for it.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    None
}

pub(crate) fn survive_file_size_limit() {}

/// On Windows, each executable states the size of its own stack.
pub(crate) fn largest_stack() -> Option<u64> {
    None
}

pub(crate) fn largest_address_space() -> Option<u64> {
    None
}

/// Windows has no practical limit on open files.
pub(super) fn raise_file_limit() -> Option<u64> {
    None
}

pub(crate) fn host_name() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}

pub(super) fn processors() -> Vec<usize> {
    Vec::new()
}

pub(super) fn pin_this_thread(_processor: usize) -> bool {
    false
}
