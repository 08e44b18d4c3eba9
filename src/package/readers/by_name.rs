//! Which part a loose file plays, going by the names that contest players give them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::by_number::number_in;
use super::listing::{is_source, lowercase_stem, sources_beside};
use super::loose::Part;
use super::{description_in, statement_in};

/// If a name has words of several parts, as `random_checker` does, the earlier part wins.
const USUAL_WORDS: [(Part, &[&str]); 5] = [
    (Part::Interactor, &["interactor"]),
    (Part::Checker, &["check", "checker", "chk"]),
    (Part::Validator, &["val", "validator", "validate"]),
    (
        Part::Reference,
        &[
            "brute",
            "bruteforce",
            "bf",
            "naive",
            "slow",
            "stupid",
            "dumb",
            "ref",
            "reference",
            "correct",
            "good",
            "ac",
            "std",
        ],
    ),
    (
        Part::Generator,
        &[
            "gen",
            "generator",
            "generate",
            "testgen",
            "rand",
            "random",
            "big",
            "large",
        ],
    ),
];

/// These words say neither which part a file plays nor for which problem.
const FILLER_WORDS: [&str; 11] = [
    "statement",
    "force",
    "sol",
    "solution",
    "test",
    "tests",
    "case",
    "cases",
    "input",
    "small",
    "max",
];

/// The words of a file's name, in lower case, and with `gen2` as `gen`.
fn words(path: &Path) -> Vec<String> {
    let stem = lowercase_stem(path);
    let word = |word: &str| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        letters if part_called(letters).is_some() => letters.to_owned(),
        _ => word.to_owned(),
    };
    let words = stem.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(word).collect()
}

fn part_called(word: &str) -> Option<Part> {
    let (part, _) = USUAL_WORDS
        .iter()
        .find(|(_, usual)| usual.contains(&word))?;
    Some(*part)
}

pub(crate) fn part_of(path: &Path) -> Option<Part> {
    let words = words(path);
    if words.iter().any(|word| word == "statement") && !is_source(&path.to_string_lossy()) {
        return Some(Part::Statement);
    }
    let mut parts = USUAL_WORDS.into_iter().map(|(part, _)| part);
    parts.find(|&part| words.iter().any(|word| part_called(word) == Some(part)))
}

/// The words that may say which problem a file is for, such as the `a` of `a_brute.py`.
fn own_words(path: &Path) -> Vec<String> {
    let mut words = words(path);
    words.retain(|word| part_called(word).is_none() && !FILLER_WORDS.contains(&word.as_str()));
    words
}

/// The files that could play a part.
pub(crate) struct Candidates {
    pub files: Vec<PathBuf>,
    /// The files are named after the solver, or after nothing but their part.
    pub are_for_the_solver: bool,
}

/// The source files beside a solver.
pub(crate) struct Neighbours<'a> {
    solver: &'a Path,
    sources: Vec<PathBuf>,
}

impl<'a> Neighbours<'a> {
    /// `taken` are files that have a part already.
    pub fn of(solver: &'a Path, taken: &[PathBuf]) -> Self {
        let mut sources = sources_beside(solver);
        sources.retain(|source| {
            !taken
                .iter()
                .any(|path| path.file_name() == source.file_name())
        });
        Self { solver, sources }
    }

    pub fn description(&self) -> Option<PathBuf> {
        description_in(self.folder())
    }

    /// A validator in checktestdata's language, which is no source file.
    pub fn ctd(&self) -> Option<PathBuf> {
        Some(self.solver.with_file_name("validator.ctd")).filter(|path| path.is_file())
    }

    /// The statement that is named after the solver, or else `statement.*`, unless several problems
    /// have a brute force here.
    pub fn statement(&self) -> Option<PathBuf> {
        let is_named = |name: Vec<String>| {
            move |path: &Path| part_of(path) == Some(Part::Statement) && own_words(path) == name
        };
        let references = self
            .sources
            .iter()
            .filter(|path| part_of(path) == Some(Part::Reference));
        let problems: BTreeSet<_> = references.map(|path| own_words(path)).collect();
        let is_shared = problems.len() > 1 && !problems.contains(&Vec::new());
        statement_in(self.folder(), is_named(own_words(self.solver)))
            .filter(|path| !own_words(path).is_empty())
            .or_else(|| statement_in(self.folder(), is_named(Vec::new())).filter(|_| !is_shared))
    }

    fn folder(&self) -> &Path {
        self.solver.parent().unwrap_or(Path::new(""))
    }

    /// Whether another numbered problem lies here, and the reference does not say which it is for.
    pub fn may_share_their_reference(&self, number: u32) -> bool {
        let number_of = |path: &PathBuf| number_in(&path.file_name()?.to_string_lossy());
        let references = self.candidates(Part::Reference).files;
        let is_for_this_one = references
            .iter()
            .any(|path| number_of(path) == Some(number));
        let mut numbers = self.sources.iter().filter_map(number_of);
        !is_for_this_one && numbers.any(|other| other != number)
    }

    pub fn candidates(&self, part: Part) -> Candidates {
        let mut files = self.sources.clone();
        files.retain(|path| part_of(path) == Some(part));
        let best_name = [own_words(self.solver), Vec::new()]
            .into_iter()
            .find(|name| files.iter().any(|path| own_words(path) == *name));
        if let Some(name) = &best_name {
            files.retain(|path| own_words(path) == *name);
        }
        Candidates {
            files,
            are_for_the_solver: best_name.is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_a_whole_word_of_the_name() {
        for (name, part) in [
            ("dir/BruteForce.java", Some(Part::Reference)),
            ("A__Generator.cpp", Some(Part::Generator)),
            ("gen2.py", Some(Part::Generator)),
            ("random_checker.py", Some(Part::Checker)),
            ("gen/genius.cpp", None),
            ("interval.py", None),
        ] {
            assert_eq!(part_of(Path::new(name)), part, "{name}");
        }
    }
}
