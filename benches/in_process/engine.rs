//! What the loop adds to generating and solving, how it scales, and what checkpoints cost.

use std::hint::black_box;
use std::process::Command;

use crate::campaign::checkpoint::CampaignFolder;
use crate::campaign::{Budget, Plan, Run};
use crate::problem::solver::Solver;
use crate::problem::{Draw, Problem};
use crate::puzzles::PUZZLES;
use crate::timing::race;

pub fn run() {
    println!(
        "\n| puzzle | cases a second, 1 thread | loop overhead | 2 threads against 1 | with checkpoints | two checkpoints alone | peak memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (entry, cases) in PUZZLES.iter().zip([200_000, 15_000, 25_000]) {
        let problem: &Problem = &entry.problem;
        let optimized = problem.built_in("optimized").unwrap();
        let solvers: [Box<dyn Solver>; 1] = [Box::new(optimized.clone())];
        let bare = || {
            for index in 0..cases {
                let input = problem.inputs.generate(Draw::mixed(1, index)).unwrap();
                black_box((
                    problem.oracle.answer(&input).unwrap(),
                    optimized.solve(&input).unwrap(),
                ));
            }
        };
        let looped = |cases: u64, jobs: usize, checkpoints: bool| {
            let plan = Plan {
                budget: Budget::Cases(cases),
                jobs,
                known: false,
                ..Plan::new(problem, &solvers, 1)
            };
            let scratch = checkpoints.then(|| tempfile::tempdir().unwrap());
            let folder = scratch
                .as_ref()
                .map(|scratch| CampaignFolder::open(scratch.path()).unwrap());
            let run = Run::begin(&plan, folder.as_ref(), &|_| {}).unwrap();
            assert_eq!(run.finish(&plan).ledger.cases, cases);
        };
        let [bare, one, two, checkpointed] = race(
            15,
            [
                // On a thread of its own, like a worker: the allocator treats the main thread differently.
                &mut || std::thread::scope(|scope| drop(scope.spawn(bare))),
                &mut || looped(cases, 1, false),
                &mut || looped(cases, 2, false),
                &mut || looped(cases, 1, true),
            ],
        );
        // A second's worth, which the noise of a long run hides: any run writes a first and a last.
        let [brief, brief_checkpointed] = race(
            50,
            [&mut || looped(1, 1, false), &mut || looped(1, 1, true)],
        );
        println!(
            "| {} | {:.0} | {:+.1}% | {:.2}x | {:+.1}% | {:.1} ms | {} |",
            problem.name.as_str(),
            cases as f64 / one,
            100.0 * (one / bare - 1.0),
            one / two,
            100.0 * (checkpointed / one - 1.0),
            1e3 * (brief_checkpointed - brief),
            peak_memory(problem.name.as_str()).map_or("unknown".to_owned(), |kibibytes| format!(
                "{:.1} MB",
                kibibytes / 1024.0
            )),
        );
    }
}

/// Of the real binary, two seconds into a run. Only Linux tells.
fn peak_memory(problem: &str) -> Option<f64> {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardfuzz"));
    command
        .args(["fuzz", problem, "--time", "3s"])
        .current_dir(scratch.path());
    let child = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
    assert!(child.wait_with_output().unwrap().status.success());
    status
        .ok()?
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
