//! What a reference has answered and given up in earlier runs. It counts only while the program, and
//! every file that it was seen to read, stay as they were.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::GivenUp;
use crate::base::digest::digest;
use crate::program::Program;
use crate::program::build::notes;

/// A quicker answer is not worth a file.
const WORTH_KEEPING: Duration = Duration::from_millis(2);

#[derive(Serialize, Deserialize)]
pub(super) enum Noted {
    Answer { answer: String, time: Duration },
    GivenUp { after: Duration },
}

/// Each with a hash of its contents.
type Files = Vec<(PathBuf, String)>;

pub(super) struct Memo {
    /// `None` for a program whose answers may depend on what cannot be seen.
    build: Option<String>,
    /// A hash of the build and its files, once it is known whether those can be told.
    key: OnceLock<Option<String>>,
}

impl Memo {
    pub fn of(program: &Program) -> Self {
        let memo = Self {
            build: program.build_hash(),
            key: OnceLock::new(),
        };
        let files: Option<Files> = (memo.build.as_ref()).and_then(|it| notes::read([it, "files"]));
        let is_unchanged = |files: &Files| *files == hashed(files.iter().map(|it| it.0.clone()));
        if let Some(files) = files.filter(is_unchanged) {
            memo.key.get_or_init(|| memo.key_with(&files));
        }
        memo
    }

    fn key_with(&self, files: &Files) -> Option<String> {
        let hashes = files.iter().map(|(_, hash)| hash);
        Some(digest([self.build.as_ref()?].into_iter().chain(hashes)))
    }

    fn key(&self) -> Option<&str> {
        self.key.get()?.as_deref()
    }

    pub fn recall(&self, input: &str) -> Option<Noted> {
        notes::read([self.key()?, "case", input])
    }

    pub fn note_answer(&self, program: &Program, input: &str, answer: &str, time: Duration) {
        if time < WORTH_KEEPING {
            return;
        }
        self.key.get_or_init(|| {
            let build = self.build.as_ref()?;
            let files = hashed(program.files_read_on(input)?);
            notes::write([build, "files"], &files);
            self.key_with(&files)
        });
        let answer = answer.to_owned();
        self.note(input, &Noted::Answer { answer, time });
    }

    pub fn note_giving_up(&self, input: &str, after: Duration) {
        self.note(input, &Noted::GivenUp { after });
    }

    fn note(&self, input: &str, noted: &Noted) {
        if let Some(key) = self.key() {
            notes::write([key, "case", input], noted);
        }
    }

    pub fn forget(&self, input: &str) {
        if let Some(key) = self.key() {
            notes::remove([key, "case", input]);
        }
    }

    /// It is measured only once for the same inputs.
    pub fn start_up(
        &self,
        inputs: &[String],
        in_forks: bool,
        measure: impl FnOnce() -> Option<Duration>,
    ) -> Option<Duration> {
        let Some(build) = &self.build else {
            return measure();
        };
        let key = [build, "start-up", &in_forks.to_string(), &digest(inputs)];
        notes::read(key).unwrap_or_else(|| {
            let time = measure();
            notes::write(key, &time);
            time
        })
    }

    pub fn given_up(&self) -> GivenUp {
        let kept = self.key().and_then(|key| notes::read([key, "given up"]));
        kept.unwrap_or_default()
    }

    pub fn keep(&self, given_up: &GivenUp) {
        if let Some(key) = self.key() {
            notes::write([key, "given up"], given_up);
        }
    }
}

fn hashed(paths: impl IntoIterator<Item = PathBuf>) -> Files {
    let with_its_hash = |path: PathBuf| {
        let hash = digest(std::fs::read(&path).ok());
        (path, hash)
    };
    paths.into_iter().map(with_its_hash).collect()
}
