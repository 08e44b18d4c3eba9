//! Runs a generator with its seed in a given place, and finds out whether it repeats.

use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::package::generator_command::{GeneratorCommand, SeedPlace};
use crate::package::programs::jury;
use crate::program::outcome::RunMode;
use crate::program::{Argument, Call, Program};

/// This many runs must all give the same input before a generator is said to have only one.
pub(super) const RUNS_TO_DIFFER: u64 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Variety {
    /// The input is a function of the seed.
    Seeded,
    /// The same arguments give ever new inputs.
    Random,
    /// Runs that followed each other gave the same input, whatever the seed.
    Constant,
}

#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    pub program: &'a Program,
    pub command: &'a GeneratorCommand,
    pub place: SeedPlace,
}

impl Invocation<'_> {
    pub fn run(self, seed: u64, mode: RunMode) -> Result<String> {
        let words = self.command.seeded(self.place, seed).arguments;
        let arguments: Vec<Argument<'_>> = words.iter().map(|word| Argument::Word(word)).collect();
        jury::output(self.program, Call::with(&arguments), mode)
    }

    /// The digest of the input that the trial seed of this index gives.
    pub fn trial(self, index: u64) -> Result<String> {
        // Among other arguments the seed may be taken for a size, which should not be 0.
        let seed = index
            + if self.command.arguments.is_empty() {
                0
            } else {
                5
            };
        match self.run(seed, RunMode::Cold) {
            Err(Error::Broken { cause, .. }) if self.place != SeedPlace::Nowhere => {
                let cause = format!("in a trial with seed {seed}: {cause}");
                Err(jury::broken(self.program, cause))
            }
            input => Ok(digest([input?])),
        }
    }

    pub fn variety(self) -> Result<Variety> {
        let first = self.trial(0)?;
        let mut again = self.trial(0)?;
        if again == first {
            if self.place == SeedPlace::Nowhere || !self.ever_differs_from(&first)? {
                return Ok(Variety::Constant);
            }
            // The clock may have made the difference, and not the seed.
            again = self.trial(0)?;
            if again == first {
                return Ok(Variety::Seeded);
            }
        }
        let is_steady = self.trial(0)? == again;
        Ok(if is_steady {
            Variety::Constant
        } else {
            Variety::Random
        })
    }

    pub fn ever_differs_from(self, first: &str) -> Result<bool> {
        for index in 1..RUNS_TO_DIFFER {
            if self.trial(index)? != first {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
