//! `rewind.c` as a library, for the warm host of an interpreter.

use std::sync::OnceLock;

use super::dialects::CC;
use crate::base::error::Result;
use crate::os::IS_LINUX;
use crate::program::build::{Build, BuildFolder, File, Toolchains, cache};

pub(super) const MAY_REWIND: &str = "-DBOARDFUZZ_MAY_REWIND";

const SOURCE: &str = include_str!("rewind.c");
const SOURCE_FILE: &str = "rewind.c";
const LIBRARY_FILE: &str = "boardfuzz_rewind.so";

/// Symbols are bound at once, since binding one later would write to the program's memory.
const FLAGS: [&str; 6] = ["-O1", "-w", "-shared", "-fPIC", "-Wl,-z,now", MAY_REWIND];

/// `None` without a C compiler that works. The host then forks, which only takes longer.
pub(crate) fn rewinding_library(build: Build<'_>) -> Option<File> {
    static LIBRARY: OnceLock<Option<File>> = OnceLock::new();
    let try_to_compile = || IS_LINUX.then(|| build.internal(SOURCE, compile).ok()?.pop())?;
    LIBRARY.get_or_init(try_to_compile).clone()
}

fn compile(build: Build<'_>) -> Result<Vec<File>> {
    // The user's flags are for their own C. `-Ofast` would change the interpreter's arithmetic.
    let compiler = Toolchains::default().locate(&CC, SOURCE_FILE)?;
    cache::get_or_build(
        build,
        &[SOURCE, &compiler.identity(), &FLAGS.join(" ")],
        || {
            let mut folder = BuildFolder::new(build, SOURCE_FILE, SOURCE)?;
            let words = [&FLAGS[..], &[SOURCE_FILE, "-o", LIBRARY_FILE]].concat();
            folder.run(compiler.command(words), &[])?;
            Ok(vec![folder.read(LIBRARY_FILE)?])
        },
    )
}
