//! The guided search: it keeps the best input for each thing that a program can do, and makes new
//! cases by editing those.
//!
//! It learns only between *generations* of cases. Within one, a case depends on nothing but its
//! number and what is `Learned`, so threads and restarts change no result.

mod choice;
mod features;
mod learned;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::input::derived::Derived;
use crate::input::description::{LARGEST_MUTANT, Mutation};
use crate::judge::Case;
use crate::problem::{Basis, Problem, ReferenceKind};
use crate::program::Program;
use features::Key;
use learned::Gain;
pub(crate) use learned::Learned;

/// Raise this whenever a seed gives other guided cases than before, so that a stored campaign does
/// not silently resume on different ones.
pub(super) const VERSION: u32 = 1;

/// The number of cases in a generation.
pub(crate) const GENERATION: u64 = 64;

/// Mixed into the seed, so that these draws differ from those of a fresh case.
const SALT: u64 = 0x5ea2_c4ed;

/// How often edits are tried for one case, before it is left to be a fresh one.
const ATTEMPTS: usize = 8;

/// Of the edits that aim at a boundary, this percentage is worked out from runs.
const SOLVED_SHARE: usize = 30;

/// A large fresh case may cost a brute force as much as a thousand small ones. So only one in this
/// many is run, and fewer still while there is a lead to follow.
const THINNING: usize = 4;

/// Counting on a fresh case of more bytes than this is slow, and is done for one in `LARGE_SHARE`.
const SMALL_INPUT: usize = 2 << 10;
const LARGE_SHARE: u64 = 4;

/// Of the cases that show nothing new, one in this many is asked whether it is a lead.
const LEAD_SHARE: u64 = 16;

/// All that the search knows. Checkpoints store it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Search {
    pub learned: Arc<Learned>,
    /// What this generation has shown so far, in the order of its cases.
    pending: Vec<Sighting>,
    /// How many of the cases were edits of kept inputs.
    pub mutants: u64,
    pub last_new_behaviour: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// The number of a case.
    pub index: u64,
    pub seconds: f64,
}

/// What is searched.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub problem: &'a Problem,
    /// Without these, inputs are edited by the problem's own rules.
    pub derived: Option<&'a Derived>,
    /// By index of the solver.
    pub programs: &'a [Option<&'a Program>],
    pub seed: u64,
}

/// An edit of a kept input.
pub(crate) struct Mutant {
    pub input: String,
    /// What its parent was chosen to do better.
    pub aim: Aim,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Aim(Key);

/// One case of the search.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub case: &'a Case,
    pub index: u64,
    /// `None` for a fresh case.
    pub aim: Option<Aim>,
}

/// What one solver did on one case, as far as that is better than what was known.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub solver: usize,
    index: u64,
    fingerprint: u64,
    is_mutant: bool,
    steps: Counted,
    /// Empty unless there are gains.
    input: String,
    gains: Vec<Gain>,
}

/// What came of a case's instrumented run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Counted {
    NotRun,
    /// With its share of the steps that a run may take.
    Whole {
        percent: u8,
    },
    /// It took too many steps, or gave no report.
    InVain,
}

impl Search {
    pub fn note(&mut self, sighting: Sighting, seconds: f64) {
        self.pending.push(sighting);
        if let [earlier @ .., latest] = &self.pending[..]
            && self.learned.is_new_behaviour(latest, earlier)
        {
            let index = latest.index;
            self.last_new_behaviour = Some(Moment { index, seconds });
        }
    }

    /// Ends a generation.
    pub fn learn(&mut self) {
        Arc::make_mut(&mut self.learned).absorb(std::mem::take(&mut self.pending));
    }

    /// A solver that has failed must not go on steering the cases of the others.
    pub fn forget_solvers(&mut self, is_retired: impl Fn(usize) -> bool) {
        let learned = Arc::make_mut(&mut self.learned);
        learned.best.retain(|(key, _)| !is_retired(key.solver));
    }

    /// Adds another shard's figures. Each shard searches on its own, so nothing is learned from it.
    pub fn absorb_counts(&mut self, other: &Self) {
        self.mutants += other.mutants;
        let moments = self
            .last_new_behaviour
            .into_iter()
            .chain(other.last_new_behaviour);
        self.last_new_behaviour = moments.max_by_key(|moment| moment.index);
    }

    /// What is known with the unfinished generation too, for a summary.
    pub fn so_far(&self) -> Arc<Learned> {
        let mut search = self.clone();
        search.learn();
        search.learned
    }
}

impl Learned {
    /// The case with this number, unless it is to be a fresh one.
    pub fn mutant(&self, target: Target<'_>, index: u64) -> Result<Option<Mutant>> {
        let Target {
            problem,
            derived,
            seed,
            ..
        } = target;
        let mut rng = Rng::new(seed ^ SALT, index);
        let is_large = derived.is_some_and(|derived| derived.is_large(seed, index));
        let thinning = match problem.oracle.reference_kind() {
            Some(ReferenceKind::BruteForce) if is_large && self.has_a_lead() => THINNING * THINNING,
            Some(ReferenceKind::BruteForce) if is_large => THINNING,
            _ => 1,
        };
        if !rng.percent(self.share_of_mutants()) && rng.below(thinning) == 0 {
            return Ok(None);
        }
        for attempt in 0..ATTEMPTS {
            let (Some(parent), Some(donor)) = (self.choose(&mut rng), self.choose(&mut rng)) else {
                break;
            };
            let missing = self.missing_differences(parent.key);
            let is_solved = attempt < 2 && !missing.is_empty() && rng.percent(SOLVED_SHARE);
            let wanted = if is_solved { rng.pick(&missing) } else { 0 };
            let gauge = |input: &str| {
                let program = target.programs.get(parent.key.solver).copied()??;
                let feedback = program.feedback(input).ok()??;
                Some(features::difference(&feedback, parent.key.feature)? - wanted)
            };
            let sides = |[left, right]: [i64; 2]| [left.into(), i128::from(right) + wanted];
            let mutation = Mutation {
                gauge: is_solved.then_some(&gauge),
                parent: parent.input,
                donor: donor.input,
                compared: parent.compared.map(sides),
                should_grow: parent.key.feature.is_depth() && rng.percent(50),
            };
            let input = match (derived, &problem.rules) {
                (Some(derived), _) => derived.mutate(mutation, rng.word())?,
                (None, Some(rules)) => Some(rules.vary(parent.input, &mut rng)?),
                (None, None) => None,
            };
            if let Some(input) = input.filter(|input| !self.has_lately_run(input)) {
                let aim = Aim(parent.key);
                return Ok(Some(Mutant { input, aim }));
            }
        }
        Ok(None)
    }

    /// Looks at a case that a solver has passed with `output`. A *lead* is an input on which the
    /// solver is already suspect, and `is_lead` finds that out by running something.
    pub fn observe(
        &self,
        Subject { case, index, aim }: Subject<'_>,
        (solver, program): (usize, Option<&Program>),
        output: &str,
        is_lead: impl FnOnce() -> bool,
    ) -> Result<Option<Sighting>> {
        let (input, is_small) = (&case.input, case.input.len() <= SMALL_INPUT);
        let is_sampled = |share: u64| Rng::new(SALT, index).word().is_multiple_of(share);
        // An input that the reference cannot answer leads to others like it.
        let is_unanswered = case.basis == Basis::Nothing && case.doubt.is_some();
        if input.len() > LARGEST_MUTANT
            || is_unanswered
            || !is_small && aim.is_none() && !is_sampled(LARGE_SHARE)
        {
            return Ok(None);
        }
        let program = program.filter(|_| self.is_worth_counting(solver));
        let feedback = program.map(|program| program.feedback(input)).transpose()?;
        let steps = match &feedback {
            None => Counted::NotRun,
            Some(Some(feedback)) if !feedback.was_cut_short() => Counted::Whole {
                percent: (100.0 * feedback.steps as f64 / feedback.most_steps as f64) as u8,
            },
            Some(_) => Counted::InVain,
        };
        let mut scores = features::of_answers(&case.expected, output, input.len());
        scores.extend(
            feedback
                .iter()
                .flatten()
                .flat_map(|counts| features::of_run(counts, input.len())),
        );

        let aim = aim.map(|Aim(key)| key);
        let gains_as = |is_lead: bool| self.gains(solver, is_lead, &scores, input.len(), aim);
        let mut gains = gains_as(false);
        let gains_as_lead = gains_as(true);
        let may_be_lead = match (aim, steps) {
            (Some(key), _) if key.is_lead => !gains_as_lead.is_empty(),
            (_, Counted::Whole { .. }) => {
                gains.iter().any(Gain::is_progress) || is_sampled(LEAD_SHARE)
            }
            // Nothing says that the run is cheap.
            _ => is_small && is_sampled(LEAD_SHARE * LEAD_SHARE),
        };
        if may_be_lead && is_lead() {
            gains.extend(gains_as_lead);
        }
        Ok(Some(Sighting {
            solver,
            index,
            fingerprint: fingerprint(input),
            is_mutant: aim.is_some(),
            steps,
            input: if gains.is_empty() { "" } else { input }.to_owned(),
            gains,
        }))
    }
}
