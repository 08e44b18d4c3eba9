//! What boardfuzz and a supervisor say to each other: one JSON line for each program, each way.
//!
//! Anything that arrives while a program runs ends that program. So does the end of the input,
//! which is how a supervisor learns that boardfuzz has died, even of SIGKILL.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::os::launch::{Ended, Launch};

/// Makes the binary a supervisor. The next argument is its scratch folder.
pub(super) const ARGUMENT: &str = "--internal-supervisor";

/// Marks a folder as one that a supervisor may remove.
pub(super) const MARKER: &str = ".boardfuzz-scratch";

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub launch: Launch,
    pub stdin: OsString,
    pub stdout: OsString,
}

/// How the program ended, or why it could not be started.
pub(super) type Response = Result<Ended, String>;
