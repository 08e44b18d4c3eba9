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

/// Where a system call keeps its arguments.
#[derive(Clone, Copy)]
struct Signature {
    number: libc::c_long,
    /// If so, the first is the folder that a relative path starts from, and the path comes next.
    has_folder: bool,
    /// If so, the flags follow the path. Otherwise it only looks.
    opens: bool,
}

const SIGNATURES: &[Signature] = &[
    Signature {
        number: libc::SYS_openat,
        has_folder: true,
        opens: true,
    },
    Signature {
        number: libc::SYS_statx,
        has_folder: true,
        opens: false,
    },
    Signature {
        number: libc::SYS_faccessat,
        has_folder: true,
        opens: false,
    },
    Signature {
        number: libc::SYS_faccessat2,
        has_folder: true,
        opens: false,
    },
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Signature {
        number: libc::SYS_newfstatat,
        has_folder: true,
        opens: false,
    },
    #[cfg(target_arch = "x86_64")]
    Signature {
        number: libc::SYS_open,
        has_folder: false,
        opens: true,
    },
    #[cfg(target_arch = "x86_64")]
    Signature {
        number: libc::SYS_stat,
        has_folder: false,
        opens: false,
    },
    #[cfg(target_arch = "x86_64")]
    Signature {
        number: libc::SYS_access,
        has_folder: false,
        opens: false,
    },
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

/// Runs in the new process, just before its program. If anything fails, `supervisor` gets no
/// listener and the program runs unwatched.
pub fn install(supervisor: &UnixStream) {
    if !kernel_is_new_enough() || rustix::thread::set_no_new_privs(true).is_err() {
        return;
    }
    let instruction = |code: u32, jump: usize, k: u32| libc::sock_filter {
        code: code as u16,
        jt: jump as u8,
        jf: 0,
        k,
    };
    // Load the call's number, and jump to the last instruction if it is one of ours.
    let mut filter = vec![instruction(
        libc::BPF_LD | libc::BPF_W | libc::BPF_ABS,
        0,
        0,
    )];
    for (position, signature) in SIGNATURES.iter().enumerate() {
        let jump = SIGNATURES.len() - position;
        filter.push(instruction(
            libc::BPF_JMP | libc::BPF_JEQ,
            jump,
            signature.number as u32,
        ));
    }
    filter.push(instruction(libc::BPF_RET, 0, libc::SECCOMP_RET_ALLOW));
    filter.push(instruction(libc::BPF_RET, 0, libc::SECCOMP_RET_USER_NOTIF));
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    // Without the second flag, some kernels would slow the program down to harden it.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` points to a live filter of the length that it states.
    let listener = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        )
    };
    if listener < 0 {
        return;
    }
    // SAFETY: the kernel has just made this descriptor, and nothing else holds it.
    let listener = unsafe { OwnedFd::from_raw_fd(listener as i32) };
    let descriptors = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(&descriptors));
    let _ = sendmsg(
        supervisor,
        &[IoSlice::new(b".")],
        &mut attached,
        SendFlags::empty(),
    );
}

/// The supervisor's end of the filter.
pub struct Listener(OwnedFd);

/// A system call that is being held.
pub struct Held {
    id: u64,
    /// Absolute, with no `.` or `..` in it.
    pub path: PathBuf,
    pub access: Access,
    pub truncates: bool,
    /// The executable that made it.
    pub caller: PathBuf,
}

impl Listener {
    /// What `install` has sent, once the program has started.
    pub fn receive(child: &UnixStream) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        recvmsg(
            child,
            &mut [IoSliceMut::new(&mut [0])],
            &mut attached,
            flags,
        )
        .ok()?;
        match attached.drain().next()? {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next().map(Self),
            _ => None,
        }
    }

    /// Readable while a call is held.
    pub fn descriptor(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }

    /// The next held call. `None` if its process is gone, or if it names no file and has gone ahead.
    pub fn next(&self) -> Option<Held> {
        // SAFETY: it is plain integers, and the kernel wants them zeroed.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice)
            .ok()?;
        let held = decode(&notice);
        if held.is_none() {
            self.respond(notice.id, 0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE);
        }
        held
    }

    pub fn let_through(&self, held: &Held) {
        self.respond(held.id, 0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE);
    }

    pub fn answer_not_found(&self, held: &Held) {
        self.respond(held.id, 0, -libc::ENOENT, 0);
    }

    /// The call returns a descriptor for `file`.
    pub fn answer_with(&self, held: &Held, file: &File) {
        let mut gift = libc::seccomp_notif_addfd {
            id: held.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: 0,
        };
        match self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift) {
            Ok(descriptor) => self.respond(held.id, descriptor.into(), 0, 0),
            Err(_) => self.answer_not_found(held),
        }
    }

    /// It fails only if the caller has gone.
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

fn decode(notice: &libc::seccomp_notif) -> Option<Held> {
    let signature = SIGNATURES
        .iter()
        .find(|signature| signature.number as i32 == notice.data.nr)?;
    let arguments = &notice.data.args[usize::from(signature.has_folder)..];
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
        folder if signature.has_folder && folder != libc::AT_FDCWD => {
            fs::read_link(process.join(format!("fd/{folder}"))).ok()?
        }
        _ => fs::read_link(process.join("cwd")).ok()?,
    };

    let flags = if signature.opens {
        arguments[1] as i32
    } else {
        0
    };
    let access = match flags & libc::O_ACCMODE {
        _ if !signature.opens || flags & libc::O_DIRECTORY != 0 => Access::Look,
        libc::O_RDONLY => Access::Read,
        // C++'s `fstream` and Python's `r+` ask for both, to read a file that must be there.
        libc::O_RDWR if flags & libc::O_CREAT == 0 => Access::Read,
        _ => Access::Write,
    };
    Some(Held {
        id: notice.id,
        path: without_dots(&folder.join(name)),
        access,
        truncates: flags & libc::O_TRUNC != 0,
        caller: fs::read_link(process.join("exe")).unwrap_or_default(),
    })
}

/// By the letter, since the folders on the way need not exist.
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
