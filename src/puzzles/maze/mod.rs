//! `maze` (BOJ 16954): cross an 8 by 8 board while its walls fall.

mod alternatives;
pub(crate) mod board;
mod boundaries;
mod coverage;
mod generate;
mod mistakes;
mod model;
pub(crate) mod optimized;
mod shrink;
#[cfg(test)]
mod tests;
mod trace;
mod walks;

use std::time::Duration;

use super::known::{self, Landmarks};
use super::profiles;
use crate::dice::Dice;
use crate::error::Result;
use crate::puzzle::{Draw, Halt, Known, Limits, Probe, Profile, Puzzle, Reading, Rule, Size};
use crate::reference::maze as reference;
use crate::solver::BuiltIn;
use crate::text::counted;
use crate::trace::Trace;
use board::{Maze, START};
use model::Model;

pub(crate) struct MazePuzzle;

pub(crate) fn answer(can_escape: bool) -> String {
    if can_escape { "1" } else { "0" }.to_owned()
}

fn two_queues(input: &str) -> String {
    answer(reference::two_queues(&reference::read(input)))
}

impl Puzzle for MazePuzzle {
    fn name(&self) -> &str {
        "maze"
    }

    fn limits(&self) -> Limits {
        super::limits(Duration::from_secs(2))
    }

    fn read(&self, text: &str) -> Result<Reading> {
        let maze: Maze = text.parse()?;
        let never_asked = (maze.walls & START != 0)
            .then(|| "there is a wall on the start, which the judge never asks".to_owned());
        Ok(Reading { input: maze.text(), never_asked })
    }

    fn profiles(&self) -> Vec<Profile> {
        profiles::list(&generate::GENERATORS)
    }

    fn generator_version(&self) -> String {
        "1".to_owned()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (make, mut dice) = profiles::choose(&generate::GENERATORS, draw);
        Ok(Maze { walls: make(&mut dice) }.text())
    }

    fn reference(&self, input: &str) -> Result<String> {
        Ok(answer(reference::search(&reference::read(input))))
    }

    fn vouch(&self, input: &str, expected: &str) -> Result<()> {
        super::second_opinion(expected, "two-queues", &two_queues(input), input)
    }

    fn direction(&self, _expected: &str, output: &str) -> &'static str {
        match output.trim() {
            "0" => "misses an escape",
            "1" => "escapes where nobody can",
            _ => "prints neither 0 nor 1",
        }
    }

    fn rules(&self) -> Vec<Rule> {
        coverage::RULES.to_vec()
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok(coverage::coverage(input.parse::<Maze>()?.walls))
    }

    fn size(&self, input: &str) -> Size {
        [input.matches('#').count() as u64, 0, 0, 0]
    }

    fn describe_size(&self, input: &str) -> String {
        counted(self.size(input)[0], "wall")
    }

    fn shrink(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(probe)
    }

    fn vary(&self, input: &str, dice: &mut Dice) -> Result<String> {
        let toggle = |walls, _| walls ^ generate::one_of(dice, !START);
        Ok(Maze { walls: (0..3).fold(input.parse::<Maze>()?.walls, toggle) }.text())
    }

    fn solvers(&self) -> Vec<BuiltIn> {
        vec![
            BuiltIn::new("reference", "breadth-first search up to the goal", |input| {
                MazePuzzle.reference(input)
            }),
            BuiltIn::new("two-queues", "survive 7 seconds, with no visited set", |input| {
                Ok(two_queues(input))
            }),
            BuiltIn::new("optimized", "a 64-bit bitboard", |input| {
                Ok(answer(optimized::can_escape(input.parse::<Maze>()?.walls)))
            }),
            BuiltIn::new("above-walls", "stop once above the highest wall", |input| {
                Ok(answer(alternatives::above_walls(input.parse::<Maze>()?.walls)))
            }),
        ]
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let solver = |(name, flaw, about)| {
            BuiltIn::new(name, about, move |input| {
                Ok(answer(Model { maze: input.parse()?, flaw: Some(flaw) }.play().won))
            })
        };
        mistakes::MISTAKES.map(solver).into()
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Option<Trace>> {
        let named = mistakes::MISTAKES.into_iter().find(|&(name, ..)| Some(name) == mistake);
        Ok(Some(trace::trace(input.parse()?, named.map(|(_, flaw, _)| flaw))))
    }

    fn known(&self) -> Result<Vec<Known>> {
        known::embedded(self.name())
    }
}

impl Landmarks for MazePuzzle {
    fn boundary_cases(&self) -> Vec<Known> {
        boundaries::boundary_cases()
    }
}
