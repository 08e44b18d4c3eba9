//! What a failure's own evidence suggests, with no further run.

use std::fmt;

use crate::corpus::Evidence;
use crate::text::same_tokens;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hint {
    ExitStatus,
    DebugPrints,
}

impl Hint {
    pub fn of(evidence: &Evidence) -> Option<Self> {
        if evidence.only_status_is_wrong {
            return Some(Self::ExitStatus);
        }
        let actual = evidence
            .actual
            .as_ref()
            .filter(|_| evidence.detail.is_none())?;
        let lines: Vec<&str> = actual.lines().collect();
        let extra = lines.len().checked_sub(evidence.expected.lines().count())?;
        let has_extra_text = lines[..extra].iter().any(|line| !line.trim().is_empty());
        (has_extra_text && same_tokens(&evidence.expected, &lines[extra..].join("\n")))
            .then_some(Self::DebugPrints)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::ExitStatus => {
                "the answer is right, but a judge also wants exit status 0: return 0 from main"
            }
            Self::DebugPrints => "debug prints are the likely cause: the right answer comes last",
        })
    }
}
