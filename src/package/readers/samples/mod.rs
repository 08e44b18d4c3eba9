//! The samples of a problem that has no package, among whatever else lies beside them.

mod cph;
mod layouts;
mod other_problems;
mod stated_rules;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::listing::Listing;
use crate::base::error::{Error, Result};
use crate::base::text::same_tokens;
use crate::corpus::store;
use crate::package::known::{KnownFile, KnownInput};
use crate::package::layout::PassedOver;
use crate::package::text_file::read_text;
use layouts::{LAYOUTS, SampleFiles, SampleLayout, folder_beside};
use other_problems::other_problems;
use stated_rules::StatedRules;

/// The folder of samples that goes with a solver.
pub(crate) fn samples_beside(solver: &Path) -> Option<PathBuf> {
    let of_cph = folder_beside(solver, cph::FOLDER);
    let of_cph = cph::file_in(&of_cph, solver).map(|_| of_cph);
    of_cph.or_else(|| LAYOUTS.iter().find_map(|layout| layout.find_beside(solver)))
}

#[derive(Default)]
pub(super) struct Samples {
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
    pub rules: StatedRules,
}

fn read_json(file: &Path) -> Result<Value> {
    store::refuse_special_file(file)?;
    serde_json::from_str(&read_text(file)?).map_err(|error| Error::damaged(file, error))
}

/// The layouts that would have found this folder, or else all of them.
fn layouts_of(folder: &Path, solver: &Path) -> Vec<&'static SampleLayout> {
    let is_this = |found: PathBuf| found.canonicalize().ok() == folder.canonicalize().ok();
    let has_found_it = |layout: &&SampleLayout| layout.find_beside(solver).is_some_and(is_this);
    match Vec::from_iter(LAYOUTS.iter().filter(has_found_it)) {
        found if found.is_empty() => LAYOUTS.iter().collect(),
        found => found,
    }
}

impl Samples {
    /// The samples in `folder` that are for the solver's problem.
    pub fn read(folder: &Path, solver: &Path) -> Result<Self> {
        if let Some(file) = cph::file_in(folder, solver) {
            return cph::read(&file);
        }
        let (listing, mut seen) = (Listing::of(folder)?, HashSet::new());
        let layouts = layouts_of(folder, solver).into_iter();
        let mut all =
            Vec::from_iter(layouts.flat_map(|layout| layout.samples_in(&listing, solver)));
        all.retain(|sample| seen.insert(sample.input.clone()));
        if all.is_empty() {
            return Err(Error::Lacks {
                owner: folder.display().to_string(),
                what: "sample, such as `sample-1.in`",
            });
        }
        // Sorting by length puts the tenth sample after the second.
        all.sort_by_key(|sample| (!sample.name.starts_with("sample"), sample.name.len()));

        let others = other_problems(&all, folder, solver)?;
        let mut samples = Self {
            rules: StatedRules::beside(folder, solver),
            ..Self::default()
        };
        // An editor saves a box that was left empty as an empty file.
        let has_text =
            |file: &PathBuf| read_text(file).map_or(true, |text| !text.trim().is_empty());
        let has_real_inputs = all.iter().any(|sample| has_text(&sample.input));
        for sample in all {
            if others.contains(&sample.name) {
                samples
                    .passed_over
                    .push(PassedOver::OtherProblem(sample.input));
            } else if has_text(&sample.input) || !has_real_inputs {
                let mut answers = sample.answers.into_iter();
                samples.known.push(KnownFile {
                    input: KnownInput::Sample(sample.input),
                    answer: answers.next().filter(has_text),
                });
                samples
                    .passed_over
                    .extend(answers.map(PassedOver::OutputBesideAnswer));
            }
        }
        Ok(samples)
    }
}

/// Saves a sample as those in `folder` are saved, unless it is among them. Returns its file.
pub(crate) fn add_sample(
    folder: Option<&Path>,
    solver: &Path,
    input: &str,
    answer: Option<&str>,
) -> Result<PathBuf> {
    let known = folder
        .map(|folder| Samples::read(folder, solver))
        .transpose()?;
    let is_this = |file: &KnownFile| {
        file.input
            .read()
            .ok()
            .flatten()
            .is_some_and(|text| same_tokens(&text, input))
    };
    if let Some(file) = known
        .iter()
        .flat_map(|samples| &samples.known)
        .find(|file| is_this(file))
    {
        return Err(Error::Usage(format!(
            "it is {} already",
            file.input.place()
        )));
    }
    let answer = answer.map(|answer| format!("{}\n", answer.trim_end()));
    let folder = folder.map_or_else(|| folder_beside(solver, "."), Path::to_owned);
    if let Some(file) = cph::file_in(&folder, solver) {
        return cph::add(&file, input, answer.as_deref()).map(|()| file);
    }
    let first_sample = |layout: &'static SampleLayout| -> Option<(&SampleLayout, SampleFiles)> {
        let samples = layout.samples_in(&Listing::of(&folder).ok()?, solver);
        Some((layout, samples.into_iter().next()?))
    };
    let (layout, like) = layouts_of(&folder, solver)
        .into_iter()
        .filter(|_| known.is_some())
        .find_map(first_sample)
        .unzip();
    let paths = layout
        .unwrap_or(&LAYOUTS[0])
        .free_paths(&folder, solver, like.as_ref());
    let [input_file, answer_file] = paths.ok_or_else(|| Error::Lacks {
        owner: folder.display().to_string(),
        what: "free name for a sample",
    })?;
    store::write_text(&input_file, input)?;
    // Several tools refuse an input that has no answer file.
    store::write_text(&answer_file, &answer.unwrap_or_default())?;
    Ok(input_file)
}
