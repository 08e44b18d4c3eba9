//! Makes a `Program` of what the user named: a source file, an executable or a command.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use super::build::{Builder, Built, Source, stack_size};
use super::language::Language;
use super::own_files::{self, OwnFiles, Unredirectable};
use super::process::{Bounds, Launch};
use super::toolchain::{find_executable, split};
use super::{Program, Recipe, Settings, warm};
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::solver::SolverType;
use crate::text::decode;

/// Far more than a judge takes.
const LARGEST_SOURCE: u64 = 8 << 20;

/// Only this much of an executable is searched for file names and hashed.
const LARGEST_EXECUTABLE: u64 = 64 << 20;

impl Program {
    pub fn from_file(path: &Path, settings: &Settings) -> Result<Self> {
        let name = path.display().to_string();
        let cannot_run =
            |cause: &str| Error::CannotRun { file: name.clone(), cause: cause.to_owned() };
        let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
        let absolute = std::path::absolute(path).map_err(Error::io("find", path))?;
        let recipe = match Language::of(path) {
            _ if !metadata.is_file() => return Err(cannot_run("it is not a file")),
            Some(_) if metadata.len() > LARGEST_SOURCE => {
                return Err(Error::TooLarge { what: name, limit: LARGEST_SOURCE });
            }
            Some(language) => from_source(&name, absolute, language, settings)?,
            None if metadata.permissions().mode() & 0o111 != 0 => {
                from_executable(&name, absolute, settings)?
            }
            None => {
                return Err(cannot_run(
                    "it is neither an executable nor a .c, .cpp, .py, .java, .js or .rs file; \
                     for another language, build it yourself and use --command",
                ));
            }
        };
        Ok(Self::new(name, SolverType::Program, recipe, settings))
    }

    /// Split as a shell would, and run without one in the current folder.
    pub fn from_command(command: &str, settings: &Settings) -> Result<Self> {
        let words = split(command, "--command")?;
        let (first, arguments) =
            words.split_first().ok_or(Error::Usage("--command is empty".to_owned()))?;
        let executable = find_executable(first).ok_or_else(|| Error::CannotRun {
            file: first.clone(),
            cause: "no such executable was found".to_owned(),
        })?;
        let mut contents = vec![read_start(&executable, LARGEST_EXECUTABLE).unwrap_or_default()];
        for path in arguments.iter().map(Path::new).filter(|path| path.is_file()) {
            // Any other file may be one that the program writes, and so differ from run to run.
            let is_code = path
                .extension()
                .is_some_and(|extension| !["txt", "log"].iter().any(|data| extension == *data));
            let bytes = if is_code { read_start(path, LARGEST_EXECUTABLE)? } else { continue };
            refuse_own_files(path, &bytes)?;
            contents.push(bytes);
        }
        let here = std::env::current_dir().map_err(Error::io("find", Path::new(".")))?;
        let is_stale = |path: &PathBuf| {
            path.is_file()
                && path
                    .file_stem()
                    .is_some_and(|stem| stem == "in" || stem.to_string_lossy().contains("input"))
        };
        if let Some(stale) = own_files::named_in_binary(&contents[0]).into_iter().find(is_stale) {
            let cause = format!(
                "it names the file {}, which would not hold the case; give it as a SOLVER instead of through --command",
                stale.display()
            );
            return Err(Error::CannotRun { file: first.clone(), cause });
        }
        let mut recipe = as_it_is(executable, digest(contents), settings);
        recipe.built.launch.argv.extend(arguments.iter().map(Into::into));
        recipe.built.launch.cwd = Some(here);
        Ok(Self::new(command.to_owned(), SolverType::Command, recipe, settings))
    }
}

fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    Ok(bytes)
}

fn bounds(language: Option<Language>, settings: &Settings) -> Bounds {
    let limits = settings.limits;
    let (time, memory) = language.map_or((limits.time, limits.memory), |language| {
        language.allowance(limits.time, limits.memory)
    });
    Bounds {
        time: settings.time_limit.unwrap_or(time),
        memory: settings.memory_limit.unwrap_or(memory),
        output: limits.output,
    }
}

fn from_source(
    name: &str,
    path: PathBuf,
    language: Language,
    settings: &Settings,
) -> Result<Recipe> {
    let bytes = read_start(&path, LARGEST_SOURCE)?;
    let own = own_files::redirect(&decode(&bytes), language).map_err(|Unredirectable(line)| {
        let cause = format!(
            "line {line} may lead it to an input file outside its folder, which would not hold the case; read standard input there"
        );
        Error::CannotRun { file: name.to_owned(), cause }
    })?;
    if let Some(line) = own.first_line {
        (settings.notify)(&format!(
            "{name}:{line} opens a file of its own. It gets each case there, but a judge would not do this: remove it before you submit"
        ));
    }
    let source = Source { name: name.to_owned(), path, language, text: own.source };
    let bounds = bounds(Some(language), settings);
    let mut built = Builder { source: &source, settings, bounds }.build()?;
    let obstacle = match language {
        _ if settings.cold => None,
        Language::JavaScript if built.warm.is_none() => Some("it is an ES module"),
        _ => built
            .warm
            .as_ref()
            .and_then(|_| warm::obstacle(&source.text, language, own.writes_files)),
    };
    if let Some(why) = obstacle {
        (settings.notify)(&format!("{name} runs cold, one process a case: {why}"));
    }
    built.warm.take_if(|_| settings.cold || obstacle.is_some());
    Ok(Recipe {
        built,
        bounds,
        links: own.links,
        fingerprint: digest([bytes]),
        has_runtime: language.has_runtime(),
        source: Some(source),
    })
}

fn from_executable(name: &str, path: PathBuf, settings: &Settings) -> Result<Recipe> {
    let bytes = read_start(&path, LARGEST_EXECUTABLE)?;
    let stays_inside = |path: &PathBuf| {
        path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    let (links, outside): (Vec<_>, Vec<_>) =
        own_files::named_in_binary(&bytes).into_iter().partition(stays_inside);
    let is_system =
        |path: &Path| ["/usr", "/etc", "/proc"].iter().any(|folder| path.starts_with(folder));
    if let Some(stale) = outside.iter().find(|path| path.is_file() && !is_system(path)) {
        let cause = format!(
            "it names the file {}, which would not hold the case; give its source file instead",
            stale.display()
        );
        return Err(Error::CannotRun { file: name.to_owned(), cause });
    }
    if let Some(link) = links.iter().find(|link| link.to_string_lossy().contains("input")) {
        (settings.notify)(&format!(
            "{name} names the file {}. It gets each case there, but a judge would not do this",
            link.display()
        ));
    }
    Ok(Recipe { links, ..as_it_is(path, digest([bytes]), settings) })
}

fn as_it_is(executable: PathBuf, fingerprint: String, settings: &Settings) -> Recipe {
    const RUNTIMES: [&str; 10] =
        ["python", "pypy", "node", "java", "kotlin", "ruby", "perl", "dotnet", "sh", "bash"];
    let name = executable.file_name().unwrap_or_default().to_string_lossy();
    let has_runtime = read_start(&executable, 2).is_ok_and(|start| start == b"#!")
        || RUNTIMES.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'));
    // Its language is unknown; if it may be a slow one, it gets the largest allowance.
    let bounds = bounds(has_runtime.then_some(Language::Python), settings);
    let launch =
        Launch { argv: vec![executable.into()], stack: stack_size(bounds), ..Launch::default() };
    Recipe {
        built: Built { launch, ..Built::default() },
        bounds,
        links: Vec::new(),
        fingerprint,
        has_runtime,
        source: None,
    }
}

/// A command runs in the user's folder, where its own input file cannot be replaced.
fn refuse_own_files(path: &Path, bytes: &[u8]) -> Result<()> {
    let Some(language) = Language::of(path) else { return Ok(()) };
    match own_files::redirect(&decode(bytes), language) {
        Ok(OwnFiles { first_line: Some(line), .. }) | Err(Unredirectable(line)) => {
            Err(Error::CannotRun {
                file: path.display().to_string(),
                cause: format!(
                    "line {line} opens a file of its own, which would not hold the case; give the file as a SOLVER instead of through --command"
                ),
            })
        }
        Ok(_) => Ok(()),
    }
}
