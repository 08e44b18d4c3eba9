//! Where editors and their kin save samples, and how they name them. A new tool is a row of `LAYOUTS`.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::base::text::pattern;
use crate::package::readers::listing::Listing;

/// In each pattern and name, `{solver}` is the solver's name without its extension.
pub(super) struct SampleLayout {
    /// The folders to look in, from the solver's own, which is `.`.
    folders: &'static [&'static str],
    /// Such a folder may hold anything, so it is taken unasked only if a file's name matches this.
    marker: &'static str,
    /// Matches the name of an input file. Its group is the name of the sample.
    input: &'static str,
    /// What the answer file may be called, the best first. `{}` is the sample's name.
    answers: &'static [&'static str],
    /// The name of a new input file, with `{}` for its number.
    new_input: &'static str,
    first_number: u32,
}

/// Those that are named after the solver go first, since the others may be another problem's.
pub(super) const LAYOUTS: &[SampleLayout] = &[
    // CP Editor
    SampleLayout {
        folders: &["."],
        marker: r"^{solver}_\d+\.in$",
        input: r"^({solver}_\d+)\.in$",
        answers: &["{}.ans", "{}.out"],
        new_input: "{solver}_{}.in",
        first_number: 1,
    },
    // competitest.nvim
    SampleLayout {
        folders: &["."],
        marker: r"^{solver}_input\d+\.txt$",
        input: r"^{solver}_input(\d+)\.txt$",
        answers: &["{solver}_output{}.txt"],
        new_input: "{solver}_input{}.txt",
        first_number: 0,
    },
    // online-judge-tools and its kin
    SampleLayout {
        folders: &["test", "tests"],
        marker: r"^sample.*\.in$",
        input: r"^(.*)\.in$",
        answers: &["{}.ans", "{}.out"],
        new_input: "sample-{}.in",
        first_number: 1,
    },
    // cf-tool
    SampleLayout {
        folders: &["."],
        marker: r"^ans\d+\.txt$",
        input: r"^in(\d+)\.txt$",
        answers: &["ans{}.txt"],
        new_input: "in{}.txt",
        first_number: 1,
    },
    // atcoder-tools
    SampleLayout {
        folders: &["."],
        marker: r"^out_\d+\.txt$",
        input: r"^in_(\d+)\.txt$",
        answers: &["out_{}.txt"],
        new_input: "in_{}.txt",
        first_number: 1,
    },
    // acmX, whose `.out` is the program's own last output
    SampleLayout {
        folders: &["testcases"],
        marker: r"^\d+\.ans$",
        input: r"^(.*)\.in$",
        answers: &["{}.ans"],
        new_input: "{}.in",
        first_number: 0,
    },
];

pub(super) struct SampleFiles {
    pub name: String,
    pub input: PathBuf,
    /// The files that may be its answer, the best first.
    pub answers: Vec<PathBuf>,
}

fn stem_of(solver: &Path) -> String {
    solver.file_stem().unwrap_or_default().display().to_string()
}

fn name_from(template: &str, solver: &Path, sample: &str) -> String {
    let parts = template
        .split("{solver}")
        .map(|part| part.replace("{}", sample));
    Vec::from_iter(parts).join(&stem_of(solver))
}

fn pattern_from(template: &str, solver: &Path) -> Regex {
    pattern(&template.replace("{solver}", &regex_lite::escape(&stem_of(solver))))
}

/// The folder of that name beside the solver, where `.` is the solver's own.
pub(super) fn folder_beside(solver: &Path, name: &str) -> PathBuf {
    match solver.parent().filter(|folder| *folder != Path::new("")) {
        Some(folder) if name == "." => folder.to_owned(),
        Some(folder) => folder.join(name),
        None => name.into(),
    }
}

impl SampleLayout {
    /// The folder where this tool has saved samples for the solver.
    pub fn find_beside(&self, solver: &Path) -> Option<PathBuf> {
        let marker = pattern_from(self.marker, solver);
        let has_marker =
            |listing: Listing<'_>| listing.names.iter().any(|name| marker.is_match(name));
        let mut folders = self.folders.iter().map(|name| folder_beside(solver, name));
        folders.find(|folder| Listing::of(folder).is_ok_and(has_marker))
    }

    pub fn samples_in(&self, listing: &Listing<'_>, solver: &Path) -> Vec<SampleFiles> {
        let input = pattern_from(self.input, solver);
        let sample = |file: &String| {
            let name = input.captures(file)?[1].to_owned();
            let answer = |template: &&str| listing.existing(&name_from(template, solver, &name));
            Some(SampleFiles {
                input: listing.folder.join(file),
                answers: self.answers.iter().filter_map(answer).collect(),
                name,
            })
        };
        listing.names.iter().filter_map(sample).collect()
    }

    /// The paths of a new sample's input and answer, neither of which is taken.
    pub fn free_paths(
        &self,
        folder: &Path,
        solver: &Path,
        like: Option<&SampleFiles>,
    ) -> Option<[PathBuf; 2]> {
        let is_in_use = |template: &&&str| {
            like.is_some_and(|it| {
                it.answers.first() == Some(&folder.join(name_from(template, solver, &it.name)))
            })
        };
        let answer = self
            .answers
            .iter()
            .find(is_in_use)
            .or(self.answers.first())?;
        let paths = |number: u32| {
            let input = name_from(self.new_input, solver, &number.to_string());
            let name = pattern_from(self.input, solver).captures(&input)?[1].to_owned();
            Some([
                folder.join(input),
                folder.join(name_from(answer, solver, &name)),
            ])
        };
        (self.first_number..)
            .map_while(paths)
            .find(|paths| !paths.iter().any(|path| path.exists()))
    }
}
