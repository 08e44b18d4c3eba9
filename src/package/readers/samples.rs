//! The samples of a problem that has no package, among whatever else lies beside them.
//!
//! A new way of naming sample files, such as an editor's, is a row of `LAYOUTS`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::listing::{Listing, lowercase_stem, sources_beside};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::package::known::{KnownFile, KnownInput};
use crate::package::layout::PassedOver;

/// Where a tool saves samples, and how it names them.
struct SampleLayout {
    /// The folders to look in, from the solver's own, which is `.`.
    folders: &'static [&'static str],
    /// Such a folder may hold anything, so it is taken unasked only if a file's name matches this.
    marker: &'static str,
    /// Matches the name of an input file. Its groups, joined, are the name of the sample.
    input: &'static str,
    /// What the answer file may be called, the best first. `${1}` is the first group of `input`.
    answers: &'static [&'static str],
}

const LAYOUTS: &[SampleLayout] = &[
    // online-judge-tools and its kin
    SampleLayout {
        folders: &["test", "tests"],
        marker: r"^sample.*\.in$",
        input: r"^(.*)\.in$",
        answers: &["${1}.ans", "${1}.out"],
    },
];

/// The files of one sample.
struct Sample {
    name: String,
    input: PathBuf,
    /// The files that may be its answer, the best first.
    answers: Vec<PathBuf>,
}

impl SampleLayout {
    fn find_beside(&self, solvers_folder: &Path) -> Option<PathBuf> {
        let marker = pattern(self.marker);
        let has_marker =
            |listing: Listing<'_>| listing.names.iter().any(|name| marker.is_match(name));
        let mut folders = self.folders.iter().map(|name| solvers_folder.join(name));
        folders.find(|folder| Listing::of(folder).is_ok_and(has_marker))
    }

    fn samples_in(&self, listing: &Listing<'_>) -> Vec<Sample> {
        let input = pattern(self.input);
        let sample = |file: &String| {
            let groups = input.captures(file)?;
            let answer = |template: &&str| {
                let mut name = String::new();
                groups.expand(template, &mut name);
                listing.existing(&name)
            };
            Some(Sample {
                name: groups
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|group| group.as_str())
                    .collect(),
                input: listing.folder.join(file),
                answers: self.answers.iter().filter_map(answer).collect(),
            })
        };
        listing.names.iter().filter_map(sample).collect()
    }
}

/// The folder of samples that goes with the solvers in `folder`.
pub(crate) fn samples_beside(folder: &Path) -> Option<PathBuf> {
    LAYOUTS.iter().find_map(|layout| layout.find_beside(folder))
}

#[derive(Default)]
pub(super) struct Samples {
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
}

impl Samples {
    /// The samples in `folder` that are for the solver's problem.
    pub fn read(folder: &Path, solver: &Path) -> Result<Self> {
        let listing = Listing::of(folder)?;
        let mut all: Vec<Sample> = LAYOUTS
            .iter()
            .flat_map(|layout| layout.samples_in(&listing))
            .collect();
        if all.is_empty() {
            return Err(Error::Lacks {
                owner: folder.display().to_string(),
                what: "sample, such as `sample-1.in`",
            });
        }
        // Sorting by length puts the tenth sample after the second.
        all.sort_by_key(|sample| (!sample.name.starts_with("sample"), sample.name.len()));

        let others = other_problems(&all, folder, solver)?;
        let mut samples = Self::default();
        for sample in all {
            if others.contains(&sample.name) {
                samples
                    .passed_over
                    .push(PassedOver::OtherProblem(sample.input));
                continue;
            }
            let mut answers = sample.answers.into_iter();
            samples.known.push(KnownFile {
                input: KnownInput::Sample(sample.input),
                answer: answers.next(),
            });
            samples
                .passed_over
                .extend(answers.map(PassedOver::OutputBesideAnswer));
        }
        Ok(samples)
    }
}

/// The names of the samples that are for another problem than the solver's.
fn other_problems(samples: &[Sample], folder: &Path, solver: &Path) -> Result<BTreeSet<String>> {
    let own = lowercase_stem(solver);
    let programs = Vec::from_iter(
        sources_beside(solver)
            .iter()
            .map(|path| lowercase_stem(path)),
    );
    let problem_of = |sample: &Sample| problem_named_by(&sample.name, &programs);
    let mut problems: BTreeSet<String> = samples.iter().filter_map(problem_of).collect();
    let has_own = problems.contains(&own);
    // `A.py` beside `B.py` is another problem, where `fast.py` beside `slow.py` is not.
    let is_lettered_program = |name: &String| name.len() == 1 && programs.contains(name);
    if own.len() == 1 && problems.iter().any(is_lettered_program) {
        problems.insert(own.clone());
    }
    if problems.len() <= 1 {
        return Ok(BTreeSet::new());
    }
    if !has_own {
        return Err(Error::Usage(format!(
            "{} has samples that are named after problems ({}), and none is named after {}; \
             give --samples a folder with one problem's",
            folder.display(),
            Vec::from_iter(problems).join(", "),
            solver.display()
        )));
    }
    let is_other = |sample: &&Sample| problem_of(sample).is_some_and(|name| name != own);
    Ok(samples
        .iter()
        .filter(is_other)
        .map(|sample| sample.name.clone())
        .collect())
}

/// A sample names its problem by a letter and a number, as `B_1` does, or by the name of a program
/// and perhaps a number.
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
