//! A package's inputs: its known cases and its generators', held to its description and validator.

use std::sync::Arc;
use std::thread;

use super::known::{KnownFile, KnownInput};
use super::layout::Jury;
use super::models::Models;
use super::oracle::PackageOracle;
use super::programs::{Generator, Validator, jury};
use super::test_data::TestData;
use super::{spacing, test_checks};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::input::description::{AllInputs, Violation};
use crate::input::statement::Incomplete;
use crate::input::{Enumeration, InputModel};
use crate::problem::{
    Draw, Inputs, KnownCase, Legality, Origin, Patience, Profile, Provenance, Question, Reading,
};
use crate::program::function::Signature;
use crate::program::outcome::{RunCost, RunMode};
use crate::program::{Call, Program, Settings};

/// Generators get seeds below this, as on testcase-ac, so that an `int` can hold them.
const SEED_LIMIT: usize = 1_000_000_000;

/// A known case of this many bytes may be there to test time or memory.
const HEAVY: usize = 64 << 10;

pub(super) struct PackageInputs {
    pub name: String,
    pub version: String,
    pub generators: Vec<Generator>,
    pub models: Models,
    pub validator: Option<Arc<Validator>>,
    /// Set if a case is the arguments of this function.
    pub function: Option<Signature>,
    pub known: Vec<KnownFile>,
    pub data: TestData,
    /// The known cases' answer files are checked against it.
    pub oracle: Arc<PackageOracle>,
    pub settings: Settings,
    /// It keeps the files of an archive alive.
    pub jury: Option<Jury>,
}

impl PackageInputs {
    /// Why the description or the validator rejects an input, if either does.
    fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        match (self.description_objects(input), &self.validator) {
            (None, Some(validator)) => validator.objection(input, mode),
            (objection, _) => Ok(objection),
        }
    }

    pub fn description_objects(&self, input: &str) -> Option<String> {
        let violation = self.models.written.as_ref()?.check_stated(input).err()?;
        Some(rejection(&violation))
    }

    /// The text with a final line break, or else in the first spacing that is legal. Spacing may
    /// matter in a problem that we know nothing about, so the validator chooses.
    fn legal_form(&self, text: &str) -> Result<String> {
        let arguments = self.function.as_ref().map(|it| it.case(text)).transpose()?;
        let text = arguments.as_deref().unwrap_or(text);
        let input = spacing::ended(text);
        let Some(objection) = self.objection(&input, RunMode::Warm)? else {
            return Ok(input);
        };
        for input in spacing::respaced(text) {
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
        let at_file = |error: Error| error.at(file.input.place());
        let input = self.legal_form(&text).map_err(at_file)?;
        // A guess that a known case refutes would make cases that are all unlike the real ones.
        if let Some(description) = &self.models.written {
            let refuted = |violation| at_file(Error::IllegalInput(rejection(&violation)));
            description.check(&input).map_err(refuted)?;
        }
        if let Some((answer, place)) = file.answer()? {
            let question = Question {
                input: &input,
                origin: Origin::Given,
                patience: Patience::UnlessHopeless,
                inputs: self,
            };
            (self.oracle.check_reference(question, &answer, &place)).map_err(at_file)?;
        }
        Ok(KnownCase {
            name: file.input.name(),
            heavy: input.len() >= HEAVY,
            input,
        })
    }

    fn generated(&self, draw: Draw) -> Result<String> {
        let (generator, seed) = self.choose(draw)?;
        let input = self
            .as_a_case(&generator.generate(seed)?)
            .map_err(|error| Error::Broken {
                culprit: generator.command.to_string(),
                cause: error.to_string(),
            })?;
        match self.objection(&input, RunMode::Warm)? {
            Some(cause) => Err(Error::Broken {
                culprit: format!("{} or its validator", generator.command),
                cause,
            }),
            None => Ok(input),
        }
    }

    fn as_a_case(&self, printed: &str) -> Result<String> {
        match &self.function {
            Some(function) => function.case(printed),
            None => Ok(spacing::as_a_judge_writes(printed)),
        }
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
}

fn rejection(violation: &Violation) -> String {
    format!("the description rejects the input: {violation}")
}

impl Inputs for PackageInputs {
    fn read(&self, text: &str) -> Result<Reading> {
        Ok(Reading {
            input: self.legal_form(text)?,
            never_asked: None,
        })
    }

    fn can_validate(&self) -> bool {
        let written = self.models.written.as_ref();
        written.is_some_and(|written| !written.is_guessed()) || self.validator.is_some()
    }

    fn legality(&self, origin: Origin) -> Legality {
        let is_stated = || {
            // Beside a validator, the statement is only a way to make inputs for it.
            let goes_first = self.models.written.is_some() || self.validator.is_none();
            goes_first
                && self
                    .given_description()
                    .is_some_and(|given| !given.is_guessed())
        };
        match origin {
            Origin::Given => Legality::Sample,
            Origin::Generated => Legality::Generator,
            _ if is_stated() => Legality::Description,
            _ if self.validator.is_some() => Legality::Validator,
            // With neither, a legal case shrinks only to what the generators print.
            Origin::Shrunk => Legality::Generator,
            Origin::Derived | Origin::Mutated | Origin::Listed => Legality::Guessed,
        }
    }

    fn vouch_again(&self, input: &str, saved: Legality) -> Result<Legality> {
        // A validator has been asked already, and has the last word.
        if self.validator.is_none() {
            let Some(model) = self.model_for_any_input() else {
                return Ok(saved);
            };
            let checked = model.description().check_stated(input);
            checked.map_err(|violation| Error::IllegalInput(rejection(&violation)))?;
        }
        Ok(self.legality(Origin::Derived))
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

    fn test_names(&self) -> Vec<String> {
        self.data
            .tests
            .iter()
            .map(|test| test.name.clone())
            .collect()
    }

    fn test(&self, index: usize) -> Result<KnownCase> {
        let test = self.data.tests.get(index).ok_or_else(|| Error::Lacks {
            owner: self.name.clone(),
            what: "such test",
        })?;
        let input = test.read(&self.settings)?;
        Ok(KnownCase {
            name: test.name.clone(),
            heavy: input.len() >= HEAVY,
            input,
        })
    }

    fn objections_to_test(&self, index: usize, input: &str) -> Result<Vec<(String, String)>> {
        test_checks::objections(self, index, input)
    }

    fn small_tests(&self) -> Vec<String> {
        self.data.examples()
    }

    fn samples(&self) -> Vec<String> {
        self.examples(0)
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
        match self.generated(draw) {
            Err(error @ (Error::Broken { .. } | Error::TooLarge { .. })) if self.jury.is_some() => {
                Err(Error::NotGenerated(Box::new(error)))
            }
            generated => generated,
        }
    }

    fn provenance(&self, draw: Draw, input: &str) -> Result<Provenance> {
        let (generator, seed) = self.choose(draw)?;
        generator.provenance(seed, |printed| {
            self.as_a_case(printed).is_ok_and(|it| it == input)
        })
    }

    fn cost(&self) -> RunCost {
        let generators = self.generators.iter().map(Generator::cost);
        let validator = self
            .validator
            .iter()
            .flat_map(|validator| &validator.programs)
            .map(Program::cost);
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

    fn is_compiling(&self) -> bool {
        self.generators.iter().any(Generator::is_being_built)
    }

    fn can_be_derived(&self) -> bool {
        true
    }

    fn model(&self) -> Result<Arc<InputModel>> {
        self.best_model()
    }

    fn must_be_lifted(&self) -> bool {
        self.validator.is_some() && self.models.written.is_none()
    }

    fn compile_ahead(&self, first: Draw) {
        thread::scope(|scope| {
            scope.spawn(|| self.best_model());
            let _ = self.choose(first).map(|(generator, _)| generator.program());
        });
    }

    fn is_described(&self) -> bool {
        self.validator.is_some() || self.given_description().is_some()
    }

    fn model_of(&self, input: &str) -> Option<Arc<InputModel>> {
        self.model_that_takes(input)
    }

    fn incomplete_statement(&self) -> Option<&Incomplete> {
        // A jury's validator stands in for its statement, so nobody misses that.
        if self.jury.is_some() && self.validator.is_some() {
            return None;
        }
        self.statement_description()?.as_ref().err()
    }

    fn draft(&self) -> Option<String> {
        self.draft_description()
    }

    fn enumerate(&self, size: u32) -> Result<Box<dyn Enumeration>> {
        let description = self.given_description().ok_or_else(|| {
            Error::CannotExhaust(
                "that needs a description of them, in format.txt or --format, or a statement"
                    .to_owned(),
            )
        })?;
        let mut inputs = AllInputs::up_to(description, size)?;
        if let Some(validator) = self.filter() {
            inputs.filter(validator.as_ref())?;
        }
        Ok(Box::new(inputs))
    }

    fn version(&self) -> String {
        self.version.clone()
    }
}
