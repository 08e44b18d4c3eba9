//! Files, where Windows has its own rules for them.

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// A file that is refilled for each case, and that other processes open by its path.
pub(crate) struct CaseFile {
    file: File,
    path: PathBuf,
}

impl CaseFile {
    pub fn new(scratch: &Path, name: &str) -> io::Result<Self> {
        let path = scratch.join(name);
        Ok(Self {
            file: File::create_new(&path)?,
            path,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn fill(&self, text: &str) -> io::Result<()> {
        let mut done = 0;
        while done < text.len() {
            done += self
                .file
                .seek_write(&text.as_bytes()[done..], done as u64)?;
        }
        self.file.set_len(text.len() as u64)
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// CRLF becomes LF, which is what the program would print on the judge.
    pub fn read(&self, most: u64) -> io::Result<String> {
        let mut bytes = vec![0; self.size()?.min(most) as usize];
        let length = self.file.seek_read(&mut bytes, 0)?;
        Ok(String::from_utf8_lossy(&bytes[..length]).replace("\r\n", "\n"))
    }
}

/// The path has the same form as the one that a program sees for its own folder.
pub(crate) fn scratch_root() -> io::Result<PathBuf> {
    dunce::canonicalize(std::env::temp_dir())
}

pub(crate) fn is_executable(path: &Path) -> bool {
    let is_one_of = |extension: &std::ffi::OsStr| {
        ["exe", "bat", "cmd", "com"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    path.extension().is_some_and(is_one_of)
}

pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

/// Makes `path` another name for `target`. A symbolic link would need special rights.
pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
    fs::hard_link(target, path)
}

pub(crate) fn shareable_temporary_file(prefix: &str, folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(prefix).tempfile_in(folder)
}

/// A file cannot be replaced while a reader or a virus scanner has it open, so this waits a little.
pub(crate) fn replace_file(path: &Path, mut file: NamedTempFile) -> io::Result<()> {
    for _ in 0..100 {
        match file.persist(path) {
            Err(refusal) if refusal.error.kind() == io::ErrorKind::PermissionDenied => {
                file = refusal.file
            }
            persisted => return Ok(persisted.map(drop)?),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(file.persist(path).map(drop)?)
}
