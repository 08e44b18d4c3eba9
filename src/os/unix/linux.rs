//! What only Linux offers: memory files, orphan adoption and `/proc`.

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::{MemfdFlags, StatVfsMountFlags, memfd_create, statvfs};
use rustix::process::{self, Pid, Signal};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use crate::base::folder::entries;
use crate::os::launch::Usage;

/// The unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = 1024;

/// This path still works after an upgrade has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A file in memory and a path to it. WSL1 and some sandboxes have none.
pub fn memory_file(name: &str) -> Option<(File, PathBuf)> {
    let file = File::from(memfd_create(name, MemfdFlags::CLOEXEC).ok()?);
    let path = format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd());
    Some((file, path.into()))
}

pub fn forbids_executables(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// Makes this process the parent of every orphan below it, so that none can slip away.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(
        Signal::KILL,
    ))?)
}

/// The processors that the main thread may use. That thread is never pinned.
pub fn processors() -> Vec<usize> {
    let allowed = sched_getaffinity(Some(process::getpid())).unwrap_or_default();
    (0..CpuSet::MAX_CPU)
        .filter(|&processor| allowed.is_set(processor))
        .collect()
}

/// Returns whether the thread is now pinned.
pub fn pin_this_thread(processor: usize) -> bool {
    sched_setaffinity(None, &cpu_set(&[processor])).is_ok()
}

/// Keeps a process, and whatever it starts, to these processors. A failure only costs speed.
pub fn pin(process: Pid, processors: &[usize]) {
    let _ = sched_setaffinity(Some(process), &cpu_set(processors));
}

fn cpu_set(processors: &[usize]) -> CpuSet {
    let mut set = CpuSet::new();
    for &processor in processors {
        set.set(processor);
    }
    set
}

/// The children of a process that has one thread, cheap enough to count after every case.
pub struct ChildList(Option<File>);

impl ChildList {
    pub fn of(parent: Pid) -> Self {
        let path = folder(parent).join(format!("task/{}/children", parent.as_raw_nonzero()));
        Self(File::open(path).ok())
    }

    pub fn has_several(&self) -> bool {
        let Some(list) = &self.0 else { return false };
        let mut ids = [0; 32];
        let length = list.read_at(&mut ids, 0).unwrap_or(0);
        ids[..length].trim_ascii().contains(&b' ')
    }
}

pub fn descendants(root: Pid) -> Vec<Pid> {
    let mut family = children(root);
    let mut visited = 0;
    while let Some(&member) = family.get(visited) {
        family.extend(children(member));
        visited += 1;
    }
    family
}

fn children(parent: Pid) -> Vec<Pid> {
    let parse = |word: &str| Pid::from_raw(word.parse().ok()?);
    if Path::new("/proc/thread-self/children").exists() {
        let lists =
            threads(parent).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
        return lists
            .collect::<String>()
            .split_whitespace()
            .filter_map(parse)
            .collect();
    }
    // Some kernels are built without that file.
    let child = |process: PathBuf| {
        let pid = parse(process.file_name()?.to_str()?)?;
        (parse(&stat(&process)?[PARENT])? == parent).then_some(pid)
    };
    entries(Path::new("/proc")).filter_map(child).collect()
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    entries(&folder(pid).join("task"))
}

// Fields of `stat`, counted from the one after the command's name; see proc_pid_stat(5).
const STATE: usize = 0;
const PARENT: usize = 1;
const OWN_TICKS: Range<usize> = 11..13;
const TICKS_OF_ENDED_CHILDREN: Range<usize> = 13..15;
const RESIDENT_PAGES: usize = 21;

fn stat(folder: &Path) -> Option<Vec<String>> {
    let text = fs::read(folder.join("stat")).ok()?;
    let text = String::from_utf8_lossy(&text);
    let fields: Vec<String> = text
        .rsplit_once(')')?
        .1
        .split_whitespace()
        .map(str::to_owned)
        .collect();
    (fields.len() > RESIDENT_PAGES).then_some(fields)
}

/// A process's processor time, far more finely than `stat` has it.
#[allow(unsafe_code)]
fn cpu_clock(pid: Pid) -> Option<Duration> {
    // SAFETY: both are plain integers, for which zero is valid.
    let (mut clock, mut time): (libc::clockid_t, libc::timespec) = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals. No safe wrapper reads another process's clock.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_nonzero().get(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The processes of a warm host share their pages, so only the largest of them counts.
pub(crate) fn usage(supervisor: Pid, is_host: bool) -> Option<Usage> {
    let number = |field: &String| field.parse::<u64>().unwrap_or(0);
    // Waiting for a disk is the machine's fault, like waiting for a processor.
    let is_busy = |fields: Vec<String>| matches!(fields[STATE].as_str(), "R" | "D");
    let family = descendants(supervisor);
    // The program may be waiting for its supervisor, to be started or to be given a file.
    let mut any_is_busy = family.is_empty() || stat(&folder(supervisor)).is_some_and(is_busy);
    let mut usage = Usage::default();
    for (position, pid) in family.into_iter().enumerate() {
        let Some(fields) = stat(&folder(pid)) else {
            any_is_busy = true;
            continue;
        };
        let time_in = |range: Range<usize>| {
            let ticks: u64 = fields[range].iter().map(number).sum();
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
        };
        let cpu = cpu_clock(pid).unwrap_or(time_in(OWN_TICKS)) + time_in(TICKS_OF_ENDED_CHILDREN);
        usage.cpu += cpu;
        if position > 0 {
            usage.cpu_of_forks += cpu;
        }
        let memory = number(&fields[RESIDENT_PAGES]) * rustix::param::page_size() as u64;
        usage.memory = if is_host {
            usage.memory.max(memory)
        } else {
            usage.memory + memory
        };
        any_is_busy = any_is_busy || threads(pid).filter_map(|thread| stat(&thread)).any(is_busy);
    }
    Some(Usage {
        is_busy: Some(any_is_busy),
        ..usage
    })
}

/// Whether no thread below the supervisor runs, and one waits without end for this pipe.
pub fn waits_on(supervisor: Pid, pipe: &Path) -> bool {
    let mut waits = false;
    for pid in descendants(supervisor) {
        for thread in threads(pid) {
            let Some((call, arguments)) = blocking_call(&thread) else {
                return false;
            };
            let is_the_pipe = |descriptor: u64| {
                fs::read_link(thread.join(format!("fd/{descriptor}"))).is_ok_and(|it| it == pipe)
            };
            let is_main = thread.ends_with(pid.as_raw_nonzero().to_string());
            waits |= match (call, &arguments[..]) {
                (libc::SYS_read | libc::SYS_readv, &[descriptor, ..]) => is_the_pipe(descriptor),
                // An event loop, such as Node's, with no timer set.
                (libc::SYS_epoll_pwait, &[_, _, _, timeout, ..]) => is_main && timeout as i32 == -1,
                _ => false,
            };
        }
    }
    waits
}

/// The system call in which a thread is blocked, with its arguments; see proc_pid_syscall(5).
fn blocking_call(thread: &Path) -> Option<(libc::c_long, Vec<u64>)> {
    let text = fs::read_to_string(thread.join("syscall")).ok()?;
    let mut words = text.split_whitespace();
    let call = words.next()?.parse().ok()?;
    let argument = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    Some((call, words.map_while(argument).collect()))
}
