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

use super::definition::{self, Definition, KnownMistake};
use super::profiles;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::input::{Enumeration, Halt, Probe, Size};
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;
use crate::problem::{Draw, KnownCase, Problem, Profile, Rule};
use crate::reference::maze as reference;
use alternatives::AboveWalls;
use board::{Maze, START};
use cells::MazeAlgorithm;
use model::Mistake;

pub(crate) const NAME: &str = "maze";

pub(crate) fn problem() -> Arc<Problem> {
    definition::problem(MazePuzzle)
}

pub(crate) fn answer(can_escape: bool) -> String {
    if can_escape { "1" } else { "0" }.to_owned()
}

#[derive(Clone, Copy)]
struct MazePuzzle;

impl Definition for MazePuzzle {
    type Input = Maze;
    type Mistake = Mistake;

    const TIME_LIMIT: Duration = Duration::from_secs(2);
    const SECOND_SOLVER: &str = "two-queues";

    fn name(self) -> &'static str {
        NAME
    }

    fn text(maze: &Maze) -> String {
        maze.text()
    }

    fn never_asked(maze: &Maze) -> Option<&'static str> {
        (maze.walls & START != 0)
            .then_some("there is a wall on the start, which the judge never asks")
    }

    fn profiles() -> Vec<Profile> {
        profiles::list(&generate::PROFILES)
    }

    fn generate(self, draw: Draw) -> Maze {
        let (make, mut rng) = profiles::choose(&generate::PROFILES, draw);
        let walls = make(&mut rng);
        Maze { walls }
    }

    fn answer(self, text: &str) -> String {
        answer(reference::search(&reference::read(text)))
    }

    fn second_answer(self, text: &str) -> Result<String> {
        Ok(answer(reference::two_queues(&reference::read(text))))
    }

    fn direction(_expected: &str, output: &str) -> &'static str {
        match output.trim() {
            "0" => "misses an escape",
            "1" => "escapes where nobody can",
            _ => "prints neither 0 nor 1",
        }
    }

    fn solvers(self) -> Vec<BuiltIn> {
        let reference = move |text: &str| Ok(self.answer(text));
        let two_queues = move |text: &str| self.second_answer(text);
        vec![
            BuiltIn::new(
                "reference",
                "breadth-first search up to the goal",
                reference,
            ),
            BuiltIn::new(
                "two-queues",
                "survive 7 seconds, with no visited set",
                two_queues,
            ),
            BuiltIn::new("optimized", "a 64-bit bitboard", |input| {
                Ok(answer(optimized::can_escape(input.parse::<Maze>()?.walls)))
            }),
            BuiltIn::new("above-walls", "stop once above the highest wall", |input| {
                Ok(answer(AboveWalls.can_escape(input.parse::<Maze>()?.walls)))
            }),
        ]
    }

    fn mistakes(self) -> Vec<KnownMistake<Mistake>> {
        mistakes::MISTAKES.into()
    }

    fn mistaken_answer(self, maze: &Maze, mistake: Mistake) -> String {
        answer(mistake.can_escape(maze.walls))
    }

    fn trace(self, maze: &Maze, mistake: Option<Mistake>) -> Trace {
        trace::trace(*maze, mistake)
    }

    fn rules(self) -> Vec<Rule> {
        coverage::RULES.to_vec()
    }

    fn coverage(self, maze: &Maze) -> u64 {
        coverage::coverage(maze.walls)
    }

    fn boundary_cases(self) -> Vec<KnownCase> {
        boundaries::boundary_cases()
    }

    fn enumerate(walls: u32) -> Result<Box<dyn Enumeration>> {
        Ok(Box::new(exhaust::AllMazes::up_to(walls)?))
    }

    fn vary(maze: &Maze, rng: &mut Rng) -> Maze {
        let toggle = |walls, _| walls ^ generate::one_of(rng, !START);
        let walls = (0..3).fold(maze.walls, toggle);
        Maze { walls }
    }

    fn size(self, maze: &Maze) -> Size {
        [maze.walls.count_ones().into(), 0, 0, 0]
    }

    fn describe_size([walls, ..]: Size) -> String {
        counted(walls, "wall")
    }

    fn shrink(self, maze: Maze, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(maze.walls, probe)
    }
}
