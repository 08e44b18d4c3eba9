//! Shrinks a finding where nothing says which inputs are legal, under a description that is
//! inferred from the generators' inputs. The result is only shown, and never blames anyone.

use super::shrink::{Goal, Shrinker, Wanted};
use crate::base::stop::Stop;
use crate::corpus::{Evidence, Record};
use crate::input::description::{Description, infer};
use crate::judge::{Case, Judge, Scrutiny, Verdict};
use crate::problem::{Doubt, Draw, Inputs};
use crate::program::outcome::{Kind, RunCost, RunMode};

const MOST_EXAMPLE_BYTES: usize = 4 << 20;

/// An input that exceeds a limit by its size would take minutes to shrink, and stay unreadable.
const LARGEST_SLOW_INPUT: usize = 4 << 10;

/// Sets `inferred_format` and `smaller`. If anything goes wrong, the finding stays as it was.
pub(super) fn add_smaller_guess(judge: Judge<'_>, budget: u32, stop: &Stop, record: &mut Record) {
    let inputs = judge.problem.inputs.as_ref();
    if inputs.can_validate() || inputs.profiles().is_empty() || budget == 0 {
        return;
    }
    let mut examples = example_inputs(inputs);
    examples.push(record.smallest().input.clone());
    if let Some(inferred) = infer(&examples) {
        record.smaller = shrink(judge, budget, stop, record, &inferred.description);
        record.inferred_format = Some(inferred.text);
    }
}

/// The generators' first inputs under a fixed seed, so that every run infers the same.
pub(crate) fn example_inputs(inputs: &dyn Inputs) -> Vec<String> {
    let count = if inputs.cost() == RunCost::ColdRuntime {
        40
    } else {
        200
    };
    let (mut examples, mut bytes) = (Vec::new(), 0);
    for index in 0..count {
        let Ok(input) = inputs.generate(Draw::mixed(0, index)) else {
            break;
        };
        bytes += input.len();
        examples.push(input);
        if bytes >= MOST_EXAMPLE_BYTES {
            break;
        }
    }
    examples
}

fn shrink(
    judge: Judge<'_>,
    budget: u32,
    stop: &Stop,
    record: &Record,
    description: &Description,
) -> Option<Evidence> {
    let (kind, legal) = (record.kind?, record.smallest());
    if kind == Kind::Flaky || record.heavy && legal.input.len() > LARGEST_SLOW_INPUT {
        return None;
    }
    let mut goal = Goal {
        wanted: Wanted::Guess,
        ..Goal::like(kind, legal)
    };
    // An illegal input makes almost any program crash, but in another place.
    if kind == Kind::Crash {
        let case = Case::new(judge.problem, legal.input.clone(), legal.origin);
        let verdict = judge
            .try_case(&case, RunMode::Cold, Scrutiny::OneRun)
            .ok()?;
        goal.crash_signature = verdict.failure()?.crash_signature();
    }
    let shrunk = Shrinker::new(judge, &legal.input, goal, budget, stop).run(&[description]);
    let (case, suspicion) = shrunk.smallest?;
    let verdict = judge
        .decide(&case, suspicion.run, Scrutiny::ConfirmShrunk)
        .ok()?;
    let Verdict::InDoubt(doubtful) = verdict else {
        return None;
    };
    let failure = doubtful.failure.filter(|failure| failure.kind == kind)?;
    matches!(doubtful.doubt, Doubt::Unvouched).then(|| Evidence::new(&case, Some(&failure)))
}
