//! Waits for a running program, and ends it at the first bound that it passes.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::keeper::Report;
use super::platform;
use super::slot::Slot;
use crate::solver::Kind;
use crate::stop::Stop;

/// How often a running program is measured. Its end is noticed at once, whatever this is.
const SAMPLE_EVERY: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

#[derive(Debug)]
pub(crate) enum End {
    Exited(ExitStatus),
    /// The time, memory or output bound.
    Passed(Kind),
    /// A warm host has something to say, and is still running.
    Replied,
    NotStarted(String),
    Interrupted,
}

/// A program is charged for the time that it computes or sleeps, but not for the time that it
/// waits for a processor, and never for more than the wall clock shows.
struct Meter {
    started: Instant,
    last_sample: Instant,
    /// `None` where the system cannot tell sleeping from waiting.
    asleep: Option<Duration>,
}

impl Meter {
    fn charge(&self, cpu: Duration) -> Duration {
        let wall = self.started.elapsed();
        self.asleep.map_or(wall, |asleep| wall.min(cpu + asleep))
    }
}

impl Slot {
    /// Waits for the started program to end or, if it is a warm host, to write to `replies`.
    pub fn watch(
        &mut self,
        bounds: Bounds,
        replies: Option<&File>,
        stop: &Stop,
    ) -> io::Result<End> {
        let started = Instant::now();
        let mut meter = Meter { started, last_sample: started, asleep: Some(Duration::ZERO) };
        loop {
            let [ended, wrote_stderr, replied] = self.wait_for_news(replies)?;
            if wrote_stderr {
                self.drain_stderr();
            }
            if replied {
                return Ok(End::Replied);
            }
            if ended {
                let report = self.read_report()?;
                return self.conclude(report, bounds, &meter);
            }
            if meter.last_sample.elapsed() >= SAMPLE_EVERY {
                let passed = self.sample(bounds, &mut meter)?.map(End::Passed);
                if let Some(end) = stop.requested().then_some(End::Interrupted).or(passed) {
                    self.kill()?;
                    return Ok(end);
                }
            }
        }
    }

    fn wait_for_news(&self, replies: Option<&File>) -> io::Result<[bool; 3]> {
        let reports = self.reports.get_ref().as_fd();
        let sources = [reports, self.stderr.as_fd(), replies.map_or(reports, AsFd::as_fd)];
        let mut sources = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
        let timeout = Timespec { tv_sec: 0, tv_nsec: SAMPLE_EVERY.subsec_nanos().into() };
        let watched = if replies.is_some() { 3 } else { 2 };
        rustix::io::retry_on_intr(|| poll(&mut sources[..watched], Some(&timeout)))?;
        Ok(sources.map(|source| !source.revents().is_empty()))
    }

    fn sample(&self, bounds: Bounds, meter: &mut Meter) -> io::Result<Option<Kind>> {
        // A long gap means that the fuzzer was held up, and says nothing about the program.
        let gap = meter.last_sample.elapsed().min(3 * SAMPLE_EVERY);
        meter.last_sample = Instant::now();
        let usage = platform::usage(self.keeper_pid());
        meter.asleep = meter
            .asleep
            .zip(usage.as_ref())
            .map(|(asleep, usage)| if usage.is_busy { asleep } else { asleep + gap });
        let usage = usage.unwrap_or_default();
        // A program stuck in the kernel looks busy for ever.
        let is_stuck =
            meter.started.elapsed() > bounds.time.saturating_mul(50).max(Duration::from_secs(30));
        let time = if is_stuck { Duration::MAX } else { meter.charge(usage.cpu) };
        self.first_passed(bounds, usage.memory, time)
    }

    fn conclude(&self, report: Report, bounds: Bounds, meter: &Meter) -> io::Result<End> {
        Ok(match report {
            Report::NotStarted(cause) => End::NotStarted(cause),
            Report::Ended { wait_status, cpu, peak_memory } => {
                let passed = self.first_passed(bounds, peak_memory, meter.charge(cpu))?;
                passed.map_or(End::Exited(ExitStatus::from_raw(wait_status)), End::Passed)
            }
        })
    }

    fn first_passed(
        &self,
        bounds: Bounds,
        memory: u64,
        time: Duration,
    ) -> io::Result<Option<Kind>> {
        let passed = [
            (self.output_size()? > bounds.output, Kind::OutputLimit),
            (memory > bounds.memory, Kind::Memory),
            (time > bounds.time, Kind::Timeout),
        ];
        Ok(passed.into_iter().find_map(|(is_passed, kind)| is_passed.then_some(kind)))
    }
}
