//! The address and undefined-behaviour sanitizers, and what they report.

use std::time::Duration;

use super::compile::{Recipe, compile};
use crate::base::error::Result;
use crate::base::text::{clip, pattern};
use crate::os::Limits;
use crate::program::build::{Allowance, Build, Executable, Warm};
use crate::program::languages::Sanitizer;
use crate::program::outcome::SanitizerReport;

pub(super) static SANITIZER: Sanitizer = Sanitizer {
    build,
    read_report,
    terse: &[
        ("ASAN_OPTIONS", "detect_leaks=0:symbolize=0"),
        ("UBSAN_OPTIONS", "symbolize=0"),
    ],
    only_locates_crashes: false,
};

/// The build is unoptimized, so that it compiles quickly and its line numbers are exact.
const FLAGS: &[&str] = &[
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:color=never";

const STACK_OVERFLOW: &str = "stack-overflow";

/// The lines that give a cause, which each pattern captures.
const CAUSES: [&str; 4] = [
    r"runtime error: (.*)",
    r"AddressSanitizer: ([\w-]+)",
    r"(Assertion .* failed)",
    r"terminate called after throwing an instance of (.*)",
];

fn build(build: Build<'_>) -> Result<Executable> {
    let plain = build.options.limits(Allowance::NONE);
    let limits = Limits {
        time: plain.time + Duration::from_secs(1),
        memory: plain.memory.saturating_mul(2).max(512 << 20),
        ..plain
    };
    let recipe = Recipe {
        flags: FLAGS,
        limits,
        runtime: None,
    };
    let mut executable = compile(build, recipe)?;
    executable.cold.set_env("ASAN_OPTIONS", ASAN_OPTIONS);
    executable.cold.set_env("UBSAN_OPTIONS", UBSAN_OPTIONS);
    executable.warm = Warm::Forks(executable.cold.clone());
    Ok(executable)
}

/// The first cause that is reported, and the first place in the user's file at or after it.
fn read_report(stderr: &str, file: &str) -> Option<SanitizerReport> {
    let found = pattern(&CAUSES.join("|")).captures(stderr)?;
    let cause = found.iter().skip(1).flatten().next()?;
    let line_start = stderr[..cause.start()].rfind('\n').unwrap_or(0);
    let place = pattern(&format!(r"{}:(\d+)", regex_lite::escape(file)));
    Some(SanitizerReport {
        file: file.to_owned(),
        is_stack_overflow: cause.as_str() == STACK_OVERFLOW,
        finder: "the sanitizers find",
        line: place.captures(&stderr[line_start..])?[1].parse().ok()?,
        cause: clip(&in_plain_words(cause.as_str()), 200).into_owned(),
    })
}

fn in_plain_words(cause: &str) -> String {
    match cause {
        "SEGV" => "a bad memory access (SEGV)".to_owned(),
        STACK_OVERFLOW => "the stack overflows".to_owned(),
        _ if cause.contains("size()") => "an index is out of bounds".to_owned(),
        _ if cause.contains("empty()") => "the container is empty".to_owned(),
        _ if cause.ends_with("-overflow") || cause.ends_with("-underflow") => {
            format!("an access is out of bounds ({cause})")
        }
        _ if cause.starts_with('\'') => format!("nothing catches {cause}"),
        // Addresses differ from run to run.
        _ => pattern("0x[0-9a-f]+")
            .replace_all(cause, "0x...")
            .into_owned(),
    }
}
