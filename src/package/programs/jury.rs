//! Builds and runs the jury's programs, which are a problem's own. When one of them misbehaves that
//! is an error, and never a finding.

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::text::LARGEST_TEXT;
use crate::package::layout::Convention;
use crate::program::build::Purpose;
use crate::program::outcome::{Fault, Kind, RunMode};
use crate::program::{Call, Program, Protocol, Settings};

/// Builds a program that reads its standard input, whatever the problem's solvers do.
pub fn build(path: &Path, settings: &Settings) -> Result<Program> {
    build_tool(path, settings, Protocol::Batch)
}

/// Builds a validator or a checker.
pub fn build_judging(path: &Path, settings: &Settings, convention: Convention) -> Result<Program> {
    match convention {
        Convention::Testlib => build(path, settings),
        Convention::Kattis => build_tool(path, settings, Protocol::KattisValidator),
    }
}

/// That of the program which `build` would make.
pub fn fingerprint(path: &Path, settings: &Settings) -> Result<String> {
    Program::fingerprint_of(path, &for_a_tool(settings, Protocol::Batch))
}

fn build_tool(path: &Path, settings: &Settings, protocol: Protocol) -> Result<Program> {
    build_generously(path, &for_a_tool(settings, protocol))
}

fn for_a_tool(settings: &Settings, protocol: Protocol) -> Settings {
    let mut settings = settings.with_protocol(protocol);
    settings.build.judge_rules.included.clear();
    settings
}

/// The program is not under test, so it gets limits that only a runaway should meet.
pub fn build_generously(path: &Path, settings: &Settings) -> Result<Program> {
    let mut settings = settings.clone();
    let limits = settings.build.judge_rules.limits;
    settings.build.judge_rules.limits.output = limits.output.max(LARGEST_TEXT);
    settings.build.purpose = Purpose::Jury;
    settings.build.time_limit = Some((limits.time * 10).max(Duration::from_secs(20)));
    settings.build.memory_limit = Some((limits.memory * 2).max(2 << 30));
    Program::from_file(path, &settings)
}

/// What a program prints. It is an error if the program does not end normally.
pub fn output(program: &Program, call: Call<'_>, mode: RunMode) -> Result<String> {
    let outcome = program.call(call, mode)?;
    match outcome.fault {
        Some(fault) => Err(failed(program, &fault)),
        None => Ok(outcome.output),
    }
}

pub fn broken(program: &Program, cause: impl ToString) -> Error {
    Error::Broken {
        culprit: program.name().to_owned(),
        cause: cause.to_string(),
    }
}

pub fn failed(program: &Program, fault: &Fault) -> Error {
    match fault.kind() {
        Kind::OutputLimit => Error::TooLarge {
            what: format!("the output of {}", program.name()),
            limit: LARGEST_TEXT,
        },
        _ => broken(program, fault),
    }
}
