//! A program in a package, which is a file or a folder of them.

use std::path::{Path, PathBuf};

use super::listing::{Listing, is_source, lowercase_stem};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::program::build::{JudgeRules, Source};

/// Headers, notes, data and what editors and compilers leave behind. Any other file is taken for a
/// program, so that one in an unknown language is refused by name.
const NO_PROGRAMS: [&str; 23] = [
    "ans", "bak", "bin", "class", "exe", "h", "hh", "hpp", "in", "json", "log", "md", "o", "orig",
    "out", "pdf", "pyc", "swp", "template", "tex", "txt", "yaml", "yml",
];

pub(crate) struct ProgramFiles {
    pub(super) main: PathBuf,
    pub(super) others: Vec<PathBuf>,
}

impl ProgramFiles {
    /// `None` if there is no program.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        let alone = |main: PathBuf| Self {
            main,
            others: Vec::new(),
        };
        if !path.is_dir() {
            return Ok(is_program(path).then(|| alone(path.to_owned())));
        }
        let listing = Listing::of(path)?;
        if let Some(script) = listing.existing("build") {
            return Err(Error::unsupported(&script, "a program with a build script"));
        }
        if let Some(script) = listing.existing("run") {
            return Ok(Some(alone(script)));
        }
        let names = listing.names.iter().filter(|name| is_source(name));
        let mut others = Vec::from_iter(names.map(|name| path.join(name)));
        if others.is_empty() {
            let mut files = listing.names.iter().map(|name| path.join(name));
            return Ok(files.find(|file| is_program(file)).map(alone));
        }
        let stems = [
            "__main__".to_owned(),
            "main".to_owned(),
            lowercase_stem(path),
        ];
        let named = |stem: String| others.iter().position(|file| lowercase_stem(file) == stem);
        let named = stems.into_iter().find_map(named);
        let main = others.remove(
            named
                .or_else(|| position_of_the_unused(&others))
                .unwrap_or(0),
        );
        Ok(Some(Self { main, others }))
    }

    /// Makes another of its files the main one. False if it has none of that name.
    pub(super) fn start_at(&mut self, entry_point: &str) -> bool {
        let is_it = |file: &PathBuf| {
            file.ends_with(entry_point) || file.with_extension("").ends_with(entry_point)
        };
        if let Some(other) = self.others.iter_mut().find(|file| is_it(file)) {
            std::mem::swap(other, &mut self.main);
        }
        is_it(&self.main)
    }

    /// Tells the rules which files go together, and returns the one to build.
    pub fn enter_in(self, rules: &mut JudgeRules) -> PathBuf {
        let known = rules.companions_of(&self.main);
        if known.is_empty() {
            rules.companions.extend(
                self.others
                    .into_iter()
                    .map(|other| (self.main.clone(), other)),
            );
        }
        self.main
    }
}

/// The first file whose name no other mentions, since any other is imported.
fn position_of_the_unused(files: &[PathBuf]) -> Option<usize> {
    let texts = Vec::from_iter(
        files
            .iter()
            .map(|file| Source::read(file).map_or(String::new(), |it| it.text)),
    );
    (0..files.len()).find(|&own| {
        let stem = files[own].file_stem().unwrap_or_default().to_string_lossy();
        let name = pattern(&format!(
            r"\b(import|from|require|include)\b.*\b{}\b",
            regex_lite::escape(&stem)
        ));
        (texts.iter().enumerate()).all(|(other, text)| other == own || !name.is_match(text))
    })
}

fn is_program(path: &Path) -> bool {
    let may_be_code = |extension: &std::ffi::OsStr| {
        let extension = extension.to_string_lossy().to_lowercase();
        !NO_PROGRAMS.contains(&extension.as_str()) && !extension.ends_with(['~', '#'])
    };
    path.extension()
        .map_or_else(|| is_a_script(path), may_be_code)
}

fn is_a_script(path: &Path) -> bool {
    path.is_file() && Source::read(path).is_ok_and(|source| source.text.starts_with("#!"))
}
