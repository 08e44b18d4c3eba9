//! From a source file as its author saved it to something that can be started. The author's file
//! is only read; every language works on a UTF-8 copy.

mod java;
mod native;
mod script;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Settings;
use super::language::Language;
use super::process::{Bounds, End, Launch, Slot};
use super::toolchain::{Located, Tool};
use crate::error::{Error, Result};
use crate::text::excerpt;

/// The copy's name, less its extension. Messages show the author's name in its place.
const COPY_STEM: &str = "boardfuzz_program";

const TOOL_BOUNDS: Bounds =
    Bounds { time: Duration::from_secs(120), memory: 4 << 30, output: 1 << 20 };

#[derive(Clone)]
pub(super) struct Source {
    /// As the user wrote it.
    pub name: String,
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
}

/// A program that is ready to start.
#[derive(Default)]
pub(super) struct Built {
    pub launch: Launch,
    /// How to start its warm host, if it can have one.
    pub warm: Option<Launch>,
    /// Files that must be in the working folder.
    pub files: Vec<(String, String)>,
    pub copy_name: Option<String>,
}

pub(super) struct Builder<'a> {
    pub source: &'a Source,
    pub settings: &'a Settings,
    pub bounds: Bounds,
}

impl Builder<'_> {
    pub fn build(&self) -> Result<Built> {
        let built = match self.source.language {
            Language::C | Language::Cpp => self.c_family(),
            Language::Rust => self.rust(),
            Language::Java => self.java(),
            Language::Python => self.python(),
            Language::JavaScript => self.node(),
        };
        built.map(|built| self.as_on_the_judge(built))
    }

    /// For C and C++ only. Unoptimized, so that it compiles quickly and every line is where it was.
    pub fn sanitized(&self) -> Result<Built> {
        let sanitizers =
            ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
        let built = self.compile_c_family(&[&["-O0", "-g1"], &sanitizers[..]].concat())?;
        Ok(self.as_on_the_judge(Built { warm: None, ..built }))
    }

    fn as_on_the_judge(&self, mut built: Built) -> Built {
        for launch in [&mut built.launch].into_iter().chain(&mut built.warm) {
            launch.env.extend(judge_environment());
            launch.stack = stack_size(self.bounds);
        }
        built
    }

    fn tool(&self, tool: Tool) -> Result<Located> {
        self.settings.toolchains.locate(tool, &self.source.name)
    }

    /// Runs a compiler or a syntax check in `folder` and returns what it printed.
    fn run_tool(&self, argv: Vec<OsString>, folder: &Path, copy_name: &str) -> Result<String> {
        let tool = argv[0].to_string_lossy().into_owned();
        let cannot_run = |cause: String| Error::CannotRun { file: tool.clone(), cause };
        let launch = Launch {
            argv,
            env: judge_environment(),
            cwd: Some(folder.to_owned()),
            stack: 64 << 20,
        };
        let run = || -> std::io::Result<(End, String, String)> {
            let mut slot = Slot::new()?;
            slot.start(&launch)?;
            let end = slot.watch(TOOL_BOUNDS, None, &self.settings.stop)?;
            Ok((end, slot.output(TOOL_BOUNDS.output)?, slot.stderr()))
        };
        match run().map_err(|error| cannot_run(error.to_string()))? {
            (End::Exited(status), output, _) if status.success() => Ok(output),
            (End::Interrupted, ..) => Err(Error::Interrupted),
            (End::NotStarted(cause), ..) => Err(cannot_run(cause)),
            (End::Passed(kind), ..) => Err(cannot_run(format!("{kind} on {}", self.source.name))),
            (_, output, stderr) => {
                let messages =
                    under_own_name(&(output + &stderr), folder, copy_name, &self.source.name);
                let first_lines: Vec<&str> = messages.lines().take(30).collect();
                Err(Error::Compile {
                    file: self.source.name.clone(),
                    messages: excerpt(&first_lines.join("\n"), 30),
                })
            }
        }
    }
}

fn write(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    fs::write(&path, text).map_err(Error::io("write", &path))
}

/// Puts the author's file name where a message names the copy in `folder`.
pub(super) fn under_own_name(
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

/// A judge lets the stack grow about as far as memory. This stops short of that, so that endless
/// recursion is a crash, and soon.
pub(super) fn stack_size(bounds: Bounds) -> u64 {
    let share = if bounds.memory <= 256 << 20 { bounds.memory / 8 * 7 } else { bounds.memory / 2 };
    share.min(1 << 30)
}

/// Takes out of the user's environment what a judge would not have and what changes behaviour.
fn judge_environment() -> Vec<(String, Option<OsString>)> {
    let set = [
        ("ONLINE_JUDGE", "1"),
        ("LC_ALL", "C.UTF-8"),
        ("PYTHONUTF8", "1"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
    ];
    let unset = [
        "PYTHONUNBUFFERED",
        "PYTHONINSPECT",
        "FORCE_COLOR",
        "NODE_EXTRA_CA_CERTS",
        "RUST_BACKTRACE",
    ];
    let set = set.map(|(name, value)| (name.to_owned(), Some(value.into())));
    set.into_iter().chain(unset.map(|name| (name.to_owned(), None))).collect()
}
