//! The files and pipes through which a case reaches a program.

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::platform;

/// A file that is refilled for each case, and that other processes open by its path.
pub(crate) struct CaseFile {
    file: File,
    pub path: PathBuf,
}

impl CaseFile {
    pub fn new(scratch: &Path, name: &str) -> io::Result<Self> {
        platform::case_file(scratch, name).map(|(file, path)| Self { file, path })
    }

    pub fn fill(&self, text: &str) -> io::Result<()> {
        self.file.write_all_at(text.as_bytes(), 0)?;
        self.file.set_len(text.len() as u64)
    }

    pub(super) fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    pub(super) fn read(&self, most: u64) -> io::Result<String> {
        let mut bytes = vec![0; self.size()?.min(most) as usize];
        self.file.read_exact_at(&mut bytes, 0)?;
        Ok(String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }
}

/// Opened for both reading and writing, so that opening waits for nobody and writing never fails.
#[allow(unsafe_code)]
pub(crate) fn named_pipe(path: &Path) -> io::Result<File> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `name` is a live C string. The safe wrappers do not exist on every Unix.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    File::options().read(true).write(true).open(path)
}
