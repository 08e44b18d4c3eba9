//! The supervisor process itself: it starts programs, and sees that nothing outlives them.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, StdinLock, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::file_watch::{self, FileWatch};
use super::kernel;
use super::protocol::{ARGUMENT, Answer, MARKER, Order};
use crate::os::Conduct;

/// A backstop for the output limit, which is only looked at now and then.
const LARGEST_FILE: u64 = 96 << 20;

const SMALLEST_STACK: u64 = 8 << 20;

type Orders<'a> = BufReader<StdinLock<'a>>;

/// A wait status, and what the process used.
type Ending = (i32, libc::rusage);

/// Becomes a supervisor if this process was started as one.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let scratch = PathBuf::from(arguments.next()?);
    let served = serve(&scratch);
    // Nobody may be left to hear of a failure.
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
    // It must outlive a signal sent to the whole job. Unlike ignoring, a handler is not inherited.
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (child_changed, on_change) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, on_change)?;

    let mut orders = BufReader::new(io::stdin().lock());
    loop {
        let mut line = String::new();
        if orders.read_line(&mut line)? == 0 {
            return Ok(());
        }
        // An empty line is a request to kill, which may come after the program has ended.
        if line.trim().is_empty() {
            continue;
        }
        let answer = supervise(
            &serde_json::from_str(&line)?,
            scratch,
            &orders,
            &child_changed,
        )?;
        io::stdout().write_all((serde_json::to_string(&answer)? + "\n").as_bytes())?;
    }
}

fn supervise(
    order: &Order,
    scratch: &Path,
    orders: &Orders<'_>,
    child_changed: &UnixStream,
) -> io::Result<Answer> {
    let must_watch = order.launch.watches_files || !order.launch.redirects.is_empty();
    let sockets = must_watch.then(UnixStream::pair).transpose()?;
    let (own_end, childs_end) = sockets.unzip();
    // The program shares this file's position, which therefore shows whether it has read any.
    let mut stdin = File::open(&order.stdin)?;
    let child = match start(order, stdin.try_clone()?, childs_end) {
        Ok(child) => child,
        Err(error) => return Ok(Answer::NotStarted(error.to_string())),
    };
    let mut watch = own_end.and_then(|socket| FileWatch::new(&socket, order, scratch));
    let ended = wait(child, orders, child_changed, watch.as_mut());
    let left_processes = kill_all(child);
    let (wait_status, usage) = ended?;

    let opened_its_input = watch.as_ref().is_some_and(|watch| watch.opened_its_input);
    let conduct = Conduct {
        read_its_input: opened_its_input || stdin.stream_position()? > 0,
        left_processes,
        touches: watch.map(|watch| watch.touches),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Answer::Ended {
        wait_status,
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * kernel::PEAK_MEMORY_UNIT,
        conduct,
    })
}

/// Given a socket, the program's files are watched through it.
fn start(
    Order { launch, stdout, .. }: &Order,
    stdin: File,
    watcher: Option<UnixStream>,
) -> io::Result<Pid> {
    let (program, arguments) = launch
        .argv
        .split_first()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    if let Some(cwd) = &launch.cwd {
        command.current_dir(cwd);
    }
    command.stdin(stdin);
    // Appending lets boardfuzz empty the file between the cases of a warm host.
    command.stdout(File::options().append(true).open(stdout)?);
    if launch.merges_stderr {
        command.stderr(File::options().append(true).open(stdout)?);
    }
    for (name, value) in &launch.env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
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
    // For a moment after an executable is written, a process that another of boardfuzz's threads
    // was starting just then can still hold it open.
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

/// Answers the program's calls on the way, if it is watched.
fn wait(
    child: Pid,
    orders: &Orders<'_>,
    mut child_changed: &UnixStream,
    mut watch: Option<&mut FileWatch<'_>>,
) -> io::Result<Ending> {
    let mut must_end = !orders.buffer().is_empty();
    while !must_end {
        let signals = child_changed.as_fd();
        let calls = watch.as_ref().map_or(signals, |watch| watch.descriptor());
        let mut sources = [orders.get_ref().as_fd(), signals, calls]
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut sources, None))?;
        let [order, signal, call] = sources.map(|source| source.revents());
        must_end = !order.is_empty();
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

fn reap(child: Pid, options: i32) -> io::Result<Option<Ending>> {
    let mut wait_status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals. No safe wrapper returns one child's usage.
    match unsafe {
        libc::wait4(
            child.as_raw_nonzero().get(),
            &mut wait_status,
            options,
            &mut usage,
        )
    } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some((wait_status, usage))),
    }
}

/// Says whether any process was left. Killing fails only for one that is already gone.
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
