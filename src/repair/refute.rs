//! Turns the guided search against an edited program that has passed every test. An edit that only
//! fits those tests most often fails near the inputs that the unedited program fails, so they are its leads.

use std::sync::Mutex;
use std::time::Duration;

use super::Request;
use super::fresh::{NO_WAITING, REFERENCE_BUDGET};
use super::suite::Test;
use crate::base::error::Result;
use crate::base::sync::{lock, parallel_map};
use crate::campaign::search::{GENERATION, Learned, Mutant, Search, Sighting, Subject, Target};
use crate::judge::{Case, FixVerdict, Judge, Scrutiny};
use crate::problem::Origin;
use crate::program::outcome::{LARGEST_SHORT_LIMITED, RunCost, RunMode};
use crate::program::{Call, Program};

const SEED: u64 = 0x2ef0;

/// The search begins with at most this many failing tests, and as many others.
const STARTING_TESTS: usize = 32;

/// What came of one case.
enum Trial {
    Passed(Option<Sighting>),
    Failed(Case),
}

/// A case that the edited program fails, if the search finds one.
pub(super) fn counterexample(
    request: &Request<'_>,
    edited: &Program,
    tests: &[Test],
) -> Result<Option<Case>> {
    let problem = request.problem;
    let can_edit = request.derived.is_some() || problem.rules.is_some();
    if !request.may_guide || !can_edit || problem.oracle.reference_kind().is_none() {
        return Ok(None);
    }
    let small = |was_failed: bool| {
        let is_wanted = move |test: &&Test| test.is_small() && test.was_failed() == was_failed;
        tests.iter().filter(is_wanted).take(STARTING_TESTS)
    };
    let starts: Vec<&Test> = small(true).chain(small(false)).collect();
    let generations = match edited.cost() {
        RunCost::Native => 48,
        RunCost::ColdRuntime => 4,
        _ => 16,
    };
    let target = Target {
        problem,
        derived: request.derived,
        programs: &[Some(edited)],
        seed: SEED,
    };
    let (mut search, reference_time) = (Search::default(), Mutex::new(Duration::ZERO));
    for generation in 0..generations {
        let indices = Vec::from_iter(generation * GENERATION..(generation + 1) * GENERATION);
        let learned = &*search.learned;
        let trials = parallel_map(&indices, request.jobs, |&index| {
            request.stop.check()?;
            let (case, aim) = match starts.get(index as usize) {
                Some(test) => (test.case.clone(), None),
                None => match learned.mutant(target, index)? {
                    Some(Mutant { input, aim }) if input.len() <= LARGEST_SHORT_LIMITED => {
                        let case = Case::new(problem, input, Origin::Mutated);
                        let case = case.answered_with(problem, NO_WAITING)?;
                        *lock(&reference_time) += case.reference_time;
                        (case, Some(aim))
                    }
                    _ => return Ok(Trial::Passed(None)),
                },
            };
            let case = &case;
            attempt(request, edited, learned, Subject { case, index, aim })
        });
        for trial in trials {
            match trial? {
                Trial::Passed(sighting) => {
                    sighting.into_iter().for_each(|seen| search.note(seen, 0.0))
                }
                Trial::Failed(case) => return Ok(Some(case)),
            }
        }
        if *lock(&reference_time) > REFERENCE_BUDGET {
            break;
        }
        search.learn();
    }
    Ok(None)
}

fn attempt(
    request: &Request<'_>,
    edited: &Program,
    learned: &Learned,
    subject: Subject<'_>,
) -> Result<Trial> {
    let (problem, case) = (request.problem, subject.case);
    // The neighbours of a case that the reference cannot bear would go unanswered too.
    if case.is_too_heavy() || !case.can_test_a_fix() {
        return Ok(Trial::Passed(None));
    }
    let judge_of = |solver| Judge { problem, solver };
    let run = edited.call(Call::reading(&case.input), RunMode::Warm)?;
    if !judge_of(edited).screen_fix(case, run.clone())? {
        return Ok(match judge_of(edited).decide_fix(case, run)? {
            FixVerdict::Fail => Trial::Failed(case.clone()),
            FixVerdict::Pass | FixVerdict::InDoubt => Trial::Passed(None),
        });
    }
    // A program that exceeds a limit would take that long on each lead.
    let is_lead = || {
        let unedited =
            || judge_of(request.program).try_case(case, RunMode::ShortLimit, Scrutiny::OneRun);
        !request.findings[0].heavy && unedited().is_ok_and(|verdict| verdict.suspicion().is_some())
    };
    let counted = edited.build_instrumented().then_some(edited);
    let sighting = learned.observe(subject, (0, counted), &run.output, is_lead)?;
    Ok(Trial::Passed(sighting))
}
