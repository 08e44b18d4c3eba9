//! What must hold for every built-in puzzle.

mod reading;

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::base::digest::digest;
use crate::base::stop::Stop;
use crate::corpus::{CaseId, Record};
use crate::input::{Halt, Probe};
use crate::judge::{Case, Judge, Scrutiny};
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Content;
use crate::problem::{Draw, Origin};
use crate::program::outcome::{Kind, RunCost, RunMode};
use crate::triage::explain::Explainer;
use crate::triage::shrink::{default_budget, shrink};

fn all() -> impl Iterator<Item = &'static Problem> {
    PUZZLES.iter().map(|entry| &*entry.problem)
}

fn cases(problem: &Problem, profile: Option<usize>, seed: u64) -> impl Iterator<Item = String> {
    (0..).map(move |index| {
        problem
            .inputs
            .generate(Draw {
                profile,
                seed,
                index,
            })
            .unwrap()
    })
}

fn known(problem: &Problem) -> Vec<String> {
    problem
        .inputs
        .known()
        .unwrap()
        .into_iter()
        .map(|known| known.input)
        .collect()
}

fn is_wrong(problem: &Problem, solver: &BuiltIn, input: &str) -> bool {
    solver.solve(input).unwrap() != problem.oracle.answer(input).unwrap()
}

fn shrunk(problem: &Problem, solver: &BuiltIn, input: &str) -> String {
    let (judge, budget) = (Judge { problem, solver }, default_budget(RunCost::Native));
    shrink(judge, input, Kind::WrongAnswer, budget, &Stop::default())
        .smallest
        .map_or(input.to_owned(), |(case, _)| case.input)
}

/// A campaign resumes only under the same generator version, so a change here needs a new one.
#[test]
fn a_generator_version_stands_for_one_stream_of_cases() {
    let stream = |problem: &Problem| {
        let inputs = cases(problem, None, 1).take(500).chain(known(problem));
        format!("{} {}", problem.inputs.version(), digest(inputs))
    };
    assert_eq!(
        all().map(stream).collect::<Vec<_>>(),
        [
            "1 556aa0b44190fa6a",
            "1 6db51b43d8ed7b7b",
            "1 ca28ddead7a5eca8"
        ]
    );
}

#[test]
fn every_profile_makes_legal_cases_on_which_the_correct_solvers_agree() {
    for problem in all() {
        let generated = (0..problem.inputs.profiles().len())
            .flat_map(|profile| cases(problem, Some(profile), 5).take(150));
        for input in generated.chain(known(problem)) {
            assert_eq!(problem.inputs.read_legal(&input).unwrap(), input);
            assert!(
                problem
                    .solvers
                    .iter()
                    .all(|solver| !is_wrong(problem, solver, &input)),
                "{input}"
            );
            problem
                .oracle
                .cross_check(&input, &problem.oracle.answer(&input).unwrap())
                .unwrap();
        }
        assert!(
            problem
                .oracle
                .cross_check(&known(problem)[0], "7777")
                .is_err()
        );
    }
}

#[test]
fn no_answer_takes_more_than_60_percent_of_the_mix() {
    for problem in all() {
        let mut counts = HashMap::<String, u32>::new();
        cases(problem, None, 2).take(3000).for_each(|input| {
            *counts
                .entry(problem.oracle.answer(&input).unwrap())
                .or_default() += 1
        });
        assert!(
            counts.values().all(|&count| count <= 1800),
            "{}",
            problem.name.as_str()
        );
    }
}

#[test]
fn the_known_cases_exercise_every_rule_and_tell_all_solvers_apart() {
    for problem in all() {
        let known = known(problem);
        assert!(known.len() <= 150 && problem.mistakes().len() >= 12);
        let exercised = known
            .iter()
            .fold(0, |rules, input| rules | problem.coverage(input).unwrap());
        for rule in problem.rule_list() {
            assert_ne!(
                exercised & rule.bit,
                0,
                "{}: {}",
                problem.name.as_str(),
                rule.name
            );
        }
        let mut by_answers = HashMap::new();
        for solver in problem
            .mistakes()
            .into_iter()
            .chain(problem.built_in("reference"))
        {
            let answers: Vec<String> = known
                .iter()
                .map(|input| solver.solve(input).unwrap())
                .collect();
            assert_eq!(
                by_answers.insert(answers, solver.name),
                None,
                "answers like {}",
                solver.name
            );
        }
    }
}

#[test]
fn the_mix_alone_finds_every_mistake_but_those_at_the_turn_limit() {
    for problem in all() {
        for mistake in problem.mistakes().iter().filter(|mistake| {
            !mistake.name.contains("-turn-999") && !mistake.name.contains("-turn-1001")
        }) {
            for seed in 100..105 {
                let is_caught = cases(problem, None, seed)
                    .take(2000)
                    .any(|input| is_wrong(problem, mistake, &input));
                assert!(is_caught, "{} survives seed {seed}", mistake.name);
            }
        }
    }
}

/// Of five findings, one must shrink to the fewest walls that a proof finds, and all to within two.
fn assert_shrinks_to_the_proven_minimum(name: &str) {
    let problem = find("maze").unwrap();
    let mistake = problem.built_in(name).unwrap();
    let walls = |input: &str| problem.measure.size(input)[0];
    let fewest = u64::from(maze::proof_tests::fewest_walls(name));
    let reached: Vec<u64> = cases(problem, None, 9)
        .filter(|input| is_wrong(problem, &mistake, input))
        .take(5)
        .map(|input| walls(&shrunk(problem, &mistake, &input)))
        .collect();
    let is_near = |walls: &u64| (fewest..=fewest + 2).contains(walls);
    assert!(
        reached.contains(&fewest) && reached.iter().all(is_near),
        "{name}: {reached:?} walls, where {fewest} are enough"
    );
}

#[test]
fn maze_findings_shrink_to_the_proven_minimum() {
    for name in ["never-moves-down", "goal-wall-erased"] {
        assert_shrinks_to_the_proven_minimum(name);
    }
}

#[test]
#[ignore = "exhaustive"]
fn findings_of_every_maze_mistake_shrink_to_the_proven_minimum() {
    for mistake in find("maze").unwrap().mistakes() {
        assert_shrinks_to_the_proven_minimum(mistake.name);
    }
}

#[test]
#[ignore = "exhaustive"]
fn every_mistake_as_an_opaque_solver_is_diagnosed_as_itself_and_departs_in_its_trace() {
    for problem in all() {
        for mistake in problem.mistakes() {
            let input = known(problem)
                .into_iter()
                .find(|input| is_wrong(problem, &mistake, input))
                .unwrap();
            let hidden = mistake.clone();
            let judge = Judge {
                problem,
                solver: &BuiltIn::new("opaque", "", move |input| hidden.solve(input)),
            };
            let case = Case::new(problem, input, Origin::Given)
                .answered(problem)
                .unwrap();
            let failure = judge
                .try_case(&case, RunMode::Cold, Scrutiny::Confirm)
                .unwrap()
                .failure()
                .unwrap();
            let record = Record::plain(problem, CaseId::default(), &case).blaming(
                judge.solver,
                &case,
                &failure,
            );
            assert_eq!(
                Explainer::new(judge, 1, &Stop::default())
                    .explain(&record)
                    .unwrap()
                    .candidates,
                [mistake.name]
            );
            let trace = problem
                .rules
                .as_ref()
                .unwrap()
                .trace(&case.input, Some(mistake.name))
                .unwrap();
            assert!(
                trace
                    .departure
                    .is_some_and(|departure| departure.frame < trace.frames.len()),
                "{}",
                mistake.name
            );
        }
    }
}

/// Fails on a pseudo-random half of all cases, and checks each proposal.
struct Inspector<'a> {
    problem: &'a Problem,
    best: String,
    left: u32,
}

impl Probe for Inspector<'_> {
    fn best(&self) -> &str {
        &self.best
    }

    fn fails(&mut self, candidate: &str) -> std::result::Result<bool, Halt> {
        self.left = self.left.checked_sub(1).ok_or(Halt)?;
        assert_eq!(
            self.problem.inputs.read_legal(candidate).unwrap(),
            candidate
        );
        Ok(digest([candidate]).as_str() < "4")
    }

    fn check(&self) -> std::result::Result<(), Halt> {
        Ok(())
    }
}

fn any_case() -> impl Strategy<Value = (usize, String)> {
    (0..PUZZLES.len(), any::<u64>()).prop_map(|(which, seed)| {
        (
            which,
            cases(&PUZZLES[which].problem, None, seed).next().unwrap(),
        )
    })
}

proptest! {
    #![proptest_config(crate::base::seeded::config())]

    #[test]
    fn a_trace_ends_in_the_references_answer((which, input) in any_case()) {
        let problem = &PUZZLES[which].problem;
        let trace = problem.rules.as_ref().unwrap().trace(&input, None).unwrap();
        let expected = problem.oracle.answer(&input).unwrap();
        prop_assert_eq!(&trace.answer, &expected);
        // The last picture must say the same: a player on the board, or a stack of four.
        let cells = trace.cells_in(trace.frames.len() - 1);
        let shows_an_end = cells.iter().any(|cell| {
            matches!(cell, Content::Player) || matches!(cell, Content::Stack(stack) if stack.len() >= 4)
        });
        prop_assert_eq!(shows_an_end, !["0", "-1"].contains(&&*expected));
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 12, ..crate::base::seeded::config() })]

    #[test]
    fn every_proposal_of_the_shrinker_is_legal((which, best) in any_case()) {
        let problem = &PUZZLES[which].problem;
        let mut inspector = Inspector { problem, best, left: 200 };
        let (Ok(()) | Err(Halt)) = problem.passes[0].propose(&mut inspector);
        prop_assert!(inspector.left < 200);
    }

    #[test]
    fn a_shrunk_case_still_fails_is_no_larger_and_is_the_same_every_time(
        which in 0..3_usize,
        mistake in 2..20_usize,
        seed: u64,
    ) {
        let problem: &Problem = &PUZZLES[which].problem;
        let mistake = &problem.mistakes()[mistake];
        let input = cases(problem, None, seed).find(|input| is_wrong(problem, mistake, input)).unwrap();
        let smaller = shrunk(problem, mistake, &input);
        prop_assert!(is_wrong(problem, mistake, &smaller));
        prop_assert!(problem.measure.size(&smaller) <= problem.measure.size(&input));
        prop_assert_eq!(shrunk(problem, mistake, &input), smaller);
    }
}
