//! From what the user named, a source file, an executable or a command, to something that runs.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::cold::ColdRunner;
use super::settings::Settings;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::os::{self, Launch};
use crate::program::build::{
    Allowance, Executable, NATIVE_RUNTIME_MEMORY, Source, Warm, find_executable, split_command,
    stack_size,
};
use crate::program::languages::{self, Language, UNKNOWN_RUNTIME_ALLOWANCE};

/// Only this much of an executable is hashed.
const LARGEST_EXECUTABLE: u64 = 64 << 20;

/// Enough for Java, Node or PyPy to start in.
const UNKNOWN_RUNTIME_MEMORY: u64 = 112 << 20;

pub(super) struct Loaded {
    pub kind: ProgramKind,
    pub cold: ColdRunner,
}

pub(super) enum ProgramKind {
    Source {
        source: Source,
        language: &'static Language,
    },
    Executable {
        fingerprint: String,
        has_runtime: bool,
    },
    Command {
        fingerprint: String,
        has_runtime: bool,
    },
}

impl ProgramKind {
    pub fn fingerprint(&self) -> &str {
        match self {
            Self::Source { source, .. } => &source.fingerprint,
            Self::Executable { fingerprint, .. } | Self::Command { fingerprint, .. } => fingerprint,
        }
    }

    /// Whether starting it costs many milliseconds.
    pub fn has_runtime(&self) -> bool {
        match self {
            Self::Source { language, .. } => !language.runtimes.is_empty(),
            Self::Executable { has_runtime, .. } | Self::Command { has_runtime, .. } => {
                *has_runtime
            }
        }
    }
}

/// `None` for an executable.
pub(super) fn language_of(path: &Path) -> Result<Option<&'static Language>> {
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    let cause = match languages::of(path) {
        _ if !metadata.is_file() => "it is not a file".to_owned(),
        None if !os::is_executable(path) => {
            let command = match languages::foreign_runner(path) {
                Some(runner) => format!("{runner} {}", os::command_line([path.to_string_lossy()])),
                None => format!("INTERPRETER {}", os::command_line([path.to_string_lossy()])),
            };
            format!(
                "it is neither an executable nor a {} file. Build it yourself, or give it a #! line and \
                 make it executable. For a solver you can also use --command {}",
                languages::usual_extensions(),
                os::command_line([command])
            )
        }
        language => return Ok(language),
    };
    Err(Error::CannotRun {
        file: path.display().to_string(),
        cause,
    })
}

pub(super) fn source(
    source: Source,
    language: &'static Language,
    settings: &Settings,
) -> Result<Loaded> {
    let executable = (language.build)(settings.build(&source))?;
    let cold = cold_runner(
        &source.name,
        executable,
        Some(language),
        source.text.as_bytes(),
        settings,
    );
    Ok(Loaded {
        kind: ProgramKind::Source { source, language },
        cold,
    })
}

pub(super) fn executable(path: &Path, settings: &Settings) -> Result<Loaded> {
    let (name, bytes) = (
        path.display().to_string(),
        read_start(path, LARGEST_EXECUTABLE)?,
    );
    let path = std::path::absolute(path).map_err(Error::io("find", path))?;
    let has_runtime = is_runtime(&path);
    Ok(Loaded {
        cold: cold_runner(
            &name,
            as_it_is(path, has_runtime, settings),
            None,
            &bytes,
            settings,
        ),
        kind: ProgramKind::Executable {
            fingerprint: digest([bytes]),
            has_runtime,
        },
    })
}

pub(super) fn command(command: &str, settings: &Settings) -> Result<Loaded> {
    let words = split_command(command, "command")?;
    let Some((first, arguments)) = words.split_first() else {
        return Err(Error::Usage("--command is empty".to_owned()));
    };
    let path = find_executable(first).ok_or_else(|| Error::CannotRun {
        file: first.clone(),
        cause: "no such executable was found".to_owned(),
    })?;
    let mut contents = vec![read_start(&path, LARGEST_EXECUTABLE).unwrap_or_default()];
    for code in arguments.iter().map(Path::new).filter(|path| is_code(path)) {
        contents.push(read_start(code, LARGEST_EXECUTABLE)?);
    }
    let here = std::env::current_dir().map_err(Error::io("find", Path::new(".")))?;
    let has_runtime = is_runtime(&path);
    let mut executable = as_it_is(path, has_runtime, settings);
    executable
        .cold
        .argv
        .extend(arguments.iter().map(Into::into));
    executable.cold.cwd = Some(here.into());
    // An interpreter's own strings say nothing about the program.
    let text = contents[usize::from(contents.len() > 1)..].concat();
    Ok(Loaded {
        cold: cold_runner(command, executable, None, &text, settings),
        kind: ProgramKind::Command {
            fingerprint: digest(contents),
            has_runtime,
        },
    })
}

fn cold_runner(
    name: &str,
    executable: Executable,
    language: Option<&'static Language>,
    text: &[u8],
    settings: &Settings,
) -> ColdRunner {
    ColdRunner {
        name: name.to_owned(),
        executable,
        language,
        text: String::from_utf8_lossy(text).into(),
        stop: settings.stop.clone(),
        redirects: Arc::default(),
        idle: Mutex::default(),
    }
}

/// Any other file may be one that the program writes, and so differ from run to run.
fn is_code(path: &Path) -> bool {
    path.is_file()
        && path
            .extension()
            .is_some_and(|extension| extension != "txt" && extension != "log")
}

/// Whether it is an interpreter, or a script that starts one.
fn is_runtime(executable: &Path) -> bool {
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    let name = name
        .trim_end_matches(EXE_SUFFIX)
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    languages::is_runtime(name) || read_start(executable, 2).is_ok_and(|start| start == b"#!")
}

fn as_it_is(path: PathBuf, has_runtime: bool, settings: &Settings) -> Executable {
    let allowance = if has_runtime {
        UNKNOWN_RUNTIME_ALLOWANCE
    } else {
        Allowance::NONE
    };
    let limits = settings.build.limits(allowance);
    Executable {
        cold: Launch {
            argv: vec![path.into()],
            env: vec![("ONLINE_JUDGE".to_owned(), Some("1".into()))],
            stack: stack_size(limits),
            ..Launch::default()
        },
        warm: Warm::Never,
        files: Vec::new(),
        source_map: Vec::new(),
        copy_name: None,
        limits,
        runtime_memory: if has_runtime {
            UNKNOWN_RUNTIME_MEMORY
        } else {
            NATIVE_RUNTIME_MEMORY
        },
    }
}

fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    Ok(bytes)
}
