//! The program whose answers are right.

use super::helper::Helper;
use super::panel::Panel;
use crate::derived::Weight;
use crate::error::Result;
use crate::outcome::{Kind, Outcome, RunMode};
use crate::program::Call;

pub(super) struct Reference {
    pub helper: Helper,
    pub panel: Panel,
    /// It was given as a loose file, and nothing says that it copes with the problem's limits.
    pub is_brute_force: bool,
}

impl Reference {
    pub fn answer(&self, input: &str, mode: RunMode) -> Result<String> {
        self.helper.output(Call::reading(input), mode)
    }

    pub fn may_give_up_at(&self, weight: Weight) -> bool {
        self.is_brute_force || weight.is_large()
    }

    /// `None` if it gives up. On a large input a brute force may do so in any way, and is not
    /// waited for longer than a solver would be.
    pub fn try_to_answer(&self, input: &str) -> Result<Option<String>> {
        let weight = Weight::of(input);
        if self.is_brute_force && weight.is_large() {
            return Ok(self.panel.answer(input)?.ok());
        }
        let Outcome { output, fault, .. } =
            self.helper.call(Call::reading(input), RunMode::Warm)?;
        let Some(fault) = fault else {
            return Ok(Some(output));
        };
        match fault.kind() {
            Kind::Timeout | Kind::Memory if self.may_give_up_at(weight) => Ok(None),
            _ => Err(self.helper.failed(&fault)),
        }
    }
}
