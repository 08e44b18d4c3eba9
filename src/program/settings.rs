//! How programs are to be built and run, and what the user is told about them on the way.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::base::stop::Stop;
use crate::program::build::{Build, BuildOptions, OnCompile, Source};

#[derive(Clone)]
pub(crate) struct Settings {
    pub build: BuildOptions,
    /// Never run warm.
    pub cold: bool,
    pub stop: Stop,
    pub on_compile: OnCompile,
    pub notify: Arc<dyn Fn(Notice<'_>) + Send + Sync>,
}

impl Settings {
    pub(super) fn build<'a>(&'a self, source: &'a Source) -> Build<'a> {
        Build {
            source,
            options: &self.build,
            stop: &self.stop,
            on_compile: self.on_compile,
        }
    }

    /// For a program that the user has not asked for, and is not told of.
    pub fn silenced(&self) -> Self {
        Self {
            on_compile: |_| Box::new(()),
            notify: Arc::new(|_| {}),
            ..self.clone()
        }
    }

    /// The flags that repeat the user's choices, in the form that corpus files store.
    pub fn flags(&self) -> Vec<String> {
        let BuildOptions {
            time_limit,
            memory_limit,
            ..
        } = self.build;
        let mut flags = Vec::new();
        flags.extend(
            time_limit.map(|time| format!("--time-limit={}", humantime::format_duration(time))),
        );
        flags.extend(memory_limit.map(|bytes| format!("--memory-limit={}M", bytes >> 20)));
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
    OpensOwnFile { program: &'a str, file: &'a Path },
    SeedsItself { generator: &'a str },
    SeedPlaced { command: &'a str },
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RunsCold { program, why } => {
                write!(formatter, "{program} runs cold, one process a case: {why}")
            }
            Self::GoesCold { program, why } => write!(
                formatter,
                "{program} runs cold from here on, one process a case: {why}"
            ),
            Self::SeedPlaced { command } => write!(
                formatter,
                "the generator runs as `{command}`; if its seed goes elsewhere, write {{seed}} there"
            ),
            Self::SeedsItself { generator } => write!(
                formatter,
                "{generator} seeds itself, so the same --seed will not repeat this run; \
                 a saved input still replays"
            ),
            Self::OpensOwnFile { program, file } => write!(
                formatter,
                "{program} opens a file of its own, {}. It is given that for each case, \
                 but a judge would not do this: remove it before you submit",
                file.display()
            ),
        }
    }
}
