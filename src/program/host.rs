//! One running warm host: a runtime that stays up and runs each case as if it were the first.
//!
//! The host gets two named pipes in `BOARDFUZZ_REQUESTS` and `BOARDFUZZ_REPLIES`, and paths to its
//! standard streams in `BOARDFUZZ_INPUT` and `BOARDFUZZ_OUTPUT`. It writes the line `ready`. Then,
//! for each request, a line of tab-separated arguments, it runs one case and replies
//! `STATUS PEAK_KIB`, where 0 is a clean exit. It may add the case's processor time in microseconds.
//! A last word `dirty` says that the case left something behind, and that the host must get no other.

use std::io;
use std::time::{Duration, Instant};

use super::call::Call;
use super::outcome::Outcome;
use super::workdir::Workdir;
use crate::base::stop::Stop;
use crate::os::{self, Channel, End, Exit, Launch, Limit, Limits, Redirects};

/// With this variable, a host does not lend its memory to its cases.
pub(super) const MUST_FORK: &str = "BOARDFUZZ_MUST_FORK";

const START_UP: Limits = Limits {
    time: Duration::from_secs(10),
    memory: u64::MAX,
    output: u64::MAX,
};

pub(super) struct Host {
    /// The processor that the host is pinned to.
    pub processor: Option<usize>,
    /// The redirects that the host was started with.
    pub redirects: Redirects,
    /// Every case must have as many arguments as its first.
    pub argument_count: usize,
    pub must_fork: bool,
    workdir: Workdir,
    channel: Channel,
    /// Extra time for the first case, which has to load much of the runtime.
    grace: Duration,
}

/// A warm run never names a fault: only a cold one may.
pub(super) enum Reply {
    Finished(Outcome),
    /// The case did not end normally. Its standard error is here unless the host died with it.
    Failed(Option<String>),
    LeftProcesses,
    Exceeded(Limit),
}

impl Host {
    /// `call` is the first case.
    pub fn start(
        mut workdir: Workdir,
        mut launch: Launch,
        call: Call<'_>,
        stop: &Stop,
    ) -> io::Result<Self> {
        let runner = &workdir.runner;
        let mut channel = Channel::new(runner.scratch())?;
        for (name, path) in [
            ("BOARDFUZZ_REQUESTS", &*channel.requests_path),
            ("BOARDFUZZ_REPLIES", &channel.replies_path),
            ("BOARDFUZZ_INPUT", runner.input.path()),
        ] {
            launch.set_env(name, path);
        }
        let processor = os::own_processor();
        if let Some(processor) = processor {
            runner.pin(processor);
        }
        let redirects = launch.redirects.clone();
        let must_fork = launch.env.iter().any(|(name, _)| name == MUST_FORK);
        let started = Instant::now();
        workdir.start(launch, call)?;
        match workdir.runner.wait(START_UP, Some(&channel), stop)? {
            End::Replied if channel.receive()? == "ready\n" => Ok(Self {
                processor,
                redirects,
                argument_count: call.arguments.len(),
                must_fork,
                workdir,
                channel,
                grace: 2 * started.elapsed(),
            }),
            _ => Err(io::Error::other("its warm host does not start")),
        }
    }

    /// Returns the host too, if it is fit for another case.
    pub fn run(
        mut self,
        call: Call<'_>,
        mut limits: Limits,
        success: Exit,
        stop: &Stop,
    ) -> io::Result<(Reply, Option<Self>)> {
        limits.time += std::mem::take(&mut self.grace);
        self.workdir.tidy()?;
        let request = self.workdir.load(call)?.join("\t") + "\n";
        // On a shared processor the host may be done before `send` returns.
        let started = Instant::now();
        self.channel.send(&request)?;
        let end = (self.workdir.runner).wait(limits, Some(&self.channel), stop)?;
        match end {
            End::Replied | End::Cut => {}
            End::Exceeded(limit) => return Ok((Reply::Exceeded(limit), None)),
            End::Exited(_) | End::Interrupted => return Ok((Reply::Failed(None), None)),
        }
        let (wall, reply) = (started.elapsed(), self.channel.receive()?);
        let runner = &self.workdir.runner;
        if runner.has_orphans() {
            return Ok((Reply::LeftProcesses, None));
        }
        let is_fit = !reply.ends_with("dirty\n");
        let mut numbers = reply
            .split_ascii_whitespace()
            .map_while(|word| word.parse::<u64>().ok());
        // Only a host that forks tells one status from another, and it does so as `wait` does.
        let is_success =
            |status: &u64| matches!(success, Exit::Status(it) if *status == (it as u64) << 8);
        let (Some(_), Some(peak_kibibytes)) = (numbers.next().filter(is_success), numbers.next())
        else {
            let reply = match end {
                End::Cut => Reply::Exceeded(Limit::Time),
                _ => Reply::Failed(Some(runner.stderr())),
            };
            return Ok((reply, is_fit.then_some(self)));
        };
        let output = runner.output.read(limits.output + 1)?;
        if peak_kibibytes << 10 > limits.memory {
            return Ok((Reply::Exceeded(Limit::Memory), None));
        }
        if output.len() as u64 > limits.output {
            return Ok((Reply::Exceeded(Limit::Output), None));
        }
        let own_time = numbers
            .next()
            .map(Duration::from_micros)
            .zip(runner.last_run.time_asleep);
        let outcome = Outcome {
            output,
            stderr: runner.stderr(),
            time: own_time.map_or(wall, |(busy, asleep)| wall.min(busy + asleep)),
            memory: peak_kibibytes << 10,
            was_warm: true,
            ..Outcome::default()
        };
        Ok((Reply::Finished(outcome), is_fit.then_some(self)))
    }
}
