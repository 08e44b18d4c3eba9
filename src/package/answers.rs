//! The answers that came with a problem, which take the place of the reference's.

use std::collections::HashMap;
use std::path::PathBuf;

use super::text_file::read_text;
use crate::base::digest::fingerprint;
use crate::base::error::Result;

pub(super) enum Answer {
    Text(String),
    /// It is read whenever it is needed, since a package may have gigabytes of them.
    File(PathBuf),
}

/// By the fingerprint of the input.
#[derive(Default)]
pub(super) struct Answers(HashMap<u64, Answer>);

impl Answers {
    pub fn add(&mut self, input: &str, answer: Answer) {
        self.0.entry(key(input)).or_insert(answer);
    }

    pub fn has(&self, input: &str) -> bool {
        self.0.contains_key(&key(input))
    }

    pub fn to(&self, input: &str) -> Result<Option<String>> {
        match self.0.get(&key(input)) {
            Some(Answer::Text(text)) => Ok(Some(text.clone())),
            Some(Answer::File(path)) => read_text(path).map(Some),
            None => Ok(None),
        }
    }
}

fn key(input: &str) -> u64 {
    fingerprint(input.trim_end())
}
