//! What a run came to: counts, coverage and groups of failures.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::report::{finding_json, merged};
use super::terminal::{self, BAD, BOLD, GOOD, wrapped};
use crate::campaign::ledger::{Example, Group, Ledger, Likeness};
use crate::campaign::{Finding, Plan, Summary};
use crate::error::Error;
use crate::text::counted;

pub(super) fn print(plan: &Plan<'_>, summary: &Summary) {
    let ledger = &summary.ledger;
    if plan.keep_going {
        for finding in &summary.findings {
            let group = group_of(ledger, finding);
            let saved = |example: &Example| Some(plan.corpus.as_ref()?.path_of(&example.record));
            let smallest =
                group.filter(|group| group.count > 1).into_iter().flat_map(|group| &group.smallest);
            let files: Vec<_> =
                finding.file.iter().cloned().chain(smallest.filter_map(saved)).collect();
            print_group(&finding.likeness, group.map_or(1, |group| group.count), &files);
        }
    }
    terminal::say("");
    if summary.findings.is_empty() || plan.keep_going {
        print_coverage(ledger);
    }
    let ran = format!(
        "{} and {} in {:.1} s, seed {}",
        counted(ledger.known, "known case"),
        counted(ledger.cases, "generated case"),
        ledger.seconds,
        plan.seed
    );
    let (style, verdict) = match &summary.error {
        _ if !summary.findings.is_empty() => {
            (BAD, counted(summary.findings.len() as u64, "finding"))
        }
        Some(Error::Interrupted) => (BOLD, "interrupted with no disagreement".to_owned()),
        Some(_) => (BOLD, "stopped by an error".to_owned()),
        None => (GOOD, "no disagreement".to_owned()),
    };
    terminal::say_styled(&[(style, &verdict), (anstyle::Style::new(), &format!(" after {ran}"))]);
    let has_failed =
        |name: &str| summary.findings.iter().any(|finding| finding.likeness.solver == name);
    let passed: Vec<&str> =
        plan.solvers.iter().map(|solver| solver.name()).filter(|name| !has_failed(name)).collect();
    if !passed.is_empty() && summary.error.is_none() {
        terminal::say(format!(
            "{} agreed on every case; that is evidence, not a proof",
            passed.join(", ")
        ));
    }
}

pub(super) fn print_group(likeness: &Likeness, count: u64, files: &[PathBuf]) {
    let signature = if likeness.signature.is_empty() {
        String::new()
    } else {
        format!(" ({})", likeness.signature)
    };
    terminal::say(format!(
        "\n{}: {} of {}{signature}",
        counted(count, "failure"),
        likeness.kind,
        likeness.solver
    ));
    for (position, file) in
        files.iter().enumerate().filter(|(position, file)| !files[..*position].contains(file))
    {
        terminal::say(format!(
            "  {} {}",
            if position == 0 { "first:" } else { "small:" },
            file.display()
        ));
    }
}

fn group_of<'a>(ledger: &'a Ledger, finding: &Finding) -> Option<&'a Group> {
    ledger.groups.iter().find(|group| group.likeness == finding.likeness)
}

fn missed(ledger: &Ledger) -> Vec<&str> {
    let is_missed =
        |&(rule, &count): &(&String, &u64)| count == 0 && !ledger.known_coverage.contains(rule);
    ledger.coverage.iter().filter(is_missed).map(|(rule, _)| rule.as_str()).collect()
}

pub(super) fn print_coverage(ledger: &Ledger) {
    let missed = missed(ledger);
    let rules = ledger.coverage.keys().map(String::as_str);
    let exercised: Vec<&str> = rules.filter(|rule| !missed.contains(rule)).collect();
    if !exercised.is_empty() {
        let text = format!(
            "{} of {} rules: {}",
            exercised.len(),
            ledger.coverage.len(),
            exercised.join(", ")
        );
        terminal::say(wrapped("exercised ", &text));
    }
    if !missed.is_empty() {
        terminal::say(wrapped("not exercised: ", &missed.join(", ")));
    }
}

/// The fields that `fuzz` and `status` share.
pub(super) fn ledger_json(puzzle: &str, seed: u64, ledger: &Ledger) -> Value {
    json!({
        "puzzle": puzzle,
        "seed": seed,
        "cases": ledger.cases,
        "known": ledger.known,
        "seconds": (ledger.seconds * 1000.0).round() / 1000.0,
        "coverage": ledger.coverage,
        "not_exercised": missed(ledger),
    })
}

pub(super) fn group_json(group: Option<&Group>) -> Value {
    let smallest = group.into_iter().flat_map(|group| &group.smallest);
    json!({
        "signature": group.map(|group| &group.likeness.signature),
        "count": group.map_or(1, |group| group.count),
        "smallest": smallest.map(|example| &example.record.original.input).collect::<Vec<_>>(),
    })
}

pub(super) fn document(plan: &Plan<'_>, summary: &Summary) -> Value {
    let finding = |finding: &Finding| {
        let fields = finding_json(&finding.record, finding.likeness.kind, finding.file.as_deref());
        merged(fields, group_json(group_of(&summary.ledger, finding)))
    };
    let interrupted = matches!(summary.error, Some(Error::Interrupted));
    let more = json!({
        "findings": summary.findings.iter().map(finding).collect::<Vec<_>>(),
        "interrupted": interrupted,
        "error": summary.error.as_ref().filter(|_| !interrupted).map(Error::to_string),
    });
    merged(ledger_json(plan.puzzle.name(), plan.seed, &summary.ledger), more)
}
