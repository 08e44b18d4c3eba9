//! All that a program's answers can depend on, besides its input.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::cold::beside_others;
use super::{Call, Program, Protocol, WATCHED_START};
use crate::base::digest::digest;
use crate::base::folder::{entries, files_below};
use crate::os::Access;

impl Program {
    /// A hash of what is started. `None` if that does not settle what it does: an executable may
    /// start any other, and an interactor has a say of its own.
    pub fn build_hash(&self) -> Option<String> {
        let (source, _) = self.source()?;
        let executable = &self.plain.cold.executable;
        let launch = serde_json::to_vec(&executable.cold).ok()?;
        let files = executable.files.iter().map(|file| file.bytes.as_slice());
        let parts = [source.fingerprint.as_bytes(), &launch]
            .into_iter()
            .chain(files);
        let is_alone = !matches!(self.settings.protocol, Protocol::Interactive(_));
        is_alone.then(|| digest(parts))
    }

    /// The user's files that it reads as it begins on this input, and those beside it that it imports,
    /// perhaps only on another. `None` if this system cannot watch files.
    pub fn files_it_may_read(&self, input: &str) -> Option<BTreeSet<PathBuf>> {
        let cold = &self.plain.cold;
        let call = Call {
            time_limit: Some(WATCHED_START),
            ..Call::reading(input)
        };
        let run = beside_others(|| cold.run_watched(call, cold.redirects()));
        let accesses = run.ok()?.activity.files?.into_iter();
        let read = accesses.filter(|file| file.access != Access::Write && file.path.is_absolute());
        let mut files = BTreeSet::from_iter(read.map(|file| file.path));
        let (source, _) = self.source()?;
        let mut unread = Vec::from_iter(source.folder.iter().flat_map(|folder| entries(folder)));
        let mut texts = vec![source.text.clone()];
        while let Some(text) = texts.pop() {
            let imported = imported_words(&text);
            let is_named = |path: &mut PathBuf| {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                imported.contains(&*stem)
            };
            for file in unread
                .extract_if(.., is_named)
                .flat_map(|path| files_below(&path))
            {
                texts.extend(std::fs::read_to_string(&file));
                files.insert(file);
            }
        }
        Some(files)
    }
}

fn imported_words(text: &str) -> BTreeSet<&str> {
    let imports = text
        .lines()
        .filter(|line| line.contains("import") || line.contains("require"));
    let is_a_gap = |letter: char| !letter.is_alphanumeric() && !"_-".contains(letter);
    imports.flat_map(|line| line.split(is_a_gap)).collect()
}
