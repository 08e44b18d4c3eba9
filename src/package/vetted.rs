//! The real validator has the last word on every derived case.

use std::sync::Arc;

use super::validator::Validator;
use crate::base::error::{Error, Result};
use crate::input::derived::{InputModel, Reach};
use crate::input::shapes::Swarm;
use crate::input::{Halt, Probe, ShrinkPass};
use crate::program::outcome::RunMode;

pub(super) struct Vetted<T> {
    pub validator: Option<Arc<Validator>>,
    pub on_rejection: OnRejection,
    pub maker: Arc<T>,
}

#[derive(Clone, Copy)]
pub(super) enum OnRejection {
    /// The bounds were worked out, and may be only part of the truth.
    DrawAgain,
    /// The user wrote both, and must learn that they differ.
    Fail,
}

impl<T: InputModel> InputModel for Vetted<T> {
    fn source(&self) -> &'static str {
        self.maker.source()
    }

    fn fingerprint(&self) -> String {
        self.maker.fingerprint()
    }

    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>> {
        let Some(input) = self.maker.make(swarm)? else {
            return Ok(None);
        };
        let Some(validator) = &self.validator else {
            return Ok(Some(input));
        };
        match (
            validator.objection(&input, RunMode::Warm),
            self.on_rejection,
        ) {
            (Ok(None), _) => Ok(Some(input)),
            // A validator may be too slow for a size that it has never met.
            (Ok(Some(_)), OnRejection::DrawAgain) | (Err(Error::Broken { .. }), _) => Ok(None),
            (Ok(Some(cause)), OnRejection::Fail) => Err(Error::Broken {
                culprit: "the description or the validator".to_owned(),
                cause,
            }),
            (Err(error), _) => Err(error),
        }
    }

    fn largest_bytes(&self) -> u64 {
        self.maker.largest_bytes()
    }

    fn variables(&self) -> Vec<String> {
        self.maker.variables()
    }

    fn reach(&self, input: &str) -> Result<Vec<Reach>> {
        self.maker.reach(input)
    }
}

impl<T: ShrinkPass> ShrinkPass for Vetted<T> {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        match &self.validator {
            Some(validator) => self.maker.propose(&mut VettedProbe { validator, probe }),
            None => self.maker.propose(probe),
        }
    }
}

struct VettedProbe<'a> {
    validator: &'a Validator,
    probe: &'a mut dyn Probe,
}

impl Probe for VettedProbe<'_> {
    fn best(&self) -> &str {
        self.probe.best()
    }

    fn fails(&mut self, candidate: &str) -> Result<bool, Halt> {
        self.probe.check()?;
        let is_legal = self.validator.seems_to_accept(candidate);
        Ok(is_legal && self.probe.fails(candidate)?)
    }

    fn check(&self) -> Result<(), Halt> {
        self.probe.check()
    }
}
