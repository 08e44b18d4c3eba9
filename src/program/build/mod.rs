//! What every language needs to turn source into something that can be started: its tools, a
//! folder to compile in, and the cache. The user's file is only read; a language works on a copy.

pub(crate) mod cache;
mod folder;
mod judge_rules;
mod source;
mod toolchain;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::event::Emit;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::os::{IS_WINDOWS, Launch, Limits};
pub(crate) use folder::{BuildFolder, under_own_name};
pub(crate) use judge_rules::{Allowance, JudgeRules, Site, stack_size};
pub(crate) use source::Source;
pub(crate) use toolchain::{Located, Tool, Toolchains, find_executable, split_command};

/// The copy's name, less its extension. Messages show the user's name in its place.
pub(crate) const COPY_STEM: &str = "boardfuzz_program";

const WAY_FILE: &str = "boardfuzz_way";

/// What the user and the problem have to say about every build.
#[derive(Clone)]
pub(crate) struct BuildOptions {
    pub judge: JudgeRules,
    /// The user's, taken as they are.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub toolchains: Toolchains,
    /// More folders to find headers in.
    pub include: Vec<PathBuf>,
    /// For a generator: where the language allows, the clock's seconds and the default random
    /// numbers are to differ from run to run.
    pub is_stirred: bool,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To be judged as the judge would build it.
    Trial,
    /// One of a problem's own programs, for which a quick build matters more than quick runs.
    Helper,
    /// An edited program. It is tried only in the way that its original compiled, and is not cached.
    Edited { way: usize },
    /// The same, with many edits behind a switch. It need not be quick.
    Draft { way: usize },
}

impl Purpose {
    pub fn is_draft(self) -> bool {
        matches!(self, Self::Draft { .. })
    }

    fn only_way(self) -> Option<usize> {
        match self {
            Self::Trial | Self::Helper => None,
            Self::Edited { way } | Self::Draft { way } => Some(way),
        }
    }
}

impl BuildOptions {
    pub fn limits(&self, allowance: Allowance) -> Limits {
        let allowance = if self.judge.gives_allowances {
            allowance
        } else {
            Allowance::NONE
        };
        let judges = allowance.added_to(self.judge.limits);
        Limits {
            time: self.time_limit.unwrap_or(judges.time),
            memory: self.memory_limit.unwrap_or(judges.memory),
            output: judges.output,
        }
    }
}

/// What a compiler is to call the program.
pub(crate) fn executable_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// One program on its way to being built.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub source: &'a Source,
    pub options: &'a BuildOptions,
    pub stop: &'a Stop,
    pub emit: &'a Emit,
}

impl Build<'_> {
    /// For a build that the user has not asked for, and is not told of.
    pub fn quietly(self) -> Self {
        Self {
            emit: &|_| {},
            ..self
        }
    }

    /// Compiles in each way in turn, until the compiler takes one. The files then say which it was.
    /// If it takes none, `most_telling` chooses among the errors, of which there is at least one.
    pub fn in_first_way_that_compiles<Way>(
        &self,
        ways: impl IntoIterator<Item = Way>,
        mut compile: impl FnMut(Way) -> Result<Vec<File>>,
        most_telling: impl FnOnce(&[Error]) -> usize,
    ) -> Result<Vec<File>> {
        let (only, mut errors) = (self.options.purpose.only_way(), Vec::new());
        let ways = ways.into_iter().enumerate();
        for (number, way) in ways.filter(|(number, _)| only.is_none_or(|only| only == *number)) {
            match compile(way) {
                Ok(files) => {
                    return Ok([files, vec![File::text(WAY_FILE, &number.to_string())]].concat());
                }
                Err(error @ Error::Compile { .. }) => errors.push(error),
                Err(Error::MissingTool { .. }) if !errors.is_empty() => {}
                Err(error) => return Err(error),
            }
        }
        Err(errors.swap_remove(most_telling(&errors)))
    }

    pub fn locate(&self, tool: &'static Tool) -> Result<Located> {
        self.options.toolchains.locate(tool, &self.source.name)
    }
}

/// A program that is ready to start. It holds its files itself, so nothing that happens to the
/// cache can reach a run.
pub(crate) struct Executable {
    pub cold: Launch,
    pub warm: Warm,
    /// What must be in its working folder.
    pub files: Vec<File>,
    /// Places in its messages that the compiler made up, each with the one in the source.
    pub true_places: Vec<(String, String)>,
    /// What its messages call the source.
    pub copy_name: Option<String>,
    pub limits: Limits,
    /// In bytes: what its runtime may take for itself, which does not count against the limit.
    pub runtime_memory: u64,
}

impl Executable {
    /// See [`Build::in_first_way_that_compiles`].
    pub fn way(&self) -> usize {
        let file = self
            .files
            .iter()
            .find(|file| file.path.as_os_str() == WAY_FILE);
        file.and_then(|file| str::from_utf8(&file.bytes).ok()?.parse().ok())
            .unwrap_or(0)
    }

    /// The limits for the whole process.
    pub fn process_limits(&self) -> Limits {
        Limits {
            memory: self.limits.memory + self.runtime_memory,
            ..self.limits
        }
    }
}

/// The `runtime_memory` of compiled code: its own pages and the system's libraries.
pub(crate) const NATIVE_RUNTIME_MEMORY: u64 = 4 << 20;

/// Whether a program can run in a runtime that is already up.
pub(crate) enum Warm {
    /// How to start its host; `program/host.rs` gives the protocol.
    Host(Launch),
    /// Its language has no host.
    Never,
    /// Why this program cannot use its language's host.
    Unable(&'static str),
}

impl Warm {
    /// For a host that gives each case a fork of itself, which Windows cannot.
    pub fn by_forking(host: Launch) -> Self {
        if IS_WINDOWS {
            Self::Never
        } else {
            Self::Host(host)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct File {
    /// Relative.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn text(name: &str, text: &str) -> Self {
        Self {
            path: name.into(),
            bytes: text.into(),
        }
    }
}

/// For the environment of every program and compiler.
pub(crate) fn online_judge_variable() -> (String, Option<OsString>) {
    ("ONLINE_JUDGE".to_owned(), Some("1".into()))
}

/// Starts `argv` as a judge would: with a deep stack, and without what in the user's environment
/// changes behaviour. `env` is a language's own share of that.
pub(crate) fn judge_launch(
    argv: Vec<OsString>,
    env: &[(&str, Option<&str>)],
    limits: Limits,
) -> Launch {
    let common = [("LC_ALL", Some("C.UTF-8")), ("FORCE_COLOR", None)];
    let owned =
        |&(name, value): &(&str, Option<&str>)| (name.to_owned(), value.map(OsString::from));
    let mut env: Vec<_> = common.iter().chain(env).map(owned).collect();
    env.push(online_judge_variable());
    Launch {
        argv,
        env,
        stack: stack_size(limits),
        ..Launch::default()
    }
}
