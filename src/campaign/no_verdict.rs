//! Why a run that ended with neither an error nor a finding is still no pass.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::DoubtfulCase;
use super::plan::Plan;
use super::summary::Summary;
use crate::base::error::Error;
use crate::base::text::counted;
use crate::problem::{Legality, MANY_EXAMPLES, Origin};

/// A generator that keeps to this many inputs has either a tiny problem or a bad seed.
const FEW_INPUTS: u64 = 30;

/// The seed is at fault if the inputs are fewer than one in this many of those that their own
/// values span.
const SPARSE: f64 = 50.0;

pub(super) fn cause(plan: &Plan<'_>, summary: &Summary) -> Option<Error> {
    let (ledger, counts) = (&summary.ledger, &summary.ledger.counts);
    if let Some(error) = summary.doubts.first().and_then(DoubtfulCase::error) {
        return Some(error);
    }
    if summary.bad_files > 0 {
        return Some(Error::Skipped {
            count: summary.bad_files as u64,
            what: "corpus file",
        });
    }
    let cause = if ledger.cases + ledger.known == 0 {
        "no case ran, so nothing was judged".to_owned()
    } else if ledger.cases > 0
        && ledger
            .derived
            .as_ref()
            .is_some_and(|tally| tally.skipped_count() == ledger.cases)
    {
        "every generated case had to be skipped".to_owned()
    } else if has_checked_only_known_cases(plan, summary) {
        "the reference answered no generated case, so only the known ones were checked".to_owned()
    } else if !plan.problem.oracle.checks_outputs() || counts.has_compared_text {
        return too_few_inputs(plan, summary);
    } else if counts.checked == 0 {
        "the reference answered no case, so no output was checked".to_owned()
    } else {
        "every output was empty, so nothing was compared; a program must read standard input and print its answer".to_owned()
    };
    Some(Error::NothingFound(cause))
}

/// A reference that fails on every guessed case shows only that the guess was wrong.
fn has_checked_only_known_cases(plan: &Plan<'_>, summary: &Summary) -> bool {
    let (problem, ledger) = (plan.problem, &summary.ledger);
    let are_guessed = problem.inputs.profiles().is_empty()
        && problem.inputs.legality(Origin::Derived) == Legality::Guessed;
    problem.oracle.reference_kind().is_some()
        && ledger.counts.checked > 0
        && ledger.has_checked_only_known()
        && !are_guessed
}

fn too_few_inputs(plan: &Plan<'_>, summary: &Summary) -> Option<Error> {
    let (ledger, counts) = (&summary.ledger, &summary.ledger.counts);
    let different = (counts.checked + counts.unchecked).saturating_sub(ledger.known);
    // Known cases may repeat each other too, which says nothing of a generator.
    let repeated = counts.repeated.saturating_sub(ledger.known);
    let is_worn_out = different <= FEW_INPUTS && repeated > 2 * different.max(1);
    if !is_worn_out || plan.source.derived().is_some() || plan.problem.rules.is_some() {
        return None;
    }
    let inputs = BTreeSet::from_iter(plan.problem.inputs.generated_examples(MANY_EXAMPLES));
    (inputs.len() as u64 <= FEW_INPUTS && span(&inputs) > SPARSE * inputs.len() as f64).then(|| {
        Error::Broken {
            culprit: "the generator".to_owned(),
            cause: format!(
                "in {} it gave only {}, far fewer than their values allow. \
             Seed it from all of its first argument, as in `atoi(argv[1])`",
                counted(ledger.cases, "case"),
                counted(inputs.len() as u64, "different input"),
            ),
        }
    })
}

/// How many inputs lie between these, token by token.
fn span(inputs: &BTreeSet<String>) -> f64 {
    let mut columns: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
    for (position, token) in inputs
        .iter()
        .flat_map(|input| input.split_whitespace().enumerate())
    {
        columns.entry(position).or_default().insert(token);
    }
    let choices = |tokens: &BTreeSet<&str>| {
        let numbers = || tokens.iter().filter_map(|token| token.parse::<i64>().ok());
        let range = numbers().min().zip(numbers().max());
        range.map_or(tokens.len() as f64, |(least, most)| {
            most.abs_diff(least) as f64 + 1.0
        })
    };
    columns.values().map(choices).product()
}
