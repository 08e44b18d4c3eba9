//! How programs are to be built and run.

use std::sync::Arc;

use super::event::Emit;
use crate::base::stop::Stop;
use crate::program::build::{Build, BuildOptions, Source};

#[derive(Clone)]
pub(crate) struct Settings {
    pub build: BuildOptions,
    /// Never run warm.
    pub cold: bool,
    pub stop: Stop,
    pub emit: Arc<Emit>,
}

impl Settings {
    pub(super) fn build<'a>(&'a self, source: &'a Source) -> Build<'a> {
        Build {
            source,
            options: &self.build,
            stop: &self.stop,
            emit: &*self.emit,
        }
    }

    /// For a program that the user has not asked for, and is not told of.
    pub fn silenced(&self) -> Self {
        Self {
            emit: Arc::new(|_| {}),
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
