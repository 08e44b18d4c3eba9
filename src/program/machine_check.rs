//! Finds trouble with the machine that would look like a program's own fault.

use std::sync::atomic::Ordering;

use super::build::Source;
use super::outcome::{Crash, Fault, RunMode};
use super::{Call, Program, Protocol};
use crate::base::error::{Error, Result};
use crate::base::text::{excerpt, pattern};
use crate::os;

/// With this many bytes of address space, a failed allocation is the program's own fault.
const AMPLE_ADDRESS_SPACE: u64 = 2 << 30;

/// As Python and Node say it.
const MISSING_MODULE: &str = r"Error: (?:No module named|Cannot find module) '([^']+)'";

/// LeetCode imports these from packages outside the standard libraries.
const SITES_OWN_NAME: &str = r"Error: (?:name ')?(Sorted(?:List|Dict|Set)|_|(?:Min|Max)?PriorityQueue|Queue|Deque)'? is not defined";

impl Program {
    /// Returns an error if this machine, and not the program, may be why a run on `input` went wrong.
    pub fn rule_out_the_machine(&self, input: &str, fault: Option<&Fault>) -> Result<()> {
        let crash = match fault {
            Some(Fault::Crash(crash)) => Some(crash),
            _ => None,
        };
        let mut trouble = crash.and_then(|crash| {
            (self.missing_package(crash)).or_else(|| self.stack_trouble(crash, input))
        });
        let tools_work = fault.is_some() && self.has_ended_normally.load(Ordering::Relaxed);
        if trouble.is_none() && !tools_work {
            trouble = self.empty_program_trouble()?;
        }
        match trouble.or_else(|| address_space_trouble(crash?)) {
            None => Ok(()),
            Some(cause) => Err(Error::CannotJudge {
                program: self.name().to_owned(),
                cause,
            }),
        }
    }

    /// Judges differ in the packages that they have, so a crash for want of one blames nobody.
    fn missing_package(&self, crash: &Crash) -> Option<String> {
        let is_called = matches!(self.settings.protocol, Protocol::Function);
        let mut signs = [MISSING_MODULE]
            .into_iter()
            .chain(is_called.then_some(SITES_OWN_NAME));
        let found = signs.find_map(|sign| pattern(sign).captures(&crash.excerpt))?;
        Some(format!(
            "it needs {}, which is not here. If the judge has that, install its package and import it",
            &found[1]
        ))
    }

    fn stack_trouble(&self, crash: &Crash, input: &str) -> Option<String> {
        if !crash.may_be_stack_overflow {
            return None;
        }
        let wanted = self.plain.cold.executable.cold.stack;
        // On Windows the stack is set by whoever links the executable.
        let is_linked_here = self.source().is_some() && !self.has_runtime();
        let is_certain = crash.exit.is_stack_overflow() || crash.is_uncaught;
        if os::IS_WINDOWS && is_certain && !is_linked_here {
            return Some(format!(
                "it ran out of stack, of which Windows gives it far less than the judge would. Link it with \
                 -Wl,--stack,{wanted}, give boardfuzz its source, or recurse in a thread with a larger stack"
            ));
        }
        let largest = os::largest_stack().filter(|&largest| largest < wanted)?;
        if self.undefined_behaviour(input).is_some() {
            return None;
        }
        Some(format!(
            "it may have run out of stack, since the hard stack limit here is {} KiB and it \
             should get {} KiB; raise it (`ulimit -Hs` shows it)",
            largest >> 10,
            wanted >> 10
        ))
    }

    /// Builds and runs a program that does nothing, with the same tools and limits as this one.
    fn empty_program_trouble(&self) -> Result<Option<String>> {
        let Some((source, language)) = self.source() else {
            return Ok(None);
        };
        let name = format!("empty.{}", language.extensions[0]);
        let source = Source {
            tag: source.tag.clone(),
            ..Source::in_memory(&name, language.empty_program)
        };
        let settings = self.settings.silenced().with_protocol(Protocol::Batch);
        let empty = match Self::from_source(source, language, &settings) {
            // The user's flags may ask for something that only their own program has.
            Err(Error::Compile { .. }) => return Ok(None),
            built => built?,
        };
        let mut outcome = empty.plain.run(Call::reading(""), RunMode::Cold)?;
        if outcome.has_timed_out() {
            outcome = empty.plain.run(Call::reading(""), RunMode::Alone)?;
        }
        let printed = excerpt(&outcome.output, 6);
        let what_happens = match outcome.fault {
            Some(fault) => format!("fails in this way: {fault}\n{printed}"),
            None if !printed.trim().is_empty() => format!("prints this:\n{printed}"),
            None => return Ok(None),
        };
        Ok(Some(format!(
            "with the same tools and limits, even an empty program {}",
            what_happens.trim_end()
        )))
    }
}

/// A judge counts only the memory that is touched, but `ulimit -v` counts all that is reserved.
fn address_space_trouble(crash: &Crash) -> Option<String> {
    let may_be_failed_allocation = crash.out_of_memory || crash.exit.is_bad_access();
    let largest = os::largest_address_space()?;
    (may_be_failed_allocation && largest < AMPLE_ADDRESS_SPACE).then(|| {
        format!(
            "it may have run out of address space, which is limited to {} KiB here; \
             raise that (`ulimit -v` shows it)",
            largest >> 10
        )
    })
}
