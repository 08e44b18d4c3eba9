//! The samples of a problem that has no folder, among whatever else lies beside them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::known::{KnownFile, KnownInput};
use super::listing::{Listing, is_source};
use crate::base::error::{Error, Result};

/// Where online-judge-tools and its kin save samples.
const USUAL_FOLDERS: [&str; 2] = ["test", "tests"];

#[derive(Default)]
pub(super) struct Samples {
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
}

/// A file that looks like part of a sample, and is not taken for one.
pub(crate) enum PassedOver {
    OtherProblem(PathBuf),
    /// Editors that call the answer `.ans` keep a program's last output in `.out`.
    OutputBesideAnswer(PathBuf),
}

/// A folder of that name may hold anything, so it must have a file such as `sample-1.in`.
pub(crate) fn samples_beside(folder: &Path) -> Option<PathBuf> {
    let has_samples = |folder: &PathBuf| {
        Listing::of(folder).is_ok_and(|listing| {
            listing
                .starting_with("sample")
                .any(|name| name.ends_with(".in"))
        })
    };
    USUAL_FOLDERS
        .into_iter()
        .map(|name| folder.join(name))
        .find(has_samples)
}

impl Samples {
    /// Each `NAME.in` that is for the solver's problem, with `NAME.ans` or else `NAME.out`.
    pub fn read(folder: &Path, solver: &Path) -> Result<Self> {
        let listing = Listing::of(folder)?;
        let names = listing.names.iter();
        let mut stems: Vec<&str> = names.filter_map(|name| name.strip_suffix(".in")).collect();
        if stems.is_empty() {
            return Err(Error::Lacks {
                owner: folder.display().to_string(),
                what: "sample, such as `sample-1.in`",
            });
        }
        // So that the tenth comes after the second.
        stems.sort_by_key(|stem| (!stem.starts_with("sample"), stem.len()));

        let (own, programs) = (stem_of(solver), programs_beside(solver));
        let mut problems: BTreeSet<String> = stems
            .iter()
            .filter_map(|stem| problem_named_by(stem, &programs))
            .collect();
        let has_own = problems.contains(&own);
        // `A.py` beside `B.py` is another problem, where `fast.py` beside `slow.py` is not.
        if own.len() == 1
            && problems
                .iter()
                .any(|name| name.len() == 1 && programs.contains(name))
        {
            problems.insert(own.clone());
        }
        if problems.len() > 1 && !has_own {
            return Err(Error::Usage(format!(
                "{} has samples that are named after problems ({}), and none is named after {}; \
                 give --samples a folder with one problem's",
                folder.display(),
                Vec::from_iter(problems).join(", "),
                solver.display()
            )));
        }

        let mut samples = Self::default();
        for stem in stems {
            let input = folder.join(format!("{stem}.in"));
            if problems.len() > 1
                && problem_named_by(stem, &programs).is_some_and(|name| name != own)
            {
                samples.passed_over.push(PassedOver::OtherProblem(input));
                continue;
            }
            let [answer, output] =
                ["ans", "out"].map(|end| listing.existing(format!("{stem}.{end}")));
            if let (Some(_), Some(output)) = (&answer, &output) {
                samples
                    .passed_over
                    .push(PassedOver::OutputBesideAnswer(output.clone()));
            }
            samples.known.push(KnownFile {
                input: KnownInput::Sample(input),
                answer: answer.or(output),
            });
        }
        Ok(samples)
    }
}

fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

fn programs_beside(solver: &Path) -> Vec<String> {
    let listing = Listing::of(solver.parent().unwrap_or(Path::new("")));
    let names = listing.map_or(Vec::new(), |listing| listing.names);
    let sources = names.iter().filter(|name| is_source(name));
    sources.map(|name| stem_of(Path::new(name))).collect()
}

/// As `B_1` names `B`: by a letter and a number, or by the name of a program and perhaps a number.
fn problem_named_by(sample: &str, programs: &[String]) -> Option<String> {
    let sample = sample.to_lowercase();
    let unnumbered = sample.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = unnumbered.trim_end_matches(['_', '-', '.', ' ']);
    let is_a_letter = name.len() == 1 && name != sample && name.starts_with(char::is_alphabetic);
    let program = [&sample, name]
        .into_iter()
        .find(|name| programs.iter().any(|program| program == name));
    program.or(is_a_letter.then_some(name)).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_names_a_problem_by_its_letter_or_its_program() {
        let programs = ["c1", "knapsack", "1000"].map(str::to_owned);
        for (sample, problem) in [
            ("B_1", Some("b")),
            ("b12", Some("b")),
            ("C1-2", Some("c1")),
            ("knapsack", Some("knapsack")),
            ("1000_1", Some("1000")),
            ("a", None),
            ("1_2", None),
            ("sample-1", None),
        ] {
            assert_eq!(
                problem_named_by(sample, &programs).as_deref(),
                problem,
                "{sample}"
            );
        }
    }
}
