//! Starts one program at a time in a job, and sees that nothing outlives it.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::endings::exit_of;
use super::job::{Job, has_only_the_wall_clock, memory_of};
use super::{CaseFile, Channel};
use crate::base::sync::lock;
use crate::os::launch::{Ended, Event, Usage};
use crate::os::relay::Pipes;
use crate::os::stderr::BothEnds;
use crate::os::{Activity, Launch};

/// Windows does not say whether a program sleeps or waits for a processor. One that has had none
/// for this long is taken to sleep.
const LONGEST_WAIT_FOR_A_PROCESSOR: Duration = Duration::from_millis(250);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The documented way needs the first thread's handle, which the standard library keeps.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub(crate) struct Supervisor {
    running: Option<Running>,
    stderr: Arc<Mutex<BothEnds>>,
}

struct Running {
    job: Job,
    child: Child,
    /// The program shares this file's position, unless it reads from a pipe.
    stdin: Option<File>,
    stderr_reader: Option<JoinHandle<()>>,
    /// The program's processor time, and when that last grew.
    progress: Cell<(Duration, Instant)>,
    /// How many processes a warm host had when it became ready, counting any launcher.
    usual_processes: Option<usize>,
}

impl Supervisor {
    pub fn spawn(_scratch: &Path) -> io::Result<Self> {
        Ok(Self {
            running: None,
            stderr: Arc::default(),
        })
    }

    pub fn pin(&self, _processor: usize) {}

    pub fn start(&mut self, launch: Launch, input: &CaseFile, output: &CaseFile) -> io::Result<()> {
        let stdin = File::open(input.path())?;
        // Appending lets boardfuzz empty the file between the cases of a warm host.
        let stdout = File::options()
            .read(true)
            .append(true)
            .open(output.path())?;
        let mut command = command(&launch)?;
        if launch.merges_stderr {
            command.stderr(stdout.try_clone()?);
        }
        command.stdin(stdin.try_clone()?).stdout(stdout);
        self.run(command, Some(stdin))
    }

    pub fn start_piped(&mut self, launch: Launch, _scratch: &Path) -> io::Result<Pipes> {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let mut command = command(&launch)?;
        command.stdin(stdin).stdout(stdout);
        self.run(command, None)?;
        Ok(Pipes {
            input: Box::new(input),
            output: Box::new(output),
        })
    }

    /// Windows does not say what a program waits for.
    pub fn waits_for_input(&self, _scratch: &Path) -> bool {
        false
    }

    fn run(&mut self, mut command: Command, stdin: Option<File>) -> io::Result<()> {
        let job = Job::new()?;
        let mut child = command.spawn()?;
        let stderr_reader = child.stderr.take().map(|mut pipe| {
            let (kept, mut chunk) = (Arc::clone(&self.stderr), vec![0; 1 << 16]);
            thread::spawn(move || {
                while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                    lock(&kept).push(&chunk[..count]);
                }
            })
        });
        let progress = Cell::new((Duration::ZERO, Instant::now()));
        let Running { job, child, .. } = self.running.insert(Running {
            job,
            child,
            stdin,
            stderr_reader,
            progress,
            usual_processes: None,
        });
        job.assign(child.as_raw_handle())?;
        // SAFETY: the handle is live.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!(
                "it does not start (status {status:#x})"
            ))),
        }
    }

    /// Ends whatever is left of the program, and says what became of it.
    pub fn kill(&mut self) -> io::Result<Event> {
        let Some(mut running) = self.running.take() else {
            return Ok(Event::Nothing);
        };
        let (job, child) = (&running.job, &mut running.child);
        let memory = memory_of(child.as_raw_handle()).PeakWorkingSetSize as u64;
        job.kill_all();
        // The child is outside the job if starting it failed half-way. Otherwise it has ended.
        let _ = child.kill();
        let exit = exit_of(child.wait()?);
        // Files cannot be removed until the job's processes are gone.
        for _ in (0..1000).take_while(|_| !job.processes().is_empty()) {
            thread::sleep(Duration::from_millis(1));
        }
        if let Some(Err(_)) = running.stderr_reader.map(JoinHandle::join) {
            return Err(io::Error::other("its standard error was lost"));
        }
        Ok(Event::Ended(Ended {
            exit,
            usage: Usage {
                cpu: job.cpu(),
                memory,
                ..Usage::default()
            },
            activity: Activity {
                read_its_input: running
                    .stdin
                    .map_or(Ok(0), |mut file| file.stream_position())?
                    > 0,
                // A console's own process may be in the job, so only `has_orphans` can tell.
                left_processes: false,
                files: None,
            },
        }))
    }

    pub fn has_orphans(&self) -> bool {
        self.running.as_ref().is_some_and(|running| {
            running
                .usual_processes
                .is_some_and(|usual| running.job.processes().len() > usual)
        })
    }

    pub fn usage(&self, _is_host: bool) -> Option<Usage> {
        let Running { job, progress, .. } = self.running.as_ref()?;
        let cpu = job.cpu();
        if cpu > progress.get().0 {
            progress.set((cpu, Instant::now()));
        }
        let is_busy = progress.get().1.elapsed() < LONGEST_WAIT_FOR_A_PROCESSOR;
        Some(Usage {
            cpu,
            memory: job.resident_memory(),
            is_busy: Some(is_busy).filter(|_| !has_only_the_wall_clock()),
            ..Usage::default()
        })
    }

    pub fn wait(&mut self, channel: Option<&Channel>, timeout: Duration) -> io::Result<Event> {
        let running = self.running.as_mut().ok_or(io::ErrorKind::NotFound)?;
        match channel.and_then(|channel| channel.has_reply_within(timeout)) {
            Some(true) => {
                running
                    .usual_processes
                    .get_or_insert_with(|| running.job.processes().len());
                return Ok(Event::Replied);
            }
            Some(false) => {}
            None => {
                // SAFETY: the handle is live. Whether the wait ended early is asked below.
                _ = unsafe {
                    WaitForSingleObject(running.child.as_raw_handle(), timeout.as_millis() as u32)
                }
            }
        }
        match running.child.try_wait()? {
            Some(_) => self.kill(),
            None => Ok(Event::Nothing),
        }
    }

    /// No host forks here.
    pub fn kill_forks(&self) -> bool {
        false
    }

    pub fn stderr(&self) -> String {
        lock(&self.stderr).text().replace("\r\n", "\n")
    }

    /// A warm host cannot open its standard input anew here, so that is wound back for it.
    pub fn begin_case(&mut self) {
        lock(&self.stderr).clear();
        if let Some(running) = &mut self.running {
            running
                .progress
                .set((running.progress.get().0, Instant::now()));
            // If this fails the case fails warm, and is then run cold.
            let _ = running.stdin.as_mut().map(Seek::rewind);
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// The program starts suspended, so that it can first be put in its job. Its own process group
/// keeps it safe from the console's Ctrl-C.
fn command(launch: &Launch) -> io::Result<Command> {
    let folder = Path::new(launch.cwd.as_deref().unwrap_or(".".as_ref()));
    // Windows would look for a relative path in our own folder.
    let mut command = launch.command(folder)?;
    command.stderr(Stdio::piped());
    command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    Ok(command)
}
