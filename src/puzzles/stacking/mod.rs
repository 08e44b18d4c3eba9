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

use super::definition::{self, Definition, KnownMistake};
use super::profiles;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::input::{Enumeration, Halt, Probe, Size};
use crate::problem::solver::BuiltIn;
use crate::problem::trace::Trace;
use crate::problem::{Draw, KnownCase, Problem, Profile, Rule};
use crate::reference::stacking as reference;
pub(crate) use game::Variant;
use game::{Game, LAST_TURN};
use model::{Mistake, Model};

pub(crate) fn problem(variant: Variant) -> Arc<Problem> {
    definition::problem(variant)
}

pub(crate) fn answer(turn: Option<u32>) -> String {
    turn.map_or_else(|| "-1".to_owned(), |turn| turn.to_string())
}

impl Definition for Variant {
    type Input = Game;
    type Mistake = Mistake;

    const TIME_LIMIT: Duration = Duration::from_millis(500);
    const SECOND_SOLVER: &str = "trace";

    fn name(self) -> &'static str {
        Variant::name(self)
    }

    fn text(game: &Game) -> String {
        game.text()
    }

    fn profiles() -> Vec<Profile> {
        profiles::list(&generate::PROFILES)
    }

    fn generate(self, draw: Draw) -> Game {
        generate::generate(self, draw)
    }

    fn answer(self, text: &str) -> String {
        reference::play(&reference::read(text), self == Self::Bottom).to_string()
    }

    fn second_answer(self, text: &str) -> Result<String> {
        Ok(answer(Model::new(&text.parse()?, self, None).play()))
    }

    fn direction(expected: &str, output: &str) -> &'static str {
        match (expected.parse::<i64>(), output.trim().parse::<i64>()) {
            (Err(_), _) | (_, Err(_)) => "does not print one number",
            (Ok(-1), _) => "ends an endless game",
            (_, Ok(-1)) => "misses the end",
            (Ok(expected), Ok(actual)) if actual < expected => "ends too early",
            _ => "ends too late",
        }
    }

    fn solvers(self) -> Vec<BuiltIn> {
        let reference = move |text: &str| Ok(self.answer(text));
        let optimized = move |text: &str| {
            let ending = optimized::play(&text.parse()?, self, LAST_TURN);
            Ok(answer(ending.map(|ending| ending.turn)))
        };
        vec![
            BuiltIn::new(
                "reference",
                "a table of pieces and a grid of stacks",
                reference,
            ),
            BuiltIn::new("optimized", "packed state with cycle detection", optimized),
        ]
    }

    fn mistakes(self) -> Vec<KnownMistake<Mistake>> {
        mistakes::mistakes(self)
    }

    fn mistaken_answer(self, game: &Game, mistake: Mistake) -> String {
        answer(Model::new(game, self, Some(mistake)).play())
    }

    fn trace(self, game: &Game, mistake: Option<Mistake>) -> Trace {
        trace::trace(game, self, mistake)
    }

    fn rules(self) -> Vec<Rule> {
        coverage::rules(self)
    }

    fn coverage(self, game: &Game) -> u64 {
        coverage::coverage(game, self)
    }

    fn boundary_cases(self) -> Vec<KnownCase> {
        boundaries::boundary_cases(self)
    }

    fn enumerate(coloured: u32) -> Result<Box<dyn Enumeration>> {
        Ok(Box::new(exhaust::AllGames::up_to(coloured)?))
    }

    fn vary(game: &Game, rng: &mut Rng) -> Game {
        let mirrored = game.mirrored(rng.below(8));
        let rearranged = mirrored.rearranged(rng);
        if rearranged.is_legal() && rng.percent(70) {
            rearranged
        } else {
            mirrored
        }
    }

    fn size(self, game: &Game) -> Size {
        shrink::size(game, self)
    }

    fn describe_size([side, pieces, coloured, _]: Size) -> String {
        let coloured = counted(coloured, "coloured cell");
        format!("{side}x{side}, {pieces} pieces, {coloured}")
    }

    fn shrink(self, game: Game, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(game, self, probe)
    }
}
