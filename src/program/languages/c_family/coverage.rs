//! The instrumented build, in which the compiler's SanitizerCoverage calls `probes.c`.

use super::compile::{self, Recipe};
use super::dialects;
use crate::base::error::Result;
use crate::os::{IS_LINUX, IS_WINDOWS};
use crate::program::build::{Allowance, Build, Executable};

pub(crate) const PROBES_SOURCE: &str = include_str!("probes.c");

/// With these kept, the executable shows where its blocks are.
pub(crate) const KEEP_RELOCATIONS: &str = "-Wl,--emit-relocs";

/// These end a program with no exit handlers, and so would with no report.
const CATCH_EXITS: &str = "-Wl,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit";

/// GCC refuses the first of clang's flags at once.
const CLANG: &[&str] = &[
    "-fno-sanitize-link-runtime",
    "-fsanitize-coverage=trace-pc,trace-cmp,no-prune",
];
const GCC: &[&str] = &["-fsanitize-coverage=trace-pc,trace-cmp"];

/// The build is unoptimized, so that every comparison of the source is still in it.
pub(super) fn build(build: Build<'_>) -> Result<Executable> {
    let mut flags = vec!["-O0", "-g1"];
    if IS_LINUX {
        flags.extend([KEEP_RELOCATIONS, CATCH_EXITS]);
    }
    flags.extend(IS_WINDOWS.then_some("-D__USE_MINGW_ANSI_STDIO=1"));
    if compile::can_link_statically(build, dialects::to_try(build)[0])? {
        flags.extend(compile::STATIC);
    }
    let compile_with = |coverage: &[&str]| {
        let recipe = Recipe {
            flags: &[&flags, coverage].concat(),
            limits: build.options.limits(Allowance::NONE),
            runtime: Some(PROBES_SOURCE),
        };
        compile::compile(build, recipe)
    };
    compile_with(CLANG).or_else(|_| compile_with(GCC))
}
