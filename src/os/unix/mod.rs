//! Unix. The re-exports below are all that another system has to provide.
//!
//! No program is boardfuzz's own child. Each runs under a supervisor, a small copy of this binary
//! that kills the program and all its descendants when the case ends or boardfuzz goes away.

mod channel;
#[cfg_attr(any(not(target_os = "linux"), plain_unix), path = "no_file_watch.rs")]
mod file_watch;
mod files;
#[cfg(all(target_os = "linux", not(plain_unix)))]
mod intercept;
// `plain_unix`, which `build.rs` sets, lets the code for other Unix systems be tested on Linux.
#[cfg_attr(all(target_os = "linux", not(plain_unix)), path = "linux.rs")]
#[cfg_attr(any(not(target_os = "linux"), plain_unix), path = "plain.rs")]
mod kernel;
mod protocol;
mod signals;
mod supervise;
mod supervisor;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(crate) use channel::Channel;
pub(super) use files::scratch_root;
pub(crate) use files::{
    CaseFile, is_executable, link, replace_file, shareable_temporary_file, write_executable,
};
pub(super) use kernel::{pin_this_thread, processors};
pub(super) use signals::signal_name;
pub(crate) use signals::{on_stop_signals, survive_file_size_limit};
pub(crate) use supervise::supervise_if_asked;
pub(super) use supervisor::Supervisor;

pub(crate) const IS_WINDOWS: bool = false;
pub(crate) const IS_LINUX: bool = cfg!(target_os = "linux");
pub(crate) const PATH_LIST_SEPARATOR: &str = ":";

/// Whether a program is charged for waiting for a processor too.
pub(crate) fn has_only_the_wall_clock() -> bool {
    kernel::processors().is_empty()
}

/// Splits a line into words as a shell would.
pub(crate) fn split_words(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    shell_words::split(line)
}

/// The hard limit on the stack in bytes, if there is one.
pub(crate) fn largest_stack() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// The limit on address space in bytes, if this process and its children have one.
pub(crate) fn largest_address_space() -> Option<u64> {
    getrlimit(Resource::As).current
}

/// Lets this process open as many files as it may, and returns how many that is.
pub(super) fn raise_file_limit() -> Option<u64> {
    let limit = getrlimit(Resource::Nofile);
    // macOS states no hard limit, and may refuse more than 10240.
    for wanted in [1 << 17, 10240] {
        let allowed = limit.maximum.unwrap_or(wanted).min(wanted);
        let current = Some(allowed.max(limit.current?));
        if setrlimit(Resource::Nofile, Rlimit { current, ..limit }).is_ok() {
            break;
        }
    }
    getrlimit(Resource::Nofile).current
}

pub(crate) fn host_name() -> String {
    rustix::system::uname()
        .nodename()
        .to_string_lossy()
        .into_owned()
}
