//! Trouble with the machine that would look like a program's own.

use super::call::Call;
use super::cold::ColdRunner;
use super::load;
use super::runners::Runners;
use super::settings::Settings;
use crate::base::error::{Error, Result};
use crate::base::text::excerpt;
use crate::os;
use crate::program::build::Source;
use crate::program::languages::Language;
use crate::program::outcome::RunMode;

/// Builds and runs a program that does nothing, just as `like` is built and run.
pub(super) fn empty_program(
    like: &Source,
    language: &'static Language,
    settings: &Settings,
) -> Result<()> {
    let name = format!("empty.{}", language.extensions[0]);
    let source = Source {
        tag: like.tag.clone(),
        ..Source::in_memory(&name, language.empty_program)
    };
    let settings = settings.silenced();
    let loaded = match load::source(source, language, &settings) {
        // The user's flags may ask for something that only their own program has.
        Err(Error::Compile { .. }) => return Ok(()),
        loaded => loaded?,
    };
    let runners = Runners::new(loaded.cold, &settings);
    let mut outcome = runners.run(Call::reading(""), RunMode::Cold)?;
    if outcome.has_timed_out() {
        outcome = runners.run(Call::reading(""), RunMode::Alone)?;
    }
    let printed = excerpt(&outcome.output, 6);
    let what_happens = match outcome.fault {
        Some(fault) => format!("fails in this way: {fault}\n{printed}"),
        None if !printed.trim().is_empty() => format!("prints this:\n{printed}"),
        None => return Ok(()),
    };
    Err(Error::CannotJudge {
        program: like.name.clone(),
        cause: format!(
            "with the same tools and limits, even an empty program {}",
            what_happens.trim_end()
        ),
    })
}

/// For a crash that may be a stack overflow.
pub(super) fn stack(cold: &ColdRunner, has_other_cause: impl FnOnce() -> bool) -> Result<()> {
    let wanted = cold.executable.cold.stack;
    match os::largest_stack() {
        Some(largest) if largest < wanted && !has_other_cause() => Err(Error::CannotJudge {
            program: cold.name.clone(),
            cause: format!(
                "it may have run out of stack, since the hard stack limit here is {} KiB and it \
                 should get {} KiB; raise it (`ulimit -Hs` shows it)",
                largest >> 10,
                wanted >> 10
            ),
        }),
        _ => Ok(()),
    }
}

/// For a stack overflow where the executable's maker chose the stack, and not boardfuzz.
pub(super) fn small_stack(cold: &ColdRunner) -> Error {
    Error::CannotJudge {
        program: cold.name.clone(),
        cause: format!(
            "it ran out of stack, of which Windows gives it far less than the judge would. Link it with \
             -Wl,--stack,{}, give boardfuzz its source, or recurse in a thread with a larger stack",
            cold.executable.cold.stack
        ),
    }
}

/// For a crash that may be a failed allocation. A judge counts only the memory that is touched.
pub(super) fn address_space(cold: &ColdRunner) -> Result<()> {
    const AMPLE: u64 = 2 << 30;
    match os::largest_address_space() {
        Some(largest) if largest < AMPLE => Err(Error::CannotJudge {
            program: cold.name.clone(),
            cause: format!(
                "it may have run out of address space, which is limited to {} KiB here; \
                 raise that (`ulimit -v` shows it)",
                largest >> 10
            ),
        }),
        _ => Ok(()),
    }
}
