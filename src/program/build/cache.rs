//! Compiled programs, kept by a hash of everything that went into them.
//!
//! The cache only ever saves time. An entry that is damaged, half written or gone is built again,
//! and one that cannot be written is left out. Processes therefore share the cache with no lock.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Build, File};
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::folder::{entries, files_below};
use crate::program::event::Event;

/// Past this many bytes, the entries that were used longest ago are removed.
const LARGEST_CACHE: u64 = 1 << 30;

/// This is part of every key, and changes when the contents of an entry do.
const LAYOUT: &str = "3";

/// This file holds a hash of the entry's other files, and its time is that of the last use.
const CHECKSUM_FILE: &str = "checksum";

/// The files that `compile` makes. `ingredients` must hold all that they depend on.
pub(crate) fn get_or_build(
    build: Build<'_>,
    ingredients: &[&str],
    compile: impl FnOnce() -> Result<Vec<File>>,
) -> Result<Vec<File>> {
    let compile = || {
        (build.emit)(Event::Compiling(&build.source.name));
        let files = compile();
        (build.emit)(Event::Compiled(&build.source.name));
        files
    };
    match build.options.purpose.original_variant() {
        None => get_or_make(ingredients, compile),
        Some(_) => compile(),
    }
}

/// Like `get_or_build`, for files that are costly to make in any other way.
pub(crate) fn get_or_make(
    ingredients: &[&str],
    make: impl FnOnce() -> Result<Vec<File>>,
) -> Result<Vec<File>> {
    let Some(root) = root() else {
        return make();
    };
    let entry = root.join(digest([LAYOUT].iter().chain(ingredients)));
    if let Some(files) = load(&entry) {
        return Ok(files);
    }
    let mut files = make()?;
    files.sort_by(|left, right| left.path.cmp(&right.path));
    if store(&entry, &files).is_ok() {
        evict(&root);
    }
    Ok(files)
}

pub(super) fn root() -> Option<PathBuf> {
    let variable = |name: &str| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    variable("BOARDFUZZ_CACHE")
        .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("boardfuzz")))
        .or_else(|| Some(std::env::home_dir()?.join(".cache/boardfuzz")))
}

fn checksum(files: &[File]) -> String {
    digest(files.iter().flat_map(|file| {
        let parts = file.path.iter().map(OsStr::as_encoded_bytes);
        parts.chain([&file.bytes[..]])
    }))
}

fn load(entry: &Path) -> Option<Vec<File>> {
    let (mut files, mut recorded) = (Vec::new(), None);
    for found in files_below(entry) {
        let path = found.strip_prefix(entry).ok()?.to_owned();
        let bytes = fs::read(&found).ok()?;
        if path == Path::new(CHECKSUM_FILE) {
            recorded = Some(bytes);
        } else {
            files.push(File { path, bytes });
        }
    }
    if recorded? != checksum(&files).as_bytes() {
        return None;
    }
    // Mark the entry as used. A failure is ignored, so that a read-only cache still works.
    let mark = fs::File::options()
        .write(true)
        .open(entry.join(CHECKSUM_FILE));
    let _ = mark.and_then(|file| file.set_modified(SystemTime::now()));
    Some(files)
}

fn store(entry: &Path, files: &[File]) -> io::Result<()> {
    let _ = fs::remove_dir_all(entry);
    let checksum = File::text(CHECKSUM_FILE, &checksum(files));
    for file in files.iter().chain([&checksum]) {
        let path = entry.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(entry))?;
        fs::write(path, &file.bytes)?;
    }
    Ok(())
}

fn evict(root: &Path) {
    // The folder is the user's choice, and may hold other things.
    let is_entry = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        name.len() == digest([""]).len() && name.iter().all(u8::is_ascii_hexdigit)
    };
    let described = |entry: PathBuf| {
        let stamp = entry.join(CHECKSUM_FILE).metadata().or(entry.metadata());
        let files = files_below(&entry).filter_map(|file| file.metadata().ok());
        let bytes = files.map(|file| file.len()).sum();
        Some((stamp.ok()?.modified().ok()?, bytes, entry))
    };
    let all = entries(root).filter(is_entry).filter_map(described);
    for entry in oldest_beyond(LARGEST_CACHE, all) {
        let _ = fs::remove_dir_all(entry);
    }
}

/// The paths that must go for the newer ones to fit in `most_bytes`. Each comes with its time and size.
pub(super) fn oldest_beyond(
    most_bytes: u64,
    all: impl Iterator<Item = (SystemTime, u64, PathBuf)>,
) -> impl Iterator<Item = PathBuf> {
    let mut oldest_first = Vec::from_iter(all);
    oldest_first.sort();
    let mut total = 0;
    oldest_first
        .into_iter()
        .rev()
        .filter_map(move |(_, bytes, path)| {
            total += bytes;
            (total > most_bytes).then_some(path)
        })
}
