//! How programs are to be built and run, and what the user is told about them on the way.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::build::{Build, BuildOptions, LimitRules, Source};
use crate::stop::Stop;

#[derive(Clone)]
pub(crate) struct Settings {
    pub build: BuildOptions,
    /// Never run warm.
    pub cold: bool,
    pub stop: Stop,
    pub notify: Arc<dyn Fn(Notice<'_>) + Send + Sync>,
}

impl Settings {
    pub(super) fn build<'a>(&'a self, source: &'a Source) -> Build<'a> {
        Build {
            source,
            options: &self.build,
            stop: &self.stop,
        }
    }

    /// The flags that repeat the user's choices, in the form that corpus files store.
    pub fn flags(&self) -> Vec<String> {
        let LimitRules { time, memory, .. } = self.build.limits;
        let mut flags = Vec::new();
        flags.extend(time.map(|time| format!("--time-limit={}", humantime::format_duration(time))));
        flags.extend(memory.map(|bytes| format!("--memory-limit={}M", bytes >> 20)));
        for (tool, command) in &self.build.toolchains.0 {
            flags.push(format!("--{}={command}", tool.flag));
        }
        flags
    }
}

/// Something about a program that is no failure.
pub(crate) enum Notice<'a> {
    RunsCold { program: &'a str, why: &'a str },
    GoesCold { program: &'a str, why: &'a str },
    OpensOwnFile { program: &'a str, line: usize },
    NamesOwnFile { program: &'a str, file: &'a PathBuf },
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SERVED: &str = "It gets each case there, but a judge would not do this";
        match self {
            Self::RunsCold { program, why } => {
                write!(formatter, "{program} runs cold, one process a case: {why}")
            }
            Self::GoesCold { program, why } => {
                write!(
                    formatter,
                    "{program} runs cold from here on, one process a case: {why}"
                )
            }
            Self::OpensOwnFile { program, line } => {
                write!(
                    formatter,
                    "{program}:{line} opens a file of its own. {SERVED}: remove it before you submit"
                )
            }
            Self::NamesOwnFile { program, file } => {
                write!(
                    formatter,
                    "{program} names the file {}. {SERVED}",
                    file.display()
                )
            }
        }
    }
}
