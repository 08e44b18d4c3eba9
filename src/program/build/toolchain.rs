//! Finds compilers and interpreters on PATH, unless the user names others.

use std::ffi::OsString;
use std::fs::Metadata;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::os;

/// A compiler or a runtime. The command line has a flag and a variable for each.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tool {
    /// The flag's name, without its dashes.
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
    /// The user's flags. They go after the defaults, so that they win.
    pub flags: Vec<OsString>,
    /// The files and folders that the flags name.
    pub paths: Vec<PathBuf>,
    /// The user has named this tool, or given flags for it.
    pub is_chosen: bool,
}

impl Toolchains {
    /// `file` is the program that needs the tool.
    pub fn locate(&self, tool: &'static Tool, file: &str) -> Result<Located> {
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
        let found = candidates.iter().find_map(find_executable);
        let path = found.ok_or_else(|| Error::MissingTool {
            file: file.to_owned(),
            tool: candidates[0].to_owned(),
            flag: tool.flag,
        })?;
        let (flags, paths) = make_paths_absolute(&words);
        Ok(Located {
            path,
            flags,
            paths,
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

    /// A cache key that changes with the tool, with its flags and with any file that they name.
    pub fn identity(&self) -> String {
        let stamp = |path: &PathBuf| {
            let file = path.metadata().ok().filter(Metadata::is_file);
            let size_and_time = file.map(|file| (file.len(), file.modified().ok()));
            (path.canonicalize().ok(), size_and_time)
        };
        let stamps: Vec<_> = self.paths.iter().chain([&self.path]).map(stamp).collect();
        format!("{:?} {:?} {stamps:?}", self.path, self.flags)
    }
}

/// Flags that take a path, in the same word or in the next.
const PATH_FLAGS: [&str; 12] = [
    "-I",
    "-L",
    "-B",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-include",
    "-cp",
    "-classpath",
    "--class-path",
    "--sysroot",
    "@",
];

/// Tools run in another folder, so a path that is relative to the user's is made absolute.
/// Returns the words, and the paths in them.
fn make_paths_absolute(words: &[String]) -> (Vec<OsString>, Vec<PathBuf>) {
    let (mut flags, mut paths, mut previous) = (Vec::new(), Vec::new(), "");
    for word in words {
        let start = path_start(previous, word).filter(|&start| Path::new(&word[start..]).exists());
        let (prefix, relative) = word.split_at(start.unwrap_or(word.len()));
        let mut flag = OsString::from(prefix);
        if start.is_some() {
            let path = std::path::absolute(relative).unwrap_or(relative.into());
            flag.push(&path);
            paths.push(path);
        }
        flags.push(flag);
        previous = word;
    }
    (flags, paths)
}

/// Where in `word` a path would begin, if it holds one.
fn path_start(previous: &str, word: &str) -> Option<usize> {
    if word.starts_with("-D") || previous == "-D" {
        return None;
    }
    if PATH_FLAGS.contains(&previous) {
        return Some(0);
    }
    let joined = PATH_FLAGS
        .iter()
        .find(|flag| word.starts_with(**flag) && !word.starts_with("--"));
    if let Some(flag) = joined {
        return Some(flag.len());
    }
    // Elsewhere a bare name, such as the `c` of `-x c`, is no path just because a file has it.
    let value = word.find(['=', ':']).map_or(0, |separator| separator + 1);
    (word[value..].contains(['/', '.', MAIN_SEPARATOR]) || word.starts_with("--sysroot="))
        .then_some(value)
}

/// The path is absolute, since programs run in another folder. Links are not resolved, since a
/// tool may behave according to the name that it is started by.
pub(crate) fn find_executable(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// Splits the value of `--flag` as a shell would.
pub(crate) fn split_command(command: &str, flag: &str) -> Result<Vec<String>> {
    os::split_words(command).map_err(|error| Error::Usage(format!("--{flag} {command:?}: {error}")))
}
