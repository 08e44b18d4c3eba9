//! Which loose file plays which part: as the flags say, or else as its name does.

use std::path::{Path, PathBuf};

use super::problem::ProblemOptions;
use crate::base::error::{Error, Result};
use crate::cli::output::terminal;
use crate::os;
use crate::package::by_name::{Neighbours, Part, part_of};
use crate::package::{GeneratorCommand, Parts, samples_beside};

pub struct Casting {
    pub solvers: Vec<PathBuf>,
    pub parts: Parts,
    /// What the flags alone said.
    given: Parts,
}

impl Casting {
    pub fn of(files: &[PathBuf], options: &ProblemOptions) -> Result<Self> {
        let given = options.parts()?;
        let mut casting = Self {
            solvers: files.to_vec(),
            parts: given.clone(),
            given,
        };
        let is_complete = casting.given.reference.is_some() && casting.given.can_generate();
        if !is_complete {
            casting.cast_operands()?;
            casting.cast_neighbours(files)?;
        }
        if let (Some(solver), None) = (casting.solvers.first(), &casting.parts.samples) {
            casting.parts.samples = samples_beside(solver.parent().unwrap_or(Path::new("")));
        }
        Ok(casting)
    }

    pub fn is_empty(&self) -> bool {
        self.parts == Parts::default()
    }

    fn cast_operands(&mut self) -> Result<()> {
        let files = std::mem::take(&mut self.solvers);
        let has_plain_name = files.iter().any(|file| part_of(file).is_none());
        for (position, file) in files.into_iter().enumerate() {
            let part = part_of(&file)
                .filter(|&part| !self.given.has(part) && (has_plain_name || position > 0));
            match part {
                Some(Part::Generator) => {
                    self.parts.generators.push(GeneratorCommand::parse(&file)?)
                }
                Some(part) if self.parts.assign(part, file.clone()) => {}
                _ => self.solvers.push(file),
            }
        }
        if self.solvers.len() < 2 || self.parts.reference.is_some() || self.parts.checker.is_some()
        {
            return Ok(());
        }
        let unclear = self.solvers.split_off(1);
        let mut guesses = unclear.iter().cloned();
        self.parts.reference = guesses.next();
        if !self.parts.can_generate() {
            self.parts.generators.extend(guesses.next().map(Into::into));
        }
        self.solvers.extend(guesses);
        Err(self.unclear(&unclear))
    }

    /// Inputs are looked for if none are named, and judges only if nothing at all is.
    fn cast_neighbours(&mut self, taken: &[PathBuf]) -> Result<()> {
        let Some(solver) = self
            .solvers
            .first()
            .cloned()
            .filter(|_| !self.parts.can_generate() && self.parts.samples.is_none())
        else {
            return Ok(());
        };
        let neighbours = Neighbours::of(&solver, taken);
        let wanted: &[Part] = match self.is_empty() {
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
            let is_needed = matches!(part, Part::Reference)
                || matches!(part, Part::Generator) && self.parts.description.is_none();
            if candidates.are_for_the_solver
                && (candidates.files.len() == 1 || part == Part::Generator)
            {
                for file in candidates.files {
                    self.parts.assign(part, file);
                }
            } else if let Some(first) = candidates
                .files
                .first()
                .filter(|_| is_needed || candidates.are_for_the_solver)
            {
                self.parts.assign(part, first.clone());
                unclear.extend(candidates.files);
            }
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

    /// A generator that is still missing has a placeholder.
    fn full_command(&self) -> String {
        let solvers = self
            .solvers
            .iter()
            .map(|solver| solver.display().to_string());
        let mut words: Vec<String> = ["boardfuzz", "fuzz"]
            .map(str::to_owned)
            .into_iter()
            .chain(solvers)
            .collect();
        for (flag, _, file) in roles(&self.parts) {
            words.extend([flag.to_owned(), file]);
        }
        if self.parts.reference.is_none() && self.parts.checker.is_none() {
            words.extend(["--reference", "BRUTE"].map(str::to_owned));
        }
        if !self.parts.can_generate() {
            words.extend(["--generator", "GEN"].map(str::to_owned));
        }
        os::command_line(words)
    }

    pub fn ensure_inputs(&self) -> Result<()> {
        if self.parts.can_generate() || self.parts.samples.is_some() {
            return Ok(());
        }
        let command = self.full_command();
        Err(Error::Usage(
            match self.solvers.first().filter(|_| self.is_empty()) {
                Some(solver) => format!(
                    "the path {} does not hold exactly one puzzle's number, and no gen.py, format.txt or \
                 test/sample-1.in is beside it; name the puzzle first, as in `boardfuzz fuzz maze FILE` \
                 (see `boardfuzz list`), or your own files, as in\n  {command}",
                    solver.display()
                ),
                None => format!(
                    "there are no inputs: it needs --generator, --format, --samples or a testlib --validator, as in\n  {command}"
                ),
            },
        ))
    }

    /// Says which file got which part, unless the flags said it all.
    pub fn announce(&self) {
        let given = roles(&self.given);
        let taken = roles(&self.parts)
            .into_iter()
            .filter(|role| !given.contains(role));
        let taken: Vec<String> = taken
            .map(|(_, role, file)| format!("{file} as {role}"))
            .collect();
        if !taken.is_empty() {
            terminal::note(format!("taking {}", taken.join(", ")));
        }
        if let (Some(solver), None) = (self.solvers.first(), &self.parts.checker) {
            let checkers = Neighbours::of(solver, &self.solvers).candidates(Part::Checker);
            if let Some(file) = checkers
                .files
                .first()
                .filter(|_| checkers.are_for_the_solver)
            {
                let file = file.display();
                terminal::note(format!(
                    "{file} is not used; if several outputs are right, add --checker {file}"
                ));
            }
        }
    }
}

/// Each file with its flag and its part in words.
fn roles(parts: &Parts) -> Vec<(&'static str, &'static str, String)> {
    let single = |flag, role, file: &Option<PathBuf>| {
        file.as_ref()
            .map(|file| (flag, role, file.display().to_string()))
    };
    let generator = if parts.generators.len() == 1 {
        "the generator"
    } else {
        "a generator"
    };
    let generators = parts
        .generators
        .iter()
        .map(|command| ("--generator", generator, command.to_string()));
    let others = [
        single("--format", "the description", &parts.description),
        single("--validator", "the validator", &parts.validator),
        single("--checker", "the checker", &parts.checker),
        single("--samples", "the folder of samples", &parts.samples),
    ];
    let reference = single("--reference", "the reference", &parts.reference);
    reference
        .into_iter()
        .chain(generators)
        .chain(others.into_iter().flatten())
        .collect()
}
