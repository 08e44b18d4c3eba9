//! The supervisor process itself: it starts programs, and sees that nothing outlives them.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, StdinLock, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::kernel;
use super::protocol::{ARGUMENT, Answer, MARKER, Order};

/// A backstop for the output limit, which is only looked at now and then.
const LARGEST_FILE: u64 = 96 << 20;

const SMALLEST_STACK: u64 = 8 << 20;

/// Becomes a supervisor if this process was started as one.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let scratch = arguments.next()?;
    let served = serve();
    // Nobody may be left to hear of a failure.
    if std::path::Path::new(&scratch).join(MARKER).exists() {
        let _ = fs::remove_dir_all(scratch);
    }
    Some(if served.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn serve() -> io::Result<()> {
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
        let answer = match start(serde_json::from_str(&line)?) {
            Ok(child) => {
                let answer = wait(child, &orders, &child_changed);
                kill_all(child);
                answer?
            }
            Err(error) => Answer::NotStarted(error.to_string()),
        };
        io::stdout().write_all((serde_json::to_string(&answer)? + "\n").as_bytes())?;
    }
}

fn start(
    Order {
        launch,
        stdin,
        stdout,
    }: Order,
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
    command.stdin(File::open(stdin)?);
    // Appending lets boardfuzz empty the file between the cases of a warm host.
    command.stdout(File::options().append(true).open(stdout)?);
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
        kernel::die_with_parent()
    };
    // SAFETY: the supervisor has one thread, and the closure only makes system calls.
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

fn wait(
    child: Pid,
    orders: &BufReader<StdinLock<'_>>,
    mut child_changed: &UnixStream,
) -> io::Result<Answer> {
    let mut must_end = !orders.buffer().is_empty();
    while !must_end {
        let mut ready = [
            PollFd::new(orders.get_ref(), PollFlags::IN),
            PollFd::new(child_changed, PollFlags::IN),
        ];
        rustix::io::retry_on_intr(|| poll(&mut ready, None))?;
        must_end = !ready[0].revents().is_empty();
        if !ready[1].revents().is_empty() {
            let _signals = child_changed.read(&mut [0; 64])?;
        }
        if let Some(answer) = reap(child, libc::WNOHANG)? {
            return Ok(answer);
        }
    }
    process::kill_process(child, Signal::KILL)?;
    reap(child, 0)?.ok_or_else(|| io::ErrorKind::NotFound.into())
}

fn reap(child: Pid, options: i32) -> io::Result<Option<Answer>> {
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
        _ => {
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            let cpu = time(usage.ru_utime) + time(usage.ru_stime);
            let peak_memory = usage.ru_maxrss as u64 * kernel::PEAK_MEMORY_UNIT;
            Ok(Some(Answer::Ended {
                wait_status,
                cpu,
                peak_memory,
            }))
        }
    }
}

/// Killing fails only for a process that is already gone.
fn kill_all(group: Pid) {
    let _ = process::kill_process_group(group, Signal::KILL);
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for survivor in kernel::descendants(process::getpid()) {
                let _ = process::kill_process(survivor, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
