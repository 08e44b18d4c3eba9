//! Why an output cannot be held against a solver. Each is something that a run has shown.

use crate::program::outcome::{Fault, SanitizerReport};

/// A run counts its cases by these messages, so they leave out what differs from case to case.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("{program} {}", ending(fault))]
    Fails { program: String, fault: Box<Fault> },
    #[error("there is no --reference and no --checker")]
    NoReference,
    #[error("the reference needs too long")]
    Spared,
    #[error("the reference has undefined behaviour at {}:{}", .0.file, .0.line)]
    Undefined(SanitizerReport),
    #[error("{0} overflows: built with wider integers, it gives the solver's answer")]
    Overflows(String),
    #[error("{0} answers otherwise under another standard of its language")]
    DependsOnDialect(String),
    #[error("{0} gives two different answers for one input")]
    Unsteady(String),
    #[error("{0} and {1} disagree")]
    Disagree(String, String),
    #[error("{checker} fails")]
    CheckerFails { checker: String, how: String },
    #[error("{checker} rejects the reference's own answer")]
    CheckerRejectsReference { checker: String, why: String },
    #[error("several outputs are right, and there is no --checker to say which")]
    SeveralOutputs(String),
    #[error("the input is guessed, and no reference has answered it")]
    Unvouched,
}

impl Doubt {
    pub fn fails(program: &str, fault: Fault) -> Self {
        Self::Fails {
            program: program.to_owned(),
            fault: Box::new(fault),
        }
    }

    /// Whether the reference ran out of time or memory, as it would again on a heavier case.
    pub fn is_a_limit(&self) -> bool {
        matches!(self, Self::Fails { fault, .. } if fault.is_costly())
    }

    /// The faulty program's own message, or the sanitizers' report on it.
    pub fn detail(&self) -> Option<String> {
        match self {
            Self::Fails { fault, .. } => Some(fault.to_string()),
            Self::Undefined(report) => Some(report.cause.clone()),
            Self::SeveralOutputs(text)
            | Self::CheckerFails { how: text, .. }
            | Self::CheckerRejectsReference { why: text, .. } => {
                Some(text.clone()).filter(|text| !text.is_empty())
            }
            _ => None,
        }
    }
}

fn ending(fault: &Fault) -> String {
    match fault {
        _ if fault.is_costly() => "passes its time or memory limit".to_owned(),
        Fault::Crash(crash) => format!("crashes ({})", crash.signature()),
        _ => format!("fails ({})", fault.kind()),
    }
}
