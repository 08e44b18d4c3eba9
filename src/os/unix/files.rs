//! Files, where their permissions or their paths are particular to Unix.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::kernel;

/// A file that is refilled for each case, and that other processes open by its path.
pub(crate) struct CaseFile {
    file: File,
    path: PathBuf,
}

impl CaseFile {
    /// The file is in memory where the kernel allows, so that a full disk cannot spoil an answer.
    pub fn new(scratch: &Path, name: &str) -> io::Result<Self> {
        if let Some((file, path)) = kernel::memory_file(name) {
            return Ok(Self { file, path });
        }
        let path = scratch.join(name);
        let file = File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(&path)?;
        Ok(Self { file, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn fill(&self, text: &str) -> io::Result<()> {
        self.file.write_all_at(text.as_bytes(), 0)?;
        self.file.set_len(text.len() as u64)
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// The first `most` bytes, as text.
    pub fn read(&self, most: u64) -> io::Result<String> {
        let mut bytes = vec![0; self.size()?.min(most) as usize];
        self.file.read_exact_at(&mut bytes, 0)?;
        Ok(String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }
}

/// Where scratch folders go, with links resolved. Programs are executed from there. Some clusters
/// forbid that in the temporary folder, and then the user's cache folder is used.
pub(crate) fn scratch_root() -> io::Result<PathBuf> {
    let temporary = std::env::temp_dir();
    match std::env::home_dir() {
        Some(home) if kernel::forbids_executables(&temporary) => {
            let own = home.join(".cache");
            fs::create_dir_all(&own)?;
            own.canonicalize()
        }
        _ => temporary.canonicalize(),
    }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

pub(crate) fn replace_file(path: &Path, file: NamedTempFile) -> io::Result<()> {
    Ok(file.persist(path).map(drop)?)
}

pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options()
        .write(true)
        .create_new(true)
        .mode(0o700)
        .open(path)?
        .write_all(bytes)
}

/// Makes `path` another name for `target`.
pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// A temporary file with ordinary permissions, so that others may read it once it is renamed.
pub(crate) fn shareable_temporary_file(prefix: &str, folder: &Path) -> io::Result<NamedTempFile> {
    let usual = Permissions::from_mode(0o666);
    tempfile::Builder::new()
        .prefix(prefix)
        .permissions(usual)
        .tempfile_in(folder)
}
