//! Lists folders, for callers to whom a folder that cannot be read is the same as an empty one.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The paths of all that a folder holds, in no particular order.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    found.map(|entry| entry.path())
}

/// The regular files at any depth below a folder, in order of path.
pub(crate) fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files = found.filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path)
}
