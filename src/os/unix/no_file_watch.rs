//! Stands in for `file_watch.rs` on a system that cannot hold a program's calls.

use std::convert::Infallible;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use super::protocol::Request;
use crate::os::file_access::FileAccess;

pub fn install(_supervisor: &UnixStream) {}

pub struct FileWatch<'a> {
    never: &'a Infallible,
    pub files: Vec<FileAccess>,
    pub opened_its_input: bool,
}

impl FileWatch<'_> {
    pub fn new(_child: &UnixStream, _order: &Request, _scratch: &Path) -> Option<Self> {
        None
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        match *self.never {}
    }

    pub fn answer(&mut self) {}
}
