//! Finds compilers and interpreters on PATH, unless the user names others.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A compiler or a runtime. The command line has a flag and a variable for each.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tool {
    /// Without its dashes.
    pub flag: &'static str,
    pub variable: &'static str,
    pub help: &'static str,
    /// What to look for on PATH, in order.
    pub commands: &'static [&'static str],
}

/// Commands that replace the usual tools, each with any flags.
#[derive(Debug, Clone, Default)]
pub(crate) struct Toolchains(pub Vec<(&'static Tool, String)>);

pub(crate) struct Located {
    pub path: PathBuf,
    /// The user's. They go after the defaults, so that they win.
    pub flags: Vec<OsString>,
    /// The user has had a say in it.
    pub is_chosen: bool,
}

impl Toolchains {
    /// `file` is the program that needs the tool.
    pub(super) fn locate(&self, tool: &'static Tool, file: &str) -> Result<Located> {
        let chosen = self.0.iter().find(|(other, _)| *other == tool);
        let mut words = match chosen {
            Some((_, command)) => split_command(command, tool.flag)?,
            None => Vec::new(),
        };
        // Flags alone go to the usual tool.
        let names_a_tool = words.first().is_some_and(|word| !word.starts_with('-'));
        let named = names_a_tool.then(|| words.remove(0));
        let candidates = named
            .as_deref()
            .map_or(tool.commands.to_vec(), |name| vec![name]);
        let path =
            candidates
                .iter()
                .find_map(find_executable)
                .ok_or_else(|| Error::MissingTool {
                    file: file.to_owned(),
                    tool: candidates[0].to_owned(),
                    flag: tool.flag,
                })?;
        let flags = words.into_iter().map(OsString::from).collect();
        Ok(Located {
            path,
            flags,
            is_chosen: chosen.is_some(),
        })
    }
}

impl Located {
    pub fn command<Word: Into<OsString>>(
        &self,
        defaults: impl IntoIterator<Item = Word>,
    ) -> Vec<OsString> {
        let mut argv = vec![self.path.clone().into()];
        argv.extend(defaults.into_iter().map(Into::into));
        argv.extend(self.flags.iter().cloned());
        argv
    }

    /// Changes when the tool is upgraded or gets other flags.
    pub fn identity(&self) -> String {
        let real = self.path.canonicalize().ok();
        let stamp = self
            .path
            .metadata()
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        format!("{:?} {real:?} {stamp:?} {:?}", self.path, self.flags)
    }
}

/// Absolute, since programs run in another folder. Links stay: a name can select a behaviour.
pub(crate) fn find_executable(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// Splits the value of `--flag` as a shell would.
pub(crate) fn split_command(command: &str, flag: &str) -> Result<Vec<String>> {
    shell_words::split(command)
        .map_err(|error| Error::Usage(format!("--{flag} {command:?}: {error}")))
}
