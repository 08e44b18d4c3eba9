//! Two named pipes, over which a warm host takes requests and gives replies.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub(crate) struct Channel {
    requests: File,
    pub(super) replies: File,
    pub requests_path: PathBuf,
    pub replies_path: PathBuf,
}

impl Channel {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        let (requests_path, replies_path) = (scratch.join("requests"), scratch.join("replies"));
        Ok(Self {
            requests: named_pipe(&requests_path)?,
            replies: named_pipe(&replies_path)?,
            requests_path,
            replies_path,
        })
    }

    pub fn send(&mut self, request: &str) -> io::Result<()> {
        self.requests.write_all(request.as_bytes())
    }

    /// A reply is one short write, so it arrives whole.
    pub fn receive(&mut self) -> io::Result<String> {
        let mut reply = [0; 64];
        let length = self.replies.read(&mut reply)?;
        Ok(String::from_utf8_lossy(&reply[..length]).into_owned())
    }
}

/// The pipe is opened for both reading and writing, so that opening waits for nobody and writing never fails.
fn named_pipe(path: &Path) -> io::Result<File> {
    make_pipe(path)?;
    File::options().read(true).write(true).open(path)
}

#[allow(unsafe_code)]
pub(super) fn make_pipe(path: &Path) -> io::Result<()> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `name` is a live C string. The safe wrappers do not exist on every Unix.
    match unsafe { libc::mkfifo(name.as_ptr(), 0o600) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
