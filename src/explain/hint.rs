//! What a failure's own evidence suggests, with no further run.

use std::fmt;

use crate::corpus::Evidence;
use crate::problem::Basis;
use crate::text::{Leniency, same_tokens};

/// The usual ones, strictest first.
const TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Hint {
    ExitStatus,
    DebugPrints,
    /// With this, the output would have been accepted.
    Forgivable(Leniency),
}

impl Hint {
    pub fn of(evidence: &Evidence) -> Option<Self> {
        if evidence.only_status_is_wrong {
            return Some(Self::ExitStatus);
        }
        let actual = evidence
            .actual
            .as_ref()
            .filter(|_| evidence.detail.is_none() && evidence.basis.has_answer())?;
        if ends_with_the_answer(&evidence.expected, actual) {
            return Some(Self::DebugPrints);
        }
        least_leniency(&evidence.expected, actual)
            .filter(|&leniency| leniency != Leniency::NONE && evidence.basis == Basis::Answer)
            .map(Self::Forgivable)
    }
}

fn ends_with_the_answer(expected: &str, actual: &str) -> bool {
    let lines: Vec<&str> = actual.lines().collect();
    let extra = lines.len().saturating_sub(expected.lines().count());
    let has_extra_text = lines[..extra].iter().any(|line| !line.trim().is_empty());
    has_extra_text && same_tokens(expected, &lines[extra..].join("\n"))
}

fn least_leniency(expected: &str, actual: &str) -> Option<Leniency> {
    // Two whole numbers that are close are simply different.
    let has_fractions = [expected, actual].iter().any(|text| text.contains('.'));
    let tolerances = TOLERANCES.into_iter().filter(|_| has_fractions).map(Some);
    [None]
        .into_iter()
        .chain(tolerances)
        .flat_map(|tolerance| {
            [false, true].map(|ignores_case| Leniency {
                tolerance,
                ignores_case,
            })
        })
        .find(|leniency| leniency.same_tokens(expected, actual))
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExitStatus => formatter.write_str(
                "the answer is right, but a judge also wants exit status 0: return 0 from main",
            ),
            Self::DebugPrints => formatter
                .write_str("debug prints are the likely cause: the right answer comes last"),
            Self::Forgivable(leniency) => {
                let difference = match (leniency.tolerance, leniency.ignores_case) {
                    (None, _) => "upper and lower case",
                    (Some(_), false) => "the last places of numbers",
                    (Some(_), true) => "case and the last places of numbers",
                };
                write!(
                    formatter,
                    "the outputs differ only in {difference}; if the judge allows that, add {}",
                    leniency.flags().join(" ").replace('=', " ")
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_that_would_do_is_suggested() {
        let flags = |expected, actual| {
            least_leniency(expected, actual).map(|least| least.flags().join(" "))
        };
        assert_eq!(flags("Yes", "YES").unwrap(), "--ignore-case");
        assert_eq!(flags("12.0", "12.000000000").unwrap(), "--tolerance=1e-6");
        assert_eq!(flags("0.3333333", "0.333").unwrap(), "--tolerance=1e-3");
        assert_eq!(flags("1000000000", "1000000001"), None);
        assert_eq!(flags("Yes", "NO"), None);
    }
}
