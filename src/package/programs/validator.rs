//! The program that exits with 0 only on a legal input.

use super::jury;
use crate::base::error::{Error, Result};
use crate::input::Filter;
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
}

impl Filter for Validator {
    fn accepts(&self, input: &str) -> Result<bool> {
        // Nothing is lost if a legal input is refused, so the quicker run will do.
        match self.objection(input, RunMode::WarmUnconfirmed) {
            // A validator may be too slow for a size that it has never met.
            Err(Error::Broken { .. }) => Ok(false),
            objection => Ok(objection?.is_none()),
        }
    }
}
