//! Which file plays which part, by the names that testcase-ac gives them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use yaml_rust2::{Yaml, YamlLoader};

use crate::error::{Error, Result};
use crate::languages;
use crate::puzzle::Limits;
use crate::text::decode;

/// For an input and for an output.
pub(super) const LARGEST_TEXT: u64 = 64 << 20;

pub(crate) struct Layout {
    /// What saved cases call the problem.
    pub name: String,
    /// Where to start looking for `testlib.h`.
    pub home: PathBuf,
    pub reference: PathBuf,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub fixed: Vec<FixedCase>,
    pub limits: Limits,
}

pub(crate) struct FixedCase {
    pub source: FixedSource,
    pub answer: Option<PathBuf>,
}

pub(crate) enum FixedSource {
    Text(PathBuf),
    /// A `singlegen`, which prints the input.
    Program(PathBuf),
    /// The problem has no input.
    Empty,
}

const DEFAULT_LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory: 256 << 20,
    input: LARGEST_TEXT,
    output: LARGEST_TEXT,
};

impl Layout {
    /// A problem of loose files, named after its reference.
    pub fn of_files(reference: &Path, generators: &[PathBuf]) -> Self {
        Self {
            name: format!("reference:{}", reference.file_name().unwrap_or_default().display()),
            home: reference.parent().unwrap_or(Path::new("")).to_owned(),
            reference: reference.to_owned(),
            generators: generators.to_vec(),
            validator: None,
            checker: None,
            fixed: Vec::new(),
            limits: DEFAULT_LIMITS,
        }
    }

    pub fn of_folder(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).map_err(Error::io("read", folder))?.flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| {
            !name.starts_with('.') && !name.ends_with('~') && folder.join(name).is_file()
        });
        names.sort();
        let sources = |role: &'static str| {
            let plays = move |name: &&String| {
                name.starts_with(role) && languages::of(Path::new(name)).is_some()
            };
            names.iter().filter(plays).map(|name| folder.join(name))
        };
        // One that cannot be run is an error later; leaving it out would change what counts as right.
        let only = |role: &'static str| {
            let is_named = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == role);
            sources(role).chain(names.iter().map(|name| folder.join(name))).find(is_named)
        };
        let foreign = |role: &str| {
            let is_foreign = |name: &&String| {
                [".cs", ".go", ".kt", ".sh", ".rb"].iter().any(|end| name.ends_with(end))
                    && name.starts_with(role)
            };
            let cause = "its language is not one that boardfuzz builds".to_owned();
            names.iter().find(is_foreign).map(|name| Error::CannotRun {
                file: folder.join(name).display().to_string(),
                cause,
            })
        };
        let reference = sources("correct").next().ok_or_else(|| {
            let advice = format!(
                "{} is no problem folder: it has no `correct*` program (see `boardfuzz new`)",
                folder.display()
            );
            foreign("correct").unwrap_or(Error::Usage(advice))
        })?;
        if let Some(error) = foreign("generator").filter(|_| sources("generator").count() == 0) {
            return Err(error);
        }

        let answer = |name: String| names.contains(&name).then(|| folder.join(name));
        let is_text_case = |name: &&String| {
            let is_input =
                name.ends_with(".in") || name.contains(".in.") || name.starts_with("testcase");
            is_input && !name.contains(".out") && languages::of(Path::new(name)).is_none()
        };
        let texts = names.iter().filter(is_text_case).map(|name| FixedCase {
            source: FixedSource::Text(folder.join(name)),
            answer: answer(name.replacen(".in", ".out", 1))
                .filter(|_| name.contains(".in"))
                .or_else(|| answer(Path::new(name).with_extension("out").display().to_string())),
        });
        let singles = sources("singlegen").map(|path| FixedCase {
            answer: answer(format!("{}.out", path.file_name().unwrap_or_default().display())),
            source: FixedSource::Program(path),
        });
        let (limits, has_no_input) = read_metadata(&folder.join("metadata.yaml"))?;
        let empty = has_no_input.then_some(FixedCase { source: FixedSource::Empty, answer: None });
        Ok(Self {
            name: format!("folder:{}", identity(folder)?),
            home: folder.to_owned(),
            reference,
            generators: sources("generator").collect(),
            validator: only("validator"),
            checker: only("checker"),
            fixed: texts.chain(singles).chain(empty).collect(),
            limits,
        })
    }

    /// The folder that holds `testlib.h`: this one, the one above, or a repository's around it.
    pub(super) fn find_testlib(&self) -> Option<PathBuf> {
        let home = Path::new(".").join(&self.home).canonicalize().ok()?;
        let nearby = home.ancestors().take(2).map(Path::to_owned);
        let mut places =
            nearby.chain(home.ancestors().map(|above| above.join("third_party/testlib")));
        places.find(|place| place.join("testlib.h").is_file())
    }
}

/// The folder's name; in a testcase-ac checkout, where names repeat, its path below `testcase`.
fn identity(folder: &Path) -> Result<String> {
    let folder = folder.canonicalize().map_err(Error::io("find", folder))?;
    let root =
        folder.ancestors().skip(1).find(|above| above.ends_with("testcase")).or(folder.parent());
    Ok(root
        .and_then(|root| folder.strip_prefix(root).ok())
        .unwrap_or(&folder)
        .display()
        .to_string())
}

/// The limits, and whether the problem is `outputOnly`.
fn read_metadata(path: &Path) -> Result<(Limits, bool)> {
    if !path.exists() {
        return Ok((DEFAULT_LIMITS, false));
    }
    let damaged = |cause: String| Error::Damaged { path: path.to_owned(), cause };
    let text = decode(&fs::read(path).map_err(Error::io("read", path))?).replace('\u{a0}', " ");
    let documents = YamlLoader::load_from_str(&text).map_err(|error| damaged(error.to_string()))?;
    let fields = match documents.first() {
        None | Some(Yaml::Null) => return Ok((DEFAULT_LIMITS, false)),
        Some(fields @ Yaml::Hash(_)) => fields,
        Some(_) => return Err(damaged("expected lines such as `timeLimitMs: 2000`".to_owned())),
    };
    let limit = |key: &str| match fields[key] {
        Yaml::BadValue | Yaml::Null | Yaml::Integer(0) => Ok(None),
        Yaml::Integer(value @ 1..=100_000_000) => Ok(Some(value as u64)),
        _ => Err(damaged(format!("`{key}` must be a whole number above zero"))),
    };
    let time = limit("timeLimitMs")?.map_or(DEFAULT_LIMITS.time, Duration::from_millis);
    let memory = limit("memoryLimitMb")?.map_or(DEFAULT_LIMITS.memory, |mebibytes| mebibytes << 20);
    Ok((Limits { time, memory, ..DEFAULT_LIMITS }, fields["outputOnly"].as_bool() == Some(true)))
}
