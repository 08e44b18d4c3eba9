//! The signals that boardfuzz gets, and those that end a program.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGBUS, SIGHUP, SIGINT, SIGKILL, SIGSEGV, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
pub(crate) use signal_hook::low_level::signal_name;

use crate::base::stop::Stop;
use crate::os::Exit;

/// Signals this close together are one request: `timeout` signals a process and then its group.
const SAME_REQUEST: Duration = Duration::from_millis(200);

/// The first signal requests `stop`; a second one exits at once with `status`. A hang-up counts
/// only for an interactive run, since under `nohup` it must stay ignored.
pub(crate) fn on_stop_signals(stop: &Stop, is_interactive: bool, status: i32) -> io::Result<()> {
    let mut handled = vec![SIGINT, SIGTERM];
    if is_interactive {
        handled.push(SIGHUP);
    }
    for &signal in &handled {
        signal_hook::flag::register(signal, stop.flag())?;
    }
    let mut signals = Signals::new(handled)?;
    thread::Builder::new().spawn(move || {
        let mut first = None;
        for _ in signals.forever() {
            if first.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
                signal_hook::low_level::exit(status);
            }
        }
    })?;
    Ok(())
}

/// Makes passing a file size limit a failed write that can be reported, not a sudden death.
pub(crate) fn survive_file_size_limit() {
    // Registering fails only for a signal that cannot be caught.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

impl Exit {
    /// Whether the program touched memory that it does not have, as it does when its stack runs out.
    pub fn is_bad_access(self) -> bool {
        matches!(self, Self::Signal(SIGSEGV | SIGBUS))
    }

    /// Unix cannot tell a stack overflow from any other bad access.
    pub fn is_stack_overflow(self) -> bool {
        false
    }

    /// Whether a job scheduler or the kernel's out-of-memory killer may have ended the program.
    pub fn may_be_external(self) -> bool {
        // A wrapper script reports its child's signal as a status.
        let is_cause = |signal| self == Self::Signal(signal) || self == Self::Status(128 + signal);
        [SIGKILL, SIGTERM, SIGINT, SIGHUP].into_iter().any(is_cause)
    }
}
