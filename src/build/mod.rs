//! What every language needs to turn source into something that can be started: its tools, a
//! folder to compile in, and the cache. The user's file is only read; a language works on a copy.

pub(crate) mod cache;
mod folder;
mod limits;
mod source;
mod toolchain;

use std::ffi::OsString;
use std::path::PathBuf;

use crate::error::Result;
use crate::os::{Launch, Limits};
use crate::stop::Stop;
pub(crate) use folder::{BuildFolder, under_own_name};
pub(crate) use limits::{Allowance, LimitRules, stack_size};
pub(crate) use source::Source;
pub(crate) use toolchain::{Located, Tool, Toolchains, find_executable, split_command};

/// The copy's name, less its extension. Messages show the user's name in its place.
pub(crate) const COPY_STEM: &str = "boardfuzz_program";

/// What the user and the problem have to say about every build.
#[derive(Clone)]
pub(crate) struct BuildOptions {
    pub limits: LimitRules,
    pub toolchains: Toolchains,
    /// More folders to find headers in.
    pub include: Vec<PathBuf>,
}

/// One program on its way to being built.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub source: &'a Source,
    pub options: &'a BuildOptions,
    pub stop: &'a Stop,
}

impl Build<'_> {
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
    /// What its messages call the source.
    pub copy_name: Option<String>,
    pub limits: Limits,
}

/// Whether a program can run in a runtime that is already up.
pub(crate) enum Warm {
    /// How to start its host; `program/host.rs` gives the protocol.
    Host(Launch),
    /// Its language has no host.
    Never,
    /// Why this program cannot use its language's host.
    Unable(&'static str),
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

/// Starts `argv` as a judge would: with a deep stack, and without what in the user's environment
/// changes behaviour. `env` is a language's own share of that.
pub(crate) fn judge_launch(
    argv: Vec<OsString>,
    env: &[(&str, Option<&str>)],
    limits: Limits,
) -> Launch {
    let common = [
        ("ONLINE_JUDGE", Some("1")),
        ("LC_ALL", Some("C.UTF-8")),
        ("FORCE_COLOR", None),
    ];
    let owned =
        |&(name, value): &(&str, Option<&str>)| (name.to_owned(), value.map(OsString::from));
    let env = common.iter().chain(env).map(owned).collect();
    Launch {
        argv,
        env,
        cwd: None,
        stack: stack_size(limits),
    }
}
