//! Two named pipes, over which a warm host takes requests and gives replies.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS,
};

const BUFFER_BYTES: u32 = 4096;

pub(crate) struct Channel {
    requests: File,
    /// A thread reads the replies, since a wait on a pipe cannot have a time limit.
    replies: Receiver<String>,
    arrived: RefCell<Option<String>>,
    pub requests_path: PathBuf,
    pub replies_path: PathBuf,
}

impl Channel {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        let path = |name: &str| {
            PathBuf::from(format!(
                r"\\.\pipe\{}-{name}",
                scratch.file_name().unwrap_or_default().display()
            ))
        };
        let (requests_path, replies_path) = (path("requests"), path("replies"));
        let (requests, pipe) = (named_pipe(&requests_path)?, named_pipe(&replies_path)?);
        let (sender, replies) = channel();
        thread::Builder::new().spawn(move || {
            // SAFETY: the handle is live. If a host is connected already this fails, which is as good.
            unsafe { ConnectNamedPipe(pipe.as_raw_handle(), ptr::null_mut()) };
            let mut lines = BufReader::new(pipe).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line + "\n"))
        })?;
        Ok(Self {
            requests,
            replies,
            arrived: RefCell::default(),
            requests_path,
            replies_path,
        })
    }

    pub fn send(&mut self, request: &str) -> io::Result<()> {
        self.requests.write_all(request.as_bytes())
    }

    /// Returns `None` once the host has closed its end.
    pub(super) fn has_reply_within(&self, timeout: Duration) -> Option<bool> {
        match self.replies.recv_timeout(timeout) {
            Ok(reply) => {
                self.arrived.replace(Some(reply));
                Some(true)
            }
            Err(RecvTimeoutError::Timeout) => Some(false),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }

    pub fn receive(&mut self) -> io::Result<String> {
        self.arrived
            .take()
            .ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }
}

impl Drop for Channel {
    /// Connects to the pipe, which ends the reading thread if no host ever connected.
    fn drop(&mut self) {
        let _ = File::options().write(true).open(&self.replies_path);
    }
}

fn named_pipe(path: &Path) -> io::Result<File> {
    let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    // SAFETY: `name` is live and ends in zero, and null stands for the usual rights.
    let pipe = unsafe {
        CreateNamedPipeW(
            name.as_ptr(),
            access,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            BUFFER_BYTES,
            BUFFER_BYTES,
            0,
            ptr::null(),
        )
    };
    if pipe == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, and nothing else owns it.
    Ok(unsafe { File::from_raw_handle(pipe) })
}
