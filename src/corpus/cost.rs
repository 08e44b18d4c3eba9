//! What explains a case that exceeds the limit of time or of memory.

use serde::{Deserialize, Serialize};

/// Factors whose exponents are this close are taken to be one product.
const ALIKE_EXPONENTS: f64 = 0.35;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cost {
    /// Here and below, a cost is in seconds or in bytes.
    pub limit: f64,
    /// `None` if no size of the input explains the cost.
    pub growth: Option<Growth>,
    /// The largest share first.
    pub hot_lines: Vec<HotLine>,
    /// Without a growth, the time of one more run, if that ended under a longer limit.
    pub measured: Option<f64>,
    /// That run did not end either, though its input is tiny.
    pub is_endless: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Growth {
    /// The steepest first. There is none if the cost is too small to measure.
    pub factors: Vec<Factor>,
    /// The cost at the factors' sizes. It is extrapolated, and so only ever explains.
    pub estimate: f64,
    /// The name of the largest size, and the cost that was measured at each value of it.
    pub along: String,
    pub points: Vec<(u64, f64)>,
    /// The value from which on the program crashed.
    pub crashes_from: Option<u64>,
}

/// One thing that the cost grows with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Factor {
    pub name: String,
    pub size: u64,
    /// The slope on logarithmic axes, at the largest sizes that were measured.
    pub exponent: f64,
    pub law: Law,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Law {
    Power,
    NLogN,
    /// With its base.
    Exponential(f64),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct HotLine {
    pub line: u32,
    /// Of the time, from 0 to 1.
    pub share: f64,
    pub text: String,
}

impl Cost {
    /// Whether a somewhat quicker machine might keep to the limit.
    pub fn is_narrow(&self) -> bool {
        let estimate = self.growth.as_ref().map(|growth| growth.estimate);
        estimate
            .or(self.measured)
            .is_some_and(|cost| cost < 2.0 * self.limit)
    }
}

impl Growth {
    /// The size that drives the cost, which may be a product such as `n*q`, and its exponent.
    pub fn driver(&self) -> Option<(String, f64)> {
        let steepest = self.factors.first()?.exponent;
        let is_alike = |factor: &&Factor| steepest - factor.exponent <= ALIKE_EXPONENTS;
        let mut product: Vec<&Factor> = self.factors.iter().filter(is_alike).collect();
        product.sort_by_key(|factor| &factor.name);
        let names: Vec<&str> = product.iter().map(|factor| &*factor.name).collect();
        let total: f64 = product.iter().map(|factor| factor.exponent).sum();
        Some((names.join("*"), total / product.len() as f64))
    }
}

impl Factor {
    /// How many times the cost at `from` that at `to` is.
    pub fn ratio(&self, from: u64, to: u64) -> f64 {
        match self.law {
            Law::Exponential(base) => base.powf(to as f64 - from as f64),
            Law::Power | Law::NLogN => (to as f64 / from as f64).powf(self.exponent),
        }
    }
}
