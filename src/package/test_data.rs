//! A jury's tests. Only one of them is in memory at a time.

use std::collections::HashSet;
use std::path::PathBuf;

use super::answers::{Answer, Answers};
use super::generator_command::GeneratorCommand;
use super::known::read_text;
use super::programs::jury;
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
}

pub(crate) enum TestInput {
    File(PathBuf),
    Generated(GeneratorCommand),
}

#[derive(Default)]
pub(super) struct TestData {
    /// In the package's order, and with no input twice.
    pub tests: Vec<Test>,
    /// A hash that changes with any of them.
    pub version: String,
}

impl TestData {
    /// Goes through every file once, and tells `answers` where each input's answer is.
    pub fn index(all: Vec<Test>, answers: &mut Answers, settings: &Settings) -> Result<Self> {
        let (mut tests, mut hashes) = (Vec::new(), Vec::new());
        let (mut files_seen, mut inputs_seen) = (HashSet::new(), HashSet::new());
        for test in all {
            settings.stop.check()?;
            let input = match &test.input {
                TestInput::File(path) => {
                    // Groups share their tests through links.
                    if !files_seen.insert(path.canonicalize().map_err(Error::io("read", path))?) {
                        continue;
                    }
                    let input = read_text(path)?;
                    test.answer
                        .iter()
                        .for_each(|path| answers.add(&input, Answer::File(path.clone())));
                    input
                }
                TestInput::Generated(command) => {
                    read_text(&command.path)? + &command.arguments.join(" ")
                }
            };
            let hash = fingerprint(&input);
            if inputs_seen.insert(hash) {
                let answer = test.answer.as_deref().map(read_text).transpose()?;
                hashes.extend([hash, fingerprint(&answer.unwrap_or_default())]);
                tests.push(test);
            }
        }
        let version = digest(hashes.into_iter().map(u64::to_le_bytes));
        Ok(Self { tests, version })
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
