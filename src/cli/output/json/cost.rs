//! How a cost grows, and where the time goes.

use serde::Serialize;

use crate::corpus::{self, Factor, HotLine, Law};

#[derive(Serialize)]
pub(super) struct Growth<'a> {
    exponent: f64,
    size: String,
    law: &'static str,
    /// In seconds, or in bytes for a memory finding.
    estimate: f64,
    factors: Vec<Term<'a>>,
}

#[derive(Serialize)]
struct Term<'a> {
    size: &'a str,
    value: u64,
    exponent: f64,
    /// Of an exponential.
    base: Option<f64>,
}

impl<'a> Growth<'a> {
    /// `None` if the cost was too small to measure.
    pub fn new(growth: &'a corpus::Growth) -> Option<Self> {
        let (size, exponent) = growth.driver()?;
        let term = |factor: &'a Factor| Term {
            size: &factor.name,
            value: factor.size,
            exponent: factor.exponent,
            base: match factor.law {
                Law::Exponential(base) => Some(base),
                Law::Power | Law::NLogN => None,
            },
        };
        Some(Self {
            exponent,
            size,
            law: match growth.factors.first()?.law {
                Law::Power => "power",
                Law::NLogN => "n-log-n",
                Law::Exponential(_) => "exponential",
            },
            estimate: growth.estimate,
            factors: growth.factors.iter().map(term).collect(),
        })
    }
}

#[derive(Serialize)]
pub(super) struct Cost<'a> {
    growth: Option<Growth<'a>>,
    hot_lines: &'a [HotLine],
    endless: bool,
}

impl<'a> Cost<'a> {
    pub fn new(cost: Option<&'a corpus::Cost>) -> Self {
        Self {
            growth: cost.and_then(|cost| Growth::new(cost.growth.as_ref()?)),
            hot_lines: cost.map_or(&[], |cost| &cost.hot_lines),
            endless: cost.is_some_and(|cost| cost.is_endless),
        }
    }
}
