//! Judges outputs with the reference, and with the checker if there is one.

use super::checker::Checker;
use super::compare::same_output;
use super::panel::Panel;
use super::reference::Reference;
use crate::derived::{Dispute, Doubt};
use crate::error::{Error, Result};
use crate::outcome::RunMode;
use crate::problem::Oracle;
use crate::text::{clip, same_tokens};

/// Cold runs in which the reference must stand by an answer.
const REPEATS: usize = 4;

pub(super) struct FolderOracle {
    pub reference: Reference,
    pub panel: Panel,
    pub checker: Option<Checker>,
    /// The problem says that several outputs are right.
    pub needs_checker: bool,
}

impl Oracle for FolderOracle {
    fn answer(&self, input: &str) -> Result<String> {
        self.reference.answer(input, RunMode::Warm)
    }

    fn cross_check(&self, input: &str, expected: &str) -> Result<()> {
        for _ in 0..REPEATS {
            let again = self.reference.answer(input, RunMode::Cold)?;
            if let Some(checker) = &self.checker {
                if let Some(why) = checker.rejection(input, expected, &again, RunMode::Cold)? {
                    return Err(Error::Broken {
                        culprit: format!("{} or {}", checker.0.name(), self.reference.0.name()),
                        cause: format!("the checker rejects the reference's own answer: {why}"),
                    });
                }
            } else if !same_output(expected, &again) {
                return Err(self
                    .reference
                    .0
                    .broken("it gave two different answers for one input"));
            }
        }
        Ok(())
    }

    fn answer_derived(&self, input: &str) -> Result<Result<String, Doubt>> {
        self.panel.answer(input)
    }

    fn doubt(&self, dispute: Dispute<'_>) -> Result<Option<Doubt>> {
        self.panel.doubt(dispute, |output| {
            self.accepts(dispute.input, dispute.expected, output)
        })
    }

    fn accepts(&self, input: &str, expected: &str, output: &str) -> Result<bool> {
        match &self.checker {
            Some(checker) => Ok(checker
                .rejection(input, expected, output, RunMode::Warm)?
                .is_none()),
            None if self.needs_checker => Err(Error::NeedsChecker),
            None => Ok(same_output(expected, output)),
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
            .find(|(expected, output)| expected != output)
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
