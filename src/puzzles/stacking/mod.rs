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

use super::definition::Definition;
use super::profiles;
use crate::base::text::counted;
use crate::input::Size;
use crate::problem::Problem;
use crate::problem::solver::BuiltIn;
use crate::reference::stacking as reference;
pub(crate) use game::Variant;
use game::{Game, LAST_TURN};
use model::{Mistake, Model};

pub(crate) fn problem(variant: Variant) -> Arc<Problem> {
    let reference = move |text: &str| {
        Ok(reference::play(&reference::read(text), variant == Variant::Bottom).to_string())
    };
    let model = move |text: &str| Ok(model_answer(&text.parse()?, variant, None));
    let optimized = move |text: &str| {
        let ending = optimized::play(&text.parse()?, variant, LAST_TURN);
        Ok(answer(ending.map(|ending| ending.turn)))
    };
    let optimized = BuiltIn::new("optimized", "packed state with cycle detection", optimized);
    let definition = Definition {
        name: variant.name(),
        variant,
        time_limit: Duration::from_millis(500),
        text: Game::text,
        never_asked: |_| None,
        profiles: || profiles::list(&generate::PROFILES),
        generate: generate::generate,
        enumerate: |coloured| Ok(Box::new(exhaust::AllGames::up_to(coloured)?)),
        boundary_cases: boundaries::boundary_cases,
        vary: Game::varied,
        reference: BuiltIn::new(
            "reference",
            "a table of pieces and a grid of stacks",
            reference,
        ),
        second_solver: BuiltIn::new("trace", "the model that traces are made with", model),
        solvers: vec![optimized],
        direction,
        size: shrink::size,
        describe_size,
        shrink: shrink::shrink,
        rules: coverage::rules(variant),
        coverage: coverage::coverage,
        mistakes: mistakes::mistakes(variant),
        mistaken_answer: |game, variant, mistake| model_answer(game, variant, Some(mistake)),
        trace: trace::trace,
    };
    definition.into_problem()
}

pub(crate) fn answer(turn: Option<u32>) -> String {
    turn.map_or_else(|| "-1".to_owned(), |turn| turn.to_string())
}

fn model_answer(game: &Game, variant: Variant, mistake: Option<Mistake>) -> String {
    answer(Model::new(game, variant, mistake).play())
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

fn describe_size([side, pieces, coloured, _]: Size) -> String {
    let coloured = counted(coloured, "coloured cell");
    format!("{side}x{side}, {pieces} pieces, {coloured}")
}
