//! A problem's description, wherever it came from, with the validator that has the last word.

use std::sync::Arc;

use super::description::{Description, Mutation, UNCLEAR_MARK};
use super::shapes::{Dictionary, Scale, Swarm};
use super::{Halt, Probe, ShrinkPass};
use crate::base::error::Result;
use crate::base::text::clip;

const TRIAL_CASES: u64 = 100;

/// Any text, as lines. Under a validator it shrinks what has no layout that can be inferred.
const ANY_TEXT: &str = "lines times until end: line
---
0 <= lines <= 10^6
line ~ [ -~]{0,1000000}  # guessed";

/// The way in by which a description came.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Written,
    Statement,
    Validator,
    Examples,
}

impl Source {
    /// Corpus files and campaigns store these words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Written => "the description",
            Self::Statement => "the statement",
            Self::Validator => "the validator's bounds",
            Self::Examples => "the examples",
        }
    }
}

pub(crate) trait Filter: Send + Sync {
    /// Whether an input is known to be legal. One on which the validator itself fails is not.
    fn accepts(&self, input: &str) -> Result<bool>;
}

#[derive(Clone)]
pub(crate) struct InputModel {
    pub source: Source,
    /// Never empty. Samples give two, of which the first stays closer to them.
    descriptions: Vec<Arc<Description>>,
    validator: Option<Arc<dyn Filter>>,
}

impl InputModel {
    pub fn new(source: Source, description: Arc<Description>) -> Self {
        Self {
            source,
            descriptions: vec![description],
            validator: None,
        }
    }

    /// `None` if the examples share no layout. One that nearly any text would fit is taken only if
    /// `may_be_vague`.
    pub fn inferred(
        examples: &[String],
        validator: Option<Arc<dyn Filter>>,
        may_be_vague: bool,
    ) -> Option<Self> {
        let inferred = super::infer::infer(examples, validator.is_some())?;
        (inferred.is_telling || may_be_vague).then(|| Self {
            source: Source::Examples,
            descriptions: inferred.descriptions.into_iter().map(Arc::new).collect(),
            validator,
        })
    }

    pub fn of_any_text() -> Result<Self> {
        let description = Description::parse("any text", ANY_TEXT)?;
        Ok(Self::new(Source::Examples, Arc::new(description)))
    }

    pub fn filtered_by(self, validator: Option<Arc<dyn Filter>>) -> Self {
        Self { validator, ..self }
    }

    pub(super) fn with_description(&self, description: Arc<Description>) -> Self {
        Self::new(self.source, description).filtered_by(self.validator.clone())
    }

    pub(super) fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Keeps only the widest description, for a caller that need not stay close to the examples.
    pub fn widened(mut self) -> Self {
        self.descriptions.drain(..self.descriptions.len() - 1);
        self
    }

    /// The widest description, which is the one to show.
    pub fn description(&self) -> &Description {
        &self.descriptions[self.descriptions.len() - 1]
    }

    /// A hash for campaigns to store. What was worked out beside a validator has none, since that is
    /// one of the problem's programs, which have hashes of their own.
    pub fn fingerprint(&self) -> String {
        match self.validator.is_some() && self.source != Source::Written {
            true => String::new(),
            false => self.description().fingerprint(),
        }
    }

    /// Whether nothing vouches for the inputs that it makes.
    pub fn is_guessed(&self) -> bool {
        self.validator.is_none() && self.description().is_guessed()
    }

    /// The closest description that the input follows.
    pub fn description_of(&self, input: &str) -> Option<&Description> {
        let mut descriptions = self.descriptions.iter().map(Arc::as_ref);
        descriptions.find(|description| description.check(input).is_ok())
    }

    /// `None` if the swarm's choices lead to no legal input.
    pub fn generate(&self, swarm: &mut Swarm<'_>, stays_close: bool) -> Result<Option<String>> {
        let description = match stays_close {
            true => &self.descriptions[0],
            false => self.description(),
        };
        self.if_accepted(description.generate(swarm))
    }

    /// Keeps to the closest description that the parent follows. `None` if no legal input comes of it.
    pub fn mutate(&self, mutation: Mutation<'_>, swarm: &mut Swarm<'_>) -> Result<Option<String>> {
        let description = self.description_of(mutation.parent);
        self.if_accepted(description.and_then(|description| description.mutate(mutation, swarm)))
    }

    pub fn if_accepted(&self, input: Option<String>) -> Result<Option<String>> {
        match (input, &self.validator) {
            (Some(input), Some(validator)) => Ok(validator.accepts(&input)?.then_some(input)),
            (input, _) => Ok(input),
        }
    }

    /// Whether any of a few small inputs gets past the validator.
    pub fn makes_a_legal_input(&self) -> Result<bool> {
        let dictionary = Dictionary::default();
        for seed in 0..TRIAL_CASES {
            let scale = [Scale::Tiny, Scale::Small][seed as usize % 2];
            if (self.generate(&mut Swarm::new(seed, scale, &dictionary), false)?).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What a user must check before they believe a failure on this guessed input.
    pub fn what_to_check(&self, input: &str) -> String {
        if self.source != Source::Examples {
            let mut guesses: Vec<&str> = self.description().guesses().collect();
            // A sentence that was not understood is the likeliest to be broken.
            guesses.sort_by_key(|line| !line.starts_with('#'));
            let first = guesses.first().copied().unwrap_or_default();
            let first = first
                .trim_start_matches(UNCLEAR_MARK)
                .trim_start_matches(['#', ' ']);
            let more = match guesses.len() {
                ..=1 => String::new(),
                count => format!(" (`boardfuzz describe` shows all {count} guesses)"),
            };
            return format!(
                "that this input meets the statement, above all: {}{more}",
                clip(first, 200)
            );
        }
        match self.descriptions[0].check(input) {
            Ok(()) => "that the statement allows this input, which only resembles the known ones"
                .to_owned(),
            Err(unlike) => format!(
                "that the statement allows this input, which is unlike the known ones on line {}: {}",
                unlike.line, unlike.cause
            ),
        }
    }
}

impl ShrinkPass for InputModel {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        let Some(description) = self.description_of(probe.best()) else {
            return Ok(());
        };
        let validator = self.validator.as_deref();
        description.shrink(probe, &|candidate| {
            validator.is_none_or(|validator| validator.accepts(candidate).unwrap_or(false))
        })
    }
}
