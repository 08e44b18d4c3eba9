//! What the runtimes' ways of reporting a crash have in common.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::text::{last_lines, pattern};
use crate::os::Exit;
use crate::program::outcome::Crash;

const EXCERPT_LINES: usize = 12;
const FRAMES_IN_A_ROW: usize = 4;

// What these patterns find goes into stored signatures, so they must not change.
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+(Error|Exception)\b"));
static TRACEBACK_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r", line (\d+)"));
static FILE_AND_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.[a-z]+:(\d+)"));

/// A crash with the first exception and the innermost line that the end of `stderr` names. The
/// innermost line comes last in Python's tracebacks, and first in other stack traces.
pub(super) fn from_stderr(exit: Exit, stderr: &str) -> Crash {
    let excerpt = stderr_excerpt(stderr);
    let traceback = TRACEBACK_LINE.captures_iter(&excerpt).last();
    let place = traceback.or_else(|| FILE_AND_LINE.captures(&excerpt));
    Crash {
        exit,
        is_uncaught: false,
        exception: EXCEPTION
            .find(&excerpt)
            .map(|name| name.as_str().to_owned()),
        line: place.and_then(|place| place[1].parse().ok()),
        failed_assertion: None,
        out_of_memory: false,
        may_be_stack_overflow: exit.is_bad_access(),
        excerpt,
    }
}

/// The innermost line of `file` that a runtime's report names.
pub(crate) fn line_of_crash(report: &str, file: &str) -> Option<u32> {
    let file = regex_lite::escape(file);
    let traceback = pattern(&format!(r#""{file}", line (\d+)"#));
    let place = traceback.captures_iter(report).last();
    place.or_else(|| pattern(&format!(r"{file}:(\d+)")).captures(report))?[1]
        .parse()
        .ok()
}

/// The last lines that are not blank.
pub(crate) fn stderr_excerpt(stderr: &str) -> String {
    let lines: Vec<&str> = stderr
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    last_lines(&lines.join("\n"), EXCERPT_LINES)
}

/// Like `from_stderr`, for a runtime that prints the cause above the stack. Only a few frames are
/// kept, so that the cause stays in the excerpt. Frames that contain `runtime` are not the user's.
pub(super) fn from_stack_trace(exit: Exit, stderr: &str, runtime: &str) -> Crash {
    let (mut kept, mut frames_in_a_row) = (Vec::new(), 0);
    for line in stderr.lines() {
        if !is_stack_frame(line) {
            frames_in_a_row = 0;
            kept.push(line);
        } else if !line.contains(runtime) && frames_in_a_row < FRAMES_IN_A_ROW {
            frames_in_a_row += 1;
            kept.push(line);
        }
    }
    from_stderr(exit, &kept.join("\n"))
}

fn is_stack_frame(line: &str) -> bool {
    line.starts_with(['\t', ' ']) && line.trim_start().starts_with("at ")
}
