//! Directed search for a game that ends on an exact turn, which sampling almost never gives.

use super::game::{Colour, Game, Variant};
use super::generate::{any_cell, large};
use super::optimized::{Ending, play};
use crate::base::rng::Rng;

/// After this many edits without progress, the climb starts again from a new game.
const MOST_IDLE_EDITS: u32 = 4000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub turn: u32,
    /// The stack of four must be made by the very last move of that turn.
    pub on_last_move: bool,
}

/// Hill-climbs by single edits of cells and pieces. `None` if `evaluations` games were not enough.
pub(crate) fn search(
    variant: Variant,
    target: Target,
    rng: &mut Rng,
    evaluations: u64,
) -> Option<Game> {
    let horizon = target.turn + target.turn / 2;
    let distance = |game: &Game, ending: Option<Ending>| {
        ending.map_or(u32::MAX, |Ending { turn, last }| {
            let wrong_mover = target.on_last_move && last.piece != game.pieces.len();
            2 * turn.abs_diff(target.turn) + u32::from(wrong_mover)
        })
    };
    let (mut best, mut best_distance, mut idle) = (large(rng), u32::MAX, 0);
    for _ in 0..evaluations {
        let mut game = if best_distance == u32::MAX {
            large(rng)
        } else {
            edited(&best, rng)
        };
        let mut ending = play(&game, variant, horizon);
        // A game that is too long can simply start later, if its pieces stand apart by then.
        let excess = ending.and_then(|ending| ending.turn.checked_sub(target.turn + 1));
        if let Some(excess) = excess.filter(|&excess| excess < 60) {
            let later = game.later_starts(variant).nth(excess as usize);
            game = later.filter(Game::is_legal).unwrap_or(game);
            ending = play(&game, variant, horizon);
        }
        let distance = distance(&game, ending);
        if distance == 0 {
            return Some(game);
        }
        idle = if distance < best_distance {
            0
        } else {
            idle + 1
        };
        // Games that are nearly as good are taken too, or the climb would stick at a near miss.
        if distance <= best_distance.max(target.turn / 4) {
            (best, best_distance) = (game, distance.min(best_distance));
        }
        if idle > MOST_IDLE_EDITS {
            (best_distance, idle) = (u32::MAX, 0);
        }
    }
    None
}

fn edited(game: &Game, rng: &mut Rng) -> Game {
    if rng.percent(50) {
        let rearranged = game.rearranged(rng);
        if rearranged.is_legal() {
            return rearranged;
        }
    }
    let mut game = game.clone();
    game.paint(any_cell(rng, game.side), rng.pick(&Colour::ALL));
    game
}
