//! How programs are to be built and run.

use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::Arc;

use super::build::{Build, BuildOptions, Source};
use super::event::Emit;
use super::function::Signature;
use super::languages::{self, SeveralFiles};
use super::protocol::Protocol;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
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

    /// Reads a source file, with the dialect and the other files that the problem names for it.
    pub(super) fn read_source(&self, path: &Path) -> Result<Source> {
        let mut source = Source {
            tag: self.build.judge_rules.tag_of(path),
            ..Source::read(path)?
        };
        source.linked = self.linked_to(path)?;
        if matches!(self.protocol, Protocol::Function) {
            source.function = Signature::of(&source)?;
        }
        if !source.linked.is_empty() {
            let parts = source.linked.iter().chain([&source]);
            source.fingerprint = digest(parts.map(|part| &part.fingerprint));
        }
        Ok(source)
    }

    fn linked_to(&self, path: &Path) -> Result<Vec<Source>> {
        let (rules, language) = (&self.build.judge_rules, languages::of(path));
        let is_alike = |other: &&PathBuf| {
            languages::of(other)
                .zip(language)
                .is_some_and(|(one, other)| ptr::eq(one, other))
        };
        let (companions, mut included) = (
            rules.companions_of(path),
            rules.included.iter().filter(is_alike),
        );
        let refuse = |other: &Path, why: &str| Error::CannotRun {
            file: path.display().to_string(),
            cause: format!("it goes with {}, {why}", other.display()),
        };
        if let Some(other) = companions.iter().find(|other| !is_alike(other)) {
            return Err(refuse(other, "which is in another language"));
        }
        let unsupported = match language.map(|language| language.several_files) {
            Some(SeveralFiles::Linked) => {
                return companions
                    .iter()
                    .chain(included)
                    .map(|path| Source::read(path))
                    .collect();
            }
            Some(SeveralFiles::Imported) => included.next(),
            _ => companions.first().or(included.next()),
        };
        unsupported.map_or(Ok(Vec::new()), |other| {
            Err(refuse(
                other,
                "and boardfuzz joins such files only in C, C++ and Java",
            ))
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
