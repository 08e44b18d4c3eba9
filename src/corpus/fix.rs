//! A change that mends a program, as it is saved with the finding.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::text::decode_with_line_ends;
use crate::corpus::store;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fix {
    pub changes: Vec<Change>,
    #[serde(flatten)]
    pub tested: Tested,
    /// A unified diff.
    pub patch: String,
    /// The same in the encoding of the source, for the patch's own file.
    #[serde(skip)]
    bytes: Vec<u8>,
}

/// The cases that an edited program passed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tested {
    /// Those on which its output was checked.
    pub cases: usize,
    /// Those on which it only ended normally.
    #[serde(default)]
    pub unchecked: usize,
    /// Those on which it differs from an answer that is in doubt.
    #[serde(default)]
    pub skipped: usize,
    /// The checked cases that were newly generated.
    pub fresh: usize,
    /// The checked cases that only look like the known ones, and may be illegal.
    pub guessed: usize,
    /// The cases that the unedited program was seen to fail.
    pub failing: usize,
}

/// Lines that follow each other, and those that replace them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    /// From 1.
    pub line: usize,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

impl Fix {
    pub fn new(changes: Vec<Change>, tested: Tested, patch: Vec<u8>) -> Self {
        Self {
            changes,
            tested,
            patch: decode_with_line_ends(&patch),
            bytes: patch,
        }
    }

    /// Beside a saved case. `rank` counts from 0.
    pub fn patch_file(saved: &Path, rank: usize) -> PathBuf {
        saved.with_extension(match rank {
            0 => "patch".to_owned(),
            _ => format!("{}.patch", rank + 1),
        })
    }

    pub fn write_patch(&self, path: &Path) -> Result<()> {
        store::write_bytes(path, &self.bytes)
    }
}
