//! Stands in for `file_watch.rs` on a system that cannot hold a program's calls.

use std::convert::Infallible;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use super::protocol::Order;
use crate::os::file_access::Touch;

pub fn install(_supervisor: &UnixStream) {}

pub struct FileWatch<'a> {
    never: &'a Infallible,
    pub touches: Vec<Touch>,
    pub opened_its_input: bool,
}

impl FileWatch<'_> {
    pub fn new(_child: &UnixStream, _order: &Order, _scratch: &Path) -> Option<Self> {
        None
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        match *self.never {}
    }

    pub fn answer(&mut self) {}
}
