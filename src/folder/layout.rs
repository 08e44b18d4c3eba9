//! Which file plays which part, by the names that testcase-ac gives them.

use std::fs;
use std::path::{Path, PathBuf};

use super::known::{KnownFile, KnownInput};
use super::metadata::Metadata;
use crate::error::{Error, Result};
use crate::languages;

/// Languages that problem folders use and boardfuzz does not build.
const FOREIGN_EXTENSIONS: [&str; 5] = [".cs", ".go", ".kt", ".sh", ".rb"];

const DESCRIPTION: &str = "format.txt";

pub(crate) struct Layout {
    /// What saved cases call the problem.
    pub name: String,
    /// Where to start looking for `testlib.h`.
    home: PathBuf,
    pub reference: PathBuf,
    /// The `correct*` files after the first.
    pub other_references: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub description: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub known: Vec<KnownFile>,
    pub metadata: Metadata,
}

impl Layout {
    /// A problem of loose files, named after its reference.
    pub fn of_files(reference: &Path, generators: &[PathBuf]) -> Self {
        Self {
            name: format!(
                "reference:{}",
                reference.file_name().unwrap_or_default().display()
            ),
            home: reference.parent().unwrap_or(Path::new("")).to_owned(),
            reference: reference.to_owned(),
            other_references: Vec::new(),
            generators: generators.to_vec(),
            description: None,
            validator: None,
            checker: None,
            known: Vec::new(),
            metadata: Metadata::default(),
        }
    }

    pub fn of_folder(folder: &Path) -> Result<Self> {
        let listing = Listing::of(folder)?;
        let mut correct = listing.programs("correct")?.into_iter();
        let Some(reference) = correct.next() else {
            return Err(Error::NoProblemFolder(folder.to_owned()));
        };
        let generators = listing.programs("generator")?;
        let mut metadata = Metadata::read(folder)?;
        let identity = identity(folder)?;
        // In a testcase-ac checkout, only Baekjoon's own problems get its allowances.
        metadata.judge.gives_allowances =
            identity.starts_with("boj") || identity.iter().count() == 1;
        let mut known = listing.known_files();
        if metadata.has_no_input {
            known.push(KnownFile {
                input: KnownInput::Empty,
                answer: None,
            });
        }
        Ok(Self {
            name: format!("folder:{}", identity.display()),
            home: folder.to_owned(),
            reference,
            other_references: correct.collect(),
            generators,
            description: listing.existing(DESCRIPTION.to_owned()),
            validator: listing.only("validator"),
            checker: listing.only("checker"),
            known,
            metadata,
        })
    }

    /// The folder that holds `testlib.h`: this one, the one above, or a repository's around it.
    pub(super) fn find_testlib(&self) -> Option<PathBuf> {
        let home = Path::new(".").join(&self.home).canonicalize().ok()?;
        let nearby = home.ancestors().take(2).map(Path::to_owned);
        let mut places = nearby.chain(
            home.ancestors()
                .map(|above| above.join("third_party/testlib")),
        );
        places.find(|place| place.join("testlib.h").is_file())
    }
}

/// The files of a folder, in order of name.
struct Listing<'a> {
    folder: &'a Path,
    names: Vec<String>,
}

fn is_source(name: &str) -> bool {
    languages::of(Path::new(name)).is_some()
}

impl<'a> Listing<'a> {
    fn of(folder: &'a Path) -> Result<Self> {
        let entries = fs::read_dir(folder)
            .map_err(Error::io("read", folder))?
            .flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.retain(|name| {
            !name.starts_with('.') && !name.ends_with('~') && folder.join(name).is_file()
        });
        names.sort();
        Ok(Self { folder, names })
    }

    fn starting_with(&self, part: &str) -> impl Iterator<Item = &String> + Clone {
        self.names.iter().filter(move |name| name.starts_with(part))
    }

    /// The source files for a part. It is an error if it has only some that cannot be built.
    fn programs(&self, part: &str) -> Result<Vec<PathBuf>> {
        let sources = self.starting_with(part).filter(|name| is_source(name));
        let paths: Vec<PathBuf> = sources.map(|name| self.folder.join(name)).collect();
        let is_foreign = |name: &&String| FOREIGN_EXTENSIONS.iter().any(|end| name.ends_with(end));
        match self.starting_with(part).find(is_foreign) {
            Some(name) if paths.is_empty() => Err(Error::CannotRun {
                file: self.folder.join(name).display().to_string(),
                cause: "its language is not one that boardfuzz builds".to_owned(),
            }),
            _ => Ok(paths),
        }
    }

    /// One that cannot be run is an error later; leaving it out would change what counts as right.
    fn only(&self, part: &str) -> Option<PathBuf> {
        let is_named =
            |name: &&String| Path::new(name).file_stem().is_some_and(|stem| stem == part);
        let mut named = self.starting_with(part).filter(is_named);
        let name = named
            .clone()
            .find(|name| is_source(name))
            .or_else(|| named.next())?;
        Some(self.folder.join(name))
    }

    fn existing(&self, name: String) -> Option<PathBuf> {
        self.names.contains(&name).then(|| self.folder.join(name))
    }

    fn known_files(&self) -> Vec<KnownFile> {
        let mut files = Vec::new();
        for name in &self.names {
            let is_input =
                name.ends_with(".in") || name.contains(".in.") || name.starts_with("testcase");
            if is_input && !name.contains(".out") && !is_source(name) {
                files.push(KnownFile {
                    input: KnownInput::Text(self.folder.join(name)),
                    answer: self.answer_to(name),
                });
            }
        }
        for name in self
            .starting_with("singlegen")
            .filter(|name| is_source(name))
        {
            let answer = self.existing(format!("{name}.out"));
            files.push(KnownFile {
                input: KnownInput::Program(self.folder.join(name)),
                answer,
            });
        }
        files
    }

    fn answer_to(&self, input: &str) -> Option<PathBuf> {
        let swapped = input
            .contains(".in")
            .then(|| input.replacen(".in", ".out", 1));
        let by_extension = Path::new(input).with_extension("out").display().to_string();
        swapped
            .into_iter()
            .chain([by_extension])
            .find_map(|name| self.existing(name))
    }
}

/// The folder's name; in a testcase-ac checkout, where names repeat, its path below `testcase`.
fn identity(folder: &Path) -> Result<PathBuf> {
    let folder = folder.canonicalize().map_err(Error::io("find", folder))?;
    let checkout = folder
        .ancestors()
        .skip(1)
        .find(|above| above.ends_with("testcase"));
    let below = checkout
        .or(folder.parent())
        .and_then(|root| folder.strip_prefix(root).ok());
    Ok(below.unwrap_or(&folder).to_owned())
}
