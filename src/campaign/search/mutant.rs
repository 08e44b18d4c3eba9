//! Makes a case by editing a kept input.

use super::features::{self, Key};
use super::{Learned, SALT};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::input::derived::Derived;
use crate::input::description::Mutation;
use crate::problem::{Problem, ReferenceKind};
use crate::program::Program;

/// How often edits are tried for one case, before it is left to be a fresh one.
const ATTEMPTS: usize = 8;

/// Of the edits that aim at a boundary, this percentage is worked out from runs.
const SOLVED_SHARE: usize = 30;

/// A large fresh case may cost a brute force as much as a thousand small ones. So only one in this
/// many is run, and fewer still while there is a lead to follow.
const THINNING: usize = 4;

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
pub(crate) struct Aim(pub(super) Key);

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
}
