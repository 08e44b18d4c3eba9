//! The rules, on every combination of what the programs can do.

use std::sync::Arc;

use super::script::{ANSWERINGS, Answering, KINDS, LEGALITIES, SOLVINGS, Script, Solving, Step};
use super::*;
use crate::problem::Origin;
use crate::program::outcome::Kind;

/// Every combination of what the solver, the reference, the checker and legality can do.
fn verdicts() -> Vec<(Arc<Script>, Origin, Verdict)> {
    let mut steps = Vec::new();
    for (solver, reference) in SOLVINGS
        .into_iter()
        .flat_map(|solver| ANSWERINGS.map(|reference| (solver, reference)))
    {
        steps.extend([false, true].map(|checker_fails| Step {
            solver,
            reference,
            checker_fails,
        }));
    }
    let mut verdicts = Vec::new();
    for step in steps {
        for (legality, kind) in LEGALITIES
            .into_iter()
            .flat_map(|legality| KINDS.map(|kind| (legality, kind)))
        {
            for origin in [
                Origin::Given,
                Origin::Generated,
                Origin::Listed,
                Origin::Derived,
                Origin::Shrunk,
            ] {
                let script = Script::new(vec![step], legality, kind);
                let problem = script.problem();
                let case = Case::new(&problem, "0".to_owned(), origin)
                    .answered(&problem)
                    .unwrap();
                let judge = Judge {
                    problem: &problem,
                    solver: &script,
                };
                let verdict = judge
                    .try_case(&case, RunMode::Warm, Scrutiny::Confirm)
                    .unwrap();
                verdicts.push((script, origin, verdict));
            }
        }
    }
    verdicts
}

fn kind_of(verdict: &Verdict) -> Option<Kind> {
    verdict.clone().failure().map(|failure| failure.kind)
}

#[test]
fn nobody_is_blamed_on_a_guess_without_a_sound_answer_nor_for_what_only_a_warm_run_does() {
    for (script, _, verdict) in verdicts() {
        let is_right = matches!(
            script.steps[0].solver,
            Solving::Right | Solving::WrongOnlyWarm
        );
        let is_unanswered = script.steps[0].reference != Answering::Sound;
        if is_right || script.legality == Legality::Guessed && is_unanswered {
            assert_eq!(kind_of(&verdict), None, "{script:?}");
        }
    }
}

#[test]
fn a_disagreement_is_never_dropped_and_stands_only_against_a_sound_answer() {
    for (script, _, verdict) in verdicts() {
        let step = script.steps[0];
        let is_sound = step.reference == Answering::Sound && !step.checker_fails;
        let kind = match step.solver {
            Solving::Wrong => Kind::WrongAnswer,
            Solving::WrongOnce => Kind::Flaky,
            _ => continue,
        };
        assert_eq!(
            verdict.suspicion().is_some(),
            step.is_answered(),
            "{script:?}"
        );
        assert_eq!(kind_of(&verdict), is_sound.then_some(kind), "{script:?}");
    }
}

#[test]
fn doubt_takes_away_the_comparison_and_nothing_else() {
    for (script, _, verdict) in verdicts() {
        let step = script.steps[0];
        let kind = match step.solver {
            Solving::Crashes => Kind::Crash,
            Solving::TimesOut => Kind::Timeout,
            Solving::Undefined if step.reference != Answering::Sound || step.checker_fails => {
                Kind::Crash
            }
            _ => continue,
        };
        match (script.legality, script.kind) {
            (Legality::Guessed, _) if step.reference == Answering::Crashes => {
                assert!(matches!(verdict, Verdict::Unchecked), "{script:?}");
            }
            (Legality::Guessed, _) | (Legality::Validator, ReferenceKind::Accepted) => {
                assert!(verdict.suspicion().is_some(), "{script:?}");
                assert!(
                    step.reference == Answering::Sound || kind_of(&verdict).is_none(),
                    "{script:?}"
                );
            }
            _ => assert_eq!(kind_of(&verdict), Some(kind), "{script:?}"),
        }
    }
}

#[test]
fn a_reference_may_fail_only_on_what_it_was_not_written_for() {
    for (script, origin, verdict) in verdicts() {
        let step = script.steps[0];
        if step.solver == Solving::Right && !step.is_answered() {
            let is_excused = !origin.is_users()
                || script.legality == Legality::Guessed && step.reference == Answering::Crashes
                || script.kind == ReferenceKind::BruteForce && step.reference == Answering::GivesUp;
            assert_eq!(
                matches!(verdict, Verdict::Unchecked),
                is_excused,
                "{script:?}"
            );
            assert_eq!(
                matches!(verdict, Verdict::InDoubt(_)),
                !is_excused,
                "{script:?}"
            );
        }
    }
}
