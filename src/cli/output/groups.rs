//! The groups of failures of a run that keeps going, a paragraph each.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::terminal::{self, wrapped};
use crate::base::text::counted;
use crate::campaign::ledger::{Example, GroupKey};
use crate::campaign::status::{Campaign, GroupStatus};
use crate::campaign::{Finding, Plan, Summary};

pub struct Row<'a> {
    key: &'a GroupKey,
    count: u64,
    diagnosis: Option<&'a str>,
    /// Its first failure, then its smallest.
    files: Vec<PathBuf>,
}

pub fn of_run<'a>(plan: &Plan<'_>, summary: &'a Summary) -> Vec<Row<'a>> {
    let saved = |example: &Example| Some(plan.corpus.as_ref()?.path_of(&example.record));
    let row = |finding: &'a Finding| {
        let group = summary.group_of(finding);
        let examples = group.into_iter().flat_map(|group| &group.smallest);
        let smallest = examples.filter_map(saved).filter(|file| file.exists());
        Row {
            key: &finding.key,
            count: group.map_or(1, |group| group.count),
            diagnosis: finding.record.diagnosis(),
            files: finding.file.iter().cloned().chain(smallest).collect(),
        }
    };
    merged(summary.findings.iter().map(row).collect())
}

pub fn of_campaign(campaign: &Campaign) -> Vec<Row<'_>> {
    let rows = campaign
        .groups
        .iter()
        .map(|GroupStatus { group, first }| Row {
            key: &group.key,
            count: group.count,
            diagnosis: first.as_ref().and_then(|(_, record)| record.diagnosis()),
            files: first.iter().map(|(path, _)| path.clone()).collect(),
        });
    merged(rows.collect())
}

/// The largest first. Groups with one diagnosis are one bug, and are shown as one.
fn merged(mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    rows.sort_by_key(|row| Reverse(row.count));
    let mut bugs: Vec<Row<'_>> = Vec::new();
    for row in rows {
        let is_same = |bug: &&mut Row<'_>| {
            row.diagnosis.is_some()
                && (bug.diagnosis, &bug.key.solver) == (row.diagnosis, &row.key.solver)
        };
        match bugs.iter_mut().find(is_same) {
            Some(bug) => bug.count += row.count,
            None => bugs.push(row),
        }
    }
    bugs
}

pub fn print(rows: Vec<Row<'_>>) {
    for Row {
        key,
        count,
        diagnosis,
        files,
    } in rows
    {
        let about = diagnosis.map_or(key.signature.clone(), |name| {
            format!("behaves like `{name}`")
        });
        let about = if about.is_empty() {
            about
        } else {
            format!(" ({about})")
        };
        let label = format!("{}: ", counted(count, "failure"));
        terminal::say(format!(
            "\n{}",
            wrapped(&label, &format!("{} of {}{about}", key.kind, key.solver))
        ));
        for (position, file) in files.iter().enumerate() {
            if !files[..position].contains(file) {
                terminal::say(format!("  {}", file.display()));
            }
        }
    }
}
