//! C and C++.

mod call;
mod compile;
mod coverage;
mod dialects;
mod grammar;
mod rewind;
mod sanitizers;
mod standard_headers;
mod wide_long;

use std::ffi::c_long;

use super::{Language, SeveralFiles, crash};
use crate::base::error::{Error, Result};
use crate::os::{Exit, IS_LINUX, IS_WINDOWS};
use crate::program::build::{Allowance, Build, Executable, Purpose, Source, stack_size};
use crate::program::elf::Elf;
use crate::program::feedback::Instrumentation;
use crate::program::outcome::Crash;
use crate::program::profile::Sampling;
use compile::Recipe;
pub(super) use compile::{HOST_FILE, HOST_SOURCE, RUNTIME_FILE};
pub(super) use coverage::{KEEP_RELOCATIONS, PROBES_SOURCE};
use dialects::{CC, CXX, uses_testlib};
pub(super) use rewind::rewinding_library;
use sanitizers::SANITIZER;

pub(super) const SAMPLER_SOURCE: &str = include_str!("sampler.c");

pub(super) static C: Language = Language {
    extensions: &["c"],
    tools: &[&CC],
    runtimes: &[],
    is_rarely_installed: false,
    several_files: SeveralFiles::Linked,
    empty_program: compile::EMPTY_PROGRAM,
    build: |build| build_with(build, &[], None),
    read_crash,
    has_lost_a_thread: |_| false,
    // MinGW has no sanitizers.
    sanitizer: if IS_WINDOWS { None } else { Some(&SANITIZER) },
    instrumentation: Some(Instrumentation::Compiled(coverage::build)),
    profiler: if IS_LINUX { Some(profile) } else { None },
    other_dialect: |build| dialects::other_than(dialects::to_try(build)[0]),
    grammar: &grammar::C,
    calling: None,
};

pub(super) static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "cp"],
    tools: &[&CXX],
    grammar: &grammar::CPP,
    calling: Some(&call::CALLING),
    ..C
};

fn profile(sampling: Sampling<'_>) -> Option<Vec<u32>> {
    let executable = build_with(sampling.build, &["-g1"], Some(SAMPLER_SOURCE)).ok()?;
    Elf::of(&executable)?.sampled_lines(&sampling.run(executable.clone())?)
}

fn build_with(
    build: Build<'_>,
    more_flags: &[&str],
    runtime: Option<&'static str>,
) -> Result<Executable> {
    let limits = build.options.limits(Allowance::NONE);
    // Most of testlib goes unused, and optimizing the rest takes seconds and gains little.
    let mut flags = match (uses_testlib(build), build.options.purpose) {
        (_, Purpose::Draft { .. }) => vec!["-Og"],
        // Without this base, testlib exits with the points, and 0 of them would pass for "ok".
        (true, Purpose::Jury) => vec!["-Og", "-fwhole-program", "-DPC_BASE_EXIT_CODE=50"],
        (true, _) => vec!["-O2", "-fwhole-program"],
        (false, _) => vec!["-O2"],
    };
    flags.retain(|&flag| flag != "-fwhole-program" || build.source.linked.is_empty());
    // Static linking, as on the judge, also halves the cost of starting.
    if compile::can_link_statically(build, dialects::to_try(build)[0])? {
        flags.extend(compile::STATIC);
        // The instrumented build goes without, since it would count the host's steps among the case's.
        flags.push(rewind::MAY_REWIND);
    }
    // On Windows an executable states its own stack, the system's `printf` lacks some formats, and
    // testlib would want CRLF.
    let stack = format!("-Wl,--stack,{}", stack_size(limits));
    if IS_WINDOWS {
        flags.extend([&stack, "-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"]);
    }
    flags.extend(more_flags);
    let recipe = Recipe {
        flags: &flags,
        limits,
        runtime,
    };
    if let Some(source) = &with_64_bit_long(build.source) {
        match compile::compile(Build { source, ..build }, recipe) {
            // The wider copy fails if, say, a function is overloaded for both types.
            Err(Error::Compile { .. }) => {}
            built => return built,
        }
    }
    compile::compile(build, recipe)
}

/// Returns `None` if the source already means here what it does on the judge.
fn with_64_bit_long(source: &Source) -> Option<Source> {
    let text = (c_long::BITS < 64).then(|| wide_long::widened(&source.text))?;
    (text != source.text).then(|| Source {
        text,
        ..source.clone()
    })
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let out_of_memory = stderr.contains("std::bad_alloc");
    Crash {
        is_uncaught: out_of_memory || stderr.contains("terminate called "),
        out_of_memory,
        ..crash::from_stderr(exit, stderr)
    }
}
