//! `status --json`

use serde::Serialize;

use super::counts::Counts;
use super::failure::{Doubt, FailureGroup, First};
use super::path_text;
use crate::base::error::Error;
use crate::campaign::Shard;
use crate::campaign::status::{Campaign, GroupStatus, Health, ShardStatus};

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
        let errors: Vec<String> = errors.iter().map(Error::to_string).collect();
        Self {
            only: match campaigns {
                [only] => Some(CampaignSummary::new(only)),
                _ => None,
            },
            campaigns: campaigns.iter().map(CampaignSummary::new).collect(),
            error: (!errors.is_empty()).then(|| errors.join("\n")),
            errors,
        }
    }
}

#[derive(Serialize)]
struct CampaignSummary<'a> {
    #[serde(flatten)]
    counts: Counts,
    rate: f64,
    exhaustive: Option<u32>,
    findings: Vec<FailureGroup<'a>>,
    doubts: Vec<Doubt<'a>>,
    shards: Vec<ShardSummary>,
    missing: Vec<u64>,
    stalled: Vec<u64>,
}

impl<'a> CampaignSummary<'a> {
    fn new(campaign: &'a Campaign) -> Self {
        let group = |GroupStatus { group, first }: &'a GroupStatus| {
            let first = match first {
                Some((path, record)) => First::saved(record, group.key.kind, Some(path), None),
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
                &campaign.run().problem,
                Some(campaign.run().seed),
                &campaign.total(),
            ),
            rate: campaign.rate(),
            exhaustive: campaign.extent().map(|extent| extent.size),
            findings: campaign.groups.iter().map(group).collect(),
            doubts: campaign.doubts.iter().map(Doubt::new).collect(),
            shards: campaign.shards.iter().map(ShardSummary::new).collect(),
            missing: campaign.missing(),
            stalled: stalled.map(|shard| shard.checkpoint.shard.index).collect(),
        }
    }
}

#[derive(Serialize)]
struct ShardSummary {
    shard: Shard,
    folder: String,
    state: Health,
    no_verdict: Option<String>,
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
            no_verdict: shard.checkpoint.no_verdict.clone(),
            cases: shard.checkpoint.ledger.cases,
            rate: shard.rate().round(),
            updated: shard.checkpoint.updated,
        }
    }
}
