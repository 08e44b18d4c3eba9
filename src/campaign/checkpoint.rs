//! A campaign's folder: its lock, its checkpoint and its own copy of each finding.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::ledger::{Group, Ledger};
use super::plan::{Plan, Shard};
use super::settings::{Settings, change};
use super::source::Extent;
use crate::base::error::{Error, Result};
use crate::corpus::{CHECKPOINT_FILE, Record};
use crate::corpus::{migration, store};
use crate::os;

const FORMAT: store::Format = store::Format {
    newest: 3,
    migrate: migration::checkpoint,
};
const LOCK_FILE: &str = "lock";
const FINDINGS_FOLDER: &str = "findings";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: u64,
    #[serde(rename = "puzzle")]
    pub problem: String,
    pub seed: u64,
    pub shard: Shard,
    settings: Settings,
    /// The hashes of the problem's programs, by name.
    files: BTreeMap<String, String>,
    pub state: State,
    pub host: String,
    /// Seconds since 1970.
    pub updated: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exhausted: Option<Extent>,
    /// Why a run that has finished with no finding is still no pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_verdict: Option<String>,
    #[serde(flatten)]
    pub ledger: Ledger,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum State {
    Running,
    Finished,
    /// By a signal or an error, with work left to do.
    Stopped,
}

impl Checkpoint {
    pub(super) fn new(plan: &Plan<'_>, ledger: Ledger, state: State) -> Self {
        Self {
            format: FORMAT.newest,
            problem: plan.problem.name.clone(),
            seed: plan.seed,
            shard: plan.shard,
            settings: Settings::of(plan),
            files: plan.problem.files.iter().cloned().collect(),
            state,
            host: os::host_name(),
            updated: now(),
            exhausted: plan.extent(ledger.cases),
            no_verdict: None,
            ledger,
        }
    }

    pub fn load(folder: &Path) -> Result<Self> {
        store::read_json(&folder.join(CHECKPOINT_FILE), FORMAT)
    }

    /// The ways in which `later` is another run. The shard's index is left to the caller.
    pub fn changes_to(&self, later: &Self) -> Vec<String> {
        let mut changes = self.settings.changes_to(&later.settings);
        for (name, before) in &self.files {
            // A program that has only been renamed changes no case.
            let is_renamed =
                !later.files.contains_key(name) && later.files.values().any(|hash| hash == before);
            if !is_renamed && !later.files.is_empty() {
                let label = format!("the content of the program {name}");
                changes.extend(change(&label, Some(before), later.files.get(name)));
            }
        }
        changes.extend(change(
            "the puzzle",
            Some(&self.problem),
            Some(&later.problem),
        ));
        changes.extend(change("--seed", Some(self.seed), Some(later.seed)));
        changes.extend(change(
            "the N of --shard",
            Some(self.shard.count),
            Some(later.shard.count),
        ));
        changes
    }
}

pub(super) fn now() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_secs())
}

pub(crate) fn finding_path(folder: &Path, group: &Group) -> PathBuf {
    folder
        .join(FINDINGS_FOLDER)
        .join(group.first.file_name().unwrap_or_default())
}

/// Whether a process holds the campaign. The system releases the lock however that process ends.
pub(super) fn is_held(folder: &Path) -> bool {
    let path = folder.join(LOCK_FILE);
    let is_locked = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    store::refuse_special_file(&path).is_ok() && File::open(path).is_ok_and(is_locked)
}

/// A campaign that this process alone holds.
pub(crate) struct CampaignFolder {
    path: PathBuf,
    earlier: Option<Checkpoint>,
    _lock: File,
}

impl CampaignFolder {
    pub fn open(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        let lock = acquire(path)?;
        store::remove_partial_files(path);
        let earlier = path
            .join(CHECKPOINT_FILE)
            .exists()
            .then(|| Checkpoint::load(path));
        let advice = || {
            format!(
                "the campaign cannot resume (its findings stay in {})",
                path.join(FINDINGS_FOLDER).display()
            )
        };
        let earlier = earlier.transpose().map_err(|error| error.at(advice()))?;
        Ok(Self {
            path: path.to_owned(),
            earlier,
            _lock: lock,
        })
    }

    pub fn recorded_seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|checkpoint| checkpoint.seed)
    }

    /// A campaign that began without derived cases goes on without them.
    pub fn allows_derived_cases(&self) -> bool {
        self.earlier
            .as_ref()
            .is_none_or(|checkpoint| checkpoint.settings.derived_version.is_some())
    }

    /// A campaign that began without the guided search goes on without it.
    pub fn allows_feedback(&self) -> bool {
        self.earlier
            .as_ref()
            .is_none_or(|checkpoint| checkpoint.settings.search_version.is_some())
    }

    /// The ledger so far with each group's first failure, if `plan` is the same run.
    pub(super) fn resume(&self, plan: &Plan<'_>) -> Result<(Ledger, Vec<Record>)> {
        let Some(earlier) = &self.earlier else {
            return Ok(Default::default());
        };
        let mut changes =
            earlier.changes_to(&Checkpoint::new(plan, Ledger::default(), State::Running));
        if earlier.shard.index != plan.shard.index {
            changes.extend(change("--shard", Some(earlier.shard), Some(plan.shard)));
        }
        if !changes.is_empty() {
            return Err(Error::CampaignChanged {
                folder: self.path.clone(),
                changes,
            });
        }
        let firsts = earlier
            .ledger
            .groups
            .iter()
            .map(|group| self.first_failure(plan, group));
        Ok((earlier.ledger.clone(), firsts.collect::<Result<_>>()?))
    }

    /// The campaign's own copy, or else the corpus's.
    fn first_failure(&self, plan: &Plan<'_>, group: &Group) -> Result<Record> {
        let advice = "the campaign cannot resume without its findings; \
                      restore them, or give --campaign a new folder";
        Record::load(&finding_path(&self.path, group)).or_else(|error| {
            let in_corpus = plan
                .corpus
                .as_ref()
                .and_then(|corpus| corpus.load(&group.first).ok());
            in_corpus.ok_or_else(|| error.at(advice))
        })
    }

    pub(super) fn write(&self, checkpoint: &Checkpoint) -> Result<()> {
        store::write_json(&self.path.join(CHECKPOINT_FILE), checkpoint)
    }

    pub(super) fn keep(&self, record: &Record) -> Result<()> {
        store::write_json(
            &self.path.join(FINDINGS_FOLDER).join(record.file_name()),
            record,
        )
    }
}

fn acquire(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK_FILE);
    store::refuse_special_file(&path)?;
    let file = File::options()
        .create(true)
        .append(true)
        .open(&path)
        .map_err(Error::io("create", &path))?;
    // `status` takes the lock for an instant to see whether it is free.
    for _ in 0..10 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(30)),
            Err(TryLockError::Error(error)) => return Err(Error::io("lock", &path)(error)),
        }
    }
    Err(Error::CampaignInUse(folder.to_owned()))
}
