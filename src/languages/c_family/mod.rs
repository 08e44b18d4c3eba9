//! C and C++.

mod compile;
mod sanitizers;

use super::{Facts, Language, Sanitizer, crash};
use crate::build::{Allowance, Build, Executable, Tool};
use crate::error::{Error, Result};
use crate::os::{Exit, STATIC_LINKING};
use crate::outcome::Crash;
use crate::text::pattern;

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

/// One way to compile. On the judge the author picks it from a list.
#[derive(Clone, Copy)]
struct Dialect {
    tool: &'static Tool,
    language: &'static str,
    standard: &'static str,
}

const fn cpp(standard: &'static str) -> Dialect {
    Dialect {
        tool: &CXX,
        language: "c++",
        standard,
    }
}

const C11: Dialect = Dialect {
    tool: &CC,
    language: "c",
    standard: "-std=gnu11",
};
const CPP11: Dialect = cpp("-std=gnu++11");
const CPP14: Dialect = cpp("-std=gnu++14");
const CPP17: Dialect = cpp("-std=gnu++17");
const CPP23: Dialect = cpp("-std=gnu++2b");

pub(super) struct CFamily {
    facts: &'static Facts,
    /// The first that compiles is taken.
    dialects: &'static [Dialect],
}

/// People also save C++ as `.c`.
pub(super) static C: CFamily = CFamily {
    facts: &Facts {
        extensions: &["c"],
        tools: &[&CC],
        runtimes: &[],
    },
    dialects: &[C11, CPP17, CPP23, CPP14, CPP11],
};

pub(super) static CPP: CFamily = CFamily {
    facts: &Facts {
        extensions: &["cpp", "cc", "cxx", "c++", "cp"],
        tools: &[&CXX],
        runtimes: &[],
    },
    dialects: &[CPP17, CPP23, CPP14, CPP11],
};

impl Language for CFamily {
    fn facts(&self) -> &'static Facts {
        self.facts
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let limits = build.options.limits.with(Allowance::NONE);
        // Static linking, as on the judge, also halves the cost of starting.
        let mut flags = [&["-O2"], STATIC_LINKING].concat();
        // Most of testlib goes unused, and not compiling that part saves several seconds.
        if build.source.text.contains("testlib.h") {
            flags.push("-fwhole-program");
        }
        let refusal = pattern(r"cannot find -l|not found for -l|-static|-z |gc-sections");
        match compile::compile(build, self.dialects, &flags, limits) {
            Err(Error::Compile { messages, .. }) if refusal.is_match(&messages) => {
                compile::compile(build, self.dialects, &["-O2"], limits)
            }
            built => built,
        }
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
        Some(self)
    }
}
