//! Random mazes. They aim at the rules: at every move, every second and every edge.

use super::board::{Cells, LEFT_EDGE, Maze, START, TOP_ROW, cell, each};
use super::optimized::{SECONDS, can_escape, escapes, survivors_of_each};
use super::step::Step;
use super::walks::{FORCING_WALKS, steps, walls_around};
use crate::base::rng::Rng;
use crate::problem::Draw;
use crate::puzzles::profiles::{self, WeightedProfile};

type Make = fn(&mut Rng) -> Cells;

pub(super) const PROFILES: [WeightedProfile<Make>; 7] = [
    WeightedProfile {
        name: "uniform",
        about: "independent walls, 3% to 50%",
        weight: 2,
        make: uniform,
    },
    WeightedProfile {
        name: "structured",
        about: "rows with gaps, columns and diagonals",
        weight: 3,
        make: structured,
    },
    WeightedProfile {
        name: "sparse",
        about: "nearly empty: 0 to 5 walls",
        weight: 1,
        make: sparse,
    },
    WeightedProfile {
        name: "tight",
        about: "one escape, walled in",
        weight: 6,
        make: tight,
    },
    WeightedProfile {
        name: "twin",
        about: "the tight board of the same number, with its escape closed",
        weight: 3,
        make: twin,
    },
    WeightedProfile {
        name: "barrier",
        about: "no escape, but every wall is needed for that",
        weight: 3,
        make: barrier,
    },
    WeightedProfile {
        name: "keyhole",
        about: "a barrier with one wall gone",
        weight: 2,
        make: keyhole,
    },
];

pub(super) fn generate(draw: Draw) -> Maze {
    let (make, mut rng) = profiles::choose(&PROFILES, draw);
    let walls = make(&mut rng);
    Maze { walls }
}

/// Toggles three cells.
pub(super) fn vary(maze: &Maze, rng: &mut Rng) -> Maze {
    let walls = (0..3).fold(maze.walls, |walls, _| walls ^ one_of(rng, !START));
    Maze { walls }
}

/// Takes each cell with a chance of `sixty_fourths` in 64.
fn scatter(rng: &mut Rng, sixty_fourths: usize) -> Cells {
    // From the lowest bit up, each word halves the chance and a set bit adds a half.
    let fold = |cells: Cells, bit: usize| match sixty_fourths >> bit & 1 {
        1 => cells | rng.word(),
        _ => cells & rng.word(),
    };
    (0..6).fold(0, fold) & !START
}

fn one_of(rng: &mut Rng, cells: Cells) -> Cells {
    each(cells)
        .nth(rng.below(cells.count_ones() as usize))
        .unwrap_or(0)
}

fn uniform(rng: &mut Rng) -> Cells {
    let density = rng.within(2..=32);
    scatter(rng, density)
}

fn structured(rng: &mut Rng) -> Cells {
    let mut walls = 0;
    for _ in 0..rng.within(1..=3) {
        let mut line = match rng.below(5) {
            0 | 1 => TOP_ROW << (8 * rng.below(7)),
            2 => (TOP_ROW >> rng.below(7)) << (8 * rng.below(8)),
            3 => LEFT_EDGE << rng.below(8),
            _ => {
                let step = rng.pick(&[Step::DOWN_LEFT, Step::DOWN_RIGHT]);
                let first = cell(rng.below(5), rng.below(8));
                (0..7).fold(first, |line, _| line | step.apply(line))
            }
        };
        for _ in 0..rng.below(3) {
            line ^= one_of(rng, line);
        }
        walls |= line;
    }
    let noise = rng.pick(&[0, 0, 2, 6]);
    (walls | scatter(rng, noise)) & !START
}

pub(super) fn sparse(rng: &mut Rng) -> Cells {
    let near_the_start = (LEFT_EDGE * 0b111) << 32;
    let region = rng.pick(&[!0, near_the_start]) & !START;
    (0..rng.below(6)).fold(0, |walls, _| walls | one_of(rng, region))
}

/// Each walk has its own weights for the moves, so that rare runs, such as seven steps to the
/// right, are common in some walks.
fn random_walk(rng: &mut Rng) -> [Step; SECONDS] {
    let mut weights = Step::ALL.map(|_| rng.pick(&[1, 6, 12]));
    let drifts_right = rng.percent(15);
    for (weight, step) in weights.iter_mut().zip(Step::ALL) {
        *weight *= if drifts_right && step.right == 1 {
            60
        } else {
            1
        };
    }
    // A walk that climbs is above the walls after four seconds and tests none of the later ones, so
    // most walks are held low.
    let seconds_among_walls = rng.pick(&[0, 5, 6, 6, 6]);

    let mut at = START;
    std::array::from_fn(|elapsed| {
        let allowed: Cells = if elapsed < seconds_among_walls {
            !0 << (8 * (elapsed + 1))
        } else {
            !0
        };
        let if_allowed =
            |(step, weight): (&Step, usize)| usize::from(step.apply(at) & allowed != 0) * weight;
        let step = Step::ALL[rng.weighted(Step::ALL.iter().zip(weights).map(if_allowed))];
        at = step.apply(at);
        step
    })
}

/// The cells of a set in random order, without allocating.
fn shuffled<'a>(rng: &mut Rng, cells: Cells, space: &'a mut [Cells; 64]) -> &'a mut [Cells] {
    let count = space
        .iter_mut()
        .zip(each(cells))
        .map(|(slot, cell)| *slot = cell)
        .count();
    rng.shuffle(&mut space[..count]);
    &mut space[..count]
}

/// Toggles every cell of `cells` that can be toggled without changing the answer, in random order.
/// One batch solves all the prefixes of that order, and so finds the first cell that cannot.
fn toggle_greedily(rng: &mut Rng, mut walls: Cells, cells: Cells) -> Cells {
    let wins = can_escape(walls);
    let (mut space, mut boards) = ([0; 64], [0; 64]);
    let mut order = &shuffled(rng, cells & !START, &mut space)[..];
    while !order.is_empty() {
        let boards = &mut boards[..order.len()];
        let mut board = walls;
        for (slot, cell) in boards.iter_mut().zip(order) {
            board ^= cell;
            *slot = board;
        }
        survivors_of_each(boards);
        let safe = boards
            .iter()
            .take_while(|&&survivors| (survivors != 0) == wins)
            .count();
        walls = order[..safe].iter().fold(walls, |walls, cell| walls ^ cell);
        order = order.get(safe + 1..).unwrap_or_default();
    }
    walls
}

/// A board that can be won, and cannot once any wall is added.
fn walled_in(rng: &mut Rng) -> Cells {
    let walls = if rng.percent(40) {
        let walks = rng.pick(&FORCING_WALKS);
        walls_around(steps(rng.pick(walks).1))
    } else {
        walls_around(random_walk(rng))
    };
    toggle_greedily(rng, walls, !walls)
}

pub(super) fn tight(rng: &mut Rng) -> Cells {
    let mut walls = walled_in(rng);
    // Opening dead ends leaves the escape alone and gives a wrong solver room to go astray.
    let escape = escapes(walls);
    let openings = rng.pick(&[0, 16, 40, 63]);
    let openings = scatter(rng, openings) & walls;
    for &wall in shuffled(rng, openings, &mut [0; 64]).iter() {
        if escapes(walls ^ wall) == escape {
            walls ^= wall;
        }
    }
    walls
}

/// Adds one wall that leaves no escape.
fn close(rng: &mut Rng, walls: Cells) -> Cells {
    let mut boards: [Cells; 64] = std::array::from_fn(|bit| (walls | 1 << bit) & !START);
    survivors_of_each(&mut boards);
    let closers = (0..64).fold(0, |cells, bit| cells | Cells::from(boards[bit] == 0) << bit);
    // The highest wall arrives last, so it tests the most seconds.
    let highest = each(closers).next().unwrap_or(0);
    walls
        | if rng.percent(40) {
            highest
        } else {
            one_of(rng, closers)
        }
}

fn twin(rng: &mut Rng) -> Cells {
    let walls = tight(rng);
    close(rng, walls)
}

pub(super) fn barrier(rng: &mut Rng) -> Cells {
    let walls = walled_in(rng);
    let walls = close(rng, walls);
    toggle_greedily(rng, walls, walls)
}

pub(super) fn keyhole(rng: &mut Rng) -> Cells {
    let walls = barrier(rng);
    walls ^ one_of(rng, walls)
}
