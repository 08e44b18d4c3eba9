//! How long a run takes, and where its time goes. A sampler in the program notes, many times a second, which of the
//! user's lines is running or has called the library that is.

use std::time::Duration;

use super::build::{Build, Executable};
use super::{Call, Program};
use crate::base::error::Result;
use crate::base::text::decode;

/// The variable that names the file to which a sampler adds its samples. It writes each at once,
/// since the run may be killed.
const SAMPLES_FILE: &str = "BOARDFUZZ_SAMPLES";

/// Runs a language's program with its sampler, and gives the line of each sample that has one.
pub(crate) type Profiler = fn(Sampling<'_>) -> Option<Vec<u32>>;

#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub build: Build<'a>,
    program: &'a Program,
    call: Call<'a>,
}

impl Sampling<'_> {
    /// The build that the judge would make.
    pub fn plain(self) -> Executable {
        self.program.plain.cold.executable.clone()
    }

    /// Gives what the sampler wrote.
    pub fn run(self, mut executable: Executable) -> Option<String> {
        let samples = tempfile::NamedTempFile::new().ok()?.into_temp_path();
        executable.cold.set_env(SAMPLES_FILE, samples.as_os_str());
        let runner = self.program.plain.cold.with_executable(executable);
        runner.run(self.call).ok()?;
        Some(decode(&std::fs::read(&samples).ok()?))
    }
}

impl Program {
    /// How long a run takes under a longer limit. `None` if it passes that too, or goes wrong.
    pub fn time_within(&self, input: &str, limit: Duration) -> Result<Option<Duration>> {
        let mut executable = self.plain.cold.executable.clone();
        executable.limits.time = limit;
        let runner = self.plain.cold.with_executable(executable);
        let run = runner.run(Call::reading(input))?.outcome;
        Ok(run.fault.is_none().then_some(run.time))
    }

    /// The line of each sample, over at most `time`. Empty if its language has no sampler here.
    pub fn sampled_lines(&self, input: &str, time: Duration) -> Vec<u32> {
        let settings = self.settings.silenced();
        let sample = || {
            let (source, language) = self.source()?;
            language.profiler?(Sampling {
                build: settings.build(source),
                program: self,
                call: Call {
                    time_limit: Some(time),
                    ..Call::reading(input)
                },
            })
        };
        sample().unwrap_or_default()
    }
}
