//! A temporary folder that is removed however boardfuzz ends.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Runner;

pub(crate) struct ScratchFolder {
    path: PathBuf,
    /// Its supervisor outlives boardfuzz, and removes the folder.
    _runner: Mutex<Runner>,
}

impl ScratchFolder {
    pub fn new() -> io::Result<Self> {
        let runner = Runner::new()?;
        Ok(Self {
            path: runner.work_folder(),
            _runner: Mutex::new(runner),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
