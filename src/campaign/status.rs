//! Campaigns seen from outside, added up over their shards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use walkdir::WalkDir;

use super::checkpoint::{self, Checkpoint, State};
use super::ledger::{DoubtfulCase, Group, Ledger};
use super::source::Extent;
use crate::base::error::{Error, Result};
use crate::corpus::{CHECKPOINT_FILE, Record};

/// Seconds without a checkpoint. Generous, since machines' clocks differ.
const STALLED_AFTER: u64 = 30;

/// The shards of one run.
pub(crate) struct Campaign {
    /// Never empty, and in order.
    pub shards: Vec<ShardStatus>,
    pub groups: Vec<GroupStatus>,
    pub doubts: Vec<DoubtfulCase>,
}

/// A group over all shards, with its first failure if that can be read.
pub(crate) struct GroupStatus {
    pub group: Group,
    pub first: Option<(PathBuf, Record)>,
}

pub(crate) struct ShardStatus {
    pub folder: PathBuf,
    pub checkpoint: Checkpoint,
    pub health: Health,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Health {
    Running,
    Finished,
    Stopped,
    /// It never said that it stopped, but it is dead or silent.
    Stalled,
}

/// Each path is a campaign's folder, or a folder with campaigns below it.
pub(crate) fn survey(paths: &[PathBuf]) -> (Vec<Campaign>, Vec<Error>) {
    let (mut campaigns, mut errors) = (Vec::<Campaign>::new(), Vec::new());
    let mut seen = BTreeSet::new();
    for path in paths {
        let folders = campaign_folders(path);
        if folders.is_empty() {
            errors.push(Error::NoCampaign(path.clone()));
        }
        for folder in folders
            .into_iter()
            .filter(|folder| seen.insert(folder.canonicalize().ok()))
        {
            let shard = match ShardStatus::load(folder) {
                Ok(shard) => shard,
                Err(error) => {
                    errors.push(error);
                    continue;
                }
            };
            match campaigns.iter_mut().find(|campaign| campaign.lacks(&shard)) {
                Some(campaign) => campaign.shards.push(shard),
                None => campaigns.push(Campaign {
                    shards: vec![shard],
                    groups: Vec::new(),
                    doubts: Vec::new(),
                }),
            }
        }
    }
    for campaign in &mut campaigns {
        campaign
            .shards
            .sort_by_key(|shard| shard.checkpoint.shard.index);
        let total = campaign.total();
        campaign.doubts = total.open_doubts().cloned().collect();
        for group in total.groups {
            let first = campaign
                .first_failure(&group)
                .map_err(|error| errors.push(error))
                .ok();
            campaign.groups.push(GroupStatus { group, first });
        }
    }
    (campaigns, errors)
}

fn campaign_folders(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path)
        .max_depth(4)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let checkpoints = entries.filter(|entry| entry.file_name() == CHECKPOINT_FILE);
    checkpoints
        .filter_map(|entry| entry.path().parent().map(Path::to_owned))
        .collect()
}

impl ShardStatus {
    fn load(folder: PathBuf) -> Result<Self> {
        // The lock is probed first: a run that ends in between has by then said so.
        let is_held = checkpoint::is_held(&folder);
        let checkpoint = Checkpoint::load(&folder)?;
        // Not every shared file system carries locks between machines.
        let is_dead = !is_held && checkpoint.host == crate::os::host_name();
        let is_silent = checkpoint::now().saturating_sub(checkpoint.updated) > STALLED_AFTER;
        let health = match checkpoint.state {
            State::Running if is_dead || is_silent => Health::Stalled,
            State::Running => Health::Running,
            State::Finished => Health::Finished,
            State::Stopped => Health::Stopped,
        };
        Ok(Self {
            folder,
            checkpoint,
            health,
        })
    }

    /// Cases a second, over all the time that it has run.
    pub fn rate(&self) -> f64 {
        let Ledger {
            cases,
            known,
            seconds,
            ..
        } = self.checkpoint.ledger;
        if seconds > 0.0 {
            (cases + known) as f64 / seconds
        } else {
            0.0
        }
    }
}

impl Campaign {
    /// What all the shards have in common.
    pub fn run(&self) -> &Checkpoint {
        &self.shards[0].checkpoint
    }

    fn has(&self, index: u64) -> bool {
        self.shards
            .iter()
            .any(|shard| shard.checkpoint.shard.index == index)
    }

    fn lacks(&self, shard: &ShardStatus) -> bool {
        self.run().changes_to(&shard.checkpoint).is_empty()
            && !self.has(shard.checkpoint.shard.index)
    }

    pub fn missing(&self) -> Vec<u64> {
        (0..self.run().shard.count)
            .filter(|&index| !self.has(index))
            .collect()
    }

    /// Cases a second over the running shards, or over all once each has ended in good order.
    pub fn rate(&self) -> f64 {
        let has_ended =
            |shard: &ShardStatus| matches!(shard.health, Health::Finished | Health::Stopped);
        let all_have_ended = self.shards.iter().all(has_ended);
        let counted = self
            .shards
            .iter()
            .filter(|shard| all_have_ended || shard.health == Health::Running);
        counted.fold(0.0, |rate, shard| rate + shard.rate()).round()
    }

    /// How far every shard of an exhaustive run has come.
    pub fn extent(&self) -> Option<&Extent> {
        let extents = self
            .shards
            .iter()
            .map(|shard| shard.checkpoint.exhausted.as_ref());
        let least = extents.min_by_key(|extent| extent.map(|extent| extent.size))?;
        least.filter(|_| self.missing().is_empty())
    }

    pub fn total(&self) -> Ledger {
        let mut total = Ledger::default();
        for shard in &self.shards {
            total.absorb(&shard.checkpoint.ledger);
        }
        total
    }

    /// Of the shards' first failures in this group, the one with the lowest number.
    fn first_failure(&self, group: &Group) -> Result<(PathBuf, Record)> {
        let paths = self.shards.iter().filter_map(|shard| {
            let own = shard.checkpoint.ledger.group(&group.key)?;
            Some(checkpoint::finding_path(&shard.folder, own))
        });
        let loaded = paths.map(|path| Record::load(&path).map(|record| (path, record)));
        let first = loaded.min_by_key(|loaded| {
            loaded
                .as_ref()
                .map_or((true, None), |(_, record)| (false, record.id.index))
        });
        first.expect("the group comes from one of these shards")
    }
}
