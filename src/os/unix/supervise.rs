//! The supervisor process itself: it starts programs, and sees that nothing outlives them.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, StdinLock, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::file_watch::{self, FileWatch};
use super::kernel;
use super::protocol::{ARGUMENT, MARKER, Request, Response};
use crate::os::Activity;
use crate::os::launch::{Ended, Exit, Usage};

/// A backstop for the output limit, which is only looked at now and then.
const LARGEST_FILE: u64 = 96 << 20;

const SMALLEST_STACK: u64 = 8 << 20;

type Requests<'a> = BufReader<StdinLock<'a>>;

/// Becomes a supervisor if this process was started as one.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let scratch = PathBuf::from(arguments.next()?);
    let served = serve(&scratch);
    // A failure is ignored, since boardfuzz may no longer be there to hear of it.
    if scratch.join(MARKER).exists() {
        let _ = fs::remove_dir_all(scratch);
    }
    Some(if served.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn serve(scratch: &Path) -> io::Result<()> {
    kernel::adopt_orphans()?;
    // The supervisor must outlive a signal sent to the whole job. It handles such signals and does
    // not ignore them, because programs would inherit that.
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (child_changed, on_change) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, on_change)?;

    let mut requests = BufReader::new(io::stdin().lock());
    loop {
        let mut line = String::new();
        if requests.read_line(&mut line)? == 0 {
            return Ok(());
        }
        // An empty line is a request to kill, which may come after the program has ended.
        if line.trim().is_empty() {
            continue;
        }
        let request = serde_json::from_str(&line)?;
        let response = supervise(&request, scratch, &requests, &child_changed)?;
        io::stdout().write_all((serde_json::to_string(&response)? + "\n").as_bytes())?;
    }
}

fn supervise(
    request: &Request,
    scratch: &Path,
    requests: &Requests<'_>,
    child_changed: &UnixStream,
) -> io::Result<Response> {
    let must_watch = request.launch.watches_files || !request.launch.redirects.is_empty();
    let sockets = must_watch.then(UnixStream::pair).transpose()?;
    let (own_end, childs_end) = sockets.unzip();
    // The program shares this file's position, which therefore shows whether it has read any.
    let mut stdin = File::open(&request.stdin)?;
    let child = match start(request, stdin.try_clone()?, childs_end) {
        Ok(child) => child,
        Err(error) => return Ok(Err(error.to_string())),
    };
    let mut watch = own_end.and_then(|socket| FileWatch::new(&socket, request, scratch));
    let ended = wait(child, requests, child_changed, watch.as_mut());
    let left_processes = kill_all(child);
    let (exit, usage) = ended?;

    let opened_its_input = watch.as_ref().is_some_and(|watch| watch.opened_its_input);
    let activity = Activity {
        read_its_input: opened_its_input || stdin.stream_position().is_ok_and(|at| at > 0),
        left_processes,
        files: watch.map(|watch| watch.files),
    };
    Ok(Ok(Ended {
        exit,
        usage,
        activity,
    }))
}

/// If there is a `watcher` socket, the program's files are watched through it.
fn start(request: &Request, stdin: File, watcher: Option<UnixStream>) -> io::Result<Pid> {
    let Request { launch, stdout, .. } = request;
    let mut command = launch.command(Path::new(""))?;
    command.stdin(stdin).process_group(0);
    // Appending lets boardfuzz empty the file between the cases of a warm host.
    command.stdout(File::options().append(true).open(stdout)?);
    if launch.merges_stderr {
        command.stderr(File::options().append(true).open(stdout)?);
    }
    let limits = [
        (Resource::Stack, launch.stack.max(SMALLEST_STACK)),
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Core, 0),
    ];
    let prepare = move || {
        for (resource, wanted) in limits {
            let maximum = process::getrlimit(resource).maximum;
            let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
            process::setrlimit(resource, Rlimit { current, maximum })?;
        }
        if let Some(watcher) = &watcher {
            file_watch::install(watcher);
        }
        kernel::die_with_parent()
    };
    // SAFETY: the supervisor has one thread, so the child finds no lock held.
    unsafe { command.pre_exec(prepare) };
    // An executable that was just written can be busy for a moment: a process that another of
    // boardfuzz's threads was starting at that time has inherited the open file.
    for _ in 0..1000 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(5));
            }
            spawned => return Ok(Pid::from_child(&spawned?)),
        }
    }
    Err(io::ErrorKind::ExecutableFileBusy.into())
}

/// Waits for the program to end. If it is watched, its system calls are answered meanwhile.
fn wait(
    child: Pid,
    requests: &Requests<'_>,
    mut child_changed: &UnixStream,
    mut watch: Option<&mut FileWatch<'_>>,
) -> io::Result<(Exit, Usage)> {
    let mut must_end = !requests.buffer().is_empty();
    while !must_end {
        let signals = child_changed.as_fd();
        let calls = watch.as_ref().map_or(signals, |watch| watch.descriptor());
        let mut sources = [requests.get_ref().as_fd(), signals, calls]
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut sources, None))?;
        let [request, signal, call] = sources.map(|source| source.revents());
        must_end = !request.is_empty();
        if let Some(watch) = watch.as_mut().filter(|_| call.contains(PollFlags::IN)) {
            watch.answer();
        }
        if !signal.is_empty() {
            let _signals = child_changed.read(&mut [0; 64])?;
            if let Some(ending) = reap(child, libc::WNOHANG)? {
                return Ok(ending);
            }
        }
    }
    process::kill_process(child, Signal::KILL)?;
    reap(child, 0)?.ok_or_else(|| io::ErrorKind::NotFound.into())
}

fn reap(child: Pid, options: i32) -> io::Result<Option<(Exit, Usage)>> {
    let (pid, mut status) = (child.as_raw_nonzero().get(), 0);
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals. No safe wrapper returns one child's usage.
    match unsafe { libc::wait4(pid, &mut status, options, &mut used) } {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    let status = ExitStatus::from_raw(status);
    let exit = match status.signal() {
        Some(signal) => Exit::Signal(signal),
        None => Exit::Status(status.code().unwrap_or(-1)),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let usage = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory: used.ru_maxrss as u64 * kernel::PEAK_MEMORY_UNIT,
        ..Usage::default()
    };
    Ok(Some((exit, usage)))
}

/// Returns whether any process was left. Killing fails only for one that is already gone.
fn kill_all(group: Pid) -> bool {
    let mut were_left = process::kill_process_group(group, Signal::KILL).is_ok();
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            were_left = true;
            for survivor in kernel::descendants(process::getpid()) {
                let _ = process::kill_process(survivor, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    were_left
}
