//! A place where one program at a time can run: a keeper, a scratch folder, and the files that
//! stand for its standard streams. Input and output are files, not pipes, so a program that never
//! reads, or whose child keeps the output open, blocks nobody.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};

use rustix::process::Pid;
use tempfile::TempDir;

use super::files::CaseFile;
use super::keeper::{self, Order, Report};
use super::platform;

/// Marks a folder as one that a keeper may remove.
pub(super) const MARKER: &str = ".boardfuzz-scratch";

/// Bytes kept from each end of stderr.
const STDERR_KEPT: usize = 16 << 10;

/// A backstop for the output limit, which is only looked at now and then.
const LARGEST_FILE: u64 = 80 << 20;

/// How to start a program.
#[derive(Debug, Clone, Default)]
pub(crate) struct Launch {
    pub argv: Vec<OsString>,
    /// `None` removes a variable.
    pub env: Vec<(String, Option<OsString>)>,
    /// `None` for the slot's own working folder.
    pub cwd: Option<PathBuf>,
    pub stack: u64,
}

impl Launch {
    pub fn of(argv: Vec<OsString>) -> Self {
        Self { argv, ..Self::default() }
    }
}

pub(crate) struct Slot {
    keeper: Child,
    orders: Option<ChildStdin>,
    pub(super) reports: BufReader<ChildStdout>,
    pub(super) stderr: ChildStderr,
    stderr_seen: Vec<u8>,
    input: CaseFile,
    output: CaseFile,
    scratch: TempDir,
}

impl Slot {
    pub fn new() -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("boardfuzz-").tempdir()?;
        File::create(scratch.path().join(MARKER))?;
        fs::create_dir(scratch.path().join("work"))?;
        let input = CaseFile::new(scratch.path(), "input")?;
        let output = CaseFile::new(scratch.path(), "output")?;
        let mut keeper = Command::new(platform::own_executable()?)
            .arg0("boardfuzz")
            .arg(keeper::ARGUMENT)
            .arg(scratch.path())
            // Out of reach of the terminal's Ctrl-C, and of a kill aimed at the fuzzer's group.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (reports, stderr) =
            keeper.stdout.take().zip(keeper.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        rustix::io::ioctl_fionbio(&stderr, true)?;
        // It has inherited this thread's confinement, if there is one.
        platform::confine(Some(Pid::from_child(&keeper)), &platform::processors());
        let (orders, reports) = (keeper.stdin.take(), BufReader::new(reports));
        Ok(Self {
            keeper,
            orders,
            reports,
            stderr,
            stderr_seen: Vec::new(),
            input,
            output,
            scratch,
        })
    }

    /// Keeps what it starts from now on to one processor.
    pub fn confine(&self, processor: usize) {
        platform::confine(Some(self.keeper_pid()), &[processor]);
    }

    /// For the fuzzer's own files.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Where the program runs.
    pub fn work_folder(&self) -> PathBuf {
        self.scratch().join("work")
    }

    pub fn input_path(&self) -> &Path {
        &self.input.path
    }

    pub fn output_path(&self) -> &Path {
        &self.output.path
    }

    pub(super) fn keeper_pid(&self) -> Pid {
        Pid::from_child(&self.keeper)
    }

    /// Puts the next case in place and forgets the last one's output.
    pub fn load(&mut self, input: &str) -> io::Result<()> {
        self.input.fill(input)?;
        self.stderr_seen.clear();
        self.output.fill("")
    }

    pub fn start(&mut self, launch: &Launch) -> io::Result<()> {
        let order = Order {
            argv: launch.argv.clone(),
            env: launch.env.clone(),
            cwd: launch.cwd.clone().unwrap_or_else(|| self.work_folder()).into(),
            stdin: self.input.path.clone().into(),
            stdout: self.output.path.clone().into(),
            stack: launch.stack.max(8 << 20),
            file_size: LARGEST_FILE,
        };
        self.send(serde_json::to_string(&order)?)
    }

    fn send(&mut self, line: String) -> io::Result<()> {
        self.orders.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all((line + "\n").as_bytes())
    }

    pub(super) fn kill(&mut self) -> io::Result<Report> {
        self.send(String::new())?;
        self.read_report()
    }

    pub(super) fn read_report(&mut self) -> io::Result<Report> {
        let mut line = String::new();
        if self.reports.read_line(&mut line)? == 0 {
            return Err(io::Error::other("its supervising process was killed"));
        }
        while self.drain_stderr() {}
        Ok(serde_json::from_str(&line)?)
    }

    /// Reads what is waiting, keeping the start and the end. Says whether there was anything.
    pub(super) fn drain_stderr(&mut self) -> bool {
        let mut chunk = [0; 1 << 16];
        let count = self.stderr.read(&mut chunk).unwrap_or(0);
        self.stderr_seen.extend_from_slice(&chunk[..count]);
        let excess = self.stderr_seen.len().saturating_sub(2 * STDERR_KEPT);
        if excess > 0 {
            self.stderr_seen.drain(STDERR_KEPT..STDERR_KEPT + excess);
        }
        count > 0
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr_seen).into_owned()
    }

    pub(super) fn output_size(&self) -> io::Result<u64> {
        self.output.size()
    }

    /// The first `most` bytes that the program printed.
    pub fn output(&self, most: u64) -> io::Result<String> {
        self.output.read(most)
    }
}

impl Drop for Slot {
    /// The keeper takes the end of its input as the order to clean up.
    fn drop(&mut self) {
        self.orders = None;
        let _ = self.keeper.wait();
    }
}
