//! What a supervisor does with each file that its program accesses.

use std::fs::File;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

pub use super::intercept::install;
use super::intercept::{HeldCall, Listener};
use super::protocol::Request;
use crate::os::file_access::{Access, FileAccess, Redirect};

/// This is far more files than a solution uses.
const MOST_FILES: usize = 200;

const STANDARD_INPUT: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/// The folders below `/` that hold none of the user's files.
const SYSTEM_FOLDERS: &[&str] = &[
    "dev",
    "proc",
    "sys",
    "etc",
    "run",
    "nix",
    "snap",
    "var/cache",
];

/// Where an installation keeps its own files, be it below `/`, `/usr` or a runtime's own root.
const INSTALLED_FOLDERS: &[&str] = &[
    "bin", "sbin", "lib", "lib64", "libexec", "share", "conf", "etc", "ssl",
];

/// An existing file with one of these extensions may hold the user's saved answer.
const ANSWER_EXTENSIONS: [&str; 3] = ["txt", "out", "ans"];

pub struct FileWatch<'a> {
    listener: Listener,
    request: &'a Request,
    scratch: &'a Path,
    pub files: Vec<FileAccess>,
    /// The program has opened a path that leads to the case.
    pub opened_its_input: bool,
}

impl<'a> FileWatch<'a> {
    /// Returns `None` if `install` did not work in the child.
    pub fn new(child: &UnixStream, request: &'a Request, scratch: &'a Path) -> Option<Self> {
        let listener = Listener::receive(child)?;
        Some(Self {
            listener,
            request,
            scratch,
            files: Vec::new(),
            opened_its_input: false,
        })
    }

    /// The descriptor is readable when there is a call to `answer`.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.listener.descriptor()
    }

    pub fn answer(&mut self) {
        let Some(call) = self.listener.next() else {
            return;
        };
        let path = call.path.strip_prefix(self.scratch).unwrap_or(&call.path);
        let mut redirect = self.request.launch.redirects.get(path).copied();
        if self.request.launch.watches_files && !is_installed(&call) {
            self.record(path, &call);
            if path.is_absolute() && would_lose_an_answer(&call) {
                redirect.get_or_insert(Redirect::Discard);
            }
        }
        let is_the_case = redirect == Some(Redirect::Input)
            || STANDARD_INPUT.iter().any(|name| path == Path::new(name));
        self.opened_its_input |= is_the_case && call.access == Access::Read;

        let substitute = match (redirect, call.access) {
            (Some(Redirect::Hide), Access::Stat | Access::Read) => {
                return self.listener.answer_not_found(&call);
            }
            (Some(Redirect::Input), Access::Read) => File::open(&self.request.stdin),
            (Some(Redirect::Output), Access::Write) => {
                File::options().append(true).open(&self.request.stdout)
            }
            (Some(Redirect::Discard), Access::Write) => {
                File::options().write(true).open("/dev/null")
            }
            _ => return self.listener.let_through(&call),
        };
        match substitute {
            Ok(file) => self.listener.answer_with(&call, &file),
            Err(_) => self.listener.answer_not_found(&call),
        }
    }

    fn record(&mut self, path: &Path, call: &HeldCall) {
        let metadata = call.path.metadata();
        let file = FileAccess {
            path: path.to_owned(),
            access: call.access,
            existed: metadata.is_ok(),
        };
        let is_a_file = metadata.map_or(call.access != Access::Stat, |found| found.is_file());
        if is_a_file && !self.files.contains(&file) {
            // The oldest go first, since a wrapper's files come before the program's own.
            if self.files.len() == MOST_FILES {
                self.files.remove(0);
            }
            self.files.push(file);
        }
    }
}

/// Whether the file belongs to the system or to the runtime that asks for it.
fn is_installed(call: &HeldCall) -> bool {
    let own_root = call
        .caller
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    let mut roots = ["/", "/usr", "/usr/local"]
        .map(Path::new)
        .into_iter()
        .chain(own_root);
    let is_in = |root: &Path, names: &[&str]| {
        names
            .iter()
            .any(|name| call.path.starts_with(root.join(name)))
    };
    // People do keep their files in shared memory, and on drives that are mounted below `/run`.
    let is_users = is_in(Path::new("/"), &["dev/shm", "run/media"]);
    let is_system = is_in(Path::new("/"), SYSTEM_FOLDERS) && !is_users;
    is_system || roots.any(|root| is_in(root, INSTALLED_FOLDERS))
}

fn would_lose_an_answer(call: &HeldCall) -> bool {
    let extension = call.path.extension().unwrap_or_default();
    call.truncates
        && ANSWER_EXTENSIONS.iter().any(|known| extension == *known)
        && call.path.metadata().is_ok_and(|file| file.len() > 0)
}
