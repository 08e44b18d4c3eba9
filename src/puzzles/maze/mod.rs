//! `maze` (BOJ 16954): cross an 8 by 8 board while its walls fall.

pub(crate) mod alternatives;
pub(crate) mod board;
mod boundaries;
pub(crate) mod cells;
mod coverage;
pub(crate) mod diagrams;
mod exhaust;
mod generate;
mod mistakes;
mod model;
pub(crate) mod optimized;
pub(crate) mod proof;
#[cfg(test)]
pub(super) mod proof_tests;
mod shrink;
mod statement;
mod step;
mod symbols;
#[cfg(test)]
mod tests;
mod trace;
mod walks;

use std::sync::Arc;
use std::time::Duration;

use super::definition::Definition;
use super::profiles;
use crate::base::text::counted;
use crate::problem::Problem;
use crate::problem::solver::BuiltIn;
use crate::reference::maze as reference;
use alternatives::AboveWalls;
use board::{Maze, START};
use cells::MazeAlgorithm;
use model::Mistake;

pub(crate) const NAME: &str = "maze";

pub(crate) fn problem() -> Arc<Problem> {
    let reference = BuiltIn::new("reference", "breadth-first search up to the goal", |text| {
        Ok(answer(reference::search(&reference::read(text))))
    });
    let two_queues = BuiltIn::new(
        "two-queues",
        "survive 7 seconds, with no visited set",
        |text| Ok(answer(reference::two_queues(&reference::read(text)))),
    );
    let optimized = BuiltIn::new("optimized", "a 64-bit bitboard", |text| {
        Ok(answer(optimized::can_escape(text.parse::<Maze>()?.walls)))
    });
    let above_walls = BuiltIn::new("above-walls", "stop once above the highest wall", |text| {
        Ok(answer(AboveWalls.can_escape(text.parse::<Maze>()?.walls)))
    });
    let definition = Definition::<Maze, Mistake, ()> {
        name: NAME,
        variant: (),
        time_limit: Duration::from_secs(2),
        text: |maze| maze.text(),
        never_asked,
        profiles: || profiles::list(&generate::PROFILES),
        generate: |(), draw| generate::generate(draw),
        enumerate: |walls| Ok(Box::new(exhaust::AllMazes::up_to(walls)?)),
        boundary_cases: |()| boundaries::boundary_cases(),
        vary: generate::vary,
        reference,
        second_solver: two_queues.clone(),
        solvers: vec![two_queues, optimized, above_walls],
        direction,
        size: |maze, ()| [maze.walls.count_ones().into(), 0, 0, 0],
        describe_size: |[walls, ..]| counted(walls, "wall"),
        shrink: |maze, (), probe| shrink::shrink(maze.walls, probe),
        rules: coverage::RULES.to_vec(),
        coverage: |maze, ()| coverage::coverage(maze.walls),
        mistakes: mistakes::MISTAKES.into(),
        mistaken_answer: |maze, (), mistake| answer(mistake.can_escape(maze.walls)),
        trace: |maze, (), mistake| trace::trace(*maze, mistake),
    };
    definition.into_problem()
}

pub(crate) fn answer(can_escape: bool) -> String {
    if can_escape { "1" } else { "0" }.to_owned()
}

fn never_asked(maze: &Maze) -> Option<&'static str> {
    (maze.walls & START != 0).then_some("there is a wall on the start, which the judge never asks")
}

fn direction(_expected: &str, output: &str) -> &'static str {
    match output.trim() {
        "0" => "misses an escape",
        "1" => "escapes where nobody can",
        _ => "prints neither 0 nor 1",
    }
}
