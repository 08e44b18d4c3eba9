//! How much work an input is for a reference.

use serde::{Deserialize, Serialize};

/// What the time that a case takes is likely to grow with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Workload {
    /// The number of tokens, or the length of the longest word if that is more.
    extent: u64,
    /// 0 if the longest number has up to 3 digits, 1 up to 7, and 2 beyond.
    magnitude: u8,
    /// The largest number, capped at 1,000.
    largest: u16,
}

impl Workload {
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

    pub fn is_at_most(self, other: Self) -> bool {
        // In a tiny input, the work depends on a number and not on the length.
        let is_lower = self.if_tiny().is_none() || self.largest <= other.largest;
        self.extent <= other.extent && self.magnitude <= other.magnitude && is_lower
    }

    /// Orders any two, where `is_at_most` may leave that open.
    pub fn weight(self) -> u64 {
        (self.extent * (1 + u64::from(self.largest))) << (10 * self.magnitude)
    }

    /// More than a brute force is written for.
    pub fn is_large(self) -> bool {
        self.extent >= 1000
    }

    /// So few and so small values that nothing could take long on them.
    pub fn is_trifling(self) -> bool {
        self.extent <= 24 && self.largest < 20
    }

    /// The extent and the largest number of an input that has only a few small ones.
    pub fn if_tiny(self) -> Option<(u64, u16)> {
        (self.extent < 8 && self.magnitude == 0).then_some((self.extent, self.largest))
    }
}
