//! A generator program, and the checks that it is a function of its seed.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::helper::Helper;
use crate::digest::digest;
use crate::error::Result;
use crate::outcome::RunMode;
use crate::program::{Argument, Call};
use crate::sync::lock;

/// Seeds that must all give the same input before a generator is said to ignore its seed.
const SEEDS_TO_DIFFER: u64 = 30;

const REPEAT_ONE_IN: u64 = 23;

/// Over a second, so that a generator which mixes in the clock is found out.
const AUDIT_EVERY: Duration = Duration::from_millis(1500);

pub(super) struct Generator {
    pub helper: Helper,
    /// The digest of what seed 0 gave, and when that was last seen to hold.
    audit: Mutex<Option<(String, Instant)>>,
}

impl Generator {
    pub fn new(helper: Helper) -> Self {
        Self {
            helper,
            audit: Mutex::default(),
        }
    }

    pub fn generate(&self, seed: u64) -> Result<String> {
        self.audit()?;
        let input = self.run(seed, RunMode::Warm)?;
        if input.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.helper.broken("its output is not UTF-8"));
        }
        if seed.is_multiple_of(REPEAT_ONE_IN) && self.run(seed, RunMode::Warm)? != input {
            return Err(self
                .helper
                .broken("it is not repeatable: this seed gave two different inputs"));
        }
        Ok(input)
    }

    fn run(&self, seed: u64, mode: RunMode) -> Result<String> {
        self.helper.output(
            Call {
                input: "",
                arguments: &[Argument::Word(&seed.to_string())],
            },
            mode,
        )
    }

    fn probe(&self, seed: u64) -> Result<String> {
        self.run(seed, RunMode::Cold)
            .map(|input| digest([input]))
            .map_err(|error| error.at(format!("in a trial with seed {seed}")))
    }

    /// `first` is the digest of what seed 0 gives.
    fn check_it_uses_its_seed(&self, first: &str) -> Result<()> {
        for seed in 1..SEEDS_TO_DIFFER {
            if self.probe(seed)? != first {
                return Ok(());
            }
        }
        Err(self.helper.broken(format!(
            "it ignores its seed, which is its first argument: seeds 0 to {} all give the same input",
            SEEDS_TO_DIFFER - 1
        )))
    }

    fn audit(&self) -> Result<()> {
        let mut audit = lock(&self.audit);
        let first = match &*audit {
            Some((_, since)) if since.elapsed() < AUDIT_EVERY => return Ok(()),
            Some((first, _)) => first.clone(),
            None => self.probe(0)?,
        };
        let started = Instant::now();
        if self.probe(0)? != first {
            return Err(self
                .helper
                .broken("it is not repeatable: seed 0 gave two different inputs"));
        }
        if audit.is_none() {
            self.check_it_uses_its_seed(&first)?;
        }
        // A slow generator is audited more rarely.
        *audit = Some((first, Instant::now() + 20 * started.elapsed()));
        Ok(())
    }
}
