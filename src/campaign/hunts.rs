//! When a run pauses to hunt for each program's worst input. A hunt needs no reference, since it
//! looks only for a run that goes wrong. Its inputs are not counted as cases.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::case_loop::decide_and_save;
use super::event::Activity;
use super::failures;
use super::finding::Finding;
use super::guide::UNGUIDED_CASES;
use super::plan::Budget;
use super::round::Round;
use super::trial::Suspect;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::base::text::LARGEST_TEXT;
use crate::corpus::CaseId;
use crate::input::derived::Derived;
use crate::input::description::{Axis, Dimension};
use crate::input::{InputModel, Source};
use crate::judge::{Case, Scrutiny};
use crate::problem::{FEW_EXAMPLES, Origin};
use crate::speed::hunt::{Hunt, Specimen, Timekeeper};

/// A run that is slow to get through its cases hunts after this many seconds at the latest.
const LONGEST_WAIT: f64 = 10.0;

/// A hunt ends at its first failure. If that does not come again, it goes on with the other inputs.
const MOST_ATTEMPTS: usize = 3;

/// In the order in which they come. The first is cheap, and goes before a brute force meets any
/// large case. The second needs the instrumented build, as the guided search does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    Largest,
    Worst,
}

/// The largest input that a hunt has run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Largest {
    pub sizes: Vec<(String, u64)>,
    /// The limit on input has kept some of them below their most.
    pub is_cut: bool,
}

impl Round<'_> {
    fn derived_for_hunts(&self) -> Option<&Derived> {
        let mut solvers = self.plan.solvers.iter();
        self.plan
            .source
            .derived()
            .filter(|_| self.plan.hunts && solvers.any(|solver| solver.as_program().is_some()))
    }

    /// `None` if nothing says what the problem's limits are. Sizes that are guessed from examples do not.
    fn hunting_ground(&self, derived: &Derived) -> Result<Option<InputModel>> {
        let mut ground = lock(&self.hunting_ground);
        if ground.is_none() {
            let (model, inputs) = (derived.model(), &self.plan.problem.inputs);
            *ground = Some(match model.source {
                Source::Examples => {
                    let examples = [inputs.samples(), inputs.generated_examples(FEW_EXAMPLES)];
                    model.up_to_the_validators_limits(&examples.concat())?
                }
                _ => Some(model.clone()),
            });
        }
        Ok(ground.clone().flatten())
    }

    /// The last position that must be settled before this one may begin, if a hunt comes between.
    pub fn end_before_hunt(&self, position: u64) -> Option<u64> {
        let first = self.derived_for_hunts()?.cases_before_the_largest();
        let later = self
            .schedule
            .generated_before(position)?
            .checked_sub(first)?;
        let is_ahead = !self.has_hunted.load(Ordering::Relaxed);
        position.checked_sub(later + 1).filter(|_| is_ahead)
    }

    /// `is_last_chance` once the cases are over.
    fn stage_due(&self, derived: &Derived, is_last_chance: bool) -> Option<Stage> {
        let ledger = lock(&self.ledger);
        let (stage, cases) = match ledger.hunted {
            None => (Stage::Largest, derived.cases_before_the_largest()),
            Some(Stage::Largest) if self.plan.is_guided => (Stage::Worst, UNGUIDED_CASES),
            Some(_) => return None,
        };
        let is_time = match self.plan.budget {
            Budget::Cases(_) => false,
            Budget::Time(time) => ledger.seconds >= LONGEST_WAIT.min(time.as_secs_f64() / 3.0),
            Budget::Brief | Budget::Forever => is_last_chance || ledger.seconds >= LONGEST_WAIT,
        };
        (ledger.cases >= cases || is_time && ledger.cases > 0).then_some(stage)
    }

    fn is_worth_hunting(&self, solver: usize) -> bool {
        let (ledger, name) = (lock(&self.ledger), self.plan.solvers[solver].name());
        !ledger.has_failed(name) && !ledger.has_doubtful_failure(name)
    }

    /// Whether `--time` has run out before the last hunt was over.
    pub fn is_too_late_to_hunt(&self) -> bool {
        let last = if self.plan.is_guided {
            Stage::Worst
        } else {
            Stage::Largest
        };
        self.is_late()
            && self.derived_for_hunts().is_some()
            && lock(&self.ledger).hunted < Some(last)
    }
}

pub(super) fn run_those_due(
    round: &Round<'_>,
    findings: &mut Vec<Finding>,
    is_last_chance: bool,
) -> Result<()> {
    let Some(derived) = round.derived_for_hunts() else {
        return Ok(());
    };
    while let Some(stage) = round.stage_due(derived, is_last_chance) {
        for solver in round.solvers_under_test() {
            if round.is_worth_hunting(solver) {
                hunt(round, derived, solver, stage, findings)?;
            }
        }
        // A campaign that is given more time has this hunt again.
        if round.is_late() {
            return failures::shrink_and_explain(round, findings);
        }
        lock(&round.ledger).hunted = Some(stage);
        round.has_hunted.store(true, Ordering::Relaxed);
        failures::shrink_and_explain(round, findings)?;
    }
    Ok(())
}

fn hunt(
    round: &Round<'_>,
    derived: &Derived,
    solver: usize,
    stage: Stage,
    findings: &mut Vec<Finding>,
) -> Result<()> {
    let plan = round.plan;
    let Some(program) = plan.solvers[solver].as_program() else {
        return Ok(());
    };
    let Some(model) = round.while_busy(Activity::Hunting, || round.hunting_ground(derived))? else {
        return Ok(());
    };
    let rng = Rng::new(!plan.seed, plan.shard.index);
    let timekeeper = Timekeeper {
        is_late: &|| round.is_late(),
        hold: &|| round.unsettle(solver),
    };
    let mut hunt = Hunt::new(program, &model, rng, plan.jobs, timekeeper);
    for _ in 0..MOST_ATTEMPTS {
        // An interrupted hunt still tells how far it came.
        let ended = round.while_busy(Activity::Hunting, || match stage {
            Stage::Largest => hunt.try_the_largest(),
            Stage::Worst => hunt.search(),
        });
        if let Some((bytes, sizes)) = hunt.largest.as_ref().filter(|_| stage == Stage::Largest) {
            note_largest(round, &model, *bytes, sizes);
        }
        if let Some(worst) = &hunt.worst {
            lock(&round.hunted_runs).keep(solver, &worst.input, &worst.run);
        }
        ended?;
        let Some(failed) = hunt.worst.take().filter(|worst| worst.run.fault.is_some()) else {
            break;
        };
        if stands(round, &model, solver, failed, findings)? {
            break;
        }
    }
    Ok(())
}

/// Whether the failure has become a finding or a case in doubt.
fn stands(
    round: &Round<'_>,
    model: &InputModel,
    solver: usize,
    failed: Specimen,
    findings: &mut Vec<Finding>,
) -> Result<bool> {
    let (plan, Specimen { family, input, run }) = (round.plan, failed);
    let case = Case::new(plan.problem, input, Origin::Derived);
    let suspicion = plan.judge(solver).decide(&case, run, Scrutiny::OneRun)?;
    let id = CaseId {
        seed: Some(plan.seed),
        profile: Some(plan.profile_name()),
        name: Some("a case made to be slow".to_owned()),
        derived_from: Some(model.source.name().to_owned()),
        ..CaseId::default()
    };
    let (suspect, known) = (Suspect::new(plan.problem, case)?, findings.len());
    let (entry, doubt) = decide_and_save(round, findings, solver, || Ok(id), &suspect, suspicion)?;
    if let Some(finding) = findings.get_mut(known) {
        finding.family = Some((family, model.clone()));
    }
    let Some(entry) = entry else {
        return Ok(doubt.is_some());
    };
    lock(&round.ledger).count_failure(entry);
    Ok(true)
}

fn note_largest(round: &Round<'_>, model: &InputModel, bytes: usize, sizes: &[u64]) {
    let dimensions = model.description().dimensions();
    let sizes = dimensions
        .iter()
        .zip(sizes)
        .filter(|(dimension, _)| dimension.axis == Axis::Size);
    let (reached, missed): (Vec<(&Dimension, &u64)>, Vec<_>) = sizes
        .clone()
        .partition(|(dimension, size)| **size == dimension.most);
    let mut ledger = lock(&round.ledger);
    let bounds = reached
        .iter()
        .map(|(dimension, _)| Derived::most_of(&dimension.name));
    ledger.known_coverage.extend(bounds);
    let named = |(dimension, &size): (&Dimension, &u64)| (dimension.name.clone(), size);
    ledger.largest = Some(Largest {
        sizes: sizes.map(named).collect(),
        // Sizes are planned for the longest numbers, so an input that was cut may be well below the limit.
        is_cut: !missed.is_empty() && bytes as u64 > LARGEST_TEXT / 4,
    });
}
