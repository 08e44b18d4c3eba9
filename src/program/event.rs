//! News of a program that its user may want to hear, and that is no failure.

use std::path::Path;
use std::time::Duration;

pub(crate) enum Event<'a> {
    Compiling(&'a str),
    /// This follows every `Compiling`, whether or not the build succeeded.
    Compiled(&'a str),
    RunsCold {
        program: &'a str,
        why: &'a str,
    },
    GoesCold {
        program: &'a str,
        why: &'a str,
    },
    OpensOwnFile {
        program: &'a str,
        file: &'a Path,
    },
    /// The jury's programs are being timed, to set a limit that their package leaves open.
    FindingTimeLimit,
    TimeLimitFound {
        limit: Duration,
        slowest: Duration,
        multiplier: f64,
    },
    SeedsItself {
        generator: &'a str,
    },
    SeedPlaced {
        command: &'a str,
    },
}

pub(crate) type Emit = dyn Fn(Event<'_>) + Send + Sync;
