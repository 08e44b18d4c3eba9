//! The plain Unix stand-ins for `linux.rs`. Time is wall-clock time, memory is known only once a
//! program has ended, and a process that leaves its process group is out of reach.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

use crate::os::launch::Usage;

/// The unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn memory_file(_name: &str) -> Option<(File, PathBuf)> {
    None
}

pub fn forbids_executables(_folder: &Path) -> bool {
    false
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(())
}

pub fn processors() -> Vec<usize> {
    Vec::new()
}

pub fn pin_this_thread(_processor: usize) -> bool {
    false
}

pub fn pin(_process: Pid, _processors: &[usize]) {}

pub struct ChildList;

impl ChildList {
    pub fn of(_parent: Pid) -> Self {
        Self
    }

    pub fn has_several(&self) -> bool {
        false
    }
}

pub fn descendants(_root: Pid) -> Vec<Pid> {
    Vec::new()
}

pub(crate) fn usage(_supervisor: Pid, _is_host: bool) -> Option<Usage> {
    None
}

pub fn waits_on(_supervisor: Pid, _pipe: &Path) -> bool {
    false
}
