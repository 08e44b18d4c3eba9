//! How soon each known mistake is caught with the known cases off, and how far it shrinks.

use crate::base::stop::Stop;
use crate::input::Size;
use crate::judge::Judge;
use crate::problem::solver::BuiltIn;
use crate::problem::{Draw, Problem};
use crate::program::outcome::{Kind, RunCost};
use crate::puzzles::PUZZLES;
use crate::triage::shrink::{default_budget, shrink};

const SEEDS: u64 = 20;
const MOST_CASES: u64 = 5000;

pub fn run() {
    for entry in PUZZLES.iter() {
        let problem: &Problem = &entry.problem;
        println!(
            "\n| {} | uniform, median | mix, median | mix, worst | shrunk, median | shrunk, worst |",
            problem.name.as_str()
        );
        println!("|---|--:|--:|--:|---|---|");
        for mistake in problem.mistakes() {
            let (uniform, mixed) = std::thread::scope(|scope| {
                let uniform = scope.spawn(|| detections(problem, &mistake, "uniform"));
                let mixed = detections(problem, &mistake, "mixed");
                (uniform.join().unwrap(), mixed)
            });
            let mut shrunk: Vec<(Size, String)> = mixed
                .iter()
                .map(|(_, input)| shrunk(problem, &mistake, input))
                .collect();
            shrunk.sort();
            let size = |position: usize| shrunk.get(position).map_or("-", |(_, words)| words);
            let cases = |found: &[(u64, String)], position: u64| {
                found
                    .get(position as usize)
                    .map_or(format!("over {MOST_CASES}"), |(cases, _)| cases.to_string())
            };
            println!(
                "| `{}` | {} | {} | {} | {} | {} |",
                mistake.name,
                cases(&uniform, SEEDS / 2),
                cases(&mixed, SEEDS / 2),
                cases(&mixed, SEEDS - 1),
                size(shrunk.len() / 2),
                size(shrunk.len().saturating_sub(1)),
            );
        }
    }
}

/// For each seed that finds it, soonest first: the cases that took, and the failing input.
fn detections(problem: &Problem, mistake: &BuiltIn, profile: &str) -> Vec<(u64, String)> {
    let (profile, optimized) = (
        problem.inputs.profile_index(profile).unwrap(),
        problem.built_in("optimized").unwrap(),
    );
    let first = |seed: u64| {
        let inputs = (0..MOST_CASES).map(|index| {
            problem
                .inputs
                .generate(Draw {
                    profile,
                    seed,
                    index,
                })
                .unwrap()
        });
        (1..)
            .zip(inputs)
            .find(|(_, input)| mistake.solve(input).unwrap() != optimized.solve(input).unwrap())
    };
    let mut found: Vec<_> = (1..=SEEDS).filter_map(first).collect();
    found.sort();
    found
}

fn shrunk(problem: &Problem, mistake: &BuiltIn, input: &str) -> (Size, String) {
    let (judge, budget) = (
        Judge {
            problem,
            solver: mistake,
        },
        default_budget(RunCost::Native),
    );
    let smaller = shrink(judge, input, Kind::WrongAnswer, budget, &Stop::default());
    let input = smaller
        .smallest
        .as_ref()
        .map_or(input, |(case, _)| &case.input);
    (problem.measure.size(input), problem.measure.describe(input))
}
