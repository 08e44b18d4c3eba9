//! How programs are to be built and run.

use std::path::Path;
use std::sync::Arc;

use super::build::{Build, BuildOptions, Source};
use super::event::Emit;
use super::protocol::Protocol;
use crate::base::error::Result;
use crate::base::stop::Stop;

#[derive(Clone)]
pub(crate) struct Settings {
    pub build: BuildOptions,
    pub protocol: Protocol,
    /// Whether every run must be cold.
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

    /// Reads a source file, with the dialect that the problem names for it.
    pub(super) fn read_source(&self, path: &Path) -> Result<Source> {
        Ok(Source {
            tag: self.build.judge_rules.tag_of(path),
            ..Source::read(path)?
        })
    }

    /// The same settings with no events, for a program that the user has not asked for.
    pub fn silenced(&self) -> Self {
        Self {
            emit: Arc::new(|_| {}),
            ..self.clone()
        }
    }

    pub fn with_protocol(&self, protocol: Protocol) -> Self {
        Self {
            protocol,
            ..self.clone()
        }
    }

    /// The flags that repeat the user's choices, in the form that corpus files store.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(time) = self.build.time_limit {
            flags.push(format!("--time-limit={}", humantime::format_duration(time)));
        }
        if let Some(bytes) = self.build.memory_limit {
            flags.push(format!("--memory-limit={}M", bytes >> 20));
        }
        for (tool, command) in &self.build.toolchains.0 {
            flags.push(format!("--{}={command}", tool.flag));
        }
        flags
    }
}
