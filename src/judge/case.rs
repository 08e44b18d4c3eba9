//! An input with all that the judge needs to know of it.

use std::time::Duration;

use crate::base::error::Result;
use crate::problem::{
    Basis, Doubt, Expectation, Legality, Origin, Patience, Problem, Question, ReferenceKind,
};

#[derive(Debug, Clone)]
pub(crate) struct Case {
    pub input: String,
    pub origin: Origin,
    pub legality: Legality,
    /// Empty if the basis has no answer.
    pub expected: String,
    pub basis: Basis,
    /// Why the reference has not answered.
    pub doubt: Option<Doubt>,
    pub reference_time: Duration,
}

impl Case {
    /// A case that the reference has not been asked yet.
    pub fn new(problem: &Problem, input: String, origin: Origin) -> Self {
        Self {
            input,
            origin,
            legality: problem.inputs.legality(origin),
            expected: String::new(),
            basis: Basis::Nothing,
            doubt: problem.oracle.reference_kind().map(|_| Doubt::Spared),
            reference_time: Duration::ZERO,
        }
    }

    pub fn ask_reference(&mut self, problem: &Problem, patience: Patience) -> Result<()> {
        Expectation {
            answer: self.expected,
            basis: self.basis,
            doubt: self.doubt,
            time: self.reference_time,
        } = problem.oracle.expect(Question {
            input: &self.input,
            origin: self.origin,
            patience,
            inputs: problem.inputs.as_ref(),
        })?;
        Ok(())
    }

    pub fn answered(self, problem: &Problem) -> Result<Self> {
        self.answered_with(problem, Patience::Full)
    }

    pub fn answered_with(mut self, problem: &Problem, patience: Patience) -> Result<Self> {
        self.ask_reference(problem, patience).map(|()| self)
    }

    /// Sets an answer that came from elsewhere than the reference.
    pub fn expecting(self, expected: String) -> Self {
        Self {
            expected,
            basis: Basis::Answer,
            doubt: None,
            ..self
        }
    }

    pub fn guessed(self) -> Self {
        Self {
            legality: Legality::Guessed,
            ..self
        }
    }

    /// Whether the input counts as legal only while every reference copes with it. An accepted
    /// solution copes with all that the judge asks, whereas a validator may be too lax.
    pub fn rests_on_the_references(&self, problem: &Problem) -> bool {
        let is_accepted = problem.oracle.reference_kind() == Some(ReferenceKind::Accepted);
        self.legality == Legality::Guessed || self.legality == Legality::Validator && is_accepted
    }

    /// Whether the doubt shows a guessed input to be illegal: a reference has crashed on it.
    pub fn is_shown_illegal_by(&self, doubt: &Doubt) -> bool {
        self.legality == Legality::Guessed
            && matches!(doubt, Doubt::Fails { .. })
            && !doubt.is_a_limit()
    }

    /// Whether the reference has been spared it, or has lacked the time or the memory.
    pub fn is_too_heavy(&self) -> bool {
        let is_given_up = |doubt: &Doubt| matches!(doubt, Doubt::Spared) || doubt.is_a_limit();
        self.doubt.as_ref().is_some_and(is_given_up)
    }
}
