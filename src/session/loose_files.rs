//! Which loose file plays which part: as the flags say, or else as its name does.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::os;
use crate::package::by_name::{Neighbours, part_of};
use crate::package::{GeneratorCommand, Part, Parts, samples_beside};

pub(super) struct LooseFiles {
    pub solvers: Vec<PathBuf>,
    pub parts: Parts,
}

impl LooseFiles {
    /// `given` is what the flags say.
    pub fn of(operands: &[PathBuf], given: &Parts) -> Result<Self> {
        let mut loose = Self {
            solvers: operands.to_vec(),
            parts: given.clone(),
        };
        if given.reference.is_none() || !given.can_generate() {
            loose.assign_operands(given)?;
            loose.assign_neighbours(operands)?;
        }
        if let Some(solver) = loose.solvers.first() {
            let parts = &mut loose.parts;
            let interactors = Neighbours::of(solver, operands).candidates(Part::Interactor);
            if let ([interactor], true) = (&interactors.files[..], interactors.are_for_the_solver) {
                parts.assign(Part::Interactor, interactor.clone());
            }
            // The samples that editors save for an interactive problem are one side of a dialogue.
            if parts.interactor.is_none() || !parts.can_generate() {
                parts.samples = parts.samples.take().or_else(|| samples_beside(solver));
            }
            parts.statement = parts
                .statement
                .take()
                .or_else(|| Neighbours::of(solver, &[]).statement());
        }
        Ok(loose)
    }

    pub fn has_no_parts(&self) -> bool {
        self.parts == Parts::default()
    }

    fn has_inputs(&self) -> bool {
        self.parts.can_generate() || self.parts.samples.is_some()
    }

    /// A statement may be named alone, and leaves the other parts to be found by their names.
    fn has_no_parts_but_a_statement(&self) -> bool {
        let others = Parts {
            statement: None,
            ..self.parts.clone()
        };
        others == Parts::default()
    }

    fn assign_operands(&mut self, given: &Parts) -> Result<()> {
        let files = std::mem::take(&mut self.solvers);
        // If every name suggests a part, the first file is still the solver.
        let has_plain_name = files.iter().any(|file| part_of(file).is_none());
        for (position, file) in files.into_iter().enumerate() {
            let part =
                part_of(&file).filter(|&part| !given.has(part) && (has_plain_name || position > 0));
            match part {
                Some(Part::Generator) => {
                    self.parts.generators.push(GeneratorCommand::parse(&file)?)
                }
                Some(part) if self.parts.assign(part, file.clone()) => {}
                _ => self.solvers.push(file),
            }
        }
        if self.solvers.len() < 2 || self.parts.can_judge() {
            return Ok(());
        }
        // Several solvers and nothing to judge them with. The guess is only for the error's example.
        let unclear = self.solvers.split_off(1);
        let mut guesses = unclear.iter().cloned();
        self.parts.reference = guesses.next();
        if !self.parts.can_generate() {
            self.parts.generators.extend(guesses.next().map(Into::into));
        }
        self.solvers.extend(guesses);
        Err(self.unclear(&unclear))
    }

    /// Looks beside the solver for a generator if no inputs are named, and for the other parts
    /// only if nothing at all is.
    fn assign_neighbours(&mut self, operands: &[PathBuf]) -> Result<()> {
        let Some(solver) = self.solvers.first().cloned().filter(|_| !self.has_inputs()) else {
            return Ok(());
        };
        let neighbours = Neighbours::of(&solver, operands);
        let wanted: &[Part] = match self.has_no_parts_but_a_statement() {
            true => &[
                Part::Reference,
                Part::Generator,
                Part::Validator,
                Part::Checker,
            ],
            false => &[Part::Generator],
        };
        self.parts.description = neighbours.description();
        let mut unclear = Vec::new();
        for &part in wanted {
            let candidates = neighbours.candidates(part);
            let is_needed = part == Part::Reference
                || part == Part::Generator && self.parts.description.is_none();
            if candidates.are_for_the_solver
                && (candidates.files.len() == 1 || part == Part::Generator)
            {
                for file in candidates.files {
                    self.parts.assign(part, file);
                }
            } else if let Some(first) = candidates.files.first()
                && (is_needed || candidates.are_for_the_solver)
            {
                self.parts.assign(part, first.clone());
                unclear.extend(candidates.files);
            }
        }
        if wanted.contains(&Part::Validator)
            && !self.parts.has(Part::Validator)
            && self.parts.description.is_none()
        {
            self.parts.validator = neighbours.ctd();
        }
        if unclear.is_empty() {
            Ok(())
        } else {
            Err(self.unclear(&unclear))
        }
    }

    fn unclear(&self, files: &[PathBuf]) -> Error {
        let names: Vec<String> = files
            .iter()
            .map(|file| file.display().to_string())
            .collect();
        Error::Usage(format!(
            "the names do not make clear what to do with {}. Say it in full, as in\n  {}",
            names.join(" and "),
            self.full_command()
        ))
    }

    /// With a placeholder for a reference or a generator that is still missing.
    fn full_command(&self) -> String {
        let mut words = vec!["boardfuzz".to_owned(), "fuzz".to_owned()];
        words.extend(
            self.solvers
                .iter()
                .map(|solver| solver.display().to_string()),
        );
        for (part, file) in files_of(&self.parts) {
            words.extend([flag_of(part).to_owned(), file]);
        }
        if !self.parts.can_judge() {
            words.extend(["--reference", "BRUTE"].map(str::to_owned));
        }
        if !self.parts.can_generate() {
            words.extend(["--generator", "GEN"].map(str::to_owned));
        }
        os::command_line(words)
    }

    pub fn ensure_inputs(&self) -> Result<()> {
        // An interactive problem's statement does not say what its interactor reads.
        if self.has_inputs() || self.parts.statement.is_some() && self.parts.interactor.is_none() {
            return Ok(());
        }
        let command = self.full_command();
        Err(Error::Usage(match self.solvers.first() {
            Some(solver) if self.has_no_parts() => format!(
                "the path {} does not hold exactly one puzzle's number, and no statement.txt, gen.py, format.txt or \
                 test/sample-1.in is beside it; name the puzzle first, as in `boardfuzz fuzz maze FILE` \
                 (see `boardfuzz list`), or your own files, as in\n  {command}",
                solver.display()
            ),
            _ => format!(
                "there are no inputs: it needs --statement, --generator, --format, --samples or a testlib --validator, as in\n  {command}"
            ),
        }))
    }

    /// The files whose part the flags did not give.
    pub fn beyond(&self, given: &Parts) -> Vec<(Part, String)> {
        let (given, mut files) = (files_of(given), files_of(&self.parts));
        files.retain(|file| !given.contains(file));
        files
    }

    pub fn unused_checker(&self) -> Option<PathBuf> {
        let solver = self
            .solvers
            .first()
            .filter(|_| self.parts.checker.is_none())?;
        let checkers = Neighbours::of(solver, &self.solvers).candidates(Part::Checker);
        checkers
            .files
            .into_iter()
            .next()
            .filter(|_| checkers.are_for_the_solver)
    }
}

/// Each part as its flag would give it, so a generator comes with its arguments.
fn files_of(parts: &Parts) -> Vec<(Part, String)> {
    let mut files = Vec::new();
    for part in Part::ALL {
        if part == Part::Generator {
            files.extend(parts.generators.iter().map(|it| (part, it.to_string())));
        } else {
            let paths = parts.files(&[part]).into_iter();
            files.extend(paths.map(|path| (part, path.display().to_string())));
        }
    }
    files
}

fn flag_of(part: Part) -> &'static str {
    match part {
        Part::Reference => "--reference",
        Part::Generator => "--generator",
        Part::Description => "--format",
        Part::Statement => "--statement",
        Part::Validator => "--validator",
        Part::Checker => "--checker",
        Part::Interactor => "--interactor",
        Part::Samples => "--samples",
    }
}
