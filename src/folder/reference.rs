//! The program whose answers are right.

use super::helper::Helper;
use crate::error::Result;
use crate::outcome::RunMode;
use crate::program::Call;

pub(super) struct Reference(pub Helper);

impl Reference {
    pub fn answer(&self, input: &str, mode: RunMode) -> Result<String> {
        self.0.output(Call::reading(input), mode)
    }
}
