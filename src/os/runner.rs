//! Runs one program at a time in a scratch folder, and ends it at the first limit that it exceeds.
//!
//! Input and output are files, not pipes, so a program that never reads, or whose child keeps the
//! output open, blocks nobody.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::file_access::Conduct;
use super::launch::{Event, Exit, Launch, Limit, Limits};
use super::platform::{self, CaseFile, Channel, Supervisor};
use crate::base::stop::Stop;

/// How often a running program is measured. Its end is noticed at once, whatever this is.
const SAMPLE_EVERY: Duration = Duration::from_millis(10);

/// Below the scratch folder.
pub(crate) const WORK_FOLDER: &str = "work";

/// As many of `jobs` as the limit on open files allows, once it is raised as far as it goes.
/// `programs` are the solvers, the reference and the generators.
pub(crate) fn jobs_within_file_limit(jobs: usize, programs: usize) -> usize {
    // A cold runner and a warm one, each for a plain build and for one with sanitizers.
    const FILES_A_PROGRAM: usize = 28;
    // A validator and a checker, or the drafts of a fix.
    const OTHER_PROGRAMS: usize = 2;
    const OWN_FILES: usize = 32;
    let limit = platform::raise_file_limit().and_then(|limit| usize::try_from(limit).ok());
    let room = limit.unwrap_or(usize::MAX).saturating_sub(OWN_FILES);
    jobs.min(room / (FILES_A_PROGRAM * (programs + OTHER_PROGRAMS)))
        .max(1)
}

/// Why [`Runner::watch`] returned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Exited(Exit),
    Exceeded(Limit),
    /// A warm host has something to say, and is still running.
    Replied,
    Interrupted,
}

pub(crate) struct Runner {
    // First, so that every process is gone before the folder goes.
    supervisor: Supervisor,
    input: CaseFile,
    output: CaseFile,
    scratch: TempDir,
    /// These four are of the last run.
    time: Duration,
    time_asleep: Option<Duration>,
    memory: u64,
    conduct: Conduct,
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
            time: Duration::ZERO,
            time_asleep: None,
            memory: 0,
            conduct: Conduct::default(),
        })
    }

    /// Keeps what it starts from now on to one processor.
    pub fn pin(&self, processor: usize) {
        self.supervisor.pin(processor);
    }

    /// For boardfuzz's own files. It is removed however boardfuzz ends.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Where the program runs.
    pub fn work_folder(&self) -> PathBuf {
        self.scratch().join(WORK_FOLDER)
    }

    pub fn input_path(&self) -> &Path {
        self.input.path()
    }

    pub fn output_path(&self) -> &Path {
        self.output.path()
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

    /// Waits for the started program to end or, if it is a warm host, to reply on its channel.
    pub fn watch(
        &mut self,
        limits: Limits,
        channel: Option<&Channel>,
        stop: &Stop,
    ) -> io::Result<End> {
        let mut meter = Meter::start(channel.is_some());
        loop {
            match self.supervisor.wait(channel, SAMPLE_EVERY)? {
                Event::Replied => {
                    self.time_asleep = meter.asleep;
                    return Ok(End::Replied);
                }
                Event::Ended {
                    exit,
                    usage,
                    conduct,
                } => {
                    (self.time, self.memory, self.conduct) =
                        (meter.charge(usage.cpu), usage.memory, conduct);
                    let exceeded = self.first_exceeded(limits, usage.memory, self.time)?;
                    return Ok(exceeded.map_or(End::Exited(exit), End::Exceeded));
                }
                Event::Nothing if meter.last_sample.elapsed() < SAMPLE_EVERY => continue,
                Event::Nothing => {}
            }
            let end = match self.sample(limits, &mut meter)? {
                _ if stop.requested() => End::Interrupted,
                Some(limit) => End::Exceeded(limit),
                None => continue,
            };
            if let Event::Ended { usage, conduct, .. } = self.supervisor.kill()? {
                (self.time, self.memory, self.conduct) =
                    (meter.charge(usage.cpu), usage.memory, conduct);
            }
            return Ok(end);
        }
    }

    fn sample(&self, limits: Limits, meter: &mut Meter) -> io::Result<Option<Limit>> {
        let usage = self.supervisor.usage(meter.is_host).unwrap_or_default();
        meter.sample(usage.is_busy);
        meter.cpu_before.get_or_insert(usage.cpu);
        // A program stuck in the kernel looks busy for ever.
        let patience = limits.time.saturating_mul(50).max(Duration::from_secs(30));
        let is_stuck = meter.started.elapsed() > patience;
        let time = if is_stuck {
            Duration::MAX
        } else {
            meter.charge(usage.cpu)
        };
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

    /// What the last run was charged.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Before a warm host's last reply, where the system can tell.
    pub fn time_asleep(&self) -> Option<Duration> {
        self.time_asleep
    }

    /// The peak of the last program that ended, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Of the last program that ended.
    pub fn take_conduct(&mut self) -> Conduct {
        std::mem::take(&mut self.conduct)
    }

    /// Whether a process has outlived the one that started it, below a program that still runs.
    pub fn has_orphans(&self) -> bool {
        self.supervisor.has_orphans()
    }

    /// The first `most` bytes that the program printed.
    pub fn output(&self, most: u64) -> io::Result<String> {
        self.output.read(most)
    }

    /// The start and the end of its standard error.
    pub fn stderr(&self) -> String {
        self.supervisor.stderr()
    }
}

/// A program is charged for the time that it computes or sleeps, but not for the time that it
/// waits for a processor, and never for more than the wall clock shows.
struct Meter {
    is_host: bool,
    started: Instant,
    last_sample: Instant,
    /// `None` where the system cannot tell sleeping from waiting.
    asleep: Option<Duration>,
    /// What a warm host had spent on other cases. It is read at the first sample.
    cpu_before: Option<Duration>,
}

impl Meter {
    fn start(is_host: bool) -> Self {
        let now = Instant::now();
        Self {
            is_host,
            started: now,
            last_sample: now,
            asleep: Some(Duration::ZERO),
            cpu_before: (!is_host).then_some(Duration::ZERO),
        }
    }

    fn sample(&mut self, is_busy: Option<bool>) {
        // A long gap means that boardfuzz was held up, and says nothing about the program.
        let gap = self.last_sample.elapsed().min(3 * SAMPLE_EVERY);
        self.last_sample = Instant::now();
        self.asleep = match is_busy {
            Some(true) => self.asleep,
            Some(false) => self.asleep.map(|asleep| asleep + gap),
            None => None,
        };
    }

    fn charge(&self, cpu: Duration) -> Duration {
        let wall = self.started.elapsed();
        let cpu = cpu.saturating_sub(self.cpu_before.unwrap_or(cpu));
        self.asleep.map_or(wall, |asleep| wall.min(cpu + asleep))
    }
}
