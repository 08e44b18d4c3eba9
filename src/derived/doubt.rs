//! Why a derived case may be no fair test: the reference has never met its like.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::clip;

/// Each names a program of the problem. Campaigns count cases by these words.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("{0} passes its time or memory limit")]
    TooSlow(String),
    #[error("the reference passed a limit on lighter cases")]
    LikelyTooSlow,
    #[error("{program} fails ({how})")]
    Fails { program: String, how: String },
    #[error("{0} overflows or has other undefined behaviour")]
    Overflows(String),
    #[error("{0} answers otherwise under another standard of its language")]
    DependsOnDialect(String),
    #[error("{0} and {1} disagree")]
    Disagree(String, String),
    #[error("no legal input was found")]
    NoInput,
}

impl Doubt {
    /// The rest of the cause differs from case to case.
    pub fn fails(program: &str, cause: &str) -> Self {
        Self::Fails {
            program: program.to_owned(),
            how: clip(cause.lines().next().unwrap_or_default(), 60).to_string(),
        }
    }

    /// On a derived case, it is no error if a program of the problem breaks.
    pub fn excuse<T>(result: Result<Result<T, Self>>) -> Result<Result<T, Self>> {
        match result {
            Err(Error::Broken { culprit, cause }) => Ok(Err(Self::fails(&culprit, &cause))),
            other => other,
        }
    }
}

/// A solver's failure on a derived case.
#[derive(Clone, Copy)]
pub(crate) struct Dispute<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    pub output: &'a str,
    /// Its fingerprint.
    pub solver: &'a str,
}

/// What the time that a case takes is likely to grow with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Weight {
    /// Its tokens, or the length of the longest if that is more.
    extent: u64,
    /// Of its largest number: 0 up to 3 digits, 1 up to 7, and 2 beyond.
    magnitude: u8,
    /// Its largest number, if that has up to 3 digits.
    #[serde(default)]
    largest: u16,
}

impl Weight {
    pub fn of(input: &str) -> Self {
        let (mut tokens, mut longest, mut digits, mut largest) = (0, 0, 0, 0);
        for token in input.split_ascii_whitespace() {
            tokens += 1;
            match token.parse::<i128>() {
                Ok(number) => {
                    digits = digits.max(token.len());
                    largest = largest.max(number.unsigned_abs());
                }
                Err(_) => longest = longest.max(token.len()),
            }
        }
        Self {
            extent: tokens.max(longest) as u64,
            magnitude: (digits / 4).min(2) as u8,
            largest: largest.min(1000) as u16,
        }
    }

    fn is_at_most(self, other: Self) -> bool {
        // With so few tokens, it is a number that says how much work there is.
        let is_lower = !self.is_trifling() || self.largest <= other.largest;
        self.extent <= other.extent && self.magnitude <= other.magnitude && is_lower
    }

    /// More than a brute force is written for.
    pub fn is_large(self) -> bool {
        self.extent >= 1000
    }

    /// Whether it is large, or has numbers that take long to count up to.
    pub fn is_demanding(self) -> bool {
        self.is_large() || self.magnitude == 2
    }

    /// Whether the reference has passed a limit on enough cases that are no heavier.
    pub fn is_beyond(self, too_slow: &[Self]) -> bool {
        const TIMEOUTS_BELIEVED: usize = 2;
        too_slow.iter().filter(|slow| slow.is_at_most(self)).count() >= TIMEOUTS_BELIEVED
    }

    /// A program that does not end on so little is stuck, which says nothing of other cases.
    pub fn is_trifling(self) -> bool {
        self.extent < 8 && self.magnitude == 0
    }
}
