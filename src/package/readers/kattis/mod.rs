//! Kattis's problem package format, in its legacy version and in that of 2025-09.

mod data;
mod problem_yaml;
mod submissions;

use std::path::{Path, PathBuf};

use super::program_files::ProgramFiles;
use super::{description_in, package_name};
use crate::base::error::{Error, Result};
use crate::base::folder::{entries, files_below};
use crate::package::compare::OwnRule;
use crate::package::default_validator::DefaultValidator;
use crate::package::layout::{Jury, Layout};
use crate::program::build::JudgeRules;
use crate::program::languages;
use data::Data;
use problem_yaml::ProblemYaml;

pub(super) const MARKER: &str = "problem.yaml";

pub(super) fn read(folder: &Path) -> Result<Layout> {
    let yaml = ProblemYaml::read(&folder.join(MARKER))?;
    if folder.join("static_validator").exists() {
        return Err(Error::unsupported(
            &folder.join("static_validator"),
            "a static validator",
        ));
    }
    let data = Data::read(&folder.join("data"), yaml.is_legacy)?;
    let mut metadata = yaml.metadata()?;
    let mut jury = Jury {
        tests: data.tests,
        statement: statement(folder),
        validator_flags: data.validator_flags,
        time_rule: yaml.time_rule()?,
        ..Jury::default()
    };
    jury.not_checked
        .extend(yaml.is_scoring().then_some("scores"));
    let unread = [
        "invalid_input",
        "invalid_inputs",
        "invalid_output",
        "valid_output",
    ];
    if unread
        .iter()
        .any(|name| folder.join("data").join(name).is_dir())
    {
        jury.not_checked
            .insert("the inputs and outputs that test the validators");
    }
    let rules = &mut metadata.judge_rules;
    add_included_files(&folder.join("include"), rules, &mut jury)?;
    jury.submissions = submissions::read(folder, &yaml, rules, &mut jury.not_checked)?;

    let mut validators = programs_in(&folder.join("input_validators"), rules)?;
    validators.extend(programs_in(&folder.join("input_format_validators"), rules)?);
    if let Some(viva) = validators
        .iter()
        .find(|path| path.extension().is_some_and(|it| it == "viva"))
    {
        return Err(Error::unsupported(viva, "a validator in VIVA"));
    }
    let own_validator = output_validator(folder, &yaml, rules)?;
    let flags = [yaml.validator_flags()?, data.output_flags].concat();
    if own_validator.is_none() {
        let default = DefaultValidator::with_flags(&flags).map_err(|cause| yaml.damaged(cause))?;
        metadata.own_rule = Some(OwnRule::Kattis(default));
    }
    metadata.checker_flags = flags;
    Ok(Layout {
        name: package_name(folder)?,
        home: folder.to_owned(),
        description: description_in(folder),
        validators,
        checker: own_validator.clone().filter(|_| !yaml.is_interactive()),
        interactor: own_validator.filter(|_| yaml.is_interactive()),
        metadata,
        jury: Some(jury),
        ..Layout::default()
    })
}

/// What a folder holds, in order of name, less what the format says to pass over.
fn members(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(['.', '-']) || name == "__pycache__"
    };
    let mut paths = Vec::from_iter(entries(folder).filter(|path| !is_hidden(path)));
    paths.sort();
    paths
}

fn programs_in(folder: &Path, rules: &mut JudgeRules) -> Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for path in members(folder) {
        programs.extend(ProgramFiles::at(&path)?.map(|files| files.enter_in(rules)));
    }
    Ok(programs)
}

fn output_validator(
    folder: &Path,
    yaml: &ProblemYaml,
    rules: &mut JudgeRules,
) -> Result<Option<PathBuf>> {
    if yaml.is_legacy && !yaml.has_custom_validation() {
        return Ok(None);
    }
    // The newer format's folder is the program, where the older one's holds programs.
    let (newer, older) = (
        folder.join("output_validator"),
        folder.join("output_validators"),
    );
    let itself = newer
        .is_dir()
        .then(|| ProgramFiles::at(&newer))
        .transpose()?;
    let mut programs = match itself.flatten() {
        Some(files) => vec![files.enter_in(rules)],
        None => [programs_in(&newer, rules)?, programs_in(&older, rules)?].concat(),
    };
    match programs.len() {
        0 if yaml.is_legacy || yaml.is_interactive() => {
            Err(yaml.damaged("it calls for an output validator, and the package has none"))
        }
        0 | 1 => Ok(programs.pop()),
        _ => Err(Error::unsupported(&older, "several output validators")),
    }
}

/// The English one if there is one, since no other of a jury's languages is understood.
fn statement(folder: &Path) -> Option<PathBuf> {
    let folders = ["statement", "problem_statement"].map(|name| folder.join(name));
    let names = [
        "problem.en.tex",
        "problem.en.md",
        "problem.tex",
        "problem.md",
        "problem.ko.tex",
        "problem.ko.md",
    ];
    let mut paths = folders
        .iter()
        .flat_map(|folder| names.map(|name| folder.join(name)));
    paths.find(|path| path.is_file())
}

fn add_included_files(folder: &Path, rules: &mut JudgeRules, jury: &mut Jury) -> Result<()> {
    for file in files_below(folder).filter(|file| !file.ends_with(".gitkeep")) {
        let is_header = file
            .extension()
            .is_some_and(|extension| extension == "h" || extension == "hpp");
        if is_header {
            jury.header_folders.extend(
                file.parent()
                    .and_then(|folder| std::path::absolute(folder).ok()),
            );
        } else if languages::of(&file).is_some() {
            rules.included.push(file);
        } else if languages::foreign_runner(&file).is_none() {
            return Err(Error::unsupported(
                &file,
                "an included file that is no source",
            ));
        }
    }
    Ok(())
}
