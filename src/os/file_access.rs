//! Which files a program is seen to touch, and what it is given in their place.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A path below the runner's scratch folder is relative to that, so it is the same in every runner.
pub(crate) type Redirects = BTreeMap<PathBuf, Redirect>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Redirect {
    /// There is no such file, as on a judge.
    Hide,
    /// What is written to it is lost, and a file of that name stays as it is.
    Discard,
    /// It holds the case.
    Input,
    /// What is written to it is the program's output.
    Output,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Access {
    /// It only asked whether the file is there.
    Look,
    Read,
    Write,
}

/// A file that a program touched, other than those of the system and of its runtime.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Touch {
    /// As in [`Redirects`].
    pub path: PathBuf,
    pub access: Access,
    pub existed: bool,
}

/// What a program was seen to do, besides printing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Conduct {
    /// From standard input, or from a file that holds the case.
    pub read_its_input: bool,
    pub left_processes: bool,
    /// In order. `None` if they were not watched, or if this system cannot watch them.
    pub touches: Option<Vec<Touch>>,
}
