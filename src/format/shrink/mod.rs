//! Shrinks an input by its structure.

use super::Description;
use crate::problem::{Halt, Probe, ShrinkPass};

impl ShrinkPass for Description {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        probe.check()
    }
}
