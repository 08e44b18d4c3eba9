//! Every JSON document. Scripts rely on these fields: add to them, but never take one away.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::commands;
use crate::campaign::derived_tally::SkippedGroup;
use crate::campaign::ledger::{Group, Ledger};
use crate::campaign::status::{Campaign, GroupStatus, Health, ShardStatus};
use crate::campaign::{GroupFinding, Plan, Shard, Summary, Timing};
use crate::corpus::{Evidence, Explanation, Plain, Record};
use crate::error::Error;
use crate::explain::Hint;
use crate::outcome::Kind;
use crate::problem::Basis;

fn path_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// An interruption is no error: it has its own exit status.
pub fn error_text(error: Option<&Error>) -> Option<String> {
    error
        .filter(|error| !matches!(error, Error::Interrupted))
        .map(Error::to_string)
}

/// For a command that failed before it had anything else to say.
#[derive(Serialize)]
pub struct OnlyError {
    error: String,
}

impl OnlyError {
    pub fn new(error: &Error) -> Self {
        Self {
            error: error.to_string(),
        }
    }
}

/// The fields that a failure has in every command.
#[derive(Serialize, Clone)]
pub struct Failure<'a> {
    solver: &'a str,
    kind: Kind,
    input: &'a str,
    expected: &'a str,
    actual: Option<&'a str>,
    detail: Option<&'a str>,
    stderr: Option<&'a str>,
    judged_by: Basis,
    hint: Option<String>,
    file: Option<String>,
    diagnosis: Option<&'a str>,
    candidates: &'a [String],
}

impl<'a> Failure<'a> {
    pub fn new(
        solver: &'a str,
        kind: Kind,
        evidence: &'a Evidence,
        explanation: Option<&'a Explanation>,
        file: Option<&Path>,
    ) -> Self {
        Self {
            solver,
            kind,
            input: &evidence.input,
            expected: &evidence.expected,
            actual: evidence.actual.as_deref(),
            detail: evidence.detail.as_deref(),
            stderr: evidence.stderr.as_deref(),
            judged_by: evidence.basis,
            hint: Hint::of(evidence).map(|hint| hint.to_string()),
            file: file.map(path_text),
            diagnosis: explanation.and_then(Explanation::diagnosis),
            candidates: explanation.map_or(&[], |explanation| &explanation.candidates),
        }
    }
}

/// A group's first failure.
#[derive(Serialize, Clone)]
#[serde(untagged)]
enum First<'a> {
    Saved {
        #[serde(flatten)]
        failure: Box<Failure<'a>>,
        compared: u64,
        notes: &'a [String],
        index: Option<u64>,
        derived_from: Option<&'a str>,
        original_input: &'a str,
        input_file: Option<String>,
        smaller: Option<&'a str>,
        inferred_format: Option<&'a str>,
        replay: Option<String>,
        again: Option<String>,
    },
    /// Its file cannot be read.
    Lost { solver: &'a str, kind: Kind },
}

impl<'a> First<'a> {
    fn saved(record: &'a Record, kind: Kind, file: Option<&Path>) -> Self {
        let (solver, explanation) = (
            record.solver.as_deref().unwrap_or_default(),
            record.explanation.as_ref(),
        );
        let mut failure = Failure::new(solver, kind, record.smallest(), explanation, file);
        let later_hint = record.smaller.as_ref().and_then(Hint::of);
        failure.hint = failure.hint.or(later_hint.map(|hint| hint.to_string()));
        Self::Saved {
            failure: Box::new(failure),
            compared: explanation.map_or(0, |explanation| explanation.compared),
            notes: explanation.map_or(&[], |explanation| &explanation.notes),
            index: record.origin.index,
            derived_from: record.origin.derived_from.as_deref(),
            original_input: &record.original.input,
            input_file: file
                .and_then(|file| Plain::Input.beside(file))
                .as_deref()
                .map(path_text),
            smaller: record
                .smaller
                .as_ref()
                .map(|smaller| smaller.input.as_str()),
            inferred_format: record.inferred_format.as_deref(),
            again: commands::generate(record),
            replay: file.map(|file| commands::replay(record, file)),
        }
    }
}

#[derive(Serialize, Clone)]
struct FailureGroup<'a> {
    #[serde(flatten)]
    first: First<'a>,
    signature: Option<&'a str>,
    count: u64,
    smallest: Vec<&'a str>,
}

impl<'a> FailureGroup<'a> {
    /// `group` is `None` if the run ended before the ledger had it.
    fn new(first: First<'a>, group: Option<&'a Group>) -> Self {
        let smallest = group.into_iter().flat_map(|group| &group.smallest);
        Self {
            first,
            signature: group.map(|group| group.key.signature.as_str()),
            count: group.map_or(1, |group| group.count),
            smallest: smallest
                .map(|example| example.record.original.input.as_str())
                .collect(),
        }
    }
}

/// The fields that `fuzz` and `status` share.
#[derive(Serialize, Clone)]
struct Counts {
    puzzle: String,
    seed: Option<u64>,
    cases: u64,
    known: u64,
    unanswered: u64,
    seconds: f64,
    coverage: BTreeMap<String, u64>,
    not_exercised: Vec<String>,
    derived: Option<DerivedCounts>,
}

#[derive(Serialize, Clone)]
struct DerivedCounts {
    source: String,
    cases: u64,
    skipped: u64,
    reasons: Vec<SkippedGroup>,
}

impl Counts {
    fn new(puzzle: &str, seed: Option<u64>, ledger: &Ledger) -> Self {
        Self {
            puzzle: puzzle.to_owned(),
            seed,
            cases: ledger.cases,
            known: ledger.known,
            unanswered: ledger.unanswered.cases,
            seconds: (ledger.seconds * 1000.0).round() / 1000.0,
            coverage: ledger.coverage.clone(),
            derived: ledger.derived.as_ref().map(|tally| DerivedCounts {
                source: tally.source.clone(),
                cases: tally.cases,
                skipped: tally.skipped_count(),
                reasons: tally.skipped.clone(),
            }),
            not_exercised: ledger
                .not_exercised()
                .into_iter()
                .map(str::to_owned)
                .collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Fuzz<'a> {
    #[serde(flatten)]
    counts: Counts,
    solvers: Vec<SolverTiming<'a>>,
    /// Null for a shard, which has not run every input of any size.
    exhaustive: Option<u32>,
    findings: Vec<FailureGroup<'a>>,
    /// Saved and derived cases together.
    skipped: u64,
    skipped_cases: Vec<Skipped<'a>>,
    interrupted: bool,
    error: Option<String>,
}

/// All but the name are null for a solver that ran no case.
#[derive(Serialize)]
struct SolverTiming<'a> {
    name: String,
    median_ms: Option<f64>,
    worst_ms: Option<f64>,
    limit_ms: Option<f64>,
    peak_kb: Option<u64>,
    slowest_input: Option<&'a str>,
    slowest_file: Option<String>,
}

impl<'a> SolverTiming<'a> {
    fn new(name: &str, timing: Option<&'a Timing>) -> Self {
        let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
        Self {
            name: name.to_owned(),
            median_ms: timing.map(|timing| milliseconds(timing.median)),
            worst_ms: timing.map(|timing| milliseconds(timing.worst)),
            limit_ms: timing.map(|timing| milliseconds(timing.limit)),
            peak_kb: timing
                .and_then(|timing| timing.peak_memory)
                .map(|bytes| bytes >> 10),
            slowest_input: timing.map(|timing| timing.slowest_input.as_str()),
            slowest_file: timing
                .and_then(|timing| timing.slowest_file.as_deref())
                .map(path_text),
        }
    }
}

#[derive(Serialize)]
struct Skipped<'a> {
    file: String,
    reason: &'a str,
}

impl<'a> Fuzz<'a> {
    /// `shortfall` is why a run that reached its end still gives no verdict.
    pub fn new(plan: &Plan<'_>, summary: &'a Summary, shortfall: Option<&Error>) -> Self {
        let group = |finding: &'a GroupFinding| {
            let first = First::saved(&finding.record, finding.key.kind, finding.file.as_deref());
            FailureGroup::new(first, summary.group_of(finding))
        };
        let solvers = plan.solvers.iter().zip(&summary.timings);
        let interrupted = matches!(summary.error, Some(Error::Interrupted));
        Self {
            counts: Counts::new(&plan.problem.name, Some(plan.seed), &summary.ledger),
            solvers: solvers
                .map(|(solver, timing)| SolverTiming::new(solver.name(), timing.as_ref()))
                .collect(),
            exhaustive: plan
                .extent(&summary.ledger)
                .filter(|_| plan.shard == Shard::WHOLE)
                .map(|extent| extent.size),
            findings: summary.findings.iter().map(group).collect(),
            skipped: summary.skipped.len() as u64 + summary.ledger.skipped(),
            skipped_cases: summary
                .skipped
                .iter()
                .map(|case| Skipped {
                    file: path_text(&case.file),
                    reason: &case.reason,
                })
                .collect(),
            interrupted,
            error: error_text(summary.error.as_ref().or(shortfall)),
        }
    }

    /// For a run that was interrupted while its problem was being compiled.
    pub fn before_any_case(puzzle: Option<&Path>, seed: Option<u64>) -> Self {
        let counts = Counts::new(
            &puzzle.map(path_text).unwrap_or_default(),
            seed,
            &Ledger::default(),
        );
        Self {
            counts,
            solvers: Vec::new(),
            exhaustive: None,
            findings: Vec::new(),
            skipped: 0,
            skipped_cases: Vec::new(),
            interrupted: true,
            error: None,
        }
    }
}

#[derive(Serialize)]
pub struct Status<'a> {
    /// The usual question is about one campaign, so its fields stand at the top as well.
    #[serde(flatten)]
    only: Option<CampaignSummary<'a>>,
    campaigns: Vec<CampaignSummary<'a>>,
    errors: Vec<String>,
    /// All of them, a line each.
    error: Option<String>,
}

impl<'a> Status<'a> {
    pub fn new(campaigns: &'a [Campaign], errors: &[Error]) -> Self {
        let campaigns: Vec<_> = campaigns.iter().map(CampaignSummary::new).collect();
        let only = campaigns.first().filter(|_| campaigns.len() == 1).cloned();
        let errors: Vec<String> = errors.iter().map(Error::to_string).collect();
        Self {
            only,
            campaigns,
            error: (!errors.is_empty()).then(|| errors.join("\n")),
            errors,
        }
    }
}

#[derive(Serialize, Clone)]
struct CampaignSummary<'a> {
    #[serde(flatten)]
    counts: Counts,
    rate: f64,
    exhaustive: Option<u32>,
    findings: Vec<FailureGroup<'a>>,
    shards: Vec<ShardSummary>,
    missing: Vec<u64>,
    stalled: Vec<u64>,
}

impl<'a> CampaignSummary<'a> {
    fn new(campaign: &'a Campaign) -> Self {
        let group = |GroupStatus { group, first }: &'a GroupStatus| {
            let first = match first {
                Some((path, record)) => First::saved(record, group.key.kind, Some(path)),
                None => First::Lost {
                    solver: &group.key.solver,
                    kind: group.key.kind,
                },
            };
            FailureGroup::new(first, Some(group))
        };
        let stalled = campaign
            .shards
            .iter()
            .filter(|shard| shard.health == Health::Stalled);
        Self {
            counts: Counts::new(
                &campaign.run().puzzle,
                Some(campaign.run().seed),
                &campaign.total(),
            ),
            rate: campaign.rate(),
            exhaustive: campaign.extent().map(|extent| extent.size),
            findings: campaign.groups.iter().map(group).collect(),
            shards: campaign.shards.iter().map(ShardSummary::new).collect(),
            missing: campaign.missing(),
            stalled: stalled.map(|shard| shard.checkpoint.shard.index).collect(),
        }
    }
}

#[derive(Serialize, Clone)]
struct ShardSummary {
    shard: Shard,
    folder: String,
    state: Health,
    cases: u64,
    rate: f64,
    updated: u64,
}

impl ShardSummary {
    fn new(shard: &ShardStatus) -> Self {
        Self {
            shard: shard.checkpoint.shard,
            folder: path_text(&shard.folder),
            state: shard.health,
            cases: shard.checkpoint.ledger.cases,
            rate: shard.rate().round(),
            updated: shard.checkpoint.updated,
        }
    }
}

/// What follows the `findings` of `replay`.
#[derive(Serialize)]
pub struct ReplayCounts {
    pub cases: u64,
    pub agreed: u64,
    pub reproduced: u64,
    pub not_run: u64,
    pub error: Option<String>,
}

/// One of the `cases` of `corpus`.
#[derive(Serialize)]
pub struct SavedCase<'a> {
    file: String,
    puzzle: &'a str,
    solver: Option<&'a str>,
    kind: Option<Kind>,
    input: &'a str,
    expected: &'a str,
    actual: Option<&'a str>,
    diagnosis: Option<&'a str>,
}

impl<'a> SavedCase<'a> {
    pub fn new(file: &Path, record: &'a Record) -> Self {
        let evidence = record.smallest();
        Self {
            file: path_text(file),
            puzzle: &record.puzzle,
            solver: record.solver.as_deref(),
            kind: record.kind,
            input: &evidence.input,
            expected: &evidence.expected,
            actual: evidence.actual.as_deref(),
            diagnosis: record.diagnosis(),
        }
    }
}

/// What follows them.
#[derive(Serialize)]
pub struct CorpusCounts {
    pub count: u64,
    pub skipped: u64,
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct Solve<'a> {
    pub puzzle: &'a str,
    pub output: &'a str,
    pub kind: Option<Kind>,
    pub detail: Option<String>,
}

#[derive(Serialize)]
pub struct Gen<'a> {
    pub puzzle: &'a str,
    pub seed: u64,
    pub index: u64,
    pub profile: &'a str,
    pub derived_from: Option<&'a str>,
    pub input: &'a str,
}

#[derive(Serialize)]
pub struct List {
    pub puzzles: Vec<ListedPuzzle>,
}

#[derive(Serialize)]
pub struct ListedPuzzle {
    pub name: &'static str,
    pub number: &'static str,
    pub title: &'static str,
    pub solvers: Vec<Described>,
    pub profiles: Vec<Described>,
    pub mistakes: Vec<Described>,
}

#[derive(Serialize)]
pub struct Described {
    pub name: String,
    pub about: String,
}
