//! Judges outputs with whatever the problem has: a reference, samples' answers, a checker.

use std::sync::Arc;
use std::time::Duration;

use super::answers::Answers;
use super::compare::Comparison;
use super::programs::{Checker, Reference, jury};
use crate::base::error::{Error, Result};
use crate::base::text::{excerpt, same_tokens};
use crate::problem::{
    Basis, Disagreement, Doubt, Expectation, Oracle, Question, ReferenceKind, Ruling,
};
use crate::program::Call;
use crate::program::outcome::RunMode;

/// The number of cold runs in which the reference must repeat an answer.
const REPEATS: usize = 4;

pub(super) struct PackageOracle {
    pub reference: Option<Reference>,
    pub answers: Arc<Answers>,
    pub is_interactive: bool,
    pub checker: Option<Checker>,
    /// Where the problem says that several outputs are right.
    pub several_outputs: Option<String>,
    pub comparison: Comparison,
}

impl PackageOracle {
    /// Whether an output is right as soon as the interactor has accepted the dialogue.
    fn leaves_it_to_the_interactor(&self) -> bool {
        self.is_interactive && self.checker.is_none()
    }

    /// The reference, unless a sample has answered this input already.
    fn reference_for(&self, input: &str) -> Option<&Reference> {
        self.reference.as_ref().filter(|_| !self.answers.has(input))
    }

    /// Whether `output` will do for that answer. This skips the checker's trial.
    fn rule(&self, input: &str, answer: &str, output: &str) -> Result<Ruling> {
        match (&self.checker, &self.several_outputs) {
            (Some(checker), _) => checker.run(input, answer, output, RunMode::Warm),
            _ if self.is_interactive || self.comparison.equates(answer, output) => {
                Ok(Ruling::Accepted)
            }
            (_, Some(source)) => Ok(Ruling::Undecided(Doubt::SeveralOutputs(source.clone()))),
            (_, None) => {
                let why = "the tokens are right, but the spacing is not, and here that counts";
                Ok(Ruling::Rejected(
                    same_tokens(answer, output).then(|| why.to_owned()),
                ))
            }
        }
    }

    /// An error if the reference contradicts a known case's answer, which is in `file`.
    pub fn check_reference(&self, question: Question<'_>, answer: &str, file: &str) -> Result<()> {
        let input = question.input;
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        // If the reference gives no answer, the judge will say what that means.
        if let Ok(output) = reference.answer(question)?.answer
            && let Ruling::Rejected(_) = self.rule(input, answer, &output)?
        {
            let (answer, output) = (excerpt(answer, 6), excerpt(&output, 6));
            let cause =
                format!("it contradicts {file}, which has\n{answer}\nwhere it prints\n{output}");
            return Err(jury::broken(&reference.program, cause));
        }
        Ok(())
    }
}

impl Oracle for PackageOracle {
    fn answer(&self, input: &str) -> Result<String> {
        let reference = self.reference.as_ref().ok_or_else(|| Error::Lacks {
            owner: "the problem".to_owned(),
            what: "reference",
        })?;
        jury::output(&reference.program, Call::reading(input), RunMode::Warm)
    }

    fn reference_kind(&self) -> Option<ReferenceKind> {
        self.reference.as_ref().map(|reference| reference.kind)
    }

    fn checks_outputs(&self) -> bool {
        self.reference.is_some() || self.checker.is_some() || self.is_interactive
    }

    fn expect(&self, question: Question<'_>) -> Result<Expectation> {
        let (answer, doubt, time) = match self.reference_for(question.input) {
            Some(reference) => {
                let reply = reference.answer(question)?;
                match reply.answer {
                    Ok(answer) => (Some(answer), None, reply.time),
                    Err(doubt) => (None, Some(doubt), reply.time),
                }
            }
            None => (self.answers.to(question.input)?, None, Duration::ZERO),
        };
        if self.leaves_it_to_the_interactor() && doubt.is_none() {
            return Ok(Expectation {
                answer: String::new(),
                basis: Basis::Checker,
                doubt,
                time,
            });
        }
        let basis = match (&answer, &self.checker) {
            (Some(_), None) => Basis::Answer,
            (Some(_), Some(_)) => Basis::AnswerAndChecker,
            // Where there is a reference, the checker will want its answer.
            (None, Some(_)) if self.reference.is_none() => Basis::Checker,
            (None, _) => Basis::Nothing,
        };
        Ok(Expectation {
            answer: answer.unwrap_or_default(),
            basis,
            doubt,
            time,
        })
    }

    fn compare(&self, input: &str, expected: &str, output: &str) -> Result<Ruling> {
        if let Some(checker) = &self.checker {
            let has_answer = self.reference.is_some() || self.answers.has(input);
            return checker.rule(input, has_answer.then_some(expected), output);
        }
        self.rule(input, expected, output)
    }

    fn second_opinion(&self, disagreement: Disagreement<'_>) -> Result<Option<Doubt>> {
        let Some(reference) = self.reference_for(disagreement.input) else {
            return Ok(None);
        };
        let agree = |answer: &str, output: &str| {
            let ruling = self.rule(disagreement.input, answer, output)?;
            Ok(matches!(ruling, Ruling::Accepted))
        };
        reference.second_opinion(disagreement, agree)
    }

    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>> {
        let Some(reference) = self.reference_for(input) else {
            return Ok(None);
        };
        for _ in 0..REPEATS {
            let again = reference.answer_generously(input, RunMode::Cold)?;
            let doubt = match (again, &self.checker) {
                (Err(doubt), _) => Some(doubt),
                (Ok(again), Some(checker)) => checker.doubt(input, expected, &again)?,
                (Ok(again), None) => (!self.comparison.equates(expected, &again))
                    .then(|| Doubt::Unsteady(reference.program.name().to_owned())),
            };
            if doubt.is_some() {
                reference.forget_answers();
                return Ok(doubt);
            }
        }
        Ok(None)
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        if self.leaves_it_to_the_interactor() {
            return "rejected by the interactor";
        }
        if self.checker.is_some() {
            return "rejected by the checker";
        }
        let expected = expected.split_ascii_whitespace();
        let output = output.split_ascii_whitespace();
        let number = |token: &str| token.parse::<f64>().ok();
        let mut pairs = expected.clone().zip(output.clone());
        match pairs.find(|(expected, output)| !self.comparison.leniency.equates(expected, output)) {
            Some((expected, output)) => match number(expected).zip(number(output)) {
                Some((expected, output)) if output < expected => "a number too small",
                Some((expected, output)) if output > expected => "a number too large",
                _ => "other text",
            },
            None if output.count() < expected.count() => "too little output",
            None => "too much output",
        }
    }
}
