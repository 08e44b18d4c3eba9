//! Small values in the cache, each in a file that is named by a hash of its key. Like the rest of
//! the cache they only save time, so one that is damaged or cannot be written is simply missing.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache;
use crate::base::digest::{digest, fingerprint};
use crate::base::folder::entries;

/// The name changes when the form of any note does.
const FOLDER: &str = "notes-1";

/// Past this many bytes, the oldest notes are removed. That is seen to about once for each
/// `LARGEST_NOTE` bytes that any process writes.
const LARGEST_FOLDER: u64 = 128 << 20;
const LARGEST_NOTE: u64 = 4 << 20;

/// No file takes less room on a disk.
const BLOCK: u64 = 4 << 10;

fn path_of<const N: usize>(key: [&str; N]) -> Option<PathBuf> {
    Some(cache::root()?.join(FOLDER).join(digest(key)))
}

/// It covers the name too, so that no note can pass for another.
fn checksum(path: &Path, json: &str) -> String {
    digest([
        path.file_name().unwrap_or_default().as_encoded_bytes(),
        json.as_bytes(),
    ])
}

pub(crate) fn read<T: DeserializeOwned, const N: usize>(key: [&str; N]) -> Option<T> {
    let path = path_of(key)?;
    let text = fs::read_to_string(&path).ok()?;
    let (recorded, json) = text.split_once('\n')?;
    (recorded == checksum(&path, json)).then(|| serde_json::from_str(json).ok())?
}

pub(crate) fn write<const N: usize>(key: [&str; N], value: &impl Serialize) {
    let (Some(path), Ok(json)) = (path_of(key), serde_json::to_string(value)) else {
        return;
    };
    let (folder, size) = (path.with_file_name(""), BLOCK.max(json.len() as u64));
    let text = format!("{}\n{json}", checksum(&path, &json));
    if size > LARGEST_NOTE || fs::create_dir_all(&folder).is_err() {
        return;
    }
    if fs::write(&path, &text).is_ok() && fingerprint(&text) % LARGEST_NOTE < size {
        evict(&folder, LARGEST_FOLDER);
    }
}

pub(crate) fn remove<const N: usize>(key: [&str; N]) {
    path_of(key).and_then(|path| fs::remove_file(path).ok());
}

fn evict(folder: &Path, most_bytes: u64) {
    let described = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        let bytes = metadata.len().next_multiple_of(BLOCK);
        Some((metadata.modified().ok()?, bytes, path))
    };
    for path in cache::oldest_beyond(most_bytes, entries(folder).filter_map(described)) {
        let _ = fs::remove_file(path);
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn the_oldest_notes_go_first_and_each_counts_as_a_block() {
        let folder = tempfile::tempdir().unwrap();
        for (name, seconds) in [("b", 1), ("c", 2), ("a", 3)] {
            fs::write(folder.path().join(name), "x").unwrap();
            let file = fs::File::options()
                .write(true)
                .open(folder.path().join(name));
            let written = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            file.unwrap().set_modified(written).unwrap();
        }
        evict(folder.path(), 2 * BLOCK);
        let is_left = ["a", "b", "c"].map(|name| folder.path().join(name).exists());
        assert_eq!(is_left, [true, false, true]);
    }
}
