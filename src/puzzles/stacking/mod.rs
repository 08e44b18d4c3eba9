//! `stacking` (BOJ 17837) and `stacking-bottom` (BOJ 17780): pieces that pile up on a coloured board.

mod boundaries;
mod coverage;
mod edit;
pub(crate) mod game;
mod generate;
mod mistakes;
mod model;
pub(crate) mod optimized;
pub(crate) mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod trace;

use std::time::Duration;

use super::known::{self, Landmarks};
use super::profiles;
use crate::dice::Dice;
use crate::error::Result;
use crate::puzzle::{Draw, Halt, Known, Limits, Probe, Profile, Puzzle, Reading, Rule, Size};
use crate::reference::stacking as reference;
use crate::solver::BuiltIn;
use crate::text::counted;
use crate::trace::Trace;
pub(crate) use game::Variant;
use game::{Game, LAST_TURN};
use model::{Flaw, Model};

#[derive(Clone, Copy)]
pub(crate) struct StackingPuzzle(pub Variant);

pub(crate) fn answer(turn: Option<u32>) -> String {
    turn.map_or_else(|| "-1".to_owned(), |turn| turn.to_string())
}

impl StackingPuzzle {
    fn model_answer(self, input: &str, flaw: Option<Flaw>) -> Result<String> {
        Ok(answer(Model::new(&input.parse()?, self.0, flaw).play(|_, _, _, _| {})))
    }
}

impl Puzzle for StackingPuzzle {
    fn name(&self) -> &str {
        match self.0 {
            Variant::Every => "stacking",
            Variant::Bottom => "stacking-bottom",
        }
    }

    fn limits(&self) -> Limits {
        super::limits(Duration::from_millis(500))
    }

    fn read(&self, text: &str) -> Result<Reading> {
        Ok(Reading { input: text.parse::<Game>()?.text(), never_asked: None })
    }

    fn profiles(&self) -> Vec<Profile> {
        profiles::list(&generate::GENERATORS)
    }

    fn generator_version(&self) -> String {
        "1".to_owned()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (make, mut dice) = profiles::choose(&generate::GENERATORS, draw);
        Ok(make(&mut dice, self.0).text())
    }

    fn reference(&self, input: &str) -> Result<String> {
        Ok(reference::play(&reference::read(input), self.0 == Variant::Bottom).to_string())
    }

    fn vouch(&self, input: &str, expected: &str) -> Result<()> {
        super::second_opinion(expected, "trace", &self.model_answer(input, None)?, input)
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        match (expected.parse::<i64>(), output.trim().parse::<i64>()) {
            (Err(_), _) | (_, Err(_)) => "does not print one number",
            (Ok(-1), _) => "ends an endless game",
            (_, Ok(-1)) => "misses the end",
            (Ok(expected), Ok(actual)) if actual < expected => "ends too early",
            _ => "ends too late",
        }
    }

    fn rules(&self) -> Vec<Rule> {
        coverage::rules(self.0)
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok(coverage::coverage(&input.parse()?, self.0))
    }

    fn size(&self, input: &str) -> Size {
        input.parse().map_or([u64::MAX; 4], |game| shrink::size(&game, self.0))
    }

    fn describe_size(&self, input: &str) -> String {
        let [side, pieces, coloured, _] = self.size(input);
        format!("{side}x{side}, {pieces} pieces, {}", counted(coloured, "coloured cell"))
    }

    fn shrink(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(probe, self.0)
    }

    fn vary(&self, input: &str, dice: &mut Dice) -> Result<String> {
        let game = input.parse::<Game>()?.mirrored(dice.below(8));
        let rearranged = Some(game.rearranged(dice)).filter(Game::is_legal);
        Ok(rearranged.filter(|_| dice.percent(70)).unwrap_or(game).text())
    }

    fn solvers(&self) -> Vec<BuiltIn> {
        let puzzle = *self;
        vec![
            BuiltIn::new("reference", "a table of pieces and a grid of stacks", move |input| {
                puzzle.reference(input)
            }),
            BuiltIn::new("optimized", "packed state with cycle detection", move |input| {
                let ending = optimized::play(&input.parse()?, puzzle.0, LAST_TURN);
                Ok(answer(ending.map(|ending| ending.turn)))
            }),
        ]
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let puzzle = *self;
        let solver = |(name, flaw, about)| {
            BuiltIn::new(name, about, move |input| puzzle.model_answer(input, Some(flaw)))
        };
        mistakes::mistakes(self.0).map(solver).collect()
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Option<Trace>> {
        let named = mistakes::mistakes(self.0).find(|&(name, ..)| Some(name) == mistake);
        Ok(Some(trace::trace(&input.parse()?, self.0, named.map(|(_, flaw, _)| flaw))))
    }

    fn known(&self) -> Result<Vec<Known>> {
        known::embedded(self.name())
    }
}

impl Landmarks for StackingPuzzle {
    fn boundary_cases(&self) -> Vec<Known> {
        boundaries::boundary_cases(self.0)
    }
}
