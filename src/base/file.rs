//! Reads a file that a user has named, which may be anything.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::error::{Error, Result};

/// The content of a regular file of at most `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !path.metadata().map_err(Error::io("read", path))?.is_file() {
        return Err(Error::NotRegularFile(path.to_owned()));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    if bytes.len() as u64 > limit {
        let what = path.display().to_string();
        return Err(Error::TooLarge { what, limit });
    }
    Ok(bytes)
}
