//! A campaign, added up over its shards.

use super::terminal::{self, BOLD, wrapped};
use super::{coverage, doubt, groups, summary};
use crate::base::text::{Leniency, clip, counted};
use crate::campaign::status::{Campaign, Health};

pub fn print(campaign: &Campaign) {
    let (run, total) = (campaign.run(), campaign.total());
    let rows = groups::of_campaign(campaign);
    terminal::say_styled(&[(BOLD, &format!("{}, seed {}", run.problem, run.seed))]);
    terminal::say(format!(
        "{} and {}, {}/s, {} of failures",
        counted(total.known, "known case"),
        counted(total.cases, "generated case"),
        campaign.rate(),
        counted(rows.len() as u64, "group")
    ));
    terminal::say(summary::counts(&total.counts, 0));
    for shard in &campaign.shards {
        let health = match shard.health {
            Health::Running => "running",
            Health::Finished => "finished",
            Health::Stopped => "stopped",
            Health::Stalled => "stalled",
        };
        let (number, folder) = (shard.checkpoint.shard, shard.folder.display());
        let cases = counted(shard.checkpoint.ledger.cases, "case");
        terminal::say(format!("  shard {number}  {health:8}  {cases}  {folder}"));
        if let Some(why) = &shard.checkpoint.no_verdict {
            terminal::say(wrapped("    no verdict: ", why));
        }
    }
    let missing: Vec<String> = campaign.missing().iter().map(u64::to_string).collect();
    if !missing.is_empty() {
        terminal::say(wrapped(
            "  missing shards: ",
            &clip(&missing.join(", "), 400),
        ));
    }
    if let Some(extent) = campaign.extent() {
        terminal::say(format!("complete for every {}", extent.scope));
    }
    coverage::print(&total);
    coverage::print_skipped(&total);
    groups::print(rows);
    for open in &campaign.doubts {
        doubt::show(open, Leniency::NONE);
    }
    terminal::say("");
}
