//! `stacking` (BOJ 17837) and `stacking-bottom` (BOJ 17780): pieces that pile up on a coloured board.

mod boundaries;
mod coverage;
mod edit;
mod exhaust;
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
use crate::reference::stacking as reference;
pub(crate) use game::Variant;
use game::{Game, LAST_TURN};
use model::{Mistake, Model};

#[derive(Clone, Copy)]
pub(crate) struct StackingPuzzle(pub Variant);

pub(crate) fn answer(turn: Option<u32>) -> String {
    turn.map_or_else(|| "-1".to_owned(), |turn| turn.to_string())
}

pub(crate) fn problem(variant: Variant) -> Arc<Problem> {
    let puzzle = StackingPuzzle(variant);
    super::assemble(
        variant.name(),
        Duration::from_millis(500),
        puzzle,
        puzzle.solvers(),
    )
}

impl Inputs for StackingPuzzle {
    fn read(&self, text: &str) -> Result<Reading> {
        Ok(Reading {
            input: text.parse::<Game>()?.text(),
            never_asked: None,
        })
    }

    fn known(&self) -> Result<Vec<KnownCase>> {
        known::embedded(self.0.name())
    }

    fn profiles(&self) -> Vec<Profile> {
        profiles::list(&generate::PROFILES)
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (make, mut rng) = profiles::choose(&generate::PROFILES, draw);
        Ok(make(&mut rng, self.0).text())
    }

    fn enumerate(&self, coloured: u32) -> Result<Box<dyn Enumeration>> {
        Ok(Box::new(exhaust::AllGames::up_to(coloured)?))
    }

    fn version(&self) -> String {
        "1".to_owned()
    }
}

impl Oracle for StackingPuzzle {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(reference::play(&reference::read(input), self.0 == Variant::Bottom).to_string())
    }

    fn cross_check(&self, input: &str, expected: &str) -> Result<Option<Doubt>> {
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
}

impl Measure for StackingPuzzle {
    fn size(&self, input: &str) -> Size {
        input
            .parse()
            .map_or([u64::MAX; 4], |game| shrink::size(&game, self.0))
    }

    fn describe(&self, input: &str) -> String {
        let [side, pieces, coloured, _] = self.size(input);
        format!(
            "{side}x{side}, {pieces} pieces, {}",
            counted(coloured, "coloured cell")
        )
    }
}

impl ShrinkPass for StackingPuzzle {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(probe, self.0)
    }
}

impl Rules for StackingPuzzle {
    fn list(&self) -> Vec<Rule> {
        coverage::rules(self.0)
    }

    fn coverage(&self, input: &str) -> Result<u64> {
        Ok(coverage::coverage(&input.parse()?, self.0))
    }

    fn mistakes(&self) -> Vec<BuiltIn> {
        let puzzle = *self;
        let solver = |(name, mistake, about)| {
            BuiltIn::new(name, about, move |input| {
                puzzle.model_answer(input, Some(mistake))
            })
        };
        mistakes::mistakes(self.0).map(solver).collect()
    }

    fn vary(&self, input: &str, rng: &mut Rng) -> Result<String> {
        let game = input.parse::<Game>()?.mirrored(rng.below(8));
        let rearranged = Some(game.rearranged(rng)).filter(Game::is_legal);
        Ok(rearranged
            .filter(|_| rng.percent(70))
            .unwrap_or(game)
            .text())
    }

    fn trace(&self, input: &str, mistake: Option<&str>) -> Result<Trace> {
        let named = mistakes::mistakes(self.0).find(|&(name, ..)| Some(name) == mistake);
        Ok(trace::trace(
            &input.parse()?,
            self.0,
            named.map(|(_, mistake, _)| mistake),
        ))
    }

    fn boundary_cases(&self) -> Vec<KnownCase> {
        boundaries::boundary_cases(self.0)
    }
}

impl StackingPuzzle {
    fn model_answer(self, input: &str, mistake: Option<Mistake>) -> Result<String> {
        Ok(answer(
            Model::new(&input.parse()?, self.0, mistake).play(|_, _, _, _| {}),
        ))
    }

    fn solvers(self) -> Vec<BuiltIn> {
        vec![
            BuiltIn::new(
                "reference",
                "a table of pieces and a grid of stacks",
                move |input| self.answer(input),
            ),
            BuiltIn::new(
                "optimized",
                "packed state with cycle detection",
                move |input| {
                    let ending = optimized::play(&input.parse()?, self.0, LAST_TURN);
                    Ok(answer(ending.map(|ending| ending.turn)))
                },
            ),
        ]
    }
}
