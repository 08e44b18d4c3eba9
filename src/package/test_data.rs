//! A jury's tests. Only one of them is in memory at a time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use super::answers::{Answer, Answers};
use super::generator_command::GeneratorCommand;
use super::layout::ValidatorFlags;
use super::programs::jury;
use super::text_file::read_text;
use crate::base::digest::{digest, fingerprint};
use crate::base::error::{Error, Result};
use crate::program::outcome::RunMode;
use crate::program::{Argument, Call, Settings};

/// So many tests, of at most so many bytes, serve as examples of the input.
const MOST_EXAMPLES: usize = 24;
const LARGEST_EXAMPLE: u64 = 16 << 10;

pub(crate) struct Test {
    /// Such as `secret/group1/03`.
    pub name: String,
    pub input: TestInput,
    /// Without one, the reference answers.
    pub answer: Option<PathBuf>,
    /// Those of its group, for the validators.
    pub flags: ValidatorFlags,
}

pub(crate) enum TestInput {
    File(PathBuf),
    Generated(GeneratorCommand),
}

#[derive(Default)]
pub(super) struct TestData {
    /// In the package's order, and with no input twice.
    pub tests: Vec<Test>,
    /// For each of them, the later tests that have the same input.
    pub repeats: Vec<Vec<Test>>,
    /// A hash that changes with any of them.
    pub version: String,
}

impl TestData {
    /// Goes through every file once, and tells `answers` where each input's answer is.
    pub fn index(all: Vec<Test>, answers: &mut Answers, settings: &Settings) -> Result<Self> {
        let (mut data, mut hashes) = (Self::default(), Vec::new());
        let (mut files_seen, mut inputs_seen) = (HashMap::new(), HashMap::new());
        for test in all {
            settings.stop.check()?;
            let hash = match &test.input {
                // Groups share their tests through links.
                TestInput::File(path) => {
                    match files_seen.entry(path.canonicalize().map_err(Error::io("read", path))?) {
                        Entry::Occupied(seen) => *seen.get(),
                        Entry::Vacant(new) => {
                            let input = read_text(path)?;
                            test.answer
                                .iter()
                                .for_each(|path| answers.add(&input, Answer::File(path.clone())));
                            *new.insert(fingerprint(&input))
                        }
                    }
                }
                TestInput::Generated(command) => {
                    fingerprint(&(read_text(&command.path)? + &command.arguments.join(" ")))
                }
            };
            let position = *inputs_seen.entry(hash).or_insert(data.tests.len());
            if let Some(repeats) = data.repeats.get_mut(position) {
                repeats.push(test);
            } else {
                hashes.extend([hash, fingerprint(&test.read_answer()?.unwrap_or_default())]);
                data.tests.push(test);
                data.repeats.push(Vec::new());
            }
        }
        data.version = digest(hashes.into_iter().map(u64::to_le_bytes));
        Ok(data)
    }

    /// Small tests from all over the package, less any that cannot be read.
    pub fn examples(&self) -> Vec<String> {
        let if_small = |test: &'_ Test| match &test.input {
            TestInput::File(path) if path.metadata().ok()?.len() <= LARGEST_EXAMPLE => {
                Some(path.clone())
            }
            _ => None,
        };
        let small = Vec::from_iter(self.tests.iter().filter_map(if_small));
        let step = small.len().div_ceil(MOST_EXAMPLES).max(1);
        small
            .iter()
            .step_by(step)
            .filter_map(|path| read_text(path).ok())
            .collect()
    }
}

impl Test {
    pub(super) fn read_answer(&self) -> Result<Option<String>> {
        self.answer.as_deref().map(read_text).transpose()
    }

    /// False if `read` has taken a byte order mark or carriage returns away to give `input`.
    pub(super) fn is_saved_as(&self, input: &str) -> Result<bool> {
        match &self.input {
            TestInput::File(path) => {
                Ok(std::fs::read(path).map_err(Error::io("read", path))? == input.as_bytes())
            }
            TestInput::Generated(_) => Ok(true),
        }
    }

    pub(super) fn read(&self, settings: &Settings) -> Result<String> {
        match &self.input {
            TestInput::File(path) => read_text(path),
            TestInput::Generated(command) => {
                let arguments =
                    Vec::from_iter(command.arguments.iter().map(|word| Argument::Word(word)));
                jury::output(
                    &jury::build(&command.path, settings)?,
                    Call::with(&arguments),
                    RunMode::Cold,
                )
            }
        }
    }
}
