//! How a solver failed on a case.

use crate::base::text::{clip, same_tokens};
use crate::program::outcome::{Fault, Kind, Outcome};

#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub kind: Kind,
    pub run: Outcome,
    /// Why the output was rejected, where comparing it with the answer does not show that.
    pub rejection: Option<String>,
    /// For a flaky failure, two different results of the same input.
    unlike: Option<[String; 2]>,
}

impl Failure {
    pub(super) fn new(run: Outcome, rejection: Option<String>) -> Self {
        Self {
            kind: run.fault.as_ref().map_or(Kind::WrongAnswer, Fault::kind),
            run,
            rejection,
            unlike: None,
        }
    }

    /// From two results of one input, where `None` is a pass.
    pub(super) fn flaky(one: Option<&Self>, other: Option<&Self>) -> Option<Self> {
        let describe = |result: Option<&Self>| match result {
            None => "the right answer".to_owned(),
            Some(failure) if failure.run.fault.is_none() => {
                format!("{:?}", clip(failure.run.output.trim(), 40))
            }
            Some(failure) => format!("a verdict of {}", failure.kind),
        };
        Some(Self {
            kind: Kind::Flaky,
            unlike: Some([one, other].map(describe)),
            ..one.or(other)?.clone()
        })
    }

    pub(super) fn are_alike(one: Option<&Self>, other: Option<&Self>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) if one.kind == other.kind => {
                // How much a program says after it is rejected depends on how soon it is stopped.
                one.kind != Kind::WrongAnswer
                    || one.run.dialogue.is_some()
                    || same_tokens(&one.run.output, &other.run.output)
            }
            _ => one.is_none() && other.is_none(),
        }
    }

    /// Whether it is the output that failed, and not the run.
    pub fn is_of_the_output(&self) -> bool {
        self.run
            .fault
            .as_ref()
            .is_none_or(Fault::is_of_the_dialogue)
    }

    /// Whether the run used up its time or its memory.
    pub fn is_costly(&self) -> bool {
        self.kind != Kind::Flaky && self.run.fault.as_ref().is_some_and(Fault::is_costly)
    }

    /// Undefined behaviour is a failure only where there is no answer to judge the output by.
    pub fn is_undefined_behaviour(&self) -> bool {
        matches!(self.run.fault, Some(Fault::Undefined(_)))
    }

    /// What happened, for people, where the output alone does not show it.
    pub fn detail(&self) -> Option<String> {
        let mut lines = Vec::new();
        if let Some([one, other]) = &self.unlike {
            lines.push(format!("the same input gave {one} and then {other}"));
        }
        lines.extend(self.run.fault.as_ref().map(Fault::to_string));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Crashes with the same signature count as one bug. Checkpoints store it.
    pub fn crash_signature(&self) -> Option<String> {
        match self
            .run
            .fault
            .as_ref()
            .filter(|_| self.kind == Kind::Crash)?
        {
            Fault::Crash(crash) => Some(crash.signature()),
            Fault::Undefined(report) => Some(format!("undefined behaviour, line {}", report.line)),
            _ => None,
        }
    }
}
