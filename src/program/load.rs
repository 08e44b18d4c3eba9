//! From what the user named, a source file, an executable or a command, to something that runs.

use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::cold::ColdRunner;
use super::lexer;
use super::own_files::{self, OwnFiles, Unredirectable};
use super::settings::{Notice, Settings};
use crate::build::{
    Allowance, Executable, Source, Warm, find_executable, split_command, stack_size,
};
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::languages::{self, LANGUAGES, LARGEST_ALLOWANCE, Language};
use crate::os::{self, Launch};
use crate::text::decode_source;

/// Only this much of an executable is hashed.
const LARGEST_EXECUTABLE: u64 = 64 << 20;

/// Interpreters of languages that boardfuzz does not build.
const OTHER_RUNTIMES: [&str; 6] = ["kotlin", "ruby", "perl", "dotnet", "sh", "bash"];

pub(super) struct Loaded {
    pub origin: Origin,
    pub cold: ColdRunner,
}

pub(super) enum Origin {
    Source {
        source: Source,
        language: &'static dyn Language,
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

impl Origin {
    pub fn fingerprint(&self) -> &str {
        match self {
            Self::Source { source, .. } => &source.fingerprint,
            Self::Executable { fingerprint, .. } | Self::Command { fingerprint, .. } => fingerprint,
        }
    }

    /// Whether starting it costs many milliseconds.
    pub fn has_runtime(&self) -> bool {
        match self {
            Self::Source { language, .. } => !language.facts().runtimes.is_empty(),
            Self::Executable { has_runtime, .. } | Self::Command { has_runtime, .. } => {
                *has_runtime
            }
        }
    }
}

/// `None` for an executable.
pub(super) fn language_of(path: &Path) -> Result<Option<&'static dyn Language>> {
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    let cause = match languages::of(path) {
        _ if !metadata.is_file() => "it is not a file".to_owned(),
        None if !os::is_executable(&metadata) => format!(
            "it is neither an executable nor a {} file; \
             for another language, build it yourself and use --command",
            languages::usual_extensions()
        ),
        language => return Ok(language),
    };
    Err(Error::CannotRun {
        file: path.display().to_string(),
        cause,
    })
}

pub(super) fn source(
    mut source: Source,
    language: &'static dyn Language,
    settings: &Settings,
) -> Result<Loaded> {
    let (name, syntax) = (source.name.clone(), language.facts().extensions[0]);
    let own = own_files::redirect(&source.text, syntax).map_err(|Unredirectable(line)| {
        let cause = format!(
            "line {line} may lead it to an input file outside its folder, which would not hold the case; read standard input there"
        );
        Error::CannotRun { file: name.clone(), cause }
    })?;
    if let Some(line) = own.first_line {
        (settings.notify)(Notice::OpensOwnFile {
            program: &name,
            line,
        });
    }
    source.text = own.source;
    let mut executable = language.build(settings.build(&source))?;
    if let (Warm::Host(_), Some(why)) = (
        &executable.warm,
        lexer::obstacle(&source.text, syntax, own.writes_files),
    ) {
        executable.warm = Warm::Unable(why);
    }
    let mut cold = ColdRunner::new(&name, executable, Some(language), &settings.stop);
    cold.links = own.links;
    Ok(Loaded {
        origin: Origin::Source { source, language },
        cold,
    })
}

pub(super) fn executable(path: &Path, settings: &Settings) -> Result<Loaded> {
    let (name, bytes) = (
        path.display().to_string(),
        read_start(path, LARGEST_EXECUTABLE)?,
    );
    let stays_inside = |path: &PathBuf| {
        path.components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    let (links, outside): (Vec<_>, Vec<_>) = own_files::named_in_binary(&bytes)
        .into_iter()
        .partition(stays_inside);
    let is_system = |path: &Path| {
        ["/usr", "/etc", "/proc"]
            .iter()
            .any(|folder| path.starts_with(folder))
    };
    if let Some(stale) = outside
        .iter()
        .find(|path| path.is_file() && !is_system(path))
    {
        let cause = format!(
            "it names the file {}, which would not hold the case; give its source file instead",
            stale.display()
        );
        return Err(Error::CannotRun { file: name, cause });
    }
    if let Some(file) = links
        .iter()
        .find(|link| link.to_string_lossy().contains("input"))
    {
        (settings.notify)(Notice::NamesOwnFile {
            program: &name,
            file,
        });
    }
    let path = std::path::absolute(path).map_err(Error::io("find", path))?;
    let has_runtime = is_runtime(&path);
    let mut cold = ColdRunner::new(
        &name,
        as_it_is(path, has_runtime, settings),
        None,
        &settings.stop,
    );
    cold.links = links;
    Ok(Loaded {
        origin: Origin::Executable {
            fingerprint: digest([bytes]),
            has_runtime,
        },
        cold,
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
        let bytes = read_start(code, LARGEST_EXECUTABLE)?;
        refuse_own_files(code, &bytes)?;
        contents.push(bytes);
    }
    let is_stale = |path: &PathBuf| {
        path.is_file()
            && path
                .file_stem()
                .is_some_and(|stem| stem == "in" || stem.to_string_lossy().contains("input"))
    };
    if let Some(stale) = own_files::named_in_binary(&contents[0])
        .into_iter()
        .find(is_stale)
    {
        let cause = format!(
            "it names the file {}, which would not hold the case; give it as a SOLVER instead of through --command",
            stale.display()
        );
        return Err(Error::CannotRun {
            file: first.clone(),
            cause,
        });
    }

    let here = std::env::current_dir().map_err(Error::io("find", Path::new(".")))?;
    let has_runtime = is_runtime(&path);
    let mut executable = as_it_is(path, has_runtime, settings);
    executable
        .cold
        .argv
        .extend(arguments.iter().map(Into::into));
    executable.cold.cwd = Some(here.into());
    Ok(Loaded {
        origin: Origin::Command {
            fingerprint: digest(contents),
            has_runtime,
        },
        cold: ColdRunner::new(command, executable, None, &settings.stop),
    })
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
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    OTHER_RUNTIMES.contains(&name)
        || LANGUAGES
            .iter()
            .any(|language| language.facts().runtimes.contains(&name))
        || read_start(executable, 2).is_ok_and(|start| start == b"#!")
}

fn as_it_is(path: PathBuf, has_runtime: bool, settings: &Settings) -> Executable {
    let allowance = if has_runtime {
        LARGEST_ALLOWANCE
    } else {
        Allowance::NONE
    };
    let limits = settings.build.limits.with(allowance);
    Executable {
        cold: Launch {
            argv: vec![path.into()],
            stack: stack_size(limits),
            ..Launch::default()
        },
        warm: Warm::Never,
        files: Vec::new(),
        copy_name: None,
        limits,
    }
}

fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    Ok(bytes)
}

/// A command runs in the user's folder, where its own input file cannot be replaced.
fn refuse_own_files(path: &Path, bytes: &[u8]) -> Result<()> {
    let Some(language) = languages::of(path) else {
        return Ok(());
    };
    match own_files::redirect(&decode_source(bytes), language.facts().extensions[0]) {
        Ok(OwnFiles {
            first_line: Some(line),
            ..
        })
        | Err(Unredirectable(line)) => Err(Error::CannotRun {
            file: path.display().to_string(),
            cause: format!(
                "line {line} opens a file of its own, which would not hold the case; give the file as a SOLVER instead of through --command"
            ),
        }),
        Ok(_) => Ok(()),
    }
}
