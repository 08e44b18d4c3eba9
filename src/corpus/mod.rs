//! A folder of saved cases, one file each. Any number of processes may share it.

mod cost;
mod doubt;
mod evidence;
mod fix;
pub(crate) mod migration;
mod plain;
mod record;
pub(crate) mod store;

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::base::digest::digest;
use crate::base::error::{Error, Result};
pub(crate) use cost::{Cost, Factor, Growth, HotLine, Law};
pub(crate) use doubt::SavedDoubt;
pub(crate) use evidence::Evidence;
pub(crate) use fix::{Change, Fix, Tested};
pub(crate) use plain::Plain;
use record::safe_name;
pub(crate) use record::{CaseId, Explanation, Record};

/// The one JSON file in a campaign's folder that is not a case.
pub(crate) const CHECKPOINT_FILE: &str = "checkpoint.json";

#[derive(Debug, Clone)]
pub(crate) struct Corpus {
    folder: PathBuf,
}

impl Corpus {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path_of(&self, record: &Record) -> PathBuf {
        self.folder.join(record.file_name())
    }

    pub fn load(&self, file_name: &Path) -> Result<Record> {
        Record::load(&self.folder.join(file_name))
    }

    /// Saves a record unless the corpus already holds as much of it, and says whether it did.
    pub fn add(&self, record: &Record) -> Result<bool> {
        let completeness =
            |record: &Record| (record.shrunk.is_some(), record.explanation.is_some());
        let earlier = self.saved_version(record)?;
        if earlier.is_some_and(|earlier| completeness(&earlier) >= completeness(record)) {
            return Ok(false);
        }
        self.update(record)?;
        Ok(true)
    }

    /// Saves a finding over its earlier version. From that version it keeps the case's id, any other
    /// shrunk forms, and the fixes if the failure is still the same.
    pub fn update(&self, record: &Record) -> Result<()> {
        let path = self.path_of(record);
        let earlier = match self.saved_version(record)? {
            None => return store::write_json(&path, record),
            Some(earlier) if earlier == *record => return Ok(()),
            Some(earlier) => earlier,
        };
        let mut record = record.clone();
        if record.fixes.is_empty() && earlier.original == record.original {
            record.fixes = earlier.fixes;
        }
        let is_superseded = |form: &Evidence| form.input != record.smallest().input;
        let forms = earlier.earlier.into_iter().chain(earlier.shrunk);
        record.earlier = forms.filter(is_superseded).collect();
        // A saved case that fails again is still vouched for by the generators that made it.
        if record.id.index.is_none() && earlier.programs.len() > 1 && !record.programs.is_empty() {
            record
                .programs
                .splice(1.., earlier.programs.into_iter().skip(1));
        }
        record.id = earlier.id;
        store::write_json(&path, &record)
    }

    /// Saves the fixes, and changes nothing else in a finding that is saved already.
    pub fn add_fixes(&self, record: &Record) -> Result<()> {
        let mut saved = self
            .saved_version(record)?
            .unwrap_or_else(|| record.clone());
        saved.fixes.clone_from(&record.fixes);
        store::write_json(&self.path_of(record), &saved)
    }

    /// Keeps a solver's slowest input as a plain file. It is no saved case, so it changes no later
    /// run. `None` if it cannot be written, which is no reason to fail a run.
    pub fn keep_slowest(&self, problem: &str, solver: &str, input: &str) -> Option<PathBuf> {
        let solver_file = Path::new(solver)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let hash = digest([problem, solver]);
        let name = format!(
            "{}-{}-{}.in",
            safe_name(problem),
            safe_name(&solver_file),
            &hash[..4]
        );
        let path = self.folder.join("slowest").join(name);
        store::write_text(&path, input).ok().map(|()| path)
    }

    /// Keeps a finding's input at a path that is always the same. Like the other plain copies, it
    /// is only left out if it cannot be written.
    pub fn keep_latest(&self, record: &Record) -> Option<PathBuf> {
        let path = self.folder.join("last.in");
        let written = store::write_text(&path, &record.smallest().input);
        written.ok().map(|()| path)
    }

    /// Writes a test as a jury's package would hold it, and returns the path of its input.
    pub fn keep_test(&self, problem: &str, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let folder = self.folder.join("new-tests").join(safe_name(problem));
        let path = folder.join(format!("fuzz-{}.in", &digest([input])[..8]));
        store::write_text(&path, input)?;
        if let Some(answer) = answer {
            let answer = answer.strip_suffix('\n').unwrap_or(answer);
            store::write_text(&path.with_extension("ans"), &format!("{answer}\n"))?;
        }
        Ok(path)
    }

    /// The saved version of a record. A damaged file may be replaced, but one from a newer release
    /// must not be.
    fn saved_version(&self, record: &Record) -> Result<Option<Record>> {
        match Record::load(&self.path_of(record)) {
            Err(error @ Error::NewerFormat { .. }) => Err(error),
            earlier => Ok(earlier.ok()),
        }
    }

    /// A corpus that does not exist yet is empty.
    pub fn records(&self) -> impl Iterator<Item = Result<(PathBuf, Record)>> + use<> {
        self.folder
            .exists()
            .then(|| records_in(&self.folder))
            .into_iter()
            .flatten()
    }
}

/// The record in a file, or those anywhere below a folder, read one at a time in name order.
pub(crate) fn records_in(path: &Path) -> impl Iterator<Item = Result<(PathBuf, Record)>> + use<> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_case = |entry: &DirEntry| {
        let is_json = entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "json");
        let is_listed = is_json && entry.file_name() != CHECKPOINT_FILE;
        !entry.file_type().is_dir() && (entry.depth() == 0 || is_listed)
    };
    let root = path.to_owned();
    WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry))
        .filter(move |entry| entry.as_ref().map_or(true, is_case))
        .map(move |entry| {
            let path = entry.map(DirEntry::into_path).map_err(|error| {
                let path = error.path().unwrap_or(&root).to_owned();
                let source = error
                    .into_io_error()
                    .unwrap_or(std::io::Error::other("a link loop"));
                Error::Io {
                    action: "read",
                    path,
                    source,
                }
            })?;
            let record = if path == root {
                Record::load_named(&path)
            } else {
                Record::load(&path)
            };
            record.map(|record| (path, record))
        })
}
