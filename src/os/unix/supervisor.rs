//! A supervisor process, as boardfuzz sees it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};

use super::channel::make_pipe;
use super::protocol::{ARGUMENT, MARKER, Request, Response};
use super::{CaseFile, Channel, kernel};
use crate::os::launch::{Event, Launch, Usage};
use crate::os::relay::Pipes;
use crate::os::stderr::BothEnds;

const INPUT_PIPE: &str = "input-pipe";
const OUTPUT_PIPE: &str = "output-pipe";

pub(crate) struct Supervisor {
    /// Requests go to the standard input of this process.
    process: Child,
    responses: BufReader<ChildStdout>,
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
            // Its own group keeps it safe from Ctrl-C and from a kill aimed at boardfuzz's group.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let responses = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = process.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        rustix::io::ioctl_fionbio(&stderr, true)?;
        // If this thread is pinned, the process has inherited that.
        kernel::pin(Pid::from_child(&process), &kernel::processors());
        Ok(Self {
            children: kernel::ChildList::of(Pid::from_child(&process)),
            process,
            responses: BufReader::new(responses),
            stderr,
            stderr_seen: BothEnds::default(),
        })
    }

    pub fn pin(&self, processor: usize) {
        kernel::pin(Pid::from_child(&self.process), &[processor]);
    }

    pub fn start(&mut self, launch: Launch, input: &CaseFile, output: &CaseFile) -> io::Result<()> {
        self.request(launch, input.path(), output.path())
    }

    pub fn start_piped(&mut self, launch: Launch, scratch: &Path) -> io::Result<Pipes> {
        let (input, output) = (scratch.join(INPUT_PIPE), scratch.join(OUTPUT_PIPE));
        for pipe in [&input, &output].into_iter().filter(|pipe| !pipe.exists()) {
            make_pipe(pipe)?;
        }
        self.request(launch, &input, &output)?;
        // Opening a pipe waits for its other end, so the order is that of the supervisor.
        Ok(Pipes {
            input: Box::new(File::options().write(true).open(input)?),
            output: Box::new(File::open(output)?),
        })
    }

    fn request(&mut self, launch: Launch, stdin: &Path, stdout: &Path) -> io::Result<()> {
        let request = Request {
            launch,
            stdin: stdin.into(),
            stdout: stdout.into(),
        };
        self.send(serde_json::to_string(&request)?)
    }

    pub fn waits_for_input(&self, scratch: &Path) -> bool {
        kernel::waits_on(Pid::from_child(&self.process), &scratch.join(INPUT_PIPE))
    }

    pub fn kill(&mut self) -> io::Result<Event> {
        self.send(String::new())?;
        self.read_response()
    }

    /// Ends the processes that a warm host has started, and says whether there were any.
    pub fn kill_forks(&self) -> bool {
        // The host is the first.
        let forks = kernel::descendants(Pid::from_child(&self.process))
            .into_iter()
            .skip(1);
        forks
            .filter(|&fork| kill_process(fork, Signal::KILL).is_ok())
            .count()
            > 0
    }

    /// The supervisor adopts orphans, so any child besides the program is one.
    pub fn has_orphans(&self) -> bool {
        self.children.has_several()
    }

    /// Returns `None` where the system cannot measure a running program.
    pub fn usage(&self, is_host: bool) -> Option<Usage> {
        kernel::usage(Pid::from_child(&self.process), is_host)
    }

    pub fn wait(&mut self, channel: Option<&Channel>, timeout: Duration) -> io::Result<Event> {
        let responses = self.responses.get_ref().as_fd();
        let replies = channel.map_or(responses, |channel| channel.replies.as_fd());
        let mut sources = [responses, self.stderr.as_fd(), replies]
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
            self.read_response()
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
        let requests = self
            .process
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all((line + "\n").as_bytes())
    }

    fn read_response(&mut self) -> io::Result<Event> {
        let mut line = String::new();
        if self.responses.read_line(&mut line)? == 0 {
            return Err(io::Error::other("its supervising process was killed"));
        }
        while self.drain_stderr() {}
        let response: Response = serde_json::from_str(&line)?;
        response.map(Event::Ended).map_err(io::Error::other)
    }

    /// Reads what is waiting, keeping the start and the end. Returns whether there was anything.
    fn drain_stderr(&mut self) -> bool {
        let mut chunk = [0; 1 << 16];
        let count = self.stderr.read(&mut chunk).unwrap_or(0);
        self.stderr_seen.push(&chunk[..count]);
        count > 0
    }
}

impl Drop for Supervisor {
    /// `wait` first closes the supervisor's input, which tells it to clean up and exit.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
