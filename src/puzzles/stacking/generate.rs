//! Random games. They aim at the rules: a game that ends, and not at once, depends on every move
//! before its end, so most profiles draw again until they have one.

use std::ops::RangeInclusive;

use super::coverage::{self, coverage};
use super::game::{Cell, Colour, Direction, Game, PIECE_COUNTS, Piece, SIDES, Variant};
use super::optimized::play;
use crate::base::rng::Rng;
use crate::problem::Draw;
use crate::puzzles::profiles::{self, WeightedProfile};

type Make = fn(&mut Rng, Variant) -> Game;

pub(super) const PROFILES: [WeightedProfile<Make>; 7] = [
    WeightedProfile {
        name: "uniform",
        about: "any N and K, the three colours equally likely",
        weight: 2,
        make: uniform,
    },
    WeightedProfile {
        name: "crowded",
        about: "many pieces on a small board",
        weight: 3,
        make: crowded,
    },
    WeightedProfile {
        name: "long",
        about: "long games on large boards",
        weight: 3,
        make: long,
    },
    WeightedProfile {
        name: "red",
        about: "mostly red cells",
        weight: 2,
        make: red,
    },
    WeightedProfile {
        name: "blue",
        about: "much blue, with trapped pieces",
        weight: 3,
        make: blue,
    },
    WeightedProfile {
        name: "stacks",
        about: "stacks that split, reverse, bounce, or jump from 3 to 5 or 6",
        weight: 4,
        make: stacks,
    },
    WeightedProfile {
        name: "bounds",
        about: "the bounds of N and K, with pieces on the corners and edges",
        weight: 3,
        make: bounds,
    },
];

pub(super) fn generate(variant: Variant, draw: Draw) -> Game {
    let (make, mut rng) = profiles::choose(&PROFILES, draw);
    make(&mut rng, variant)
}

/// A board without pieces; `red` and `blue` are percentages.
fn board(rng: &mut Rng, side: usize, red: usize, blue: usize) -> Game {
    let mut game = Game::blank(side);
    for row in &mut game.colours[..side] {
        for colour in &mut row[..side] {
            let roll = rng.below(100);
            *colour = Colour::ALL[usize::from(roll < red + blue) + usize::from(roll < blue)];
        }
    }
    game
}

pub(super) fn any_cell(rng: &mut Rng, side: usize) -> Cell {
    (rng.below(side), rng.below(side))
}

fn place(
    rng: &mut Rng,
    mut game: Game,
    count: usize,
    propose: impl Fn(&mut Rng, usize) -> Cell,
) -> Game {
    while game.pieces.len() < count {
        let cell = propose(rng, game.side);
        if game.is_free(cell) {
            game.pieces
                .push(Piece::new(cell, rng.pick(&Direction::ALL)));
        }
    }
    game
}

/// The ranges that a game's size and colours are drawn from.
pub(super) struct Ranges {
    pub side: RangeInclusive<usize>,
    pub pieces: RangeInclusive<usize>,
    pub red: RangeInclusive<usize>,
    pub blue: RangeInclusive<usize>,
}

impl Ranges {
    pub fn sample(self, rng: &mut Rng) -> Game {
        let [side, count, red, blue] =
            [self.side, self.pieces, self.red, self.blue].map(|range| rng.within(range));
        let game = board(rng, side, red, blue);
        place(rng, game, count, any_cell)
    }
}

/// The first of up to `tries` games that is wanted, or else the last.
fn first(tries: usize, mut make: impl FnMut() -> Game, wanted: impl Fn(&Game) -> bool) -> Game {
    (1..tries).map(|_| make()).find(wanted).unwrap_or_else(make)
}

fn ends_within(game: &Game, variant: Variant, turns: RangeInclusive<u32>) -> bool {
    play(game, variant, *turns.end()).is_some_and(|ending| turns.contains(&ending.turn))
}

fn uniform(rng: &mut Rng, _: Variant) -> Game {
    Ranges {
        side: SIDES,
        pieces: PIECE_COUNTS,
        red: 33..=33,
        blue: 33..=33,
    }
    .sample(rng)
}

fn crowded(rng: &mut Rng, _: Variant) -> Game {
    Ranges {
        side: 4..=5,
        pieces: 7..=10,
        red: 0..=60,
        blue: 0..=25,
    }
    .sample(rng)
}

pub(super) fn large(rng: &mut Rng) -> Game {
    Ranges {
        side: 10..=12,
        pieces: 8..=10,
        red: 10..=60,
        blue: 2..=10,
    }
    .sample(rng)
}

fn long(rng: &mut Rng, variant: Variant) -> Game {
    let earliest = rng.pick(&[30, 100, 100, 300]);
    first(
        6,
        || large(rng),
        |game| ends_within(game, variant, earliest..=1000),
    )
}

fn red(rng: &mut Rng, variant: Variant) -> Game {
    let make = || {
        Ranges {
            side: 4..=8,
            pieces: 5..=10,
            red: 60..=90,
            blue: 0..=10,
        }
        .sample(rng)
    };
    first(4, make, |game| ends_within(game, variant, 3..=200))
}

fn blue(rng: &mut Rng, variant: Variant) -> Game {
    let all_trapped = rng.percent(10);
    let make = || {
        let mut game = Ranges {
            side: 4..=6,
            pieces: 5..=10,
            red: 10..=50,
            blue: 10..=45,
        }
        .sample(rng);
        for piece in game.pieces.clone() {
            if all_trapped || rng.percent(20) {
                game.paint(piece.direction.ahead_of(piece.cell()), Colour::Blue);
                game.paint(
                    piece.direction.opposite().ahead_of(piece.cell()),
                    Colour::Blue,
                );
            }
        }
        game
    };
    first(if all_trapped { 1 } else { 12 }, make, |game| {
        ends_within(game, variant, 3..=100)
    })
}

fn stacks(rng: &mut Rng, variant: Variant) -> Game {
    let aim = rng.pick(&[
        if variant == Variant::Every {
            coverage::SPLIT
        } else {
            coverage::CARRY
        },
        coverage::REVERSAL | coverage::ONTO_OCCUPIED_RED,
        coverage::STACK_BOUNCES_ONTO_RED,
        coverage::STACK_BLOCKED,
        coverage::ENDED_BY_BOUNCE,
        coverage::STACK_OF_5,
        coverage::STACK_OF_6,
    ]);
    let make = || {
        Ranges {
            side: 4..=6,
            pieces: 6..=10,
            red: 15..=60,
            blue: 0..=20,
        }
        .sample(rng)
    };
    first(24, make, |game| {
        ends_within(game, variant, 2..=40) && coverage(game, variant) & aim == aim
    })
}

fn bounds(rng: &mut Rng, variant: Variant) -> Game {
    let (side, count) = (rng.pick(&[4, 12]), rng.pick(&[4, 10]));
    let on_the_rim = |rng: &mut Rng, side: usize| {
        let mut coordinate = || {
            if rng.percent(70) {
                rng.pick(&[0, side - 1])
            } else {
                rng.below(side)
            }
        };
        (coordinate(), coordinate())
    };
    let make = || {
        let (red, blue) = (rng.pick(&[0, 30, 30, 90]), rng.pick(&[0, 4, 10]));
        let game = board(rng, side, red, blue);
        place(rng, game, count, on_the_rim)
    };
    first(4, make, |game| ends_within(game, variant, 1..=300))
}
