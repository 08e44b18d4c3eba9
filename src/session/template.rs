//! A small working problem folder to start from.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::base::error::{Error, Result};

static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/problems/max-subarray");

/// Returns the files that it has written.
pub(crate) fn write(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let mut entries = fs::read_dir(folder).map_err(Error::io("read", folder))?;
    if entries.next().is_some() {
        return Err(Error::Usage(format!(
            "{} is not empty, so nothing was written",
            folder.display()
        )));
    }
    let mut written = Vec::new();
    for file in TEMPLATE.files() {
        let path = folder.join(file.path());
        fs::write(&path, file.contents()).map_err(Error::io("write", &path))?;
        written.push(path);
    }
    Ok(written)
}
