//! C and C++.

mod compile;
mod dialects;
mod grammar;
mod sanitizers;
mod standard_headers;
mod wide_long;

use std::ffi::c_long;

use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::{Error, Result};
use crate::os::{Exit, IS_WINDOWS};
use crate::program::build::{Allowance, Build, Executable, Purpose, Source, Tool, stack_size};
use crate::program::outcome::Crash;
use crate::program::syntax::Grammar;
pub(super) use compile::{HOST_FILE, HOST_SOURCE};
use dialects::Family;

static CC: Tool = Tool {
    flag: "cc",
    variable: "BOARDFUZZ_CC",
    help: "The C compiler, with any flags",
    commands: &["gcc", "clang", "cc"],
};
static CXX: Tool = Tool {
    flag: "cxx",
    variable: "BOARDFUZZ_CXX",
    help: "The C++ compiler, such as 'clang++ -std=c++20'",
    commands: &["g++", "clang++", "c++"],
};

const EMPTY_PROGRAM: &str = "int main(void) { return 0; }";

pub(super) struct CFamily {
    facts: &'static Facts,
    usual: Family,
}

pub(super) static C: CFamily = CFamily {
    facts: &Facts {
        extensions: &["c"],
        tools: &[&CC],
        runtimes: &[],
        empty_program: EMPTY_PROGRAM,
        is_rarely_installed: false,
    },
    usual: Family::C,
};

pub(super) static CPP: CFamily = CFamily {
    facts: &Facts {
        extensions: &["cpp", "cc", "cxx", "c++", "cp"],
        tools: &[&CXX],
        runtimes: &[],
        empty_program: EMPTY_PROGRAM,
        is_rarely_installed: false,
    },
    usual: Family::Cpp,
};

fn uses_testlib(build: Build<'_>) -> bool {
    build.source.text.contains("testlib.h")
}

/// `None` if it means the same here as it does there.
fn with_the_judges_long(source: &Source) -> Option<Source> {
    let text = (c_long::BITS < 64).then(|| wide_long::widened(&source.text))?;
    (text != source.text).then(|| Source {
        text,
        ..source.clone()
    })
}

impl Language for CFamily {
    fn facts(&self) -> &'static Facts {
        self.facts
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let limits = build.options.limits(Allowance::NONE);
        let dialects = dialects::to_try(self.usual, build);
        // Most of testlib goes unused, and optimizing the rest takes seconds and gains little.
        let flags: &[&str] = match (uses_testlib(build), build.options.purpose) {
            (_, Purpose::Draft { .. }) => &["-Og"],
            // Without this base, testlib exits with the points, and 0 of them would pass for "ok".
            (true, Purpose::Helper) => &["-Og", "-fwhole-program", "-DPC_BASE_EXIT_CODE=50"],
            (true, _) => &["-O2", "-fwhole-program"],
            (false, _) => &["-O2"],
        };
        // Static linking, as on the judge, also halves the cost of starting.
        let linking = if compile::can_link_statically(build, dialects[0])? {
            compile::STATIC
        } else {
            &[]
        };
        // There an executable states its own stack, the system's `printf` lacks some formats, and
        // testlib would want CRLF.
        let stack = format!("-Wl,--stack,{}", stack_size(limits));
        let on_windows: &[&str] = if IS_WINDOWS {
            &[&stack, "-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"]
        } else {
            &[]
        };
        let flags = [flags, linking, on_windows].concat();
        if let Some(source) = &with_the_judges_long(build.source) {
            match compile::compile(Build { source, ..build }, &dialects, &flags, limits) {
                // As it is if a function is overloaded for both types.
                Err(Error::Compile { .. }) => {}
                built => return built,
            }
        }
        compile::compile(build, &dialects, &flags, limits)
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let out_of_memory = stderr.contains("std::bad_alloc");
        (exit != Exit::SUCCESS).then(|| Crash {
            is_uncaught: out_of_memory || stderr.contains("terminate called "),
            out_of_memory,
            ..crash::from_excerpt(exit, crash::stderr_excerpt(stderr))
        })
    }

    fn sanitizer(&self) -> Option<&dyn Sanitizer> {
        // MinGW has none.
        (!IS_WINDOWS).then_some(self)
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(match self.usual {
            Family::C => &grammar::C,
            Family::Cpp => &grammar::CPP,
        })
    }

    fn other_dialect(&self, build: Build<'_>) -> Option<&'static str> {
        dialects::other_than(dialects::to_try(self.usual, build)[0])
    }
}
