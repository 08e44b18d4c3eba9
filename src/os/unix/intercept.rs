//! Watches and redirects the files that a program opens, whatever its language.
//!
//! A seccomp filter holds each such system call until the supervisor has looked at it. This is a
//! convenience and no barrier: the call then goes ahead unless its path has a redirect.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Component, Path, PathBuf};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use crate::os::file_access::Access;

/// The arguments of a system call that names a file.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
enum Signature {
    /// It takes a path and then flags.
    Open,
    /// It takes the folder that a relative path starts from, the path and then flags.
    OpenAt,
    /// It takes a path, and only asks about the file.
    Stat,
    /// It takes a folder and a path, and only asks about the file.
    StatAt,
}

const SYSTEM_CALLS: &[(libc::c_long, Signature)] = &[
    (libc::SYS_openat, Signature::OpenAt),
    (libc::SYS_statx, Signature::StatAt),
    (libc::SYS_faccessat, Signature::StatAt),
    (libc::SYS_faccessat2, Signature::StatAt),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    (libc::SYS_newfstatat, Signature::StatAt),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Signature::Open),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_stat, Signature::Stat),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_access, Signature::Stat),
];

/// The first kernel that can both let a held call go ahead and answer it with a file.
const OLDEST_KERNEL: [u32; 2] = [5, 9];

fn kernel_is_new_enough() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let numbers = release
        .split(|c: char| !c.is_ascii_digit())
        .map_while(|part| part.parse::<u32>().ok());
    numbers.take(2).ge(OLDEST_KERNEL)
}

/// A filter that holds each of `SYSTEM_CALLS` and allows every other call.
fn filter() -> Vec<libc::sock_filter> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let instruction = |code: u32, jump: usize, k: u32| libc::sock_filter {
        code: code as u16,
        jt: jump as u8,
        jf: 0,
        k,
    };
    // Load the call's number, and jump to the last instruction if it is in the list.
    let mut filter = vec![instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for (position, &(number, _)) in SYSTEM_CALLS.iter().enumerate() {
        let jump = SYSTEM_CALLS.len() - position;
        filter.push(instruction(BPF_JMP | BPF_JEQ, jump, number as u32));
    }
    filter.push(instruction(BPF_RET, 0, libc::SECCOMP_RET_ALLOW));
    filter.push(instruction(BPF_RET, 0, libc::SECCOMP_RET_USER_NOTIF));
    filter
}

/// Runs in the new process, just before its program. If anything fails, `supervisor` gets no
/// listener and the program runs unwatched.
pub fn install(supervisor: &UnixStream) {
    if !kernel_is_new_enough() || rustix::thread::set_no_new_privs(true).is_err() {
        return;
    }
    let mut filter = filter();
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    // Without the second flag, some kernels would slow the program down to harden it.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: `program` points to a live filter of the length that it states.
    let listener = unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &program) };
    if listener < 0 {
        return;
    }
    // SAFETY: the kernel has just made this descriptor, and nothing else holds it.
    let listener = unsafe { OwnedFd::from_raw_fd(listener as i32) };
    let descriptors = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(&descriptors));
    let message = [IoSlice::new(b".")];
    let _ = sendmsg(supervisor, &message, &mut attached, SendFlags::empty());
}

/// The supervisor's end of the filter.
pub struct Listener(OwnedFd);

/// A system call that is being held.
pub struct HeldCall {
    id: u64,
    /// The path is absolute, with no `.` or `..` in it.
    pub path: PathBuf,
    pub access: Access,
    pub truncates: bool,
    /// The executable that made the call.
    pub caller: PathBuf,
}

impl Listener {
    /// Takes the listener that `install` has sent. The program must have started by now.
    pub fn receive(child: &UnixStream) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        let mut byte = [0];
        let mut message = [IoSliceMut::new(&mut byte)];
        recvmsg(child, &mut message, &mut attached, flags).ok()?;
        match attached.drain().next()? {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next().map(Self),
            _ => None,
        }
    }

    /// The descriptor is readable while a call is held.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }

    /// The next held call, unless its process is gone. A call that names no file is let through.
    pub fn next(&self) -> Option<HeldCall> {
        // SAFETY: the structure is plain integers, and the kernel wants them zeroed.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice)
            .ok()?;
        let call = decode(&notice);
        if call.is_none() {
            self.respond(notice.id, 0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE);
        }
        call
    }

    pub fn let_through(&self, call: &HeldCall) {
        self.respond(call.id, 0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE);
    }

    pub fn answer_not_found(&self, call: &HeldCall) {
        self.respond(call.id, 0, -libc::ENOENT, 0);
    }

    /// Makes the call return a descriptor for `file`.
    pub fn answer_with(&self, call: &HeldCall, file: &File) {
        let mut request = libc::seccomp_notif_addfd {
            id: call.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: 0,
        };
        match self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut request) {
            Ok(descriptor) => self.respond(call.id, descriptor.into(), 0, 0),
            Err(_) => self.answer_not_found(call),
        }
    }

    /// A failure is ignored, since it only means that the caller has gone.
    fn respond(&self, id: u64, val: i64, error: i32, flags: libc::c_ulong) {
        let mut response = libc::seccomp_notif_resp {
            id,
            val,
            error,
            flags: flags as u32,
        };
        let _ = self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response);
    }

    fn control<T>(&self, request: libc::Ioctl, argument: &mut T) -> io::Result<i32> {
        // SAFETY: each caller in this file passes the structure that its request takes.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(argument)) } {
            -1 => Err(io::Error::last_os_error()),
            result => Ok(result),
        }
    }
}

fn decode(notice: &libc::seccomp_notif) -> Option<HeldCall> {
    let (_, signature) = SYSTEM_CALLS
        .iter()
        .find(|(number, _)| *number as i32 == notice.data.nr)?;
    let has_folder = matches!(signature, Signature::OpenAt | Signature::StatAt);
    let opens = matches!(signature, Signature::Open | Signature::OpenAt);
    let arguments = &notice.data.args[usize::from(has_folder)..];
    let process = PathBuf::from(format!("/proc/{}", notice.pid));

    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem"))
        .ok()?
        .read_at(&mut bytes, arguments[0])
        .ok()?;
    let name = bytes[..length].split(|&byte| byte == 0).next()?;
    let name = std::str::from_utf8(name)
        .ok()
        .filter(|name| !name.is_empty())?;
    let folder = match notice.data.args[0] as i32 {
        _ if name.starts_with('/') => PathBuf::new(),
        folder if has_folder && folder != libc::AT_FDCWD => {
            fs::read_link(process.join(format!("fd/{folder}"))).ok()?
        }
        _ => fs::read_link(process.join("cwd")).ok()?,
    };

    let flags = if opens { arguments[1] as i32 } else { 0 };
    let access = match flags & libc::O_ACCMODE {
        _ if !opens || flags & libc::O_DIRECTORY != 0 => Access::Stat,
        libc::O_RDONLY => Access::Read,
        // C++'s `fstream` and Python's `r+` ask for both, to read a file that must be there.
        libc::O_RDWR if flags & libc::O_CREAT == 0 => Access::Read,
        _ => Access::Write,
    };
    Some(HeldCall {
        id: notice.id,
        path: without_dots(&folder.join(name)),
        access,
        truncates: flags & libc::O_TRUNC != 0,
        caller: fs::read_link(process.join("exe")).unwrap_or_default(),
    })
}

/// Resolves `..` without asking the file system, since the folders on the way need not exist.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}
