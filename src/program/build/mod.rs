//! What every language needs to turn source into something that can be started: its tools, a
//! folder to compile in, and the cache. The user's file is only read; a language works on a copy.

pub(crate) mod cache;
mod executable;
mod folder;
mod judge_rules;
pub(crate) mod notes;
mod source;
mod toolchain;

use std::path::PathBuf;
use std::time::Duration;

use super::event::Emit;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::os::Limits;
use executable::VARIANT_FILE;
pub(crate) use executable::{
    Environment, Executable, File, NATIVE_RUNTIME_MEMORY, Warm, executable_name, judge_launch,
};
pub(crate) use folder::{BuildFolder, under_own_name};
pub(crate) use judge_rules::{Allowance, JudgeRules, Site, stack_size};
pub(crate) use source::Source;
pub(crate) use toolchain::{Located, Tool, Toolchains, find_executable, split_command};

/// The name of the source's copy, without its extension. Messages show the user's name for it.
pub(crate) const COPY_STEM: &str = "boardfuzz_program";

/// What the user and the problem have chosen for every build.
#[derive(Clone)]
pub(crate) struct BuildOptions {
    pub judge_rules: JudgeRules,
    /// The user's own limits, which get no allowance.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub toolchains: Toolchains,
    /// More folders to find headers in.
    pub include: Vec<PathBuf>,
    /// Whether each run gets another clock and other default random numbers, where the language
    /// allows. A generator that seeds itself from the clock needs that.
    pub randomizes_clock: bool,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The program is to be judged, so it is built as the judge would build it.
    Judged,
    /// The program is one of a problem's own, so a quick build matters more than quick runs.
    Jury,
    /// The program is an edit of another. Only the original's variant is tried, with no cache.
    Edited { variant: usize },
    /// Like `Edited`, but the text holds many edits behind a switch, and need not run quickly.
    Draft { variant: usize },
}

impl Purpose {
    pub fn is_draft(self) -> bool {
        matches!(self, Self::Draft { .. })
    }

    /// For an edited program, the variant in which its original compiled.
    fn original_variant(self) -> Option<usize> {
        match self {
            Self::Judged | Self::Jury => None,
            Self::Edited { variant } | Self::Draft { variant } => Some(variant),
        }
    }
}

/// One program on its way to being built.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub source: &'a Source,
    pub options: &'a BuildOptions,
    pub stop: &'a Stop,
    pub emit: &'a Emit,
}

impl BuildOptions {
    /// The limits of a program whose language has this allowance.
    pub fn limits(&self, allowance: Allowance) -> Limits {
        let limits = self.judge_rules.limits_with(allowance);
        Limits {
            time: self.time_limit.unwrap_or(limits.time),
            memory: self.memory_limit.unwrap_or(limits.memory),
            ..limits
        }
    }
}

impl Build<'_> {
    pub fn locate(&self, tool: &'static Tool) -> Result<Located> {
        self.options.toolchains.locate(tool, &self.source.name)
    }

    /// Calls `compile` with a build of boardfuzz's own `text`, which is cached and not announced.
    pub fn internal<T>(self, text: &str, compile: impl FnOnce(Build<'_>) -> T) -> T {
        compile(Build {
            source: &Source::in_memory(&self.source.name, text),
            options: &BuildOptions {
                purpose: Purpose::Judged,
                ..self.options.clone()
            },
            stop: self.stop,
            emit: &|_| {},
        })
    }

    /// Tries each variant, such as a dialect, until one compiles. The files record which one did.
    /// If none does, `error_to_show` picks the index of one of the errors.
    pub fn first_that_compiles<Variant>(
        &self,
        variants: impl IntoIterator<Item = Variant>,
        mut compile: impl FnMut(Variant) -> Result<Vec<File>>,
        error_to_show: impl FnOnce(&[Error]) -> usize,
    ) -> Result<Vec<File>> {
        let original = self.options.purpose.original_variant();
        let mut errors = Vec::new();
        for (number, variant) in variants.into_iter().enumerate() {
            if original.is_some_and(|original| original != number) {
                continue;
            }
            match compile(variant) {
                Ok(mut files) => {
                    files.push(File::text(VARIANT_FILE, &number.to_string()));
                    return Ok(files);
                }
                Err(error @ Error::Compile { .. }) => errors.push(error),
                Err(Error::MissingTool { .. }) if !errors.is_empty() => {}
                Err(error) => return Err(error),
            }
        }
        Err(errors.swap_remove(error_to_show(&errors)))
    }
}
