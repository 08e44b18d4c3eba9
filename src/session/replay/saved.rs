//! The saved cases at some paths. They are gone through several times, and one at a time.

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::corpus::{Corpus, Record, records_in};

type Saved = Result<(PathBuf, Record)>;

pub(super) struct SavedCases<'a> {
    stored: Vec<&'a Path>,
    /// A pipe can be read only once, so its case is kept.
    piped: Vec<Saved>,
}

impl<'a> SavedCases<'a> {
    /// With no paths, they are those of the corpus.
    pub fn at(paths: &'a [PathBuf], corpus: Option<&'a Corpus>) -> Self {
        let is_pipe = |path: &&Path| path.exists() && !path.is_file() && !path.is_dir();
        let (pipes, mut stored): (Vec<&Path>, Vec<&Path>) =
            paths.iter().map(PathBuf::as_path).partition(is_pipe);
        if let Some(corpus) = corpus
            && paths.is_empty()
            && corpus.folder().exists()
        {
            stored.push(corpus.folder());
        }
        Self {
            stored,
            piped: pipes.into_iter().flat_map(records_in).collect(),
        }
    }

    pub fn readable(&self) -> impl Iterator<Item = Record> {
        let stored = self
            .stored
            .iter()
            .flat_map(|path| records_in(path))
            .flatten();
        self.piped
            .iter()
            .flatten()
            .cloned()
            .chain(stored)
            .map(|(_, record)| record)
    }

    pub fn into_all(self) -> impl Iterator<Item = Saved> {
        self.piped
            .into_iter()
            .chain(self.stored.into_iter().flat_map(records_in))
    }
}
