//! The program that exits with 0 only on a legal input.

use super::jury;
use crate::base::error::Result;
use crate::program::outcome::{Kind, RunMode};
use crate::program::{Call, Program};

pub struct Validator {
    pub program: Program,
}

impl Validator {
    /// Why the validator rejects an input, if it does.
    pub fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        match self.program.call(Call::reading(input), mode)?.fault {
            None => Ok(None),
            // Some validators are plain assertions.
            Some(fault) if fault.kind() == Kind::Crash => Ok(Some(format!(
                "{} rejects the input: {fault}",
                self.program.name()
            ))),
            Some(fault) => Err(jury::failed(&self.program, &fault)),
        }
    }

    /// A quicker check, for a caller that loses nothing if a legal input is refused.
    pub fn seems_to_accept(&self, input: &str) -> bool {
        matches!(self.objection(input, RunMode::WarmUnconfirmed), Ok(None))
    }
}
