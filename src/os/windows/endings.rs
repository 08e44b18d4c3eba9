//! Ctrl-C, and the exceptions that end a program. Each exception gets the name of a Unix signal,
//! so that a crash has one signature on every system.

use std::io;
use std::process::ExitStatus;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_HEAP_CORRUPTION,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

use crate::base::stop::Stop;
use crate::os::Exit;

const EXCEPTIONS: [(i32, &str); 7] = [
    (STATUS_ACCESS_VIOLATION, "SIGSEGV"),
    (STATUS_STACK_OVERFLOW, "SIGSEGV"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "SIGFPE"),
    (STATUS_INTEGER_OVERFLOW, "SIGFPE"),
    (STATUS_ILLEGAL_INSTRUCTION, "SIGILL"),
    (STATUS_STACK_BUFFER_OVERRUN, "SIGABRT"),
    (STATUS_HEAP_CORRUPTION, "SIGABRT"),
];

/// What the first request sets, and the exit status after a second.
static ON_STOP: OnceLock<(Stop, i32)> = OnceLock::new();

/// The first Ctrl-C requests `stop`; a second one exits at once with `status`.
pub(crate) fn on_stop_signals(stop: &Stop, _is_interactive: bool, status: i32) -> io::Result<()> {
    extern "system" fn handle(_event: u32) -> i32 {
        if let Some((stop, status)) = ON_STOP.get() {
            if stop.requested() {
                std::process::exit(*status);
            }
            stop.request();
        }
        1
    }
    ON_STOP.get_or_init(|| (stop.clone(), status));
    // SAFETY: `handle` has the signature that is asked for, and lives as long as the process.
    super::job::succeeded(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

pub(super) fn exit_of(status: ExitStatus) -> Exit {
    let code = status.code().unwrap_or(-1);
    if signal_name(code).is_some() {
        Exit::Signal(code)
    } else {
        Exit::Status(code)
    }
}

pub(crate) fn signal_name(exception: i32) -> Option<&'static str> {
    EXCEPTIONS
        .into_iter()
        .find(|&(code, _)| code == exception)
        .map(|(_, name)| name)
}

/// `unix/signals.rs` says what these methods mean.
impl Exit {
    pub fn is_bad_access(self) -> bool {
        self == Self::Signal(STATUS_ACCESS_VIOLATION) || self.is_stack_overflow()
    }

    pub fn is_stack_overflow(self) -> bool {
        self == Self::Signal(STATUS_STACK_OVERFLOW)
    }

    pub fn may_be_external(self) -> bool {
        self == Self::Status(STATUS_CONTROL_C_EXIT)
    }
}
