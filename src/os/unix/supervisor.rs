//! A supervisor process, as boardfuzz sees it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

use super::protocol::{ARGUMENT, Answer, MARKER, Order};
use super::{CaseFile, Channel, kernel};
use crate::os::launch::{Event, Usage};
use crate::os::stderr::BothEnds;
use crate::os::{Exit, Launch};

pub(crate) struct Supervisor {
    /// Its standard input takes the orders.
    process: Child,
    answers: BufReader<ChildStdout>,
    stderr: ChildStderr,
    stderr_seen: BothEnds,
    children: kernel::ChildList,
}

impl Supervisor {
    pub fn spawn(scratch: &Path) -> io::Result<Self> {
        File::create(scratch.join(MARKER))?;
        let mut process = Command::new(kernel::own_executable()?)
            .arg0("boardfuzz")
            .arg(ARGUMENT)
            .arg(scratch)
            // Out of reach of the terminal's Ctrl-C, and of a kill aimed at boardfuzz's group.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let answers = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = process.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        rustix::io::ioctl_fionbio(&stderr, true)?;
        // If this thread is pinned, the process has inherited that.
        kernel::pin(Pid::from_child(&process), &kernel::processors());
        Ok(Self {
            children: kernel::ChildList::of(Pid::from_child(&process)),
            process,
            answers: BufReader::new(answers),
            stderr,
            stderr_seen: BothEnds::default(),
        })
    }

    pub fn pin(&self, processor: usize) {
        kernel::pin(Pid::from_child(&self.process), &[processor]);
    }

    pub fn start(&mut self, launch: Launch, input: &CaseFile, output: &CaseFile) -> io::Result<()> {
        let order = Order {
            launch,
            stdin: input.path().into(),
            stdout: output.path().into(),
        };
        self.send(serde_json::to_string(&order)?)
    }

    pub fn kill(&mut self) -> io::Result<Event> {
        self.send(String::new())?;
        self.read_answer()
    }

    /// It adopts them, so they are its children beside the program.
    pub fn has_orphans(&self) -> bool {
        self.children.has_several()
    }

    /// `None` where the system does not tell while a program runs.
    pub fn usage(&self, is_host: bool) -> Option<Usage> {
        kernel::usage(Pid::from_child(&self.process), is_host)
    }

    pub fn wait(&mut self, channel: Option<&Channel>, timeout: Duration) -> io::Result<Event> {
        let answers = self.answers.get_ref().as_fd();
        let replies = channel.map_or(answers, |channel| channel.replies.as_fd());
        let mut sources = [answers, self.stderr.as_fd(), replies]
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
        let [has_ended, has_stderr, has_replied] =
            sources.map(|source| !source.revents().is_empty());
        if has_stderr {
            self.drain_stderr();
        }
        if has_replied && channel.is_some() {
            Ok(Event::Replied)
        } else if has_ended {
            self.read_answer()
        } else {
            Ok(Event::Nothing)
        }
    }

    pub fn stderr(&self) -> String {
        self.stderr_seen.text()
    }

    pub fn begin_case(&mut self) {
        self.stderr_seen.clear();
    }

    fn send(&mut self, line: String) -> io::Result<()> {
        let orders = self
            .process
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        orders.write_all((line + "\n").as_bytes())
    }

    fn read_answer(&mut self) -> io::Result<Event> {
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 {
            return Err(io::Error::other("its supervising process was killed"));
        }
        while self.drain_stderr() {}
        match serde_json::from_str(&line)? {
            Answer::NotStarted(cause) => Err(io::Error::other(cause)),
            Answer::Ended {
                wait_status,
                cpu,
                peak_memory,
                conduct,
            } => {
                let status = ExitStatus::from_raw(wait_status);
                let exit = match status.signal() {
                    Some(signal) => Exit::Signal(signal),
                    None => Exit::Status(status.code().unwrap_or(-1)),
                };
                Ok(Event::Ended {
                    exit,
                    usage: Usage {
                        cpu,
                        memory: peak_memory,
                        is_busy: None,
                    },
                    conduct,
                })
            }
        }
    }

    /// Reads what is waiting, keeping the start and the end. Says whether there was anything.
    fn drain_stderr(&mut self) -> bool {
        let mut chunk = [0; 1 << 16];
        let count = self.stderr.read(&mut chunk).unwrap_or(0);
        self.stderr_seen.push(&chunk[..count]);
        count > 0
    }
}

impl Drop for Supervisor {
    /// Waiting closes its input first, which it takes as the order to clean up.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
