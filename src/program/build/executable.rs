//! The result of a build: files, and how to start them.

use std::ffi::OsString;
use std::path::PathBuf;

use super::judge_rules::stack_size;
use crate::os::{IS_WINDOWS, Launch, Limits};

/// The `runtime_memory` of compiled code: its own pages and the system's libraries.
pub(crate) const NATIVE_RUNTIME_MEMORY: u64 = 4 << 20;

/// Among a program's files, this one holds the number of the variant that compiled.
pub(super) const VARIANT_FILE: &str = "boardfuzz_variant";

/// Changes to the environment. `None` removes a variable.
pub(crate) type Environment = &'static [(&'static str, Option<&'static str>)];

/// A program that is ready to start. It holds its files in memory, so nothing that happens to the
/// cache can affect a run.
#[derive(Clone)]
pub(crate) struct Executable {
    pub cold: Launch,
    pub warm: Warm,
    /// The files to put in its working folder.
    pub files: Vec<File>,
    /// What its messages call the source.
    pub copy_name: Option<String>,
    /// Locations in its messages that the compiler made up, each with the real one in the source.
    pub source_map: Vec<(String, String)>,
    pub limits: Limits,
    /// The bytes that its runtime may take for itself, which do not count against the limit.
    pub runtime_memory: u64,
}

impl Executable {
    /// A program with no files and no warm host.
    pub fn new(cold: Launch, limits: Limits, runtime_memory: u64) -> Self {
        Self {
            cold,
            warm: Warm::Never,
            files: Vec::new(),
            copy_name: None,
            source_map: Vec::new(),
            limits,
            runtime_memory,
        }
    }

    /// A program that a compiler has written to [`executable_name`], which is among `files`.
    pub fn native(files: Vec<File>, copy_name: &str, env: Environment, limits: Limits) -> Self {
        let argv = vec![format!("./{}", executable_name()).into()];
        Self {
            files,
            copy_name: Some(copy_name.to_owned()),
            ..Self::new(
                judge_launch(argv, env, limits),
                limits,
                NATIVE_RUNTIME_MEMORY,
            )
        }
    }

    /// The same with these variables set, in its cold runs and in its host.
    pub fn with_environment(mut self, variables: &[(&str, &str)]) -> Self {
        for &(name, value) in variables {
            self.cold.set_env(name, value);
            if let Warm::Host(host) | Warm::Forks(host) = &mut self.warm {
                host.set_env(name, value);
            }
        }
        self
    }

    /// The number of the variant that compiled, in a language that tries several.
    pub fn variant(&self) -> usize {
        let file = self
            .files
            .iter()
            .find(|file| file.path.as_os_str() == VARIANT_FILE);
        file.and_then(|file| str::from_utf8(&file.bytes).ok()?.parse().ok())
            .unwrap_or(0)
    }
}

/// Whether a program can run in a runtime that is already up.
#[derive(Clone)]
pub(crate) enum Warm {
    /// How to start its host; `program/host.rs` gives the protocol.
    Host(Launch),
    /// The same, for a host that starts a process for each case, by forking or by lending its memory.
    Forks(Launch),
    /// Its language has no host.
    Never,
    /// Why this program cannot use its language's host.
    Unable(&'static str),
}

impl Warm {
    /// Windows cannot fork.
    pub fn by_forking(host: Launch) -> Self {
        if IS_WINDOWS {
            Self::Never
        } else {
            Self::Forks(host)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct File {
    /// The path starts at the folder that the file is put in.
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

/// What a compiler is to call its output.
pub(crate) fn executable_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// Starts `argv` as a judge would: with a deep stack, and without the user's variables that change
/// behaviour. `env` lists the variables that matter to one language.
pub(crate) fn judge_launch(argv: Vec<OsString>, env: Environment, limits: Limits) -> Launch {
    let common = [
        ("LC_ALL", Some("C.UTF-8")),
        ("FORCE_COLOR", None),
        ("ONLINE_JUDGE", Some("1")),
    ];
    let env = common.iter().chain(env);
    Launch {
        argv,
        env: env
            .map(|&(name, value)| (name.into(), value.map(Into::into)))
            .collect(),
        stack: stack_size(limits),
        ..Launch::default()
    }
}
