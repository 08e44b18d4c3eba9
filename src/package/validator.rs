//! The program that exits with 0 only on a legal input.

use super::helper::Helper;
use crate::base::error::Result;
use crate::program::Call;
use crate::program::outcome::{Kind, RunMode};

pub(super) struct Validator(pub Helper);

impl Validator {
    /// What it has against an input, with its own name.
    pub fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        match self.0.call(Call::reading(input), mode)?.fault {
            None => Ok(None),
            // Some validators are plain assertions.
            Some(fault) if fault.kind() == Kind::Crash => Ok(Some(format!(
                "{} rejects the input: {fault}",
                self.0.name()
            ))),
            Some(fault) => Err(self.0.failed(&fault)),
        }
    }

    /// Quick, for a caller that loses nothing if a legal input is refused.
    pub fn seems_to_accept(&self, input: &str) -> bool {
        matches!(self.objection(input, RunMode::WarmUnconfirmed), Ok(None))
    }
}
