//! The cases that run before any is generated: those saved in the corpus, then the problem's own.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::plan::{Plan, Shard};
use super::source::ReadyCase;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::corpus::Record;
use crate::judge::Case;
use crate::problem::{Basis, Origin, Patience, Problem};

pub(super) struct KeyedCase {
    /// Cases run in the order of their keys, so the last key done is all that a resume needs.
    /// Checkpoints store it, so its form never changes.
    pub key: String,
    pub name: String,
    /// The solver that this case was saved against.
    pub failed_by: Option<String>,
    /// It is a finding, and the reference is still the one that its answer was confirmed with.
    pub is_confirmed: bool,
    patience: Patience,
    content: Content,
}

enum Content {
    Held {
        case: Case,
        must_run_cold: bool,
    },
    /// One of a jury's tests, by its index. It is read when its turn comes.
    Test(usize),
}

impl KeyedCase {
    pub fn ready(&self, problem: &Problem) -> Result<ReadyCase> {
        let (case, must_run_cold) = match &self.content {
            Content::Held {
                case,
                must_run_cold,
            } => (case.clone(), *must_run_cold),
            Content::Test(index) => {
                let test = problem.inputs.test(*index)?;
                (Case::new(problem, test.input, Origin::Given), test.heavy)
            }
        };
        Ok(ReadyCase {
            must_run_cold,
            patience: self.patience,
            ..ReadyCase::new(case)
        })
    }

    /// Shards share the cases out by this.
    fn digest(&self) -> String {
        match &self.content {
            Content::Held { case, .. } => digest([&case.input]),
            Content::Test(_) => digest([&self.name]),
        }
    }
}

/// A saved case of this problem that cannot be shown to be legal any more.
pub(crate) struct SkippedCase {
    pub file: PathBuf,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct KnownCases {
    pub cases: Vec<KeyedCase>,
    /// For each corpus file that could not be used, why.
    pub bad_files: Vec<Error>,
    pub skipped: Vec<SkippedCase>,
}

/// This shard's cases after the key `done`.
pub(super) fn gather(plan: &Plan<'_>, is_resumed: bool, done: Option<&str>) -> Result<KnownCases> {
    if !plan.known {
        return Ok(KnownCases::default());
    }
    let mut gathered = saved(plan, is_resumed)?;
    for (position, known) in plan.problem.inputs.known()?.into_iter().enumerate() {
        gathered.cases.push(KeyedCase {
            key: format!("known {position:06}"),
            name: format!("known case {}", known.name),
            failed_by: None,
            is_confirmed: false,
            patience: Patience::Full,
            content: Content::Held {
                case: Case::new(plan.problem, known.input, Origin::Given),
                must_run_cold: known.heavy,
            },
        });
    }
    let tests = plan.problem.inputs.test_names().into_iter().enumerate();
    gathered
        .cases
        .extend(tests.filter(|_| plan.tests).map(|(index, name)| KeyedCase {
            key: format!("test {index:06}"),
            name: format!("test {name}"),
            failed_by: None,
            is_confirmed: false,
            patience: Patience::Full,
            content: Content::Test(index),
        }));
    gathered.cases.retain(|keyed| {
        let lot = u64::from_str_radix(&keyed.digest(), 16).unwrap_or(0);
        lot % plan.shard.count == plan.shard.index
            && done.is_none_or(|done| keyed.key.as_str() > done)
    });
    Ok(gathered)
}

fn saved(plan: &Plan<'_>, is_resumed: bool) -> Result<KnownCases> {
    // What this very campaign or another shard of it has found must not change the run.
    let is_part = is_resumed || plan.shard != Shard::WHOLE;
    let profile = Some(plan.profile_name());
    let is_own = |record: &Record| {
        is_part && record.id.seed == Some(plan.seed) && record.id.profile == profile
    };

    let (problem, mut gathered) = (plan.problem, KnownCases::default());
    for entry in plan.corpus.iter().flat_map(|corpus| corpus.records()) {
        let (path, record) = match entry {
            Ok((_, record)) if record.problem != problem.name || is_own(&record) => continue,
            Ok(found) => found,
            Err(error) => {
                gathered.bad_files.push(error);
                continue;
            }
        };
        if !record.is_for(problem, plan.solvers.iter().map(Box::as_ref)) {
            let reason = "it was saved for other programs, and there is no validator".to_owned();
            gathered.skipped.push(SkippedCase { file: path, reason });
            continue;
        }
        match forms_of(plan, &record) {
            Ok(forms) => gathered.cases.extend(forms),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                let reason = error.to_string();
                // The file is fine if it is from another version of the problem, or if the user
                // has settled a doubt or a guess by making the input illegal.
                let is_settled = record.doubt.is_some()
                    || matches!(record.original.origin, Origin::Derived | Origin::Mutated);
                if record.programs == problem.programs && !is_settled {
                    gathered.bad_files.push(error.at(path.display()));
                }
                gathered.skipped.push(SkippedCase { file: path, reason });
            }
        }
    }
    gathered
        .cases
        .sort_by(|left, right| left.key.cmp(&right.key));
    let mut seen = HashSet::new();
    gathered.cases.retain(|keyed| seen.insert(keyed.digest()));
    Ok(gathered)
}

fn forms_of(plan: &Plan<'_>, record: &Record) -> Result<Vec<KeyedCase>> {
    // A solver's own findings go first, original before shrunk, so that a bug which is still
    // there leads to the same file again.
    let is_under_test = plan
        .solvers
        .iter()
        .any(|solver| Some(solver.name()) == record.solver.as_deref());
    let (rank, stem) = (u8::from(!is_under_test), record.file_stem());
    let mut cases = Vec::new();
    for (form, evidence) in record.forms().enumerate() {
        cases.push(KeyedCase {
            key: format!("corpus {rank} {stem} {form}"),
            name: format!("saved case {stem}"),
            failed_by: record.solver.clone().filter(|_| record.kind.is_some()),
            is_confirmed: record.kind.is_some()
                && record.programs.first() == plan.problem.programs.first(),
            // An answer that a finding rests on must be had again, however long it takes.
            patience: match (record.kind, evidence.basis) {
                (Some(_), Basis::Nothing) => Patience::Brief(Duration::ZERO),
                _ => Patience::Full,
            },
            content: Content::Held {
                case: evidence.case(plan.problem)?,
                must_run_cold: record.heavy,
            },
        });
    }
    Ok(cases)
}
