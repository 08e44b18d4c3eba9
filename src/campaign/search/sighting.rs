//! Sees what a case has shown, against what is known already.

use serde::{Deserialize, Serialize};

use super::learned::Gain;
use super::{Aim, Learned, SALT, features};
use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::input::description::LARGEST_MUTANT;
use crate::judge::Case;
use crate::problem::Basis;
use crate::program::Program;

/// Counting on a fresh case of more bytes than this is slow, and is done for one in `LARGE_SHARE`.
const SMALL_INPUT: usize = 2 << 10;
const LARGE_SHARE: u64 = 4;

/// Of the cases that show nothing new, one in this many is asked whether it is a lead.
const LEAD_SHARE: u64 = 16;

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
    pub(super) index: u64,
    pub(super) fingerprint: u64,
    pub(super) is_mutant: bool,
    pub(super) steps: Counted,
    /// Empty unless there are gains.
    pub(super) input: String,
    pub(super) gains: Vec<Gain>,
}

/// What came of a case's instrumented run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Counted {
    NotRun,
    /// With its share of the steps that a run may take.
    Whole {
        percent: u8,
    },
    /// It took too many steps, or gave no report.
    InVain,
}

impl Learned {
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
