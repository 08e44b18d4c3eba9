//! What a failure's own evidence suggests, with no further run.

use std::fmt;

use crate::base::text::{Leniency, same_tokens};
use crate::corpus::Evidence;
use crate::problem::Basis;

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
        Leniency::that_would_do(&evidence.expected, actual)
            .filter(|_| evidence.basis == Basis::Answer)
            .map(Self::Forgivable)
    }
}

fn ends_with_the_answer(expected: &str, actual: &str) -> bool {
    let lines: Vec<&str> = actual.lines().collect();
    let extra = lines.len().saturating_sub(expected.lines().count());
    let has_extra_text = lines[..extra].iter().any(|line| !line.trim().is_empty());
    has_extra_text && same_tokens(expected, &lines[extra..].join("\n"))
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
