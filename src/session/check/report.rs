//! What a check saw.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::text::{brief, counted};
use crate::campaign::Extent;
use crate::campaign::{self, Plan, Summary};
use crate::corpus::Record;
use crate::program::outcome::Kind;

/// What a [`Check`](super::Check) saw. It displays as a message for people.
#[derive(Debug, Clone)]
#[must_use = "a report fails no test by itself: call `assert_passed`"]
pub struct Report {
    seed: u64,
    pub(super) cases: u64,
    checked: u64,
    solvers: usize,
    extent: Option<Extent>,
    /// An exhaustive run ended before its last size was complete.
    is_cut_short: bool,
    pub(super) findings: Vec<Finding>,
    timings: Vec<Timing>,
}

impl Report {
    pub(super) fn begun(seed: u64, solvers: usize) -> Self {
        Self {
            seed,
            cases: 0,
            checked: 0,
            solvers,
            extent: None,
            is_cut_short: false,
            findings: Vec::new(),
            timings: Vec::new(),
        }
    }

    pub(super) fn of(plan: &Plan<'_>, summary: &Summary) -> Self {
        let timings = plan
            .solvers
            .iter()
            .zip(&summary.timings)
            .filter_map(|(solver, timing)| {
                Some(Timing {
                    solver: solver.name().to_owned(),
                    timing: timing.clone()?,
                })
            });
        Self {
            cases: summary.ledger.cases,
            checked: summary.ledger.counts.checked,
            extent: plan.extent(summary.ledger.cases),
            is_cut_short: plan.extent(summary.ledger.cases) != plan.goal(),
            findings: summary.findings.iter().map(Finding::of).collect(),
            timings: timings.collect(),
            ..Self::begun(plan.seed, plan.solvers.len())
        }
    }

    /// Pass this to [`Check::seed`](super::Check::seed) to repeat the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many generated cases ran.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// On how many different inputs an answer was checked, known ones included.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// The size up to which every input ran, after [`Check::exhaustive`](super::Check::exhaustive).
    pub fn exhaustive(&self) -> Option<u32> {
        self.extent.as_ref().map(|extent| extent.size)
    }

    /// The first failure, shrunk.
    pub fn finding(&self) -> Option<&Finding> {
        self.findings.first()
    }

    /// The first failure of each algorithm that has one, in the order in which they were found.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// One for each algorithm, in their order. There are none if one has hung.
    pub fn timings(&self) -> &[Timing] {
        &self.timings
    }

    /// Fails a test if there is a finding.
    ///
    /// # Panics
    ///
    /// With the report as its message.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.findings.is_empty(), "{self}");
    }

    fn describe(&self, finding: &Finding) -> String {
        let whose = if self.solvers > 1 {
            format!(" of {}", finding.solver())
        } else {
            String::new()
        };
        let seed = finding
            .record
            .id
            .seed
            .map_or(String::new(), |seed| format!(" (seed {seed})"));
        let mut lines = vec![
            format!("{}{whose}{seed} on", finding.kind),
            finding.input().trim_end().to_owned(),
            format!("expected: {}", finding.expected()),
            format!("actual:   {}", finding.actual()),
        ];
        lines.extend(
            finding
                .diagnosis()
                .map(|name| format!("behaves like `{name}`")),
        );
        lines.extend(finding.saved.as_ref().map(|saved| match saved {
            Ok(file) => format!("saved as {}", file.display()),
            Err(error) => format!("not saved: {error}"),
        }));
        lines.join("\n")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self
            .findings
            .iter()
            .map(|finding| self.describe(finding))
            .collect();
        if parts.is_empty() {
            parts.push(match &self.extent {
                Some(extent) if self.is_cut_short => {
                    format!("cut short; right on every {}", extent.scope)
                }
                Some(extent) => format!("right on every {}", extent.scope),
                None => format!(
                    "no disagreement in {} (seed {})",
                    counted(self.checked, "case"),
                    self.seed
                ),
            });
        }
        parts.extend(
            self.timings
                .iter()
                .filter(|_| self.solvers > 1)
                .map(Timing::to_string),
        );
        formatter.write_str(&parts.join("\n"))
    }
}

/// How long one algorithm took a case, with the parsing of its input. It displays as one line.
#[derive(Debug, Clone)]
pub struct Timing {
    solver: String,
    timing: campaign::Timing,
}

impl Timing {
    /// The algorithm's [name](super::Check::named).
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// Of its cases.
    pub fn median(&self) -> Duration {
        self.timing.median
    }

    /// On the slowest input, measured again once the run was over.
    pub fn worst(&self) -> Duration {
        self.timing.worst
    }

    /// The judge's text of that input.
    pub fn slowest_input(&self) -> &str {
        &self.timing.slowest_input
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}: median {}, worst {}",
            self.solver,
            brief(self.median()),
            brief(self.worst())
        )
    }
}

/// An input on which an algorithm fails.
#[derive(Debug, Clone)]
pub struct Finding {
    kind: Kind,
    record: Record,
    /// If there is a corpus: the file, or why there is none.
    saved: Option<Result<PathBuf, String>>,
}

impl Finding {
    pub(super) fn new(kind: Kind, record: Record, saved: Option<Result<PathBuf, String>>) -> Self {
        Self {
            kind,
            record,
            saved,
        }
    }

    pub(super) fn of(found: &campaign::Finding) -> Self {
        let unsaved = found.unsaved.as_ref().map(|error| Err(error.to_string()));
        Self::new(
            found.key.kind,
            found.record.clone(),
            unsaved.or(found.file.clone().map(Ok)),
        )
    }

    /// The algorithm's [name](super::Check::named).
    pub fn solver(&self) -> &str {
        self.record.solver.as_deref().unwrap_or_default()
    }

    /// Where it is saved, after [`Check::corpus`](super::Check::corpus).
    pub fn file(&self) -> Option<&Path> {
        self.saved.as_ref()?.as_deref().ok()
    }

    /// How it fails.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The judge's text, which parses as a [`Maze`](crate::puzzles::maze::board::Maze) or a [`Game`](crate::puzzles::stacking::game::Game).
    pub fn input(&self) -> &str {
        &self.record.smallest().input
    }

    /// The right answer, as the judge prints it.
    pub fn expected(&self) -> &str {
        &self.record.smallest().expected
    }

    /// The algorithm's answer, or what happened in its place.
    pub fn actual(&self) -> &str {
        let evidence = self.record.smallest();
        evidence
            .detail
            .as_deref()
            .or(evidence.actual.as_deref())
            .unwrap_or_default()
    }

    /// The name of the one known mistake that the algorithm behaves like.
    pub fn diagnosis(&self) -> Option<&str> {
        self.record.diagnosis()
    }
}
