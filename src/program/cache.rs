//! Compiled programs, kept by a hash of everything that went into them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The folder for `key`, which `fill` builds if it is not there. Another process may be building
/// it too, so the work is done aside and renamed into place.
pub(super) fn entry(key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let mut refusal = None;
    for root in roots() {
        let entry = root.join(key);
        if entry.is_dir() {
            return Ok(entry);
        }
        let aside = fs::create_dir_all(&root)
            .and_then(|()| tempfile::Builder::new().prefix(".building-").tempdir_in(&root));
        let aside = match aside {
            Ok(aside) => aside,
            Err(error) => {
                refusal.get_or_insert(Error::io("write to the compile cache", &root)(error));
                continue;
            }
        };
        fill(aside.path())?;
        return match fs::rename(aside.path(), &entry) {
            Err(error) if !entry.is_dir() => Err(Error::io("create", &entry)(error)),
            _ => Ok(entry),
        };
    }
    Err(refusal.unwrap_or_else(|| {
        Error::Usage("set BOARDFUZZ_CACHE to a folder for compiled programs".to_owned())
    }))
}

/// In order of preference. The last serves where the home folder is missing or read-only.
fn roots() -> impl Iterator<Item = PathBuf> {
    let variable =
        |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let preferred = variable("BOARDFUZZ_CACHE")
        .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("boardfuzz")))
        .or_else(|| Some(variable("HOME")?.join(".cache/boardfuzz")));
    preferred
        .into_iter()
        .chain(std::iter::once_with(private_temporary_folder).flatten())
        .filter_map(|root| std::path::absolute(root).ok())
}

/// Nobody else may be able to plant a program in it.
fn private_temporary_folder() -> Option<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = rustix::process::geteuid().as_raw();
    let folder = std::env::temp_dir().join(format!("boardfuzz-cache-{user}"));
    fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    let found = fs::symlink_metadata(&folder).ok()?;
    (found.is_dir() && found.uid() == user && found.mode() & 0o022 == 0).then_some(folder)
}
