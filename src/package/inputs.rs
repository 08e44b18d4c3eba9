//! A package's inputs: its known cases and its generators', held to its description and validator.

use std::path::Path;
use std::sync::Arc;

use super::compare::trim_lines;
use super::known::{KnownFile, KnownInput};
use super::oracle::PackageOracle;
use super::programs::{Generator, Validator, jury};
use super::validated::{OnRejection, ValidatedModel};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::input::Enumeration;
use crate::input::derived::InputModel;
use crate::input::description::{AllInputs, Description};
use crate::input::lift::lift;
use crate::problem::{Draw, Inputs, KnownCase, Legality, Origin, Profile, Provenance, Reading};
use crate::program::outcome::{RunCost, RunMode};
use crate::program::{Call, Settings};

/// Generators get seeds below this, as on testcase-ac, so that an `int` can hold them.
const SEED_LIMIT: usize = 1_000_000_000;

/// How many generated inputs a validator is lifted on.
const GENERATED_EXAMPLES: u64 = 6;

/// A known case of this many bytes may be there to test time or memory.
const HEAVY: usize = 64 << 10;

pub(super) struct PackageInputs {
    pub name: String,
    pub version: String,
    pub generators: Vec<Generator>,
    pub description: Option<Arc<Description>>,
    pub validator: Option<Arc<Validator>>,
    pub known: Vec<KnownFile>,
    /// The known cases' answer files are checked against it.
    pub oracle: Arc<PackageOracle>,
    pub settings: Settings,
}

impl PackageInputs {
    /// Why the description or the validator rejects an input, if either does.
    fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        if let Some(description) = &self.description
            && let Err(violation) = description.check(input)
        {
            return Ok(Some(format!(
                "the description rejects the input: {violation}"
            )));
        }
        match &self.validator {
            Some(validator) => validator.objection(input, mode),
            None => Ok(None),
        }
    }

    /// The text with a final line break, or else in the first spacing that is legal. Spacing may
    /// matter in a problem that we know nothing about, so the validator chooses.
    fn legal_form(&self, text: &str) -> Result<String> {
        let mut input = text.to_owned();
        if !text.is_empty() && !text.ends_with('\n') {
            input.push('\n');
        }
        let Some(objection) = self.objection(&input, RunMode::Warm)? else {
            return Ok(input);
        };
        for input in [
            text.to_owned(),
            trim_lines(text) + "\n",
            single_spaced(text),
        ] {
            if self.objection(&input, RunMode::Warm)?.is_none() {
                return Ok(input);
            }
        }
        Err(Error::IllegalInput(objection))
    }

    fn known_case(&self, file: &KnownFile) -> Result<KnownCase> {
        let text = match &file.input {
            KnownInput::Program(path) => {
                let program = jury::build(path, &self.settings)?;
                jury::output(&program, Call::reading(""), RunMode::Cold)?
            }
            input => input.read()?.unwrap_or_default(),
        };
        let path = file.input.path().unwrap_or(Path::new("empty input"));
        let at_file = |error: Error| error.at(path.display());
        let input = self.legal_form(&text).map_err(at_file)?;
        if let Some(answer) = &file.answer {
            self.oracle
                .check_reference(&input, answer)
                .map_err(at_file)?;
        }
        Ok(KnownCase {
            name: path.file_name().unwrap_or_default().display().to_string(),
            heavy: input.len() >= HEAVY,
            input,
        })
    }

    /// The generator for a draw, and its seed.
    fn choose(&self, draw: Draw) -> Result<(&Generator, u64)> {
        let mut rng = Rng::new(draw.seed, draw.index);
        let mixed = rng.below(self.generators.len());
        match self.generators.get(draw.profile.unwrap_or(mixed)) {
            Some(generator) => Ok((generator, rng.below(SEED_LIMIT) as u64)),
            None => Err(Error::Lacks {
                owner: self.name.clone(),
                what: "generator",
            }),
        }
    }

    /// Legal inputs to lift the validator on, the same for every run. A case that cannot be had is
    /// left out here, and reported when it runs.
    fn examples(&self) -> Vec<String> {
        let texts = self.known.iter().filter_map(|file| file.input.read().ok()?);
        let known = texts.filter_map(|text| self.legal_form(&text).ok());
        let draws = (0..GENERATED_EXAMPLES).map(|index| Draw::mixed(0, index));
        known
            .chain(draws.map_while(|draw| self.generate(draw).ok()))
            .collect()
    }
}

/// Adds the final line break, and drops blanks after a row of numbers. After text they may be meant.
fn as_a_judge_writes(printed: &str) -> String {
    let mut input = String::with_capacity(printed.len() + 1);
    for line in printed.split_terminator('\n') {
        let trimmed = line.trim_end_matches(' ');
        let is_numeric = |byte: u8| byte.is_ascii_digit() || b" -.".contains(&byte);
        let is_a_row_of_numbers = || {
            trimmed.ends_with(|last: char| last.is_ascii_digit()) && trimmed.bytes().all(is_numeric)
        };
        input += if trimmed.len() < line.len() && is_a_row_of_numbers() {
            trimmed
        } else {
            line
        };
        input.push('\n');
    }
    input
}

/// The text with single spaces, and no blank lines.
fn single_spaced(text: &str) -> String {
    let spaced = text.replace(['\t', '\u{a0}'], " ");
    let lines = spaced
        .lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect()
}

impl Inputs for PackageInputs {
    fn read(&self, text: &str) -> Result<Reading> {
        Ok(Reading {
            input: self.legal_form(text)?,
            never_asked: None,
        })
    }

    fn can_validate(&self) -> bool {
        self.description.is_some() || self.validator.is_some()
    }

    fn legality(&self, origin: Origin) -> Legality {
        match origin {
            Origin::Given => Legality::Sample,
            Origin::Generated => Legality::Generator,
            _ if self.description.is_some() => Legality::Description,
            _ if self.validator.is_some() => Legality::Validator,
            // With neither, a case shrinks only to what the generators print.
            _ => Legality::Generator,
        }
    }

    fn ensure_legal(&self, input: &str) -> Result<()> {
        match self.objection(input, RunMode::Cold)? {
            Some(objection) => Err(Error::IllegalInput(objection)),
            None => Ok(()),
        }
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        self.known
            .iter()
            .map(|file| self.known_case(file))
            .collect()
    }

    fn profiles(&self) -> Vec<Profile> {
        let profile = |Generator { command, .. }: &Generator| {
            let stem = command.path.file_stem();
            let has_stem = |other: &&Generator| other.command.path.file_stem() == stem;
            let is_unique = self.generators.iter().filter(has_stem).count() == 1;
            let name = if is_unique {
                stem
            } else {
                command.path.file_name()
            };
            let name = name.unwrap_or_default().display().to_string();
            Profile {
                name: [&[name], command.arguments.as_slice()].concat().join(" "),
                about: command.to_string(),
            }
        };
        self.generators.iter().map(profile).collect()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (generator, seed) = self.choose(draw)?;
        let input = as_a_judge_writes(&generator.generate(seed)?);
        match self.objection(&input, RunMode::Warm)? {
            Some(cause) => Err(Error::Broken {
                culprit: format!("{} or its validator", generator.command),
                cause,
            }),
            None => Ok(input),
        }
    }

    fn provenance(&self, draw: Draw, input: &str) -> Result<Provenance> {
        let (generator, seed) = self.choose(draw)?;
        generator.provenance(seed, |printed| as_a_judge_writes(printed) == input)
    }

    fn cost(&self) -> RunCost {
        let generators = self.generators.iter().map(Generator::cost);
        let validator = self
            .validator
            .iter()
            .map(|validator| validator.program.cost());
        generators
            .chain(validator)
            .max()
            .unwrap_or(RunCost::InProcess)
    }

    fn describe_draw(&self, draw: Draw) -> String {
        let Ok((generator, seed)) = self.choose(draw) else {
            return format!("case {}", draw.index);
        };
        let name = &generator.command;
        format!(
            "case {} of seed {}, from {name} with seed {seed}",
            draw.index, draw.seed
        )
    }

    fn can_be_derived(&self) -> bool {
        true
    }

    fn model(&self) -> Result<Arc<dyn InputModel>> {
        let Some(validator) = self.validator.clone() else {
            return match self.description.clone() {
                Some(description) => Ok(description),
                None => Err(Error::CannotDerive(
                    "there is no description and no validator".to_owned(),
                )),
            };
        };
        let (model, on_rejection): (Arc<dyn InputModel>, _) = match self.description.clone() {
            Some(description) => (description, OnRejection::Fail),
            None => {
                let path = Path::new(validator.program.name());
                let accepts = |input: &str| validator.seems_to_accept(input);
                let lifted = lift(path, &self.examples(), &accepts, &self.settings)?;
                (Arc::new(lifted), OnRejection::DrawAgain)
            }
        };
        Ok(Arc::new(ValidatedModel {
            model,
            validator,
            on_rejection,
        }))
    }

    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>> {
        let description = self.description.as_ref().ok_or_else(|| {
            Error::CannotExhaust(
                "that needs a description of them, in format.txt or --format".to_owned(),
            )
        })?;
        Ok(Box::new(AllInputs::up_to(description, size)?))
    }

    fn version(&self) -> String {
        self.version.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generators_input_gets_its_final_line_break_and_loses_only_blanks_after_numbers() {
        assert_eq!(as_a_judge_writes("2 \n-1 0.5  \n\nab"), "2\n-1 0.5\n\nab\n");
        for kept in ["", "two words \n", ".. \n", " \n"] {
            assert_eq!(as_a_judge_writes(kept), kept);
        }
    }
}
