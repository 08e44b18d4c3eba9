//! The games worth running first: every rule, the turn limit, and the most work.

use super::coverage::{self, coverage};
use super::game::{Colour, Direction, Game, LAST_TURN, Piece, Variant};
use super::generate::generate;
use super::search::{Target, search};
use crate::base::rng::Rng;
use crate::problem::{Draw, KnownCase};

const SEED: u64 = 1;

pub(super) fn boundary_cases(variant: Variant) -> Vec<KnownCase> {
    let mut cases = one_for_each_rule(variant);
    cases.extend(around_the_turn_limit(variant));
    cases.extend([
        known("endless-on-white", &endless(Colour::White), false),
        known("endless-on-red", &endless(Colour::Red), true),
        known("endless-on-blue", &endless(Colour::Blue), false),
    ]);
    cases
}

fn known(name: &str, game: &Game, heavy: bool) -> KnownCase {
    KnownCase {
        name: name.to_owned(),
        input: game.text(),
        heavy,
    }
}

fn one_for_each_rule(variant: Variant) -> Vec<KnownCase> {
    let games = (0..20_000).map(|index| generate(variant, Draw::mixed(SEED, index)));
    let sample: Vec<(u64, Game)> = games.map(|game| (coverage(&game, variant), game)).collect();
    let mut cases = Vec::new();
    for rule in coverage::rules(variant) {
        let having = || sample.iter().filter(|(rules, _)| rules & rule.bit != 0);
        // A game that ends, and not at once, exposes the most mistakes. Some rules have none.
        let ending =
            having().find(|(rules, _)| rules & (coverage::ENDLESS | coverage::ENDS_ON_1) == 0);
        if let Some((_, game)) = ending.or_else(|| having().next()) {
            let name = rule.name.replace(" = ", " ").replace(' ', "-");
            cases.push(known(&name.to_lowercase(), game, false));
        }
    }
    cases
}

fn around_the_turn_limit(variant: Variant) -> Vec<KnownCase> {
    let find = |turn, on_last_move, mut rng: Rng| {
        search(variant, Target { turn, on_last_move }, &mut rng, u64::MAX)
    };
    let mut cases = Vec::new();
    for turn in LAST_TURN - 1..=LAST_TURN + 1 {
        for (stream, on_last_move) in (0..).zip([false, false, true, true]) {
            let mover = if on_last_move { "last" } else { "any" };
            let name = format!("turn-{turn}-{mover}-move-{stream}");
            let found = find(turn, on_last_move, Rng::new(turn.into(), stream));
            cases.extend(found.map(|game| known(&name, &game, (turn, stream) == (LAST_TURN, 0))));
        }
    }
    // This game tells a limit that is one turn too high from any higher limit.
    let found = find(LAST_TURN + 2, false, Rng::new(SEED, 0));
    cases.extend(found.map(|game| known("turn-1002", &game, false)));
    cases
}

/// Ten pieces that never meet, on the largest board: all 10,000 moves are played.
fn endless(colour: Colour) -> Game {
    let mut game = Game::blank(12);
    game.colours = [[colour; 12]; 12];
    let pieces = (2..12).map(|row| Piece::new((row, row), Direction::Right));
    game.pieces.extend(pieces);
    game
}
