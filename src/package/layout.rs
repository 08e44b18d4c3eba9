//! Which file plays which part, by the names that testcase-ac gives them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::generator::GeneratorCommand;
use super::known::{KnownFile, KnownInput};
use super::listing::{Listing, is_source};
use super::metadata::{METADATA, Metadata};
use super::samples::PassedOver;
use crate::base::error::{Error, Result};
use crate::program::languages;

/// Languages that problem folders use and boardfuzz does not build.
const FOREIGN_EXTENSIONS: [&str; 2] = [".sh", ".rb"];

pub(super) const DESCRIPTION: &str = "format.txt";

pub(crate) struct Layout {
    /// What saved cases call the problem.
    pub name: String,
    /// Where to start looking for `testlib.h`.
    pub(super) home: PathBuf,
    /// Its files were named one by one, so no judge is known and the reference is a brute force.
    pub is_loose: bool,
    pub reference: Option<PathBuf>,
    /// The `correct*` files after the first.
    pub other_references: Vec<PathBuf>,
    pub generators: Vec<GeneratorCommand>,
    /// The run will be resumed or shared out, so a seed must always give the same input.
    pub must_repeat: bool,
    /// Cases will be derived, so what that needs is compiled with the rest.
    pub will_derive: bool,
    pub description: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
    pub metadata: Metadata,
}

impl Layout {
    /// Whether it is a problem folder beyond doubt, and not just has files of such names.
    pub fn is_at(folder: &Path) -> bool {
        folder.join(METADATA).is_file() && Self::of_folder(folder).is_ok()
    }

    pub fn of_folder(folder: &Path) -> Result<Self> {
        let listing = Listing::of(folder)?;
        let mut correct = listing.programs("correct")?.into_iter();
        let Some(reference) = correct.next() else {
            return Err(Error::NoProblemFolder(folder.to_owned()));
        };
        let generators = listing.programs("generator")?;
        let metadata = Metadata::read(folder)?;
        let identity = identity(folder)?;
        let mut known = listing.known_files();
        if metadata.has_no_input {
            known.push(KnownFile {
                input: KnownInput::Empty,
                answer: None,
            });
        }
        Ok(Self {
            name: format!("folder:{}", identity.display()).replace(MAIN_SEPARATOR, "/"),
            home: folder.to_owned(),
            is_loose: false,
            reference: Some(reference),
            other_references: correct.collect(),
            generators: generators.into_iter().map(Into::into).collect(),
            must_repeat: false,
            will_derive: false,
            description: listing.existing(DESCRIPTION.to_owned()),
            validator: listing.only("validator"),
            checker: listing.only("checker"),
            known,
            passed_over: Vec::new(),
            metadata,
        })
    }

    /// The folder that holds `testlib.h`: this one, the one above, or a repository's around it.
    pub(super) fn find_testlib(&self) -> Option<PathBuf> {
        let home = dunce::canonicalize(Path::new(".").join(&self.home)).ok()?;
        let nearby = home.ancestors().take(2).map(Path::to_owned);
        let mut places = nearby.chain(
            home.ancestors()
                .map(|above| above.join("third_party/testlib")),
        );
        places.find(|place| place.join("testlib.h").is_file())
    }
}

/// The parts that the files of a problem folder play.
impl Listing<'_> {
    /// The source files for a part. It is an error if it has only some that cannot be built.
    fn programs(&self, part: &str) -> Result<Vec<PathBuf>> {
        let sources = self.starting_with(part).filter(|name| is_source(name));
        let mut paths: Vec<PathBuf> = sources.map(|name| self.folder.join(name)).collect();
        paths.sort_by_key(|path| is_rarely_installed(path));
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
            .filter(|name| is_source(name))
            .min_by_key(|name| is_rarely_installed(Path::new(name)))
            .or_else(|| named.next())?;
        Some(self.folder.join(name))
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

fn is_rarely_installed(path: &Path) -> bool {
    languages::of(path).is_some_and(|language| language.is_rarely_installed)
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
