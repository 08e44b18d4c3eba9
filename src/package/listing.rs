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

    pub fn existing(&self, name: String) -> Option<PathBuf> {
        self.names.contains(&name).then(|| self.folder.join(name))
    }
}
