//! Gives the package's validator the last word on the cases that are derived or shrunk.

use std::sync::Arc;

use super::programs::Validator;
use crate::base::error::{Error, Result};
use crate::input::derived::{InputModel, Reach};
use crate::input::description::Description;
use crate::input::shapes::Swarm;
use crate::input::{Halt, Probe, ShrinkPass};
use crate::program::outcome::RunMode;

pub(super) struct ValidatedModel {
    pub model: Arc<dyn InputModel>,
    pub validator: Arc<Validator>,
    pub on_rejection: OnRejection,
}

#[derive(Clone, Copy)]
pub(super) enum OnRejection {
    /// The model was lifted from the validator, and may know only some of its rules.
    DrawAgain,
    /// The user wrote both the model and the validator, and must learn that they differ.
    Fail,
}

impl InputModel for ValidatedModel {
    fn source(&self) -> &'static str {
        self.model.source()
    }

    fn fingerprint(&self) -> String {
        self.model.fingerprint()
    }

    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>> {
        let Some(input) = self.model.make(swarm)? else {
            return Ok(None);
        };
        let objection = self.validator.objection(&input, RunMode::Warm);
        match (objection, self.on_rejection) {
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
        self.model.largest_bytes()
    }

    fn variables(&self) -> Vec<String> {
        self.model.variables()
    }

    fn reach(&self, input: &str) -> Result<Vec<Reach>> {
        self.model.reach(input)
    }
}

/// Shrinks by the description, and tries only what the validator accepts too.
pub(super) struct ValidatedPass {
    pub description: Arc<Description>,
    pub validator: Option<Arc<Validator>>,
}

impl ShrinkPass for ValidatedPass {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        match &self.validator {
            Some(validator) => self
                .description
                .propose(&mut ValidatedProbe { validator, probe }),
            None => self.description.propose(probe),
        }
    }
}

struct ValidatedProbe<'a> {
    validator: &'a Validator,
    probe: &'a mut dyn Probe,
}

impl Probe for ValidatedProbe<'_> {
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
