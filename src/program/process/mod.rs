//! Running processes: the only platform-specific code in the crate, and its only `unsafe`.
//!
//! No program is the fuzzer's own child. Each runs under a keeper, a small copy of this binary
//! that kills the program and all its descendants when the case ends or the fuzzer goes away.

mod affinity;
mod files;
mod keeper;
// `--cfg plain_unix` lets Linux test the other path.
#[cfg_attr(all(target_os = "linux", not(plain_unix)), path = "linux.rs")]
#[cfg_attr(any(not(target_os = "linux"), plain_unix), path = "unix.rs")]
mod platform;
mod slot;
mod watch;

pub(crate) use affinity::{home, settle_worker};
pub(crate) use files::{CaseFile, named_pipe};
pub(crate) use keeper::serve_if_asked;
pub(crate) use platform::STATIC_LINKING;
pub(crate) use slot::{Launch, Slot};
pub(crate) use watch::{Bounds, End};

/// What all of a keeper's descendants are using.
#[derive(Default)]
struct Usage {
    cpu: std::time::Duration,
    memory: u64,
    /// Some thread is running or waiting for a processor.
    is_busy: bool,
}
