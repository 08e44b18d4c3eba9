//! What a run reports while it goes on.

use std::time::Duration;

use super::finding::Finding;
use super::ledger::DoubtfulCase;
use crate::base::error::Error;
use crate::corpus::CaseId;
use crate::program::outcome::SanitizerReport;

pub(crate) enum Event<'a> {
    /// A file of the corpus could not be used.
    BadFile(&'a Error),
    /// How many cases an exhaustive run has left, and how long they may take.
    Estimate { cases: u64, time: Option<Duration> },
    /// Sent many times a second.
    Progress(Progress),
    /// The first failure of a group is confirmed and saved.
    Found(&'a Finding),
    /// That failure is shrunk and explained too, as far as there was time.
    Explained(&'a Finding),
    /// What this solver now does on the saved cases that it has failed before.
    Retried { solver: &'a str, passes: bool },
    /// The first case that is in doubt. The run goes on, in search of a failure that is certain.
    InDoubt(&'a DoubtfulCase),
    /// The solver's answer was right on this input, but the sanitizers found a fault.
    UndefinedBehaviour(&'a SanitizerReport, &'a CaseId, &'a str),
}

pub(super) type Emit<'a> = &'a (dyn Fn(Event<'_>) + Sync);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Progress {
    /// Generated, saved and known cases together.
    pub cases: u64,
    pub generated: u64,
    pub findings: u64,
    pub activity: Activity,
    pub elapsed: Duration,
    /// `None` if the run has no end, or its speed is not known yet.
    pub left: Option<Duration>,
}

/// What a run is spending its time on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Cases,
    /// It is looking for a program's worst input.
    Hunting,
    /// It is giving the reference more time for some cases.
    Waiting,
    /// It is shrinking or explaining a failure.
    Explaining,
}
