//! A campaign's folder: its lock, its checkpoint (format 1) and its own copy of each finding.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::ledger::{Group, Ledger};
use super::plan::{Plan, Shard};
use crate::corpus::{CHECKPOINT_FILE, Record};
use crate::error::{Error, Result};
use crate::store;

const FORMAT: u64 = 1;
const LOCK_FILE: &str = "lock";
const FINDINGS_FOLDER: &str = "findings";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: u64,
    pub puzzle: String,
    pub seed: u64,
    pub shard: Shard,
    /// Everything else that decides which cases run and how they end, by a name fit for a message.
    pub settings: BTreeMap<String, String>,
    pub state: State,
    pub host: String,
    /// Seconds since 1970.
    pub updated: u64,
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
        let on_or_off = |on: bool| if on { "on" } else { "off" }.to_owned();
        let names: Vec<&str> = plan.solvers.iter().map(|solver| solver.name()).collect();
        let shrink_budget =
            plan.shrink_budget.map_or("the default".to_owned(), |budget| budget.to_string());
        let mut settings = BTreeMap::from(
            [
                ("the list of solvers", names.join(", ")),
                ("the generator version", plan.puzzle.generator_version()),
                ("--profile", plan.puzzle.profile_name(plan.profile)),
                ("--keep-going", on_or_off(plan.keep_going)),
                ("--no-known", on_or_off(!plan.presets)),
                ("--shrink-budget", shrink_budget),
            ]
            .map(|(name, value)| (name.to_owned(), value)),
        );
        for solver in plan.solvers {
            let options = format!("[{}]", solver.options().join(" "));
            settings.insert(
                format!("the content of the program {}", solver.name()),
                solver.fingerprint(),
            );
            settings.insert(format!("the set of options for {}", solver.name()), options);
        }
        let (puzzle, seed, shard) = (plan.puzzle.name().to_owned(), plan.seed, plan.shard);
        Self {
            format: FORMAT,
            puzzle,
            seed,
            shard,
            settings,
            state,
            host: crate::os::host_name(),
            updated: now(),
            ledger,
        }
    }

    pub fn load(folder: &Path) -> Result<Self> {
        store::read_json(&folder.join(CHECKPOINT_FILE), FORMAT)
    }

    /// How `other` is not the same run, one phrase each. The shard's index is left to the caller.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let all = |checkpoint: &Self| {
            let mut settings = checkpoint.settings.clone();
            settings.insert("the puzzle".to_owned(), checkpoint.puzzle.clone());
            settings.insert("--seed".to_owned(), checkpoint.seed.to_string());
            settings.insert("the N of --shard".to_owned(), checkpoint.shard.count.to_string());
            settings
        };
        let theirs = all(other);
        let describe = |(name, ours): (String, String)| {
            let theirs = theirs.get(&name).filter(|theirs| **theirs != ours)?;
            Some(format!("{name} changed from {ours} to {theirs}"))
        };
        all(self).into_iter().filter_map(describe).collect()
    }
}

pub(super) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}

pub(crate) fn finding_path(folder: &Path, group: &Group) -> PathBuf {
    folder.join(FINDINGS_FOLDER).join(group.first.file_name().unwrap_or_default())
}

/// Whether a process holds the campaign. The system releases the lock however that process ends.
pub(super) fn is_held(folder: &Path) -> bool {
    let probe = File::open(folder.join(LOCK_FILE)).map(|file| file.try_lock_shared());
    matches!(probe, Ok(Err(TryLockError::WouldBlock)))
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
        let earlier = path.join(CHECKPOINT_FILE).exists().then(|| Checkpoint::load(path));
        let advice = || {
            format!(
                "the campaign cannot resume (its findings stay in {})",
                path.join(FINDINGS_FOLDER).display()
            )
        };
        let earlier = earlier.transpose().map_err(|error| error.at(advice()))?;
        Ok(Self { path: path.to_owned(), earlier, _lock: lock })
    }

    pub fn recorded_seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|checkpoint| checkpoint.seed)
    }

    /// The ledger so far with each group's first failure, if `plan` is the same run.
    pub(super) fn resume(&self, plan: &Plan<'_>) -> Result<(Ledger, Vec<Record>)> {
        let Some(earlier) = &self.earlier else { return Ok(Default::default()) };
        let mut differences =
            earlier.differences(&Checkpoint::new(plan, Ledger::default(), State::Running));
        if earlier.shard.index != plan.shard.index {
            differences.push(format!("--shard changed from {} to {}", earlier.shard, plan.shard));
        }
        if !differences.is_empty() {
            return Err(Error::Usage(format!(
                "the campaign in {} cannot resume: {}. Undo that, or give --campaign a new folder",
                self.path.display(),
                differences.join("; ")
            )));
        }
        let first = |group: &Group| {
            let in_corpus = || plan.corpus.as_ref()?.load(&group.first).ok();
            Record::load(&finding_path(&self.path, group)).or_else(|error| in_corpus().ok_or(error)).map_err(|error| error.at("the campaign cannot resume without its findings; restore them, or give --campaign a new folder"))
        };
        let records = earlier.ledger.groups.iter().map(first).collect::<Result<_>>()?;
        Ok((earlier.ledger.clone(), records))
    }

    pub(super) fn write(&self, checkpoint: &Checkpoint) -> Result<()> {
        store::write_json(&self.path.join(CHECKPOINT_FILE), checkpoint)
    }

    pub(super) fn keep(&self, record: &Record) -> Result<()> {
        store::write_json(&self.path.join(FINDINGS_FOLDER).join(record.file_name()), record)
    }
}

fn acquire(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK_FILE);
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
    Err(Error::Usage(format!(
        "another process is already running the campaign in {}",
        folder.display()
    )))
}
