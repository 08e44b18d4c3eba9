//! Finds compilers and interpreters on PATH, unless the user names others.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Cc,
    Cxx,
    Python,
    Javac,
    Java,
    Node,
    Rustc,
}

impl Tool {
    pub fn flag(self) -> &'static str {
        self.names().0
    }

    /// Its flag, and the commands to look for.
    fn names(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Cc => ("--cc", &["gcc", "clang", "cc"]),
            Self::Cxx => ("--cxx", &["g++", "clang++", "c++"]),
            Self::Python => ("--python", &["python3", "python", "pypy3"]),
            Self::Javac => ("--javac", &["javac"]),
            Self::Java => ("--java", &["java"]),
            Self::Node => ("--node", &["node", "nodejs"]),
            Self::Rustc => ("--rustc", &["rustc"]),
        }
    }
}

/// Commands that replace the usual tools, each with any flags.
#[derive(Debug, Clone, Default)]
pub(crate) struct Toolchains(pub Vec<(Tool, String)>);

pub(super) struct Located {
    pub path: PathBuf,
    /// The user's. They go after the defaults, so that they win.
    pub flags: Vec<OsString>,
}

impl Toolchains {
    /// `file` is the program that needs the tool.
    pub(super) fn locate(&self, tool: Tool, file: &str) -> Result<Located> {
        let (flag, usual) = tool.names();
        let chosen = self.0.iter().find(|(other, _)| *other == tool);
        let mut words = chosen.map_or(Ok(Vec::new()), |(_, command)| split(command, flag))?;
        // Flags alone go to the usual tool.
        let named =
            words.first().is_some_and(|word| !word.starts_with('-')).then(|| words.remove(0));
        let candidates = named.as_deref().map_or(usual.to_vec(), |name| vec![name]);
        let path = candidates.iter().find_map(find_executable).ok_or_else(|| {
            Error::MissingTool { file: file.to_owned(), tool: candidates[0].to_owned(), flag }
        })?;
        Ok(Located { path, flags: words.into_iter().map(OsString::from).collect() })
    }
}

impl Located {
    pub fn command<Word: Into<OsString>>(
        &self,
        defaults: impl IntoIterator<Item = Word>,
    ) -> Vec<OsString> {
        let defaults = defaults.into_iter().map(Into::into);
        [self.path.clone().into()].into_iter().chain(defaults).chain(self.flags.clone()).collect()
    }

    /// Changes when the tool is upgraded.
    pub fn identity(&self) -> String {
        let real = self.path.canonicalize().ok();
        let stamp = self.path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        format!("{real:?} {stamp:?}")
    }
}

/// Absolute, since programs run in another folder. Links stay: a name can select a behaviour.
pub(super) fn find_executable(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

pub(super) fn split(command: &str, flag: &str) -> Result<Vec<String>> {
    shell_words::split(command)
        .map_err(|error| Error::Usage(format!("{flag} {command:?}: {error}")))
}
