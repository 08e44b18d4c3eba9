//! The readers, which find out what part each file plays and give a `Layout`.
//!
//! A new kind of package is a file like `testcase_ac.rs` and a row of `READERS`. Files that form no
//! package go through `loose`.

mod archive;
pub(crate) mod by_name;
pub(crate) mod by_number;
mod kattis;
mod library_checker;
mod listing;
mod loose;
mod polygon;
mod program_files;
mod samples;
mod testcase_ac;
mod yaml;

use std::path::{Path, PathBuf};

use super::layout::Layout;
use crate::base::error::{Error, Result};
use crate::base::folder::entries;
pub(crate) use archive::is_archive;
use listing::{Listing, is_source, lowercase_stem};
pub(crate) use loose::{Part, Parts, needs_only_a_solver};
pub(crate) use program_files::ProgramFiles;
pub(crate) use samples::{add_sample, samples_beside};

/// The file that holds an input description, in a package or beside a solver.
const DESCRIPTION: &str = "format.txt";

/// An empty file does not count, since `boardfuzz describe > format.txt` begins by making one.
fn description_in(folder: &Path) -> Option<PathBuf> {
    let has_text = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
    };
    Some(folder.join(DESCRIPTION)).filter(has_text)
}

/// A package's `statement.*`.
pub(crate) fn own_statement(folder: &Path) -> Option<PathBuf> {
    statement_in(folder, |path| lowercase_stem(path) == "statement")
}

/// Of several statements, the one in the plainest form is taken.
fn statement_in(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let listing = Listing::of(folder).ok()?;
    let is_statement = |name: &&String| is_wanted(Path::new(name)) && !is_source(name);
    let rank = |name: &&String| {
        let is_its_form = |extension: &&str| name.to_lowercase().ends_with(extension);
        let position = [".txt", ".md", ".tex", ".html", ".htm"]
            .iter()
            .position(is_its_form);
        position.unwrap_or(usize::MAX)
    };
    let name = listing.names.iter().filter(is_statement).min_by_key(rank)?;
    Some(folder.join(name))
}

struct Reader {
    /// The file by which a package of this kind is known.
    marker: &'static str,
    read: fn(&Path) -> Result<Layout>,
}

const READERS: &[Reader] = &[
    Reader {
        marker: testcase_ac::METADATA,
        read: testcase_ac::read,
    },
    Reader {
        marker: polygon::MARKER,
        read: polygon::read,
    },
    Reader {
        marker: kattis::MARKER,
        read: kattis::read,
    },
    Reader {
        marker: library_checker::MARKER,
        read: library_checker::read,
    },
];

/// What saved cases call a jury's package, whether it is a folder or an archive.
fn package_name(path: &Path) -> Result<String> {
    let path = path.canonicalize().map_err(Error::io("find", path))?;
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    Ok(format!("package:{}", name.unwrap_or_default().display()))
}

/// A limit or a factor that `file` states.
fn positive(number: Option<f64>, what: &str, file: &Path) -> Result<f64> {
    let sensible = number.filter(|number| (0.001..=1e6).contains(number));
    sensible.ok_or_else(|| {
        Error::damaged(
            file,
            format!("{what} must be a number above zero, and within reason"),
        )
    })
}

fn reader_for(folder: &Path) -> Option<&'static Reader> {
    READERS
        .iter()
        .find(|reader| folder.join(reader.marker).is_file())
}

impl Layout {
    /// Whether the folder is a package beyond doubt, and does not just have files of such names.
    pub fn is_at(folder: &Path) -> bool {
        reader_for(folder).is_some_and(|reader| (reader.read)(folder).is_ok())
    }

    /// Whether the path is meant for a package, though that may turn out to be damaged.
    pub fn is_meant(path: &Path) -> bool {
        is_archive(path) || reader_for(path).is_some()
    }

    /// Reads a folder or an archive.
    pub fn read(path: &Path) -> Result<Self> {
        if !is_archive(path) {
            return Self::of_folder(path);
        }
        let scratch = archive::unpack(path)?;
        let mut folders = [scratch.path().to_owned()]
            .into_iter()
            .chain(entries(scratch.path()));
        let lacks_a_package = || Error::Lacks {
            owner: path.display().to_string(),
            what: "problem.xml, problem.yaml or info.toml",
        };
        let folder = folders
            .find(|folder| reader_for(folder).is_some())
            .ok_or_else(lacks_a_package)?;
        let mut layout = Self::of_folder(&folder).map_err(|error| error.at(path.display()))?;
        layout
            .jury
            .as_mut()
            .ok_or_else(lacks_a_package)?
            .scratch
            .push(scratch);
        layout.name = package_name(path)?;
        Ok(layout)
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        match reader_for(folder) {
            Some(reader) => (reader.read)(folder),
            // Only testcase-ac's marker is optional.
            None => testcase_ac::read(folder),
        }
    }
}
