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
// `plain_unix`, which `build.rs` sets, lets Linux test the other path.
#[cfg_attr(all(target_os = "linux", not(plain_unix)), path = "linux.rs")]
#[cfg_attr(any(not(target_os = "linux"), plain_unix), path = "plain.rs")]
mod kernel;
mod protocol;
mod signals;
mod supervise;
mod supervisor;

pub(crate) use channel::Channel;
pub(super) use files::scratch_root;
pub(crate) use files::{
    CaseFile, is_executable, link, replace_file, shareable_temporary_file, write_executable,
};
pub(super) use kernel::{pin_this_thread, processors};
pub(super) use signals::{is_bad_access, is_stack_overflow, may_be_external, signal_name};
pub(crate) use signals::{on_stop_signals, survive_file_size_limit};
pub(crate) use supervise::supervise_if_asked;
pub(super) use supervisor::Supervisor;

pub(crate) const IS_WINDOWS: bool = false;
pub(crate) const PATH_LIST_SEPARATOR: &str = ":";

/// Whether a program is charged for waiting for a processor too.
pub(crate) fn has_only_the_wall_clock() -> bool {
    kernel::processors().is_empty()
}

/// As a shell would.
pub(crate) fn split_words(line: &str) -> Result<Vec<String>, shell_words::ParseError> {
    shell_words::split(line)
}

/// In bytes, if the system sets a limit that this process may not raise.
pub(crate) fn largest_stack() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Stack).maximum
}

/// In bytes, if this process and its children have a limit.
pub(crate) fn largest_address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

/// Lets this process open as many files as it may, and returns how many that is.
pub(super) fn raise_file_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    // macOS states no hard limit, and may refuse more than the second.
    for wanted in [1 << 17, 10240] {
        let current = Some(
            wanted
                .min(limit.maximum.unwrap_or(wanted))
                .max(limit.current?),
        );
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
