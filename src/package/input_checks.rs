//! Which inputs are legal: those that both the description and the validator accept.

use std::sync::Arc;

use super::validator::Validator;
use crate::base::error::Result;
use crate::input::description::Description;
use crate::program::outcome::RunMode;

#[derive(Clone)]
pub(super) struct InputChecks {
    pub description: Option<Arc<Description>>,
    pub validator: Option<Arc<Validator>>,
}

impl InputChecks {
    pub fn is_known(&self) -> bool {
        self.description.is_some() || self.validator.is_some()
    }

    /// What either has against an input, with its own name.
    pub fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        if let Some(description) = &self.description
            && let Err(violation) = description.check(input)
        {
            return Ok(Some(format!(
                "the description rejects the input: {violation}"
            )));
        }
        self.validator
            .as_ref()
            .map_or(Ok(None), |validator| validator.objection(input, mode))
    }
}
