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
mod set_model;
mod shrink;
mod statement;
mod symbols;
#[cfg(test)]
mod tests;
mod trace;
mod walks;

use std::sync::Arc;
use std::time::Duration;

use super::known;
use super::profiles;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::input::{Enumeration, Halt, Measure, Probe, ShrinkPass, Size};
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;
use crate::problem::{
    Doubt, Draw, Inputs, KnownCase, Oracle, Problem, Profile, Reading, Rule, Rules,
};
use crate::reference::maze as reference;
use alternatives::AboveWalls;
use board::{Maze, START};
use cells::MazeAlgorithm;
use model::Model;

pub(crate) const NAME: &str = "maze";

#[derive(Clone, Copy)]
pub(crate) struct MazePuzzle;

pub(crate) fn answer(can_escape: bool) -> String {
    if can_escape { "1" } else { "0" }.to_owned()
}

fn two_queues(input: &str) -> String {
    answer(reference::two_queues(&reference::read(input)))
}

pub(crate) fn problem() -> Arc<Problem> {
    super::assemble(
        NAME,
        Duration::from_secs(2),
        MazePuzzle,
        MazePuzzle.solvers(),
    )
}

impl Inputs for MazePuzzle {
    fn read(&self, text: &str) -> Result<Reading> {
        let maze: Maze = text.parse()?;
        let never_asked = (maze.walls & START != 0)
            .then(|| "there is a wall on the start, which the judge never asks".to_owned());
        Ok(Reading {
            input: maze.text(),
            never_asked,
        })
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        known::embedded(NAME)
    }

    fn profiles(&self) -> Vec<Profile> {
        profiles::list(&generate::PROFILES)
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (make, mut rng) = profiles::choose(&generate::PROFILES, draw);
        Ok(Maze {
            walls: make(&mut rng),
        }
        .text())
    }

    fn enumerate(&self, walls: u32) -> Result<Box<dyn Enumeration>> {
        Ok(Box::new(exhaust::AllMazes::up_to(walls)?))
    }

    fn version(&self) -> String {
        "1".to_owned()
    }
}

impl Oracle for MazePuzzle {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(answer(reference::search(&reference::read(input))))
    }

    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>> {
        super::second_opinion(expected, "two-queues", &two_queues(input), input)
    }

    fn direction(&self, _expected: &str, output: &str) -> &'static str {
        match output.trim() {
            "0" => "misses an escape",
            "1" => "escapes where nobody can",
            _ => "prints neither 0 nor 1",
        }
    }
}

impl Measure for MazePuzzle {
    fn size(&self, input: &str) -> Size {
        [input.matches('#').count() as u64, 0, 0, 0]
    }

    fn describe(&self, input: &str) -> String {
        counted(self.size(input)[0], "wall")
    }
}

impl ShrinkPass for MazePuzzle {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(probe)
    }
}

impl Rules for MazePuzzle {
    fn list(&self) -> Vec<Rule> {
        coverage::RULES.to_vec()
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok(coverage::coverage(input.parse::<Maze>()?.walls))
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let solver = |(name, mistake, about)| {
            BuiltIn::new(name, about, move |input| {
                Ok(answer(
                    Model {
                        maze: input.parse()?,
                        mistake: Some(mistake),
                    }
                    .play()
                    .won,
                ))
            })
        };
        mistakes::MISTAKES.map(solver).into()
    }

    fn vary(&self, input: &str, rng: &mut Rng) -> Result<String> {
        let toggle = |walls, _| walls ^ generate::one_of(rng, !START);
        Ok(Maze {
            walls: (0..3).fold(input.parse::<Maze>()?.walls, toggle),
        }
        .text())
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Trace> {
        let named = mistakes::MISTAKES
            .into_iter()
            .find(|&(name, ..)| Some(name) == mistake);
        Ok(trace::trace(
            input.parse()?,
            named.map(|(_, mistake, _)| mistake),
        ))
    }

    fn boundary_cases(&self) -> Vec<KnownCase> {
        boundaries::boundary_cases()
    }
}

impl MazePuzzle {
    fn solvers(self) -> Vec<BuiltIn> {
        vec![
            BuiltIn::new(
                "reference",
                "breadth-first search up to the goal",
                |input| MazePuzzle.answer(input),
            ),
            BuiltIn::new(
                "two-queues",
                "survive 7 seconds, with no visited set",
                |input| Ok(two_queues(input)),
            ),
            BuiltIn::new("optimized", "a 64-bit bitboard", |input| {
                Ok(answer(optimized::can_escape(input.parse::<Maze>()?.walls)))
            }),
            BuiltIn::new("above-walls", "stop once above the highest wall", |input| {
                Ok(answer(AboveWalls.can_escape(input.parse::<Maze>()?.walls)))
            }),
        ]
    }
}
