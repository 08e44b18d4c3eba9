//! Makes a [`Program`] from what the user named: a source file, an executable or a command.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::build::{
    Allowance, Executable, NATIVE_RUNTIME_MEMORY, Source, find_executable, split_command,
    stack_size,
};
use super::cold::ColdRunner;
use super::languages::{self, Language, UNKNOWN_RUNTIME_ALLOWANCE};
use super::settings::Settings;
use super::warm::WarmRunner;
use super::{Prebuilt, Program, ProgramKind};
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::base::sync::Background;
use crate::os::{self, Launch};

/// Only this many bytes of an executable are hashed.
const LARGEST_EXECUTABLE: u64 = 64 << 20;

/// This is enough for Java, Node or PyPy to start in.
const UNKNOWN_RUNTIME_MEMORY: u64 = 112 << 20;

impl Program {
    /// Loads a source file or an executable.
    pub fn from_file(path: &Path, settings: &Settings) -> Result<Self> {
        if let Some(language) = language_of(path)? {
            return Self::from_source(settings.read_source(path)?, language, settings);
        }
        let bytes = read_start(path)?;
        let absolute = std::path::absolute(path).map_err(Error::io("find", path))?;
        let (prebuilt, executable) = prebuilt(absolute, &[bytes], settings);
        let name = path.display().to_string();
        Ok(Self::new(
            name,
            ProgramKind::Prebuilt(prebuilt),
            executable,
            settings,
        ))
    }

    /// The fingerprint that `from_file` would give, with nothing compiled.
    pub fn fingerprint_of(path: &Path, settings: &Settings) -> Result<String> {
        match language_of(path)? {
            Some(_) => Ok(settings.read_source(path)?.fingerprint),
            None => Ok(Self::from_file(path, settings)?.fingerprint().to_owned()),
        }
    }

    pub fn from_source(
        source: Source,
        language: &'static Language,
        settings: &Settings,
    ) -> Result<Self> {
        let executable = (language.build)(settings.build(&source))?;
        let name = source.name.clone();
        Ok(Self::new(
            name,
            ProgramKind::Source(Box::new(source), language),
            executable,
            settings,
        ))
    }

    /// The command is split as a shell would split it, and runs without one in the current folder.
    pub fn from_command(command: &str, settings: &Settings) -> Result<Self> {
        let words = split_command(command, "command")?;
        let Some((first, arguments)) = words.split_first() else {
            return Err(Error::Usage("--command is empty".to_owned()));
        };
        let path = find_executable(first).ok_or_else(|| Error::CannotRun {
            file: first.clone(),
            cause: "no such executable was found".to_owned(),
        })?;
        let mut contents = vec![read_start(&path).unwrap_or_default()];
        for code in arguments.iter().map(Path::new).filter(|path| is_code(path)) {
            contents.push(read_start(code)?);
        }
        let here = std::env::current_dir().map_err(Error::io("find", Path::new(".")))?;
        let (mut prebuilt, mut executable) = prebuilt(path, &contents, settings);
        prebuilt.is_command = true;
        executable
            .cold
            .argv
            .extend(arguments.iter().map(Into::into));
        executable.cold.cwd = Some(here.into());
        let kind = ProgramKind::Prebuilt(prebuilt);
        Ok(Self::new(command.to_owned(), kind, executable, settings))
    }

    fn new(name: String, kind: ProgramKind, executable: Executable, settings: &Settings) -> Self {
        let language = match kind {
            ProgramKind::Source(_, language) => Some(language),
            ProgramKind::Prebuilt(_) => None,
        };
        let cold = ColdRunner::new(name, executable, language, settings);
        Self {
            kind,
            settings: settings.clone(),
            plain: WarmRunner::new(cold, settings),
            sanitized: Default::default(),
            sanitized_build: Background::none(),
            tersely_sanitized: Default::default(),
            instrumented: Default::default(),
            was_watched: false.into(),
            is_merely_slow: false.into(),
            has_ended_normally: false.into(),
        }
    }
}

/// Returns `None` for an executable, and an error for a file that cannot be run.
fn language_of(path: &Path) -> Result<Option<&'static Language>> {
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    let cause = match languages::of(path) {
        _ if !metadata.is_file() => "it is not a file".to_owned(),
        None if !os::is_executable(path) => {
            let runner = languages::foreign_runner(path).unwrap_or("INTERPRETER");
            let command = format!("{runner} {}", os::command_line([path.to_string_lossy()]));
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

/// `contents` holds the bytes of the executable, and then those of each script that it is given.
fn prebuilt(path: PathBuf, contents: &[Vec<u8>], settings: &Settings) -> (Prebuilt, Executable) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name
        .trim_end_matches(EXE_SUFFIX)
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let has_runtime = languages::is_runtime(name) || contents[0].starts_with(b"#!");
    let (allowance, runtime_memory) = match has_runtime {
        true => (UNKNOWN_RUNTIME_ALLOWANCE, UNKNOWN_RUNTIME_MEMORY),
        false => (Allowance::NONE, NATIVE_RUNTIME_MEMORY),
    };
    let limits = settings.build.limits(allowance);
    let mut launch = Launch {
        argv: vec![path.into()],
        stack: stack_size(limits),
        ..Launch::default()
    };
    launch.set_env("ONLINE_JUDGE", "1");
    // An interpreter's own strings say nothing about the script that it runs.
    let code = if contents.len() > 1 {
        &contents[1..]
    } else {
        contents
    };
    let prebuilt = Prebuilt {
        is_command: false,
        has_runtime,
        fingerprint: digest(contents),
        text: String::from_utf8_lossy(&code.concat()).into_owned(),
    };
    (prebuilt, Executable::new(launch, limits, runtime_memory))
}

/// A file that is not code may be one that the program writes, and so differ from run to run.
fn is_code(path: &Path) -> bool {
    let is_data = |extension| extension == "txt" || extension == "log";
    path.is_file() && !path.extension().is_none_or(is_data)
}

fn read_start(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(LARGEST_EXECUTABLE).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    Ok(bytes)
}
