//! What a supervisor does with each file that its program touches.

use std::fs::File;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

pub use super::intercept::install;
use super::intercept::{Held, Listener};
use super::protocol::Order;
use crate::os::file_access::{Access, Redirect, Touch};

/// Far more than a solution touches.
const MOST_TOUCHES: usize = 200;

const STANDARD_INPUT: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];
const SYSTEM_FOLDERS: [&str; 8] = [
    "/dev",
    "/proc",
    "/sys",
    "/etc",
    "/run",
    "/nix",
    "/snap",
    "/var/cache",
];

/// Where an installation keeps its own files, be it below `/`, `/usr` or a runtime's own root.
const INSTALLED_FOLDERS: [&str; 9] = [
    "bin", "sbin", "lib", "lib64", "libexec", "share", "conf", "etc", "ssl",
];

/// A file with one of these that a program would overwrite may hold the user's saved answer.
const ANSWER_EXTENSIONS: [&str; 3] = ["txt", "out", "ans"];

pub struct FileWatch<'a> {
    listener: Listener,
    order: &'a Order,
    scratch: &'a Path,
    pub touches: Vec<Touch>,
    /// It has opened a path that leads to the case.
    pub opened_its_input: bool,
}

impl<'a> FileWatch<'a> {
    /// `None` if `install` did not work in the child.
    pub fn new(child: &UnixStream, order: &'a Order, scratch: &'a Path) -> Option<Self> {
        let listener = Listener::receive(child)?;
        Some(Self {
            listener,
            order,
            scratch,
            touches: Vec::new(),
            opened_its_input: false,
        })
    }

    /// Readable when there is a call to `answer`.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.listener.descriptor()
    }

    pub fn answer(&mut self) {
        let Some(held) = self.listener.next() else {
            return;
        };
        let path = held.path.strip_prefix(self.scratch).unwrap_or(&held.path);
        let mut redirect = self.order.launch.redirects.get(path).copied();
        if self.order.launch.watches_files && !is_installed(&held) {
            self.note(path, &held);
            if path.is_absolute() && would_lose_an_answer(&held) {
                redirect.get_or_insert(Redirect::Discard);
            }
        }
        let is_the_case = redirect == Some(Redirect::Input)
            || STANDARD_INPUT.iter().any(|name| path == Path::new(name));
        self.opened_its_input |= is_the_case && held.access == Access::Read;

        let substitute = match (redirect, held.access) {
            (Some(Redirect::Hide), Access::Look | Access::Read) => {
                return self.listener.answer_not_found(&held);
            }
            (Some(Redirect::Input), Access::Read) => File::open(&self.order.stdin),
            (Some(Redirect::Output), Access::Write) => {
                File::options().append(true).open(&self.order.stdout)
            }
            (Some(Redirect::Discard), Access::Write) => {
                File::options().write(true).open("/dev/null")
            }
            _ => return self.listener.let_through(&held),
        };
        match substitute {
            Ok(file) => self.listener.answer_with(&held, &file),
            Err(_) => self.listener.answer_not_found(&held),
        }
    }

    fn note(&mut self, path: &Path, held: &Held) {
        let metadata = held.path.metadata();
        let touch = Touch {
            path: path.to_owned(),
            access: held.access,
            existed: metadata.is_ok(),
        };
        let is_a_file = metadata.map_or(held.access != Access::Look, |found| found.is_file());
        if is_a_file && !self.touches.contains(&touch) {
            // The program's own come after those of any wrapper that starts it.
            if self.touches.len() == MOST_TOUCHES {
                self.touches.remove(0);
            }
            self.touches.push(touch);
        }
    }
}

/// Whether the file belongs to the system or to the runtime that asks for it.
fn is_installed(held: &Held) -> bool {
    let own_root = held
        .caller
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    let mut roots = ["/", "/usr", "/usr/local"]
        .map(Path::new)
        .into_iter()
        .chain(own_root);
    let is_below = |root: &Path| {
        INSTALLED_FOLDERS
            .iter()
            .any(|name| held.path.starts_with(root.join(name)))
    };
    let is_system = SYSTEM_FOLDERS
        .iter()
        .any(|folder| held.path.starts_with(folder));
    // People do keep their files in shared memory, and on drives that are mounted below `/run`.
    let is_users = ["/dev/shm", "/run/media"]
        .iter()
        .any(|folder| held.path.starts_with(folder));
    (is_system && !is_users) || roots.any(is_below)
}

fn would_lose_an_answer(held: &Held) -> bool {
    let extension = held.path.extension().unwrap_or_default();
    held.truncates
        && ANSWER_EXTENSIONS.iter().any(|known| extension == *known)
        && held.path.metadata().is_ok_and(|file| file.len() > 0)
}
