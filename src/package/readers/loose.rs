//! A problem that has no package: files that play its parts, any of which may be missing.

use std::path::{Path, PathBuf};

use super::samples::Samples;
use crate::base::error::{Error, Result};
use crate::package::generator_command::GeneratorCommand;
use crate::package::layout::Layout;
use crate::program::build::Source;

/// Begins the name of a problem that has neither a reference nor a checker.
const NAMED_AFTER_SOLVER: &str = "program:";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    Description,
    Statement,
    Samples,
}

impl Part {
    /// In the order in which messages list them.
    pub const ALL: [Self; 8] = [
        Self::Reference,
        Self::Generator,
        Self::Description,
        Self::Statement,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
        Self::Samples,
    ];
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Parts {
    pub reference: Option<PathBuf>,
    pub generators: Vec<GeneratorCommand>,
    pub description: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// The folder that holds the samples.
    pub samples: Option<PathBuf>,
}

impl Parts {
    /// Whether cases can be made, as opposed to only read from samples.
    pub fn can_generate(&self) -> bool {
        !self.generators.is_empty() || self.description.is_some() || self.validator.is_some()
    }

    /// Whether anything can tell a right output from a wrong one.
    pub fn can_judge(&self) -> bool {
        self.reference.is_some() || self.checker.is_some() || self.interactor.is_some()
    }

    /// The files that play these parts, in that order.
    pub fn files(&self, parts: &[Part]) -> Vec<&PathBuf> {
        let mut files = Vec::new();
        for part in parts {
            match part {
                Part::Reference => files.extend(&self.reference),
                Part::Generator => files.extend(self.generators.iter().map(|it| &it.path)),
                Part::Validator => files.extend(&self.validator),
                Part::Checker => files.extend(&self.checker),
                Part::Interactor => files.extend(&self.interactor),
                Part::Description => files.extend(&self.description),
                Part::Statement => files.extend(&self.statement),
                Part::Samples => files.extend(&self.samples),
            }
        }
        files
    }

    pub fn has(&self, part: Part) -> bool {
        !self.files(&[part]).is_empty()
    }

    /// Returns false if the part has its file already. There may be any number of generators.
    pub fn assign(&mut self, part: Part, file: PathBuf) -> bool {
        let single = match part {
            Part::Reference => &mut self.reference,
            Part::Validator => &mut self.validator,
            Part::Checker => &mut self.checker,
            Part::Interactor => &mut self.interactor,
            Part::Description => &mut self.description,
            Part::Statement => &mut self.statement,
            Part::Samples => &mut self.samples,
            Part::Generator => {
                self.generators.push(file.into());
                return true;
            }
        };
        let is_free = single.is_none();
        single.get_or_insert(file);
        is_free
    }

    /// Whether a program that makes a case again, or judges it, may need `testlib.h`.
    pub fn may_need_testlib(&self) -> bool {
        let parts = [
            Part::Reference,
            Part::Checker,
            Part::Interactor,
            Part::Generator,
        ];
        let mut files = self.files(&parts).into_iter();
        files.any(|file| Source::read(file).is_ok_and(|source| source.text.contains("testlib")))
    }

    /// With nothing that judges, the problem is named after `solver`.
    pub fn into_layout(self, solver: &Path) -> Result<Layout> {
        let (prefix, namesake) = match (&self.interactor, &self.reference, &self.checker) {
            (Some(interactor), ..) => ("interactor:", interactor.as_path()),
            (None, Some(reference), _) => ("reference:", reference.as_path()),
            (None, None, Some(checker)) => ("checker:", checker.as_path()),
            (None, None, None) => (NAMED_AFTER_SOLVER, solver),
        };
        let file_name = namesake.file_name().unwrap_or_default();
        let programs = self.files(&[
            Part::Reference,
            Part::Checker,
            Part::Interactor,
            Part::Validator,
            Part::Generator,
        ]);
        let home = programs.first().and_then(|file| file.parent());
        let samples = match &self.samples {
            Some(folder) => Samples::read(folder, solver)?,
            None => Samples::default(),
        };
        let folder = self.samples.as_deref().unwrap_or(solver);
        if samples.rules.is_interactive && self.interactor.is_none() {
            return Err(Error::Usage(format!(
                "{} says that the problem is interactive; name the judge's side with --interactor",
                folder.display()
            )));
        }
        Ok(Layout {
            metadata: samples.rules.metadata(folder)?,
            name: format!("{prefix}{}", file_name.display()),
            home: home.unwrap_or(Path::new("")).to_owned(),
            is_loose: true,
            known: samples.known,
            passed_over: samples.passed_over,
            reference: self.reference,
            generators: self.generators,
            description: self.description,
            validators: Vec::from_iter(self.validator),
            checker: self.checker,
            interactor: self.interactor,
            ..Layout::default()
        })
    }
}

/// Whether a saved case of this problem needs no program but the solver.
pub(crate) fn needs_only_a_solver(problem: &str) -> bool {
    problem.starts_with(NAMED_AFTER_SOLVER)
}
