//! `rewind.c` as a library, for the warm host of an interpreter.

use super::dialects::CC;
use crate::os::IS_LINUX;
use crate::program::build::{Build, BuildFolder, File, cache};

pub(super) const MAY_REWIND: &str = "-DBOARDFUZZ_MAY_REWIND";

const SOURCE_FILE: &str = "rewind.c";
const LIBRARY_FILE: &str = "boardfuzz_rewind.so";

/// Symbols are bound at once, since binding one later would write to the program's memory.
const FLAGS: [&str; 6] = ["-O1", "-w", "-shared", "-fPIC", "-Wl,-z,now", MAY_REWIND];

/// `None` without a C compiler that works. The host then forks, which only takes longer.
pub(crate) fn rewinding_library(build: Build<'_>) -> Option<File> {
    let compiler = build.locate(&CC).ok().filter(|_| IS_LINUX)?;
    let source = include_str!("rewind.c");
    let files = build.internal(source, |build| {
        cache::get_or_build(
            build,
            &[source, &compiler.identity(), &FLAGS.join(" ")],
            || {
                let mut folder = BuildFolder::new(build, SOURCE_FILE, source)?;
                let words = [&FLAGS[..], &[SOURCE_FILE, "-o", LIBRARY_FILE]].concat();
                folder.run(compiler.command(words), &[])?;
                Ok(vec![folder.read(LIBRARY_FILE)?])
            },
        )
    });
    files.ok()?.pop()
}
