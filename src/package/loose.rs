//! A problem that has no folder: files that play its parts, any of which may be missing.

use std::path::{Path, PathBuf};

use super::generator::GeneratorCommand;
use super::layout::Layout;
use super::metadata::Metadata;
use super::samples::Samples;
use crate::base::error::Result;
use crate::program::build::Source;

/// Begins the name of a problem that has neither a reference nor a checker.
const NAMED_AFTER_SOLVER: &str = "program:";

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Parts {
    pub reference: Option<PathBuf>,
    pub generators: Vec<GeneratorCommand>,
    pub description: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// A folder.
    pub samples: Option<PathBuf>,
}

impl Parts {
    /// Whether cases can be made, as opposed to only read from samples.
    pub fn can_generate(&self) -> bool {
        !self.generators.is_empty() || self.description.is_some() || self.validator.is_some()
    }

    /// To make a case again, or to judge it.
    pub fn may_need_testlib(&self) -> bool {
        let generators = self.generators.iter().map(|generator| &generator.path);
        let mut files = self.reference.iter().chain(&self.checker).chain(generators);
        files.any(|file| Source::read(file).is_ok_and(|source| source.text.contains("testlib")))
    }

    /// `solver` gives the problem its name, if nothing judges.
    pub fn into_layout(self, solver: &Path) -> Result<Layout> {
        let (prefix, namesake) = match (&self.reference, &self.checker) {
            (Some(reference), _) => ("reference:", reference.as_path()),
            (None, Some(checker)) => ("checker:", checker.as_path()),
            (None, None) => (NAMED_AFTER_SOLVER, solver),
        };
        let generator = self.generators.first().map(|generator| &generator.path);
        let neighbour = [&self.reference, &self.checker, &self.validator]
            .into_iter()
            .flatten()
            .chain(generator)
            .next();
        let samples = self
            .samples
            .as_deref()
            .map(|folder| Samples::read(folder, solver));
        let Samples { known, passed_over } = samples.transpose()?.unwrap_or_default();
        Ok(Layout {
            name: format!(
                "{prefix}{}",
                namesake.file_name().unwrap_or_default().display()
            ),
            home: neighbour
                .and_then(|file| file.parent())
                .unwrap_or(Path::new(""))
                .to_owned(),
            is_loose: true,
            known,
            passed_over,
            reference: self.reference,
            other_references: Vec::new(),
            generators: self.generators,
            must_repeat: false,
            will_derive: false,
            description: self.description,
            validator: self.validator,
            checker: self.checker,
            metadata: Metadata::default(),
        })
    }
}

/// Whether a saved case of this problem needs no program but the solver.
pub(crate) fn needs_only_a_solver(problem: &str) -> bool {
    problem.starts_with(NAMED_AFTER_SOLVER)
}
