//! The folder in which one of Kattis's output validators leaves its message.

use std::path::MAIN_SEPARATOR;
use std::{env, fs};

use tempfile::TempDir;

use crate::base::error::{Error, Result};
use crate::base::text::decode;

const MESSAGE_FILES: [&str; 3] = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];

pub(super) struct FeedbackFolder(TempDir);

impl FeedbackFolder {
    pub fn new() -> Result<Self> {
        let made = tempfile::Builder::new().prefix("boardfuzz-").tempdir();
        made.map(Self)
            .map_err(Error::io("create a folder in", &env::temp_dir()))
    }

    /// A validator appends a file's name to this.
    pub fn argument(&self) -> String {
        format!("{}{MAIN_SEPARATOR}", self.0.path().display())
    }

    /// The last line of the message, since earlier ones are often a log.
    pub fn message(&self) -> Option<String> {
        MESSAGE_FILES.into_iter().find_map(|name| {
            let text = decode(&fs::read(self.0.path().join(name)).ok()?);
            Some(text.trim().lines().last()?.to_owned())
        })
    }
}
