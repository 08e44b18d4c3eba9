//! What a reference has answered and given up in earlier runs. It counts only while the program, and
//! every file that it may read, stay as they were.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::GivenUp;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::program::Program;
use crate::program::build::notes;

#[derive(Serialize, Deserialize)]
pub(super) enum Noted {
    Answer { answer: String, time: Duration },
    GivenUp { after: Duration },
}

/// The files that a build's answers depend on.
#[derive(Serialize, Deserialize)]
struct Files {
    /// Each with a hash of its contents.
    hashed: Vec<(PathBuf, String)>,
    /// The notes are filed under this random text, so they go when it does.
    key: String,
}

pub(super) struct Memo {
    /// `None` for a program whose answers may depend on what cannot be seen.
    build: Option<String>,
    /// Set once it is known whether its files can be told.
    key: OnceLock<Option<String>>,
    is_discredited: AtomicBool,
}

impl Memo {
    pub fn of(program: &Program) -> Self {
        let build = program.build_hash();
        let files: Option<Files> = build.as_ref().and_then(|it| notes::read([it, "files"]));
        let is_unchanged = |files: &Files| {
            files
                .hashed
                .iter()
                .all(|(path, hash)| hash_of(path) == *hash)
        };
        Self {
            build,
            key: (files.filter(is_unchanged)).map_or(OnceLock::new(), |it| Some(it.key).into()),
            is_discredited: false.into(),
        }
    }

    fn key(&self) -> Option<&str> {
        let key = self.key.get()?.as_deref();
        key.filter(|_| !self.is_discredited.load(Ordering::Relaxed))
    }

    pub fn recall(&self, input: &str) -> Option<Noted> {
        notes::read([self.key()?, "case", input])
    }

    pub fn note(&self, program: &Program, input: &str, noted: &Noted) {
        self.key.get_or_init(|| {
            let build = self.build.as_ref()?;
            let paths = program.files_it_may_read(input)?.into_iter();
            let files = Files {
                hashed: paths.map(|path| (path.clone(), hash_of(&path))).collect(),
                key: rand::random::<u128>().to_string(),
            };
            notes::write([build, "files"], &files);
            Some(files.key)
        });
        if let Some(key) = self.key() {
            notes::write([key, "case", input], noted);
        }
    }

    pub fn forget_everything(&self) {
        self.is_discredited.store(true, Ordering::Relaxed);
        if let Some(build) = &self.build {
            notes::remove([build, "files"]);
        }
    }

    /// It is measured only once for the same inputs, unless that is interrupted.
    pub fn start_up(
        &self,
        inputs: &[String],
        in_forks: bool,
        measure: impl FnOnce() -> Result<Option<Duration>>,
    ) -> Option<Duration> {
        let Some(build) = &self.build else {
            return measure().ok()?;
        };
        let key = [build, "start-up", &in_forks.to_string(), &digest(inputs)];
        notes::read(key).unwrap_or_else(|| {
            let time = measure().ok()?;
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

fn hash_of(path: &Path) -> String {
    digest(std::fs::read(path).ok())
}
