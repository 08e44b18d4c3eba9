//! `boardfuzz status`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::report::{finding_json, merged};
use super::terminal::{self, BOLD, wrapped};
use super::{Exit, summary};
use crate::campaign::ledger::Group;
use crate::campaign::status::{Campaign, Health, ShardStatus, survey};
use crate::corpus::Record;
use crate::error::{Error, Result};
use crate::text::counted;

/// Show campaigns, running or ended, added up over their shards
///
/// Exits 0 if every campaign could be read, whatever it found.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  boardfuzz status night\n  boardfuzz status shard-0 shard-1 --json"
)]
pub(super) struct Arguments {
    /// Campaign folders, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// A group over all shards, with its first failure if that can be read.
type Failures = Vec<(Group, Option<(PathBuf, Record)>)>;

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let (campaigns, mut errors) = survey(&arguments.folders);
    let mut documents = Vec::new();
    for campaign in &campaigns {
        let with_first = |group: Group| {
            let first = campaign.first_failure(&group).map_err(|error| errors.push(error)).ok();
            (group, first)
        };
        let failures: Failures = campaign.total().groups.into_iter().map(with_first).collect();
        if arguments.json {
            documents.push(document(campaign, &failures));
        } else {
            print(campaign, &failures);
        }
    }
    if arguments.json {
        // The usual question is about one campaign, so its fields stand at the top as well.
        let only = if documents.len() == 1 { documents[0].clone() } else { json!({}) };
        let errors: Vec<String> = errors.iter().map(Error::to_string).collect();
        terminal::json(&merged(only, json!({"campaigns": documents, "errors": errors})));
    }
    errors.iter().for_each(terminal::error);
    Ok(if errors.is_empty() { Exit::Agreed } else { Exit::NotJudged })
}

/// Of the shards that are running; of all of them once every one has ended in good order.
fn rate(campaign: &Campaign) -> f64 {
    let has_ended = campaign
        .shards
        .iter()
        .all(|shard| matches!(shard.health, Health::Finished | Health::Stopped));
    let counts = |shard: &&ShardStatus| has_ended || shard.health == Health::Running;
    campaign.shards.iter().filter(counts).fold(0.0, |rate, shard| rate + shard.rate()).round()
}

fn print(campaign: &Campaign, failures: &Failures) {
    let (run, total) = (campaign.run(), campaign.total());
    terminal::say_styled(&[(BOLD, &format!("{}, seed {}", run.puzzle, run.seed))]);
    let (known, cases) =
        (counted(total.known, "known case"), counted(total.cases, "generated case"));
    terminal::say(format!(
        "{known} and {cases}, {}/s, {} of failures",
        rate(campaign),
        counted(failures.len() as u64, "group")
    ));
    for shard in &campaign.shards {
        let health = format!("{:?}", shard.health).to_lowercase();
        let cases = counted(shard.checkpoint.ledger.cases, "case");
        terminal::say(format!(
            "  shard {}  {health:8}  {cases}  {}",
            shard.checkpoint.shard,
            shard.folder.display()
        ));
    }
    let missing: Vec<String> = campaign.missing().iter().map(u64::to_string).collect();
    if !missing.is_empty() {
        terminal::say(wrapped("  missing shards: ", &crate::text::clip(&missing.join(", "), 400)));
    }
    summary::print_coverage(&total);
    let rows = failures.iter().map(|(group, first)| summary::GroupRow {
        key: &group.key,
        count: group.count,
        diagnosis: first.as_ref().and_then(|(_, record)| record.diagnosis()),
        files: first.iter().map(|(path, _)| path.clone()).collect(),
    });
    summary::print_groups(rows.collect());
    terminal::say("");
}

fn document(campaign: &Campaign, failures: &Failures) -> Value {
    let finding = |(group, first): &(Group, Option<(PathBuf, Record)>)| {
        let kind = group.key.kind;
        let fields = first.as_ref().map(|(path, record)| finding_json(record, kind, Some(path)));
        merged(
            fields.unwrap_or(json!({"solver": group.key.solver, "kind": kind})),
            summary::group_json(Some(group)),
        )
    };
    let shard = |shard: &ShardStatus| {
        json!({
            "shard": shard.checkpoint.shard,
            "folder": shard.folder.to_string_lossy(),
            "state": shard.health,
            "cases": shard.checkpoint.ledger.cases,
            "rate": shard.rate().round(),
            "updated": shard.checkpoint.updated,
        })
    };
    let stalled = campaign.shards.iter().filter(|shard| shard.health == Health::Stalled);
    let more = json!({
        "rate": rate(campaign),
        "findings": failures.iter().map(finding).collect::<Value>(),
        "shards": campaign.shards.iter().map(shard).collect::<Value>(),
        "missing": campaign.missing(),
        "stalled": stalled.map(|shard| shard.checkpoint.shard.index).collect::<Value>(),
    });
    merged(
        summary::ledger_json(&campaign.run().puzzle, campaign.run().seed, &campaign.total()),
        more,
    )
}
