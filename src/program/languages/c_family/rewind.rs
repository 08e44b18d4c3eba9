//! `rewind.c` as a library, for the warm host of an interpreter.

use std::sync::Mutex;

use super::dialects::CC;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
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
    static LIBRARY: Mutex<Option<Option<File>>> = Mutex::new(None);
    let mut library = lock(&LIBRARY);
    if IS_LINUX && library.is_none() {
        *library = match build.internal(SOURCE, compile) {
            Ok(mut files) => Some(files.pop()),
            Err(Error::Interrupted) => None,
            Err(_) => Some(None),
        };
    }
    library.clone().flatten()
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
