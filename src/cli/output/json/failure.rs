//! A failure, and a group of them.

use std::path::Path;

use serde::Serialize;

use super::cost::Cost;
use super::fix::{Fix, SearchSummary};
use super::legality_word;
use super::path_text;
use crate::campaign::ledger::{DoubtfulCase, Group};
use crate::cli::output::commands;
use crate::corpus::{self, Evidence, Explanation, Plain, Record, SavedDoubt};
use crate::problem::{Basis, Legality, Origin};
use crate::program::outcome::Kind;
use crate::session::event::FixSearch;
use crate::triage::explain::Hint;

/// The fields that a failure has in every command.
#[derive(Serialize)]
pub struct Failure<'a> {
    solver: &'a str,
    kind: Kind,
    input: &'a str,
    expected: &'a str,
    actual: Option<&'a str>,
    detail: Option<&'a str>,
    stderr: Option<&'a str>,
    rejection: Option<&'a str>,
    dialogue: Option<&'a str>,
    judged_by: Basis,
    origin: Origin,
    legality: &'static str,
    vouched_by: Legality,
    hint: Option<String>,
    file: Option<String>,
    diagnosis: Option<&'a str>,
    candidates: &'a [String],
    fixes: Vec<Fix<'a>>,
    fix_search: Option<SearchSummary>,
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
            rejection: evidence.rejection.as_deref(),
            dialogue: evidence.dialogue.as_deref(),
            judged_by: evidence.basis,
            origin: evidence.origin,
            legality: legality_word(evidence.legality),
            vouched_by: evidence.legality,
            hint: Hint::of(evidence).map(|hint| hint.to_string()),
            file: file.map(path_text),
            diagnosis: explanation.and_then(Explanation::diagnosis),
            candidates: explanation.map_or(&[], |explanation| &explanation.candidates),
            fixes: Vec::new(),
            fix_search: None,
        }
    }

    pub fn with_fixes(self, fixes: &'a [corpus::Fix], search: Option<&FixSearch>) -> Self {
        Self {
            fixes: Fix::all(fixes, search),
            fix_search: search.map(SearchSummary::new),
            ..self
        }
    }
}

/// A group's first failure.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum First<'a> {
    Saved {
        #[serde(flatten)]
        failure: Box<Failure<'a>>,
        #[serde(flatten)]
        cost: Box<Cost<'a>>,
        compared: u64,
        notes: &'a [String],
        index: Option<u64>,
        derived_from: Option<&'a str>,
        original_input: &'a str,
        input_file: Option<String>,
        smaller: Option<&'a str>,
        inferred_format: Option<&'a str>,
        to_check: Option<&'a str>,
        replay: Option<String>,
        again: Option<String>,
    },
    /// Its file cannot be read.
    Lost { solver: &'a str, kind: Kind },
}

impl<'a> First<'a> {
    pub fn saved(
        record: &'a Record,
        kind: Kind,
        file: Option<&Path>,
        search: Option<&FixSearch>,
    ) -> Self {
        let (solver, explanation) = (
            record.solver.as_deref().unwrap_or_default(),
            record.explanation.as_ref(),
        );
        let mut failure = Failure::new(solver, kind, record.smallest(), explanation, file)
            .with_fixes(&record.fixes, search);
        let later_hint = record.smaller.as_ref().and_then(Hint::of);
        failure.hint = failure.hint.or(later_hint.map(|hint| hint.to_string()));
        Self::Saved {
            failure: Box::new(failure),
            cost: Box::new(Cost::new(record.cost.as_ref())),
            compared: explanation.map_or(0, |explanation| explanation.compared),
            notes: explanation.map_or(&[], |explanation| &explanation.notes),
            index: record.id.index,
            derived_from: record.id.derived_from.as_deref(),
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
            to_check: record.to_check.as_deref(),
            again: commands::generate(record),
            replay: file.map(|file| commands::replay(record, file)),
        }
    }
}

#[derive(Serialize)]
pub(super) struct FailureGroup<'a> {
    #[serde(flatten)]
    first: First<'a>,
    signature: Option<&'a str>,
    count: u64,
    smallest: Vec<&'a str>,
}

impl<'a> FailureGroup<'a> {
    /// `group` is `None` if the run ended before the ledger had it.
    pub fn new(first: First<'a>, group: Option<&'a Group>) -> Self {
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

/// A case that is neither a pass nor a finding.
#[derive(Serialize)]
pub(super) struct Doubt<'a> {
    solver: &'a str,
    #[serde(flatten)]
    doubt: Option<&'a SavedDoubt>,
    input: &'a str,
    expected: &'a str,
    actual: Option<&'a str>,
    file: Option<String>,
}

impl<'a> Doubt<'a> {
    pub fn new(doubtful: &'a DoubtfulCase) -> Self {
        let evidence = &doubtful.record.original;
        Self {
            solver: doubtful.solver(),
            doubt: doubtful.record.doubt.as_ref(),
            input: &evidence.input,
            expected: &evidence.expected,
            actual: evidence.actual.as_deref(),
            file: doubtful.file.as_deref().map(path_text),
        }
    }
}
