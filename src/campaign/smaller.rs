//! Shrinks a finding where nothing says which inputs are legal, under a description that is
//! inferred from the generators' own. The result is for the user's eyes, and decides nothing.

use super::plan::Plan;
use crate::corpus::{Evidence, Record};
use crate::input::description::{Description, infer};
use crate::judge::{Case, Judge, Scrutiny, Verdict};
use crate::problem::{Basis, Doubt, Draw, Inputs};
use crate::program::outcome::{Kind, RunCost, RunMode};
use crate::triage::shrink::{Shrinker, Wanted};

const MOST_EXAMPLE_BYTES: usize = 4 << 20;

/// An input that passes a limit by its size would take minutes to shrink, and stay unreadable.
const LARGEST_SLOW_INPUT: usize = 4 << 10;

/// Sets `inferred_format` and `smaller`. Whatever goes wrong here leaves the finding as it was.
pub(super) fn guess_smaller(plan: &Plan<'_>, judge: Judge<'_>, record: &mut Record) {
    let inputs = plan.problem.inputs.as_ref();
    if inputs.can_validate() || inputs.profiles().is_empty() || plan.shrink_budget == Some(0) {
        return;
    }
    let mut examples = examples(inputs);
    examples.push(record.smallest().input.clone());
    if let Some(inferred) = infer(&examples) {
        record.smaller = shrink(plan, judge, record, &inferred.description);
        record.inferred_format = Some(inferred.text);
    }
}

/// The same for every run, if the generators are repeatable.
pub(super) fn examples(inputs: &dyn Inputs) -> Vec<String> {
    let count = if inputs.cost() == RunCost::ColdRuntime {
        40
    } else {
        200
    };
    let draw = |index| Draw {
        profile: None,
        seed: 0,
        index,
    };
    let mut bytes = 0;
    (0..count)
        .map_while(|index| {
            let input = (bytes < MOST_EXAMPLE_BYTES)
                .then(|| inputs.generate(draw(index)))?
                .ok()?;
            bytes += input.len();
            Some(input)
        })
        .collect()
}

fn shrink(
    plan: &Plan<'_>,
    judge: Judge<'_>,
    record: &Record,
    description: &Description,
) -> Option<Evidence> {
    let (kind, legal) = (record.kind?, record.smallest());
    if kind == Kind::Flaky || record.heavy && legal.input.len() > LARGEST_SLOW_INPUT {
        return None;
    }
    // An illegal input makes almost any program crash, but elsewhere.
    let crash = match kind {
        Kind::Crash => judge
            .try_case(
                &Case::new(plan.problem, legal.input.clone(), legal.origin),
                RunMode::Cold,
                Scrutiny::Glance,
            )
            .ok()?
            .failure()?
            .crash_signature(),
        _ => None,
    };
    let (case, suspicion) = Shrinker::new(
        judge,
        &legal.input,
        kind,
        plan.shrink_budget_for(judge),
        &plan.stop,
    )
    .wanting(Wanted::Guess)
    .answering(legal.basis != Basis::Nothing)
    .keeping_the_gravity_of(&legal.expected, legal.actual.as_deref())
    .keeping_to(crash)
    .run(&[description])
    .smallest?;
    let Verdict::Skipped(dispute) = judge
        .decide(&case, suspicion.run, Scrutiny::ConfirmShrunk)
        .ok()?
    else {
        return None;
    };
    let failure = dispute.failure.filter(|failure| failure.kind == kind)?;
    matches!(dispute.doubt, Doubt::Unvouched).then(|| Evidence::new(&case, Some(&failure)))
}
