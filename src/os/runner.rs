//! Runs one program at a time in a scratch folder, and ends it at the first limit that it exceeds.
//!
//! Input and output are files, not pipes, so a program that never reads, or whose child keeps the
//! output open, blocks nobody.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::launch::{Event, Exit, Launch, Limit, Limits};
use super::meter::{Measurements, Meter};
use super::platform::{self, CaseFile, Channel, Supervisor};
use super::relay::Pipes;
use crate::base::stop::Stop;

/// A host that has not replied so long after its case was ended is ended too.
const LONGEST_REPLY: Duration = Duration::from_millis(500);

/// The name of the working folder within the scratch folder.
pub(crate) const WORK_FOLDER: &str = "work";

/// Raises the limit on open files as far as it goes, and returns as many of `jobs` as it allows.
/// `programs` counts the solvers, the reference and the generators.
pub(crate) fn jobs_within_file_limit(jobs: usize, programs: usize) -> usize {
    // A program has a cold and a warm runner, both for its plain build and for its sanitized one.
    const FILES_A_PROGRAM: usize = 28;
    // These are a validator and a checker, or the drafts of a fix.
    const OTHER_PROGRAMS: usize = 2;
    const OWN_FILES: usize = 32;
    let limit = platform::raise_file_limit().and_then(|limit| usize::try_from(limit).ok());
    let room = limit.unwrap_or(usize::MAX).saturating_sub(OWN_FILES);
    jobs.min(room / (FILES_A_PROGRAM * (programs + OTHER_PROGRAMS)))
        .max(1)
}

/// Why [`Runner::wait`] returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Exited(Exit),
    Exceeded(Limit),
    /// A warm host has something to say, and is still running.
    Replied,
    /// The same, after its case was killed for passing the time limit. That may have just ended anyway.
    Cut,
    Interrupted,
}

pub(crate) struct Runner {
    // Fields are dropped in order, and every process must be gone before its folder goes.
    supervisor: Supervisor,
    pub input: CaseFile,
    pub output: CaseFile,
    scratch: TempDir,
    pub last_run: Measurements,
}

impl Runner {
    pub fn new() -> io::Result<Self> {
        let scratch = tempfile::Builder::new()
            .prefix("boardfuzz-")
            .tempdir_in(platform::scratch_root()?)?;
        fs::create_dir(scratch.path().join(WORK_FOLDER))?;
        Ok(Self {
            input: CaseFile::new(scratch.path(), "input")?,
            output: CaseFile::new(scratch.path(), "output")?,
            supervisor: Supervisor::spawn(scratch.path())?,
            scratch,
            last_run: Measurements::default(),
        })
    }

    /// Keeps every program that is started from now on to one processor.
    pub fn pin(&self, processor: usize) {
        self.supervisor.pin(processor);
    }

    /// A folder for boardfuzz's own files, which is removed however boardfuzz ends.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn work_folder(&self) -> PathBuf {
        self.scratch().join(WORK_FOLDER)
    }

    /// Puts the next case in place and forgets what the last one printed.
    pub fn load(&mut self, input: &str) -> io::Result<()> {
        self.input.fill(input)?;
        self.supervisor.begin_case();
        self.output.fill("")
    }

    pub fn start(&mut self, mut launch: Launch) -> io::Result<()> {
        launch.cwd.get_or_insert_with(|| self.work_folder().into());
        self.supervisor.start(launch, &self.input, &self.output)
    }

    /// Starts a program whose standard input and output are pipes, and not the runner's files.
    pub(super) fn start_piped(&mut self, mut launch: Launch) -> io::Result<Pipes> {
        launch.cwd.get_or_insert_with(|| self.work_folder().into());
        self.supervisor.start_piped(launch, self.scratch.path())
    }

    /// Waits for the started program to end or, if it is a warm host, to reply on its channel.
    pub fn wait(
        &mut self,
        limits: Limits,
        channel: Option<&Channel>,
        stop: &Stop,
    ) -> io::Result<End> {
        let mut meter = Meter::start(channel.is_some());
        loop {
            let timeout = meter.until_next_sample(limits.time);
            if let Some(end) = self.poll(limits, channel, timeout, &mut meter, stop)? {
                return Ok(end);
            }
        }
    }

    /// One step of `wait`. `None` if the program still runs.
    pub(super) fn poll(
        &mut self,
        limits: Limits,
        channel: Option<&Channel>,
        timeout: Duration,
        meter: &mut Meter,
        stop: &Stop,
    ) -> io::Result<Option<End>> {
        match self.supervisor.wait(channel, timeout)? {
            Event::Replied => {
                self.last_run.time_asleep = meter.asleep;
                return Ok(Some(End::Replied));
            }
            Event::Ended(ended) => {
                let exit = ended.exit;
                self.last_run = meter.finish(ended);
                let exceeded =
                    self.first_exceeded(limits, self.last_run.memory, self.last_run.time)?;
                return Ok(Some(exceeded.map_or(End::Exited(exit), End::Exceeded)));
            }
            Event::Nothing if !meter.until_next_sample(limits.time).is_zero() => return Ok(None),
            Event::Nothing => {}
        }
        let end = match self.sample(limits, meter)? {
            _ if stop.requested() => End::Interrupted,
            Some(limit) => End::Exceeded(limit),
            None => return Ok(None),
        };
        // A host outlives the fork that runs its case, and starting another costs far more than a case.
        if channel.is_some() && end == End::Exceeded(Limit::Time) {
            let were_any = self.supervisor.kill_forks();
            let patience = if were_any {
                LONGEST_REPLY
            } else {
                Duration::ZERO
            };
            match self.supervisor.wait(channel, patience)? {
                Event::Replied => {
                    self.last_run.time_asleep = meter.asleep;
                    return Ok(Some(if were_any { End::Cut } else { End::Replied }));
                }
                Event::Ended(_) => return Ok(Some(end)),
                Event::Nothing => {}
            }
        }
        self.kill(meter).map(|()| Some(end))
    }

    pub(super) fn kill(&mut self, meter: &Meter) -> io::Result<()> {
        if let Event::Ended(ended) = self.supervisor.kill()? {
            self.last_run = meter.finish(ended);
        }
        Ok(())
    }

    /// Whether a program that was started with pipes is known to wait for its input.
    pub(super) fn waits_for_input(&self) -> bool {
        self.supervisor.waits_for_input(self.scratch())
    }

    fn sample(&self, limits: Limits, meter: &mut Meter) -> io::Result<Option<Limit>> {
        let usage = self.supervisor.usage(meter.is_host).unwrap_or_default();
        let time = meter.sample(&usage);
        // A program stuck in the kernel looks busy for ever.
        let wall_limit = limits.time.saturating_mul(50).max(Duration::from_secs(30));
        if meter.started.elapsed() > wall_limit {
            return Ok(Some(Limit::Time));
        }
        self.first_exceeded(limits, usage.memory, time)
    }

    fn first_exceeded(
        &self,
        limits: Limits,
        memory: u64,
        time: Duration,
    ) -> io::Result<Option<Limit>> {
        Ok(if self.output.size()? > limits.output {
            Some(Limit::Output)
        } else if memory > limits.memory {
            Some(Limit::Memory)
        } else if time > limits.time {
            Some(Limit::Time)
        } else {
            None
        })
    }

    /// Whether a process has outlived the one that started it, below a program that still runs.
    pub fn has_orphans(&self) -> bool {
        self.supervisor.has_orphans()
    }

    /// The start and the end of the program's standard error.
    pub fn stderr(&self) -> String {
        self.supervisor.stderr()
    }
}
