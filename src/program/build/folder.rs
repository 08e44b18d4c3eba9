//! A scratch folder in which compilers run. It goes, with their temporary files, however the
//! build ends.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Build, File, judge_launch};
use crate::base::error::{Error, Result};
use crate::base::text::{excerpt, pattern};
use crate::os::{End, Exit, Limits, Runner};
use crate::program::outcome::Kind;

const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory: 4 << 30,
    output: 64 << 20,
};
const TOOL_STACK: u64 = 64 << 20;

/// Of a compiler's messages. The later ones mostly follow from the first.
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

    /// Of the last tool that ran.
    pub fn stderr(&self) -> String {
        self.runner.stderr()
    }

    /// Runs a compiler or a syntax check, and returns what it printed.
    pub fn run(&mut self, argv: Vec<OsString>, env: &[(&str, Option<&str>)]) -> Result<String> {
        let (tool, file) = (
            argv[0].to_string_lossy().into_owned(),
            &self.build.source.name,
        );
        let cannot_run = |cause: String| Error::CannotRun {
            file: tool.clone(),
            cause,
        };
        let mut launch = judge_launch(argv, env, TOOL_LIMITS);
        launch.stack = TOOL_STACK;
        // Only the two ends of standard error are kept, and each of a draft's errors counts.
        launch.merges_stderr = self.build.options.purpose.is_draft();
        launch
            .env
            .push(("TMPDIR".to_owned(), Some(self.runner.scratch().into())));
        let run = || -> std::io::Result<(End, String)> {
            self.runner.load("")?;
            self.runner.start(launch)?;
            let end = self.runner.wait(TOOL_LIMITS, None, self.build.stop)?;
            Ok((end, self.runner.output(TOOL_LIMITS.output)?))
        };
        match run().map_err(|error| cannot_run(error.to_string()))? {
            (End::Exited(Exit::SUCCESS), output) => Ok(output),
            (End::Interrupted, _) => Err(Error::Interrupted),
            (End::Exceeded(limit), _) => {
                Err(cannot_run(format!("{} on {file}", Kind::from(limit))))
            }
            (End::Exited(exit), output) if output.is_empty() && self.runner.stderr().is_empty() => {
                Err(cannot_run(format!("{exit} on {file}, with no message")))
            }
            (_, output) => {
                let messages = output + &self.runner.stderr();
                let lines = lines_named(&messages, &self.copy_name);
                let messages = under_own_name(&messages, &self.path(), &self.copy_name, file);
                let first_lines: Vec<&str> = messages.lines().take(MOST_LINES).collect();
                let messages = excerpt(&first_lines.join("\n"), MOST_LINES);
                Err(Error::Compile {
                    file: file.clone(),
                    messages,
                    lines,
                })
            }
        }
    }
}

/// As in `a.c:12:5` and `a.cs(12,5)`.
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
