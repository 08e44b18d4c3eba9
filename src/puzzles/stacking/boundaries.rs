//! The games worth running first: every rule, the turn limit, and the most work.

use super::coverage::{self, coverage};
use super::game::{Colour, Direction, Game, LAST_TURN, Piece, Variant};
use super::generate::generate;
use super::search::{Target, search};
use crate::base::rng::Rng;
use crate::problem::{Draw, KnownCase};

const SEED: u64 = 1;

pub(super) fn boundary_cases(variant: Variant) -> Vec<KnownCase> {
    let known = |name: String, game: &Game, heavy: bool| KnownCase {
        name,
        input: game.text(),
        heavy,
    };
    let mut cases = Vec::new();

    let sample: Vec<(u64, Game)> = (0..20_000)
        .map(|index| {
            let draw = Draw {
                profile: None,
                seed: SEED,
                index,
            };
            let game = generate(variant, draw);
            (coverage(&game, variant), game)
        })
        .collect();
    // Games that end are the telling ones; a rule that none has, such as "answer -1", gets any.
    for rule in coverage::rules(variant) {
        let having = || sample.iter().filter(|(rules, _)| rules & rule.bit != 0);
        let telling =
            having().find(|(rules, _)| rules & (coverage::ENDLESS | coverage::ENDS_ON_1) == 0);
        if let Some((_, game)) = telling.or_else(|| having().next()) {
            let words: Vec<&str> = rule
                .name
                .split([' ', '='])
                .filter(|word| !word.is_empty())
                .collect();
            cases.push(known(words.join("-").to_lowercase(), game, false));
        }
    }

    for turn in LAST_TURN - 1..=LAST_TURN + 1 {
        for (stream, on_last_move) in [false, false, true, true].into_iter().enumerate() {
            let mut rng = Rng::new(turn.into(), stream as u64);
            let found = search(variant, Target { turn, on_last_move }, &mut rng, u64::MAX);
            let name = format!(
                "turn-{turn}-{}-{stream}",
                if on_last_move {
                    "last-move"
                } else {
                    "any-move"
                }
            );
            cases.extend(found.map(|game| known(name, &game, (turn, stream) == (LAST_TURN, 0))));
        }
    }

    // One turn further still, to tell a limit that is one too high from any higher one.
    let beyond = Target {
        turn: LAST_TURN + 2,
        on_last_move: false,
    };
    let found = search(variant, beyond, &mut Rng::new(SEED, 0), u64::MAX);
    cases.extend(found.map(|game| known("turn-1002".to_owned(), &game, false)));

    for (name, colour) in [
        ("white", Colour::White),
        ("red", Colour::Red),
        ("blue", Colour::Blue),
    ] {
        cases.push(known(
            format!("endless-on-{name}"),
            &side_by_side(colour),
            colour == Colour::Red,
        ));
    }
    cases
}

/// Ten pieces that never meet, on the largest board: all 10,000 moves are played.
fn side_by_side(colour: Colour) -> Game {
    let mut game = Game::blank(12);
    game.colours = [[colour; 12]; 12];
    game.pieces
        .extend((2..12).map(|row| Piece::new((row, row), Direction::Right)));
    game
}
