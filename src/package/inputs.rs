//! A folder's inputs: its generators and known cases, held to its validator.

use std::path::Path;
use std::sync::Arc;

use super::compare::cleaned;
use super::generator::Generator;
use super::input_checks::InputChecks;
use super::known::KnownFiles;
use super::vetted::{OnRejection, Vetted};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::input::Enumeration;
use crate::input::derived::InputModel;
use crate::input::description::AllInputs;
use crate::input::lift::LiftedValidator;
use crate::problem::{Draw, Inputs, KnownCase, Legality, Origin, Profile, Provenance, Reading};
use crate::program::outcome::{RunCost, RunMode};

/// Generators get seeds below this, as on testcase-ac, so that an `int` can hold them.
const SEED_LIMIT: usize = 1_000_000_000;

const CASES_LEARNED_FROM: u64 = 6;

pub(super) struct FolderInputs {
    pub name: String,
    pub version: String,
    pub generators: Vec<Generator>,
    pub checks: InputChecks,
    pub known: KnownFiles,
}

impl FolderInputs {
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

    /// Legal inputs, the same for every run. Whatever is wrong with the others is told when they run.
    fn own_cases(&self) -> Vec<String> {
        let samples = self.known.texts().filter_map(|text| self.read(&text).ok());
        let generated = (0..CASES_LEARNED_FROM).map_while(|index| {
            self.generate(Draw {
                profile: None,
                seed: 0,
                index,
            })
            .ok()
        });
        samples
            .map(|reading| reading.input)
            .chain(generated)
            .collect()
    }
}

/// With a final line break, and no blank after a row of numbers. After text, one may be meant.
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

/// With single spaces, and no blank lines.
fn tidied(text: &str) -> String {
    let spaced = text.replace(['\t', '\u{a0}'], " ");
    let lines = spaced
        .lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect()
}

impl Inputs for FolderInputs {
    fn read(&self, text: &str) -> Result<Reading> {
        let ends_well = text.is_empty() || text.ends_with('\n');
        let input = if ends_well {
            text.to_owned()
        } else {
            format!("{text}\n")
        };
        let Some(objection) = self.checks.objection(&input, RunMode::Warm)? else {
            return Ok(Reading {
                input,
                never_asked: None,
            });
        };
        // Spacing may matter in a problem that we know nothing about, so the validator chooses.
        for input in [text.to_owned(), cleaned(text) + "\n", tidied(text)] {
            if self.checks.objection(&input, RunMode::Warm)?.is_none() {
                return Ok(Reading {
                    input,
                    never_asked: None,
                });
            }
        }
        Err(Error::IllegalInput(objection))
    }

    fn can_validate(&self) -> bool {
        self.checks.is_known()
    }

    fn legality(&self, origin: Origin) -> Legality {
        match origin {
            Origin::Given => Legality::Sample,
            Origin::Generated => Legality::Generator,
            _ if self.checks.description.is_some() => Legality::Description,
            _ if self.checks.validator.is_some() => Legality::Validator,
            // With neither, a case shrinks only to what the generators print.
            _ => Legality::Generator,
        }
    }

    fn ensure_legal(&self, input: &str) -> Result<()> {
        match self.checks.objection(input, RunMode::Cold)? {
            Some(objection) => Err(Error::IllegalInput(objection)),
            None => Ok(()),
        }
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        self.known.cases(self)
    }

    fn profiles(&self) -> Vec<Profile> {
        let paths: Vec<&Path> = self
            .generators
            .iter()
            .map(|generator| generator.command.path.as_path())
            .collect();
        let profile = |Generator { command, .. }: &Generator| {
            let path = &command.path;
            let namesakes = paths
                .iter()
                .filter(|other| other.file_stem() == path.file_stem());
            let name = if namesakes.count() == 1 {
                path.file_stem()
            } else {
                path.file_name()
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
        match self.checks.objection(&input, RunMode::Warm)? {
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
            .checks
            .validator
            .iter()
            .map(|validator| validator.0.cost());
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
        let InputChecks {
            description,
            validator,
        } = self.checks.clone();
        if let Some(maker) = description {
            return Ok(Arc::new(Vetted {
                validator,
                on_rejection: OnRejection::Fail,
                maker,
            }));
        }
        let Some(path) = validator
            .as_ref()
            .map(|validator| Path::new(validator.0.name()))
        else {
            return Err(Error::CannotDerive(
                "there is no description and no validator".to_owned(),
            ));
        };
        let maker = Arc::new(LiftedValidator::learn(
            path,
            &self.own_cases(),
            &self.known.settings,
        )?);
        Ok(Arc::new(Vetted {
            validator,
            on_rejection: OnRejection::DrawAgain,
            maker,
        }))
    }

    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>> {
        let description = self.checks.description.as_ref().ok_or_else(|| {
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
