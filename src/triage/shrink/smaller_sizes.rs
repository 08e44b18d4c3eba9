//! Makes a derived case again at smaller sizes, with the same shapes.

use crate::base::error::Result;
use crate::corpus::CaseId;
use crate::input::derived::{Derived, Recipe, Slot};
use crate::input::shapes::{Scale, Swarm};
use crate::input::{Halt, Probe, ShrinkPass};

const TINY_CASES_TRIED: u64 = 60;

/// Rounds of bisection between a size that passes and twice that, which fails.
const BISECTIONS: usize = 3;

pub(crate) struct SmallerSizes<'a> {
    derived: &'a Derived,
    pub recipe: Recipe,
}

impl<'a> SmallerSizes<'a> {
    /// `None` unless that case is a derived one.
    pub fn of(derived: Option<&'a Derived>, id: &CaseId) -> Result<Option<Self>> {
        let derived = derived.filter(|_| !id.is_mutant);
        let (Some(derived), Some(seed), Some(index)) = (derived, id.seed, id.index) else {
            return Ok(None);
        };
        Ok(match derived.slot(seed, index)? {
            Slot::Derived(case) => Some(Self {
                derived,
                recipe: case.recipe,
            }),
            Slot::ForGenerators | Slot::Empty => None,
        })
    }

    /// Tiny cases of other shapes come first, since the bug may have nothing to do with size.
    fn fails_on_a_tiny_case(&self, probe: &mut dyn Probe) -> Result<bool, Halt> {
        let mut inputs = Vec::new();
        for input in self.derived.tiny_inputs(TINY_CASES_TRIED) {
            probe.check()?;
            inputs.push(input);
        }
        inputs.retain(|input| input.len() < probe.best().len());
        inputs.sort_by_key(String::len);
        for input in inputs {
            if probe.fails(&input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fails_at(&self, share: u32, probe: &mut dyn Probe) -> Result<bool, Halt> {
        probe.check()?;
        match self.derived.make(self.recipe, share) {
            Ok(Some(input)) => probe.fails(&input),
            _ => Ok(false),
        }
    }
}

impl ShrinkPass for SmallerSizes<'_> {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        if self.fails_on_a_tiny_case(probe)? || self.recipe.scale < Scale::Medium {
            return Ok(());
        }
        // Upwards, since a small case that passes costs far less than a large one that fails.
        let mut failing = 1;
        while failing < Swarm::WHOLE && !self.fails_at(failing, probe)? {
            failing *= 2;
        }
        let mut passing = failing / 2;
        for _ in 0..BISECTIONS {
            let middle = passing.midpoint(failing);
            if middle == passing {
                break;
            } else if self.fails_at(middle, probe)? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        Ok(())
    }
}
