//! Judges outputs with whatever the problem has: a reference, samples' answers, a checker.

use std::sync::atomic::{AtomicBool, Ordering};

use super::checker::Checker;
use super::compare::Comparison;
use super::reference::Reference;
use crate::derived::{Dispute, Doubt, Weight};
use crate::error::{Error, Result};
use crate::outcome::RunMode;
use crate::problem::{Basis, Expectation, Oracle};
use crate::text::{clip, same_tokens};

/// Cold runs in which the reference must stand by an answer.
const REPEATS: usize = 4;

pub(super) struct FolderOracle {
    pub reference: Option<Reference>,
    /// Each input with its answer, which then takes the place of the reference's.
    pub samples: Vec<(String, String)>,
    pub checker: Option<Checker>,
    /// Only a loose one is tried, since a folder's keeps to testlib's rules.
    pub is_checker_untried: AtomicBool,
    /// The problem says that several outputs are right.
    pub needs_checker: bool,
    pub comparison: Comparison,
}

impl FolderOracle {
    fn sample_answer(&self, input: &str) -> Option<&String> {
        let mut samples = self.samples.iter();
        let (_, answer) = samples.find(|(sample, _)| sample.trim_end() == input.trim_end())?;
        Some(answer)
    }

    /// `None` if there is none, or if a sample has answered this input already.
    fn reference_for(&self, input: &str) -> Option<&Reference> {
        self.reference
            .as_ref()
            .filter(|_| self.sample_answer(input).is_none())
    }

    fn expecting(&self, answer: Option<String>) -> Expectation {
        let basis = match (&answer, &self.checker) {
            (Some(_), None) => Basis::Answer,
            (Some(_), Some(_)) => Basis::AnswerAndChecker,
            // Where there is a reference, the checker will want its answer.
            (None, Some(_)) if self.reference.is_none() => Basis::Checker,
            (None, _) => Basis::Nothing,
        };
        Expectation {
            answer: answer.unwrap_or_default(),
            basis,
        }
    }
}

impl Oracle for FolderOracle {
    fn answer(&self, input: &str) -> Result<String> {
        let reference = self.reference.as_ref().ok_or_else(|| Error::Lacks {
            owner: "the problem".to_owned(),
            what: "reference",
        })?;
        reference.answer(input, RunMode::Warm)
    }

    fn expect(&self, input: &str) -> Result<Expectation> {
        Ok(self.expecting(match self.reference_for(input) {
            Some(reference) => reference.try_to_answer(input)?,
            None => self.sample_answer(input).cloned(),
        }))
    }

    fn expect_derived(&self, input: &str) -> Result<Result<Expectation, Doubt>> {
        let Some(reference) = self.reference_for(input) else {
            return self.expect(input).map(Ok);
        };
        let answer = reference.panel.answer(input)?;
        Ok(answer.map(|answer| self.expecting(Some(answer))))
    }

    fn may_give_up_on(&self, input: &str) -> Option<Weight> {
        let reference = self.reference_for(input)?;
        Some(Weight::of(input)).filter(|&weight| reference.may_give_up_at(weight))
    }

    fn is_brute_force(&self) -> bool {
        self.reference
            .as_ref()
            .is_some_and(|reference| reference.is_brute_force)
    }

    fn cross_check(&self, input: &str, expected: &str) -> Result<()> {
        let Some(reference) = self.reference_for(input) else {
            return Ok(());
        };
        for _ in 0..REPEATS {
            let again = reference.answer(input, RunMode::Cold)?;
            if let Some(checker) = &self.checker {
                if let Some(why) = checker.rejection(input, expected, &again, RunMode::Cold)? {
                    return Err(Error::Broken {
                        culprit: format!("{} or {}", checker.0.name(), reference.helper.name()),
                        cause: format!("the checker rejects the reference's own answer: {why}"),
                    });
                }
            } else if !self.comparison.equates(expected, &again) {
                return Err(reference
                    .helper
                    .broken("it gave two different answers for one input"));
            }
        }
        Ok(())
    }

    fn doubt(&self, dispute: Dispute<'_>) -> Result<Option<Doubt>> {
        let Some(reference) = self.reference_for(dispute.input) else {
            return Ok(None);
        };
        reference.panel.doubt(dispute, |output| {
            self.accepts(dispute.input, dispute.expected, output)
        })
    }

    fn accepts(&self, input: &str, expected: &str, output: &str) -> Result<bool> {
        match &self.checker {
            Some(checker)
                if !output.trim().is_empty()
                    && self.is_checker_untried.swap(false, Ordering::Relaxed) =>
            {
                checker.warn_if_lax(input, expected);
                self.accepts(input, expected, output)
            }
            Some(checker) => Ok(checker
                .rejection(input, expected, output, RunMode::Warm)?
                .is_none()),
            None if self.needs_checker => Err(Error::NeedsChecker),
            None => Ok(self.comparison.equates(expected, output)),
        }
    }

    fn why_rejected(&self, input: &str, expected: &str, output: &str) -> Option<String> {
        let Some(checker) = &self.checker else {
            let why = "the tokens are right, but the spacing is not, and this judge minds";
            return same_tokens(expected, output).then(|| why.to_owned());
        };
        let reason = checker
            .rejection(input, expected, output, RunMode::Cold)
            .ok()??;
        (!reason.is_empty()).then(|| {
            format!(
                "the checker says: {}",
                clip(&reason.replace('\n', " "), 300)
            )
        })
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        if self.checker.is_some() {
            return "rejected by the checker";
        }
        let (expected, output) = (
            expected.split_ascii_whitespace(),
            output.split_ascii_whitespace(),
        );
        let number = |token: &str| token.parse::<f64>().ok();
        match expected
            .clone()
            .zip(output.clone())
            .find(|(expected, output)| !self.comparison.leniency.equates(expected, output))
        {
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
