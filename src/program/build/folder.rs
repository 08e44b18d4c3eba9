//! A scratch folder in which compilers run. It is removed with their temporary files, however
//! the build ends.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::Build;
use super::executable::{Environment, File, judge_launch};
use crate::base::error::{Error, Result};
use crate::base::text::{excerpt, pattern};
use crate::os::{End, Exit, Launch, Limits, Runner};
use crate::program::outcome::Kind;

const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory: 4 << 30,
    output: 64 << 20,
};
const TOOL_STACK: u64 = 64 << 20;

/// Only this many lines of a compiler's messages are shown. Later ones mostly follow from the first.
const MOST_LINES: usize = 30;

pub(crate) struct BuildFolder<'a> {
    build: Build<'a>,
    runner: Runner,
    /// What the copy of the source is called.
    copy_name: String,
}

impl<'a> BuildFolder<'a> {
    /// A folder that holds `text` as `copy_name`.
    pub fn new(build: Build<'a>, copy_name: &str, text: &str) -> Result<Self> {
        let runner =
            Runner::new().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
        let folder = Self {
            build,
            runner,
            copy_name: copy_name.to_owned(),
        };
        folder.write(copy_name, text)?;
        Ok(folder)
    }

    pub fn path(&self) -> PathBuf {
        self.runner.work_folder()
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, text))
            .map_err(Error::io("write", &path))
    }

    /// A file that a tool has made.
    pub fn read(&self, name: impl AsRef<Path>) -> Result<File> {
        let path = self.path().join(&name);
        let bytes = fs::read(&path).map_err(Error::io("read", &path))?;
        Ok(File {
            path: name.as_ref().to_owned(),
            bytes,
        })
    }

    /// The standard error of the last tool that ran.
    pub fn stderr(&self) -> String {
        self.runner.stderr()
    }

    /// Runs a compiler or a syntax check, and returns what it printed.
    pub fn run(&mut self, argv: Vec<OsString>, env: Environment) -> Result<String> {
        let tool = argv[0].to_string_lossy().into_owned();
        let file = &self.build.source.name;
        let cause = match self.start_and_wait(judge_launch(argv, env, TOOL_LIMITS)) {
            Ok((End::Exited(Exit::SUCCESS), output)) => return Ok(output),
            Ok((End::Interrupted, _)) => return Err(Error::Interrupted),
            Ok((End::Exceeded(limit), _)) => format!("{} on {file}", Kind::from(limit)),
            Ok((End::Exited(exit), output)) if output.is_empty() && self.stderr().is_empty() => {
                format!("{exit} on {file}, with no message")
            }
            Ok((_, output)) => return Err(self.compile_error(&(output + &self.stderr()))),
            Err(error) => error.to_string(),
        };
        Err(Error::CannotRun { file: tool, cause })
    }

    fn start_and_wait(&mut self, mut launch: Launch) -> io::Result<(End, String)> {
        launch.stack = TOOL_STACK;
        // Only the two ends of standard error are kept, and every error of a draft is needed.
        launch.merges_stderr = self.build.options.purpose.is_draft();
        launch.set_env("TMPDIR", self.runner.scratch());
        self.runner.load("")?;
        self.runner.start(launch)?;
        let end = self.runner.wait(TOOL_LIMITS, None, self.build.stop)?;
        Ok((end, self.runner.output.read(TOOL_LIMITS.output)?))
    }

    fn compile_error(&self, messages: &str) -> Error {
        let file = self.build.source.name.clone();
        let renamed = under_own_name(messages, &self.path(), &self.copy_name, &file);
        let first_lines: Vec<&str> = renamed.lines().take(MOST_LINES).collect();
        Error::Compile {
            file,
            messages: excerpt(&first_lines.join("\n"), MOST_LINES),
            lines: lines_named(messages, &self.copy_name),
        }
    }
}

/// The lines that a compiler complains of, from places such as `a.c:12:5` and `a.cs(12,5)`.
fn lines_named(messages: &str, copy_name: &str) -> Vec<usize> {
    let place = pattern(&format!(r"{}[:(](\d+)", regex_lite::escape(copy_name)));
    let places = messages
        .lines()
        .filter(|line| line.contains(copy_name) && !line.contains(" note: "));
    places
        .filter_map(|line| place.captures(line)?[1].parse().ok())
        .collect()
}

/// Puts the user's file name where a message names the copy in `folder`.
pub(crate) fn under_own_name(
    message: &str,
    folder: &Path,
    copy_name: &str,
    own_name: &str,
) -> String {
    let path = folder.join(copy_name).display().to_string();
    message
        .replace(&format!("file://{path}"), copy_name)
        .replace(&path, copy_name)
        .replace(copy_name, own_name)
}
