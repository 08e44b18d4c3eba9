//! What a failure's own evidence suggests, with no further run.

use std::fmt;

use crate::corpus::Evidence;
use crate::problem::Basis;
use crate::text::{Leniency, same_tokens};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Hint {
    ExitStatus,
    DebugPrints,
    /// With this, the output would have been accepted.
    Forgivable(Leniency),
    /// As `Yes` against `NO`: a real difference, and probably a forgivable one besides.
    Capitals,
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
        let hint = match Leniency::that_would_do(&evidence.expected, actual) {
            Some(leniency) => Some(Self::Forgivable(leniency)),
            None => differ_in_capitals(&evidence.expected, actual).then_some(Self::Capitals),
        };
        hint.filter(|_| evidence.basis == Basis::Answer)
    }
}

fn ends_with_the_answer(expected: &str, actual: &str) -> bool {
    let lines: Vec<&str> = actual.lines().collect();
    let extra = lines.len().saturating_sub(expected.lines().count());
    let has_extra_text = lines[..extra].iter().any(|line| !line.trim().is_empty());
    has_extra_text && same_tokens(expected, &lines[extra..].join("\n"))
}

fn differ_in_capitals(expected: &str, actual: &str) -> bool {
    let style = |text: &str| {
        [char::is_lowercase, char::is_uppercase].map(|is_cased| text.contains(is_cased))
    };
    style(expected) != style(actual)
        && [expected, actual]
            .iter()
            .all(|text| style(text) != [false; 2])
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExitStatus => formatter.write_str(
                "the answer is right, but a judge also wants exit status 0: return 0 from main",
            ),
            Self::DebugPrints => formatter
                .write_str("debug prints are the likely cause: the right answer comes last"),
            Self::Capitals => formatter.write_str(
                "the two also use capitals differently; if the judge allows that, add --ignore-case",
            ),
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
