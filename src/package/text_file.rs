//! Reads one of a package's files, within the limit on a text.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::file::read_at_most;
use crate::base::text::{LARGEST_TEXT, decode};

pub(super) fn read_text(path: &Path) -> Result<String> {
    let text = decode(&read_bytes(path)?);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::damaged(path, "it is not UTF-8; save it as that"));
    }
    Ok(text)
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, LARGEST_TEXT)
}
