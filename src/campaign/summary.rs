//! What a run came to.

use std::collections::BTreeSet;
use std::time::Instant;

use super::finding::Finding;
use super::forecast::Forecast;
use super::known::SkippedCase;
use super::ledger::{DoubtfulCase, Group, Ledger};
use super::timing::Timing;
use crate::base::error::Error;
use crate::corpus::Growth;

pub(crate) enum Reach {
    /// It has no instrumented build, or none that runs to its end.
    Unwatched,
    /// Too few cases have run, or the build does not say where its code is.
    Unknown,
    AllBut(BTreeSet<u32>),
}

#[derive(Default)]
pub(crate) struct Summary {
    pub ledger: Ledger,
    pub findings: Vec<Finding>,
    /// The cases in doubt, of the solvers that have no finding.
    pub doubts: Vec<DoubtfulCase>,
    /// By index of the solver, for those that ran. Empty if the run never began.
    pub timings: Vec<Option<Timing>>,
    /// By index of the solver, how its time grows, where that was measured.
    pub growths: Vec<Option<Growth>>,
    /// With this, the growths are of inputs that were scaled up by a guess.
    pub forecast: Option<Forecast>,
    /// `--time` ran out before the hunts for the slowest input were over.
    pub is_hunt_cut_short: bool,
    /// When whatever follows the run must be over too.
    pub deadline: Option<Instant>,
    /// By index of the solver, how much of it the search reached.
    pub reaches: Vec<Reach>,
    /// How many files of the corpus could not be used.
    pub bad_files: usize,
    pub skipped: Vec<SkippedCase>,
    /// How many known cases were not reached.
    pub known_left: usize,
    /// What cut the run short, which may be `Error::Interrupted`. What came before it stands.
    pub error: Option<Error>,
    /// Why the run is no pass, though it has neither an error nor a finding.
    pub no_verdict: Option<Error>,
}

impl Summary {
    /// Whether the solver has a finding, or a case in doubt.
    pub fn has_failed(&self, solver: &str) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.key.solver == solver)
            || self.doubts.iter().any(|case| case.solver() == solver)
    }

    pub fn group_of(&self, finding: &Finding) -> Option<&Group> {
        self.ledger.group(&finding.key)
    }
}
