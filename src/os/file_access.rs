//! Which files a program is seen to access, and what it is given in their place.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A path below the runner's scratch folder is relative to it, so it is the same in every runner.
pub(crate) type Redirects = BTreeMap<PathBuf, Redirect>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Redirect {
    /// The program is told that there is no such file, as it would be on a judge.
    Hide,
    /// What the program writes is dropped, and a real file of that name stays as it is.
    Discard,
    /// The file holds the case.
    Input,
    /// What the program writes counts as its output.
    Output,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Access {
    /// The program only asked whether the file is there.
    Stat,
    Read,
    Write,
}

/// A program's use of a file that belongs neither to the system nor to its runtime.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileAccess {
    /// The path has the same form as a key of [`Redirects`].
    pub path: PathBuf,
    pub access: Access,
    pub existed: bool,
}

/// What a program was seen to do, besides printing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Activity {
    /// The program read from standard input, or opened a file that holds the case.
    pub read_its_input: bool,
    pub left_processes: bool,
    /// The accesses in order, or `None` if they were not watched or cannot be on this system.
    pub files: Option<Vec<FileAccess>>,
}
