//! The files of a folder, in order of name.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::program::languages;

pub(super) struct Listing<'a> {
    pub folder: &'a Path,
    pub names: Vec<String>,
}

pub(super) fn is_source(name: &str) -> bool {
    languages::of(Path::new(name)).is_some()
}

impl<'a> Listing<'a> {
    pub fn of(folder: &'a Path) -> Result<Self> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .map_err(Error::io("read", folder))?
            .flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.retain(|name| {
            !name.starts_with('.') && !name.ends_with('~') && folder.join(name).is_file()
        });
        names.sort();
        Ok(Self { folder, names })
    }

    pub fn starting_with(&self, part: &str) -> impl Iterator<Item = &String> + Clone {
        self.names.iter().filter(move |name| name.starts_with(part))
    }

    pub fn existing(&self, name: &str) -> Option<PathBuf> {
        self.names
            .iter()
            .any(|own| own == name)
            .then(|| self.folder.join(name))
    }
}

/// The source files in the folder of `file`, or none if that cannot be read.
pub(super) fn sources_beside(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().unwrap_or(Path::new(""));
    let names = Listing::of(folder).map_or(Vec::new(), |listing| listing.names);
    let sources = names.iter().filter(|name| is_source(name));
    sources.map(|name| folder.join(name)).collect()
}

pub(super) fn lowercase_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}
