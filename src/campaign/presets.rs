//! The cases that run before any is generated: the corpus's, then the puzzle's known ones.

use std::collections::HashSet;
use std::path::Path;

use super::plan::{Plan, Shard};
use crate::corpus::Record;
use crate::digest::digest;
use crate::error::{Error, Result};

pub(super) struct Preset {
    /// Presets run in the order of their keys, so the last key done is all that a resume needs.
    pub key: String,
    pub name: String,
    pub input: String,
    pub heavy: bool,
}

/// This shard's presets after the key `done`, and the corpus files that had to be skipped.
pub(super) fn gather(
    plan: &Plan<'_>,
    is_resumed: bool,
    done: Option<&str>,
) -> Result<(Vec<Preset>, Vec<Error>)> {
    let (mut presets, mut skipped) = (Vec::new(), Vec::new());
    if !plan.presets {
        return Ok((presets, skipped));
    }
    // What an earlier sitting or another shard of this very run has found must not change the run.
    let is_part = is_resumed || plan.shard != Shard::WHOLE;
    let profile = Some(plan.puzzle.profile_name(plan.profile));
    let is_own = |record: &Record| {
        is_part && record.origin.seed == Some(plan.seed) && record.origin.profile == profile
    };
    let programs = plan.puzzle.programs();
    for entry in plan.corpus.iter().flat_map(|corpus| corpus.records()) {
        let saved = entry.and_then(|(path, record)| {
            // With no validator, a case is known to be legal only if these generators made it.
            let is_vouched_for =
                plan.puzzle.can_validate() || programs.get(1..) == record.programs.get(1..);
            let applies = record.puzzle == plan.puzzle.name() && is_vouched_for && !is_own(&record);
            match applies.then(|| saved(plan, &path, &record)) {
                // It belongs to another problem of the same name, or to an older version of this one.
                Some(Err(Error::At { .. })) if record.programs != programs => Ok(Vec::new()),
                forms => forms.unwrap_or(Ok(Vec::new())),
            }
        });
        match saved {
            Ok(forms) => presets.extend(forms),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => skipped.push(error),
        }
    }
    presets.sort_by(|left, right| left.key.cmp(&right.key));
    let mut seen = HashSet::new();
    presets.retain(|preset| seen.insert(digest([&preset.input])));

    presets.extend(plan.puzzle.known()?.into_iter().enumerate().map(|(position, known)| Preset {
        key: format!("known {position:06}"),
        name: format!("known case {}", known.name),
        input: known.input,
        heavy: known.heavy,
    }));
    presets.retain(|preset| {
        let lot = u64::from_str_radix(&digest([&preset.input]), 16).unwrap_or(0);
        lot % plan.shard.count == plan.shard.index && done.is_none_or(|done| *preset.key > *done)
    });
    Ok((presets, skipped))
}

fn saved(plan: &Plan<'_>, path: &Path, record: &Record) -> Result<Vec<Preset>> {
    // A solver's own findings go first, original before shrunk, so that a bug which is still
    // there leads to the same file again.
    let is_under_test =
        plan.solvers.iter().any(|solver| Some(solver.name()) == record.solver.as_deref());
    let rank = u8::from(!is_under_test);
    let stem = record.file_stem();
    let mut presets = Vec::new();
    for (form, evidence) in record.forms().enumerate() {
        let input =
            plan.puzzle.read_legal(&evidence.input).map_err(|error| error.at(path.display()))?;
        let (key, name) = (format!("corpus {rank} {stem} {form}"), format!("saved case {stem}"));
        presets.push(Preset { key, name, input, heavy: record.heavy });
    }
    Ok(presets)
}
