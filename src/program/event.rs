//! News of a program that its user may want to hear, and that is no failure.

use std::path::Path;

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
    SeedsItself {
        generator: &'a str,
    },
    SeedPlaced {
        command: &'a str,
    },
}

pub(crate) type Emit = dyn Fn(Event<'_>) + Send + Sync;
