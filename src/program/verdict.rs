//! Turns the end of a process into one verdict, in words.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::process::{Bounds, End};
use crate::solver::{Accident, Kind};
use crate::text::last_lines;

/// How each runtime says that it was refused memory.
const OUT_OF_MEMORY: [&str; 5] = [
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "JavaScript heap out of memory",
    "std::bad_alloc",
    "memory allocation of ",
];

pub(super) fn accident(end: &End, bounds: Bounds, output: &str, stderr: &str) -> Option<Accident> {
    let (kind, headline) = match *end {
        // Java and Python exit with 0 when the thread that died was not the main one.
        End::Exited(status)
            if status.success()
                && !(output.is_empty() && stderr.contains("Exception in thread")) =>
        {
            return None;
        }
        End::Exited(_) if OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) => {
            (Kind::Memory, "ran out of memory".to_owned())
        }
        End::Exited(status) => (Kind::Crash, describe(status)),
        End::Passed(Kind::Timeout) => {
            (Kind::Timeout, format!("passed the time limit of {:?}", bounds.time))
        }
        End::Passed(Kind::Memory) => {
            (Kind::Memory, format!("passed the memory limit of {} MiB", bounds.memory >> 20))
        }
        End::Passed(kind) => (kind, format!("printed more than {} MiB", bounds.output >> 20)),
        End::Replied | End::NotStarted(_) | End::Interrupted => return None,
    };
    let detail = format!("{headline}\n{}", end_of(stderr)).trim_end().to_owned();
    let status = if let End::Exited(status) = end { status.code() } else { None };
    Some(Accident { kind, detail, status })
}

/// Java and Node put the cause above the stack frames, so frames must not crowd it out.
fn end_of(stderr: &str) -> String {
    let mut frames_in_a_row = 0;
    let is_kept = |line: &&str| {
        let is_frame = line.starts_with(['\t', ' ']) && line.trim_start().starts_with("at ");
        let is_internal = ["node:internal", "java.base/"].iter().any(|place| line.contains(place));
        frames_in_a_row = if is_frame { frames_in_a_row + usize::from(!is_internal) } else { 0 };
        let is_noise = line.trim().is_empty() || line.starts_with("Node.js v");
        !is_noise && (!is_frame || !is_internal && frames_in_a_row <= 4)
    };
    last_lines(&stderr.lines().filter(is_kept).collect::<Vec<_>>().join("\n"), 12)
}

pub(super) fn describe(status: ExitStatus) -> String {
    match (status.code(), status.signal()) {
        (_, Some(signal)) => match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("killed by {name}"),
            None => format!("killed by signal {signal}"),
        },
        (code, None) => format!("exit status {}", code.unwrap_or(-1)),
    }
}

/// Signals that a scheduler or the kernel's out-of-memory killer sends to the blameless.
pub(super) fn may_be_external(end: &End) -> bool {
    let signals = [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP];
    let is_external = |status: &ExitStatus| {
        signals
            .iter()
            .any(|&signal| status.signal() == Some(signal) || status.code() == Some(128 + signal))
    };
    matches!(end, End::Exited(status) if is_external(status))
}
