//! The answers that came with a problem, which take the place of the reference's.

use std::collections::HashMap;

use crate::base::digest::fingerprint;
use crate::base::error::Result;

/// By the fingerprint of the input.
#[derive(Default)]
pub(super) struct Answers(HashMap<u64, String>);

impl Answers {
    pub fn add(&mut self, input: &str, answer: String) {
        self.0
            .entry(fingerprint(input.trim_end()))
            .or_insert(answer);
    }

    pub fn has(&self, input: &str) -> bool {
        self.0.contains_key(&fingerprint(input.trim_end()))
    }

    pub fn to(&self, input: &str) -> Result<Option<String>> {
        Ok(self.0.get(&fingerprint(input.trim_end())).cloned())
    }
}
