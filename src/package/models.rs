//! Which description a package's cases are made and shrunk by. The first that works wins: the one
//! that the user wrote, the validator's, the statement's, and one inferred from examples.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::inputs::PackageInputs;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::input::description::Description;
use crate::input::statement::{Incomplete, Statement};
use crate::input::{Filter, Halt, InputModel, Probe, ShrinkPass, Source, function, lift};
use crate::problem::{FEW_EXAMPLES, Inputs, MANY_EXAMPLES};

#[derive(Default)]
pub(super) struct Models {
    /// A description that is a file of its own, and so also judges the user's inputs.
    pub written: Option<Arc<Description>>,
    pub statement: Option<Statement>,
    of_statement: OnceLock<Option<Result<Arc<Description>, Incomplete>>>,
    /// Or else why there is none.
    best: Mutex<Option<Result<Arc<InputModel>, String>>>,
}

impl Models {
    pub fn new(written: Option<Description>, statement: Option<Statement>) -> Self {
        Self {
            written: written.map(Arc::new),
            statement,
            ..Self::default()
        }
    }
}

impl PackageInputs {
    /// Legal inputs, the same for every run. A case that cannot be had is left out here, and
    /// reported when it runs.
    pub(super) fn examples(&self, generated: u64) -> Vec<String> {
        let texts = self.known.iter().filter_map(|file| file.input.read().ok()?);
        let known = texts
            .chain(self.data.examples())
            .filter_map(|text| self.read(&text).ok());
        let generated = (self as &dyn Inputs).generated_examples(generated);
        known
            .map(|reading| reading.input)
            .chain(generated)
            .collect()
    }

    pub(super) fn filter(&self) -> Option<Arc<dyn Filter>> {
        Some(self.validator.clone()?)
    }

    /// What came of reading the statement, if there is one and no description goes before it.
    pub(super) fn statement_description(&self) -> Option<&Result<Arc<Description>, Incomplete>> {
        let describe = || {
            // An interactive problem's statement does not say what its interactor reads.
            let statement = self
                .models
                .statement
                .as_ref()
                .filter(|_| !self.oracle.is_interactive);
            Some(self.describe(statement.filter(|_| self.models.written.is_none())?))
        };
        self.models.of_statement.get_or_init(describe).as_ref()
    }

    /// A generator that breaks the description shows that one of them is wrong. Its inputs stand in
    /// for the samples only if there are none.
    fn describe(&self, statement: &Statement) -> Result<Arc<Description>, Incomplete> {
        let samples = self.examples(0);
        let generated = (self as &dyn Inputs).generated_examples(FEW_EXAMPLES);
        let examples = if samples.is_empty() {
            &generated
        } else {
            &samples
        };
        let description = match &self.function {
            Some(signature) => function::describe(signature, &statement.text, examples)?,
            None => statement.describe(examples)?,
        };
        match generated
            .iter()
            .find_map(|input| description.check(input).err())
        {
            None => Ok(Arc::new(description)),
            Some(violation) => Err(Incomplete {
                cause: format!("the generator prints an input that it forbids: {violation}"),
                draft: description.text().to_owned(),
            }),
        }
    }

    /// The description that the user wrote, or else the statement's.
    pub(super) fn given_description(&self) -> Option<&Arc<Description>> {
        let written = self.models.written.as_ref();
        written.or_else(|| self.statement_description()?.as_ref().ok())
    }

    pub(super) fn best_model(&self) -> Result<Arc<InputModel>> {
        let mut best = lock(&self.models.best);
        let found = match &*best {
            Some(found) => found,
            None => best.insert(match self.find_model() {
                Err(Error::CannotDerive(cause)) => Err(cause),
                found => Ok(Arc::new(found?)),
            }),
        };
        found.clone().map_err(Error::CannotDerive)
    }

    fn find_model(&self) -> Result<InputModel> {
        let usable = |model: InputModel| -> Result<Option<InputModel>> {
            let model = model.filtered_by(self.filter());
            Ok(model.makes_a_legal_input()?.then_some(model))
        };
        if let Some(written) = self.models.written.clone() {
            return usable(InputModel::new(Source::Written, written))?.ok_or_else(|| {
                Error::Broken {
                    culprit: "the description or the validator".to_owned(),
                    cause: "the validator rejects every input that the description makes"
                        .to_owned(),
                }
            });
        }
        let mut cause = "the known inputs show no layout".to_owned();
        match self.lifted() {
            Ok(Some(lifted)) => match usable(InputModel::new(Source::Validator, lifted.into()))? {
                Some(model) => return Ok(model),
                None => {
                    cause =
                        "the validator accepts no input that was made from its bounds".to_owned()
                }
            },
            Ok(None) => {}
            Err(Error::CannotDerive(why)) => cause = why,
            Err(error) => return Err(error),
        }
        if let Some(Ok(description)) = self.statement_description()
            && let Some(model) = usable(InputModel::new(Source::Statement, description.clone()))?
        {
            return Ok(model);
        }
        let inferred = self.inferred(self.examples(MANY_EXAMPLES), self.validator.is_some());
        (inferred.map(usable).transpose()?.flatten()).ok_or(Error::CannotDerive(cause))
    }

    fn lifted(&self) -> Result<Option<Description>> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let accepts = |input: &str| validator.accepts(input).unwrap_or(false);
        let path = Path::new(validator.programs[0].name());
        let lift =
            |generated| lift::lift(path, &self.examples(generated), &accepts, &self.settings);
        // The generators would have to be built first, and most validators need no example.
        let lifted = match lift(0) {
            Err(Error::CannotDerive(_)) if !self.generators.is_empty() => lift(FEW_EXAMPLES),
            lifted => lifted,
        };
        // An interruption looks like a validator that rejects everything.
        self.settings.stop.check().and(lifted).map(Some)
    }

    fn inferred(&self, examples: Vec<String>, may_be_vague: bool) -> Option<InputModel> {
        if let Some(signature) = &self.function {
            let description = function::describe(signature, "", &examples).ok()?;
            return Some(
                InputModel::new(Source::Examples, Arc::new(description)).filtered_by(self.filter()),
            );
        }
        let model = InputModel::inferred(&examples, self.filter(), may_be_vague)?;
        // Staying close matters only where the few samples are all that is known.
        Some(
            match self.validator.is_some() || !self.generators.is_empty() {
                true => model.widened(),
                false => model,
            },
        )
    }

    /// The best model, unless it would come from a generator, whose inputs say little of any others.
    pub(super) fn model_for_any_input(&self) -> Option<Arc<InputModel>> {
        let is_general = self.is_described() || self.generators.is_empty();
        is_general.then(|| self.best_model().ok())?
    }

    /// The best model if the input follows it, and otherwise one that is inferred with its help.
    pub(super) fn model_that_takes(&self, input: &str) -> Option<Arc<InputModel>> {
        if let Some(best) = self.model_for_any_input()
            && best.description_of(input).is_some()
        {
            return Some(best);
        }
        let mut examples = self.examples(MANY_EXAMPLES);
        examples.push(input.to_owned());
        let any_text = || {
            Some(
                InputModel::of_any_text()
                    .ok()?
                    .filtered_by(Some(self.filter()?)),
            )
        };
        self.inferred(examples, true)
            .or_else(any_text)
            .map(Arc::new)
    }

    pub(super) fn draft_description(&self) -> Option<String> {
        match self.statement_description() {
            Some(Ok(description)) => Some(description.text().to_owned()),
            Some(Err(incomplete)) => Some(incomplete.draft.clone()),
            None => Some(
                self.inferred(self.examples(MANY_EXAMPLES), true)?
                    .description()
                    .text()
                    .to_owned(),
            ),
        }
    }
}

/// Shrinks by the description, where that or the validator vouches for the result.
pub(super) struct LegalEdits(pub Arc<PackageInputs>);

impl ShrinkPass for LegalEdits {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        match self.0.model_that_takes(probe.best()) {
            Some(model) if !model.is_guessed() => model.propose(probe),
            _ => Ok(()),
        }
    }
}
