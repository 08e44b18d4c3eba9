//! The games with packed state: no allocation, and an early end once a position repeats.

use super::game::{Colour, Direction, Game, Variant};

/// A cell of a 16-wide grid, on which the board sits at row 1, column 1 inside a blue border.
/// Every `u8` indexes that grid, so there are no bounds to check.
pub(crate) type Square = u8;

pub(super) const fn square(row: usize, column: usize) -> Square {
    (16 * (row + 1) + column + 1) as Square
}

/// The move that made a stack of four.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ending {
    pub turn: u32,
    pub last: Move,
}

/// What a piece did on its turn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Move {
    /// The piece's number, counting from 1.
    pub piece: usize,
    /// The square that the piece faced at first.
    pub faced: Square,
    pub bounced: bool,
    /// The piece bounced, and found the other side closed too.
    pub blocked: bool,
    pub onto_red: bool,
    /// How many pieces were below it, how many it moved (itself too), and how many it landed on.
    pub below: u32,
    pub carried: u32,
    pub waiting: u32,
}

/// Everything that decides the future, indexed by piece. Pieces count from 1, so that a stack can
/// be a string of non-zero nibbles with the bottom piece in the lowest.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    squares: [Square; 16],
    /// What moving adds to the square, with wrapping.
    strides: [u8; 16],
    levels: [u8; 16],
}

fn height(stack: u32) -> u32 {
    u32::from(stack > 0) + u32::from(stack > 0xf) + u32::from(stack > 0xff)
}

fn reversed(stack: u32, height: u32) -> u32 {
    ((stack & 0xf) << 8 | stack & 0xf0 | stack >> 8) >> (12 - 4 * height)
}

/// Plays at most `last_turn` turns.
pub(crate) fn play(game: &Game, variant: Variant, last_turn: u32) -> Option<Ending> {
    watch(game, variant, last_turn, |_| {})
}

/// Like `play`, but shows `watcher` the moves. Turns that only repeat earlier ones may be left out.
#[inline(always)]
pub(super) fn watch(
    game: &Game,
    variant: Variant,
    last_turn: u32,
    mut watcher: impl FnMut(Move),
) -> Option<Ending> {
    let mut colours = [Colour::Blue; 256];
    for (row, line) in game.colours[..game.side].iter().enumerate() {
        colours[usize::from(square(row, 0))..][..game.side].copy_from_slice(&line[..game.side]);
    }
    let mut stacks = [0_u16; 256];
    let mut now = Position {
        squares: [0; 16],
        strides: [0; 16],
        levels: [0; 16],
    };
    for (piece, start) in (1..16).zip(&game.pieces) {
        now.squares[piece] = square(start.row, start.column);
        now.strides[piece] = match start.direction {
            Direction::Right => 1,
            Direction::Left => 1_u8.wrapping_neg(),
            Direction::Up => 16_u8.wrapping_neg(),
            Direction::Down => 16,
        };
        stacks[usize::from(now.squares[piece])] = piece as u16;
    }

    // Brent's cycle detection: compare with one remembered position, renewed ever more rarely.
    let (mut remembered, mut renewal) = (now, 8);
    for turn in 1..=last_turn {
        for piece in 1..game.pieces.len().min(15) + 1 {
            let below = u32::from(now.levels[piece]);
            if variant == Variant::Bottom && below > 0 {
                continue;
            }
            let from = now.squares[piece];
            let faced = from.wrapping_add(now.strides[piece]);
            let bounced = colours[usize::from(faced)] == Colour::Blue;
            let stride = if bounced {
                now.strides[piece].wrapping_neg()
            } else {
                now.strides[piece]
            };
            now.strides[piece] = stride;
            let to = from.wrapping_add(stride);

            let colour = colours[usize::from(to)];
            let stack = u32::from(stacks[usize::from(from)]);
            let landing = u32::from(stacks[usize::from(to)]);
            let onto_red = colour == Colour::Red;
            let blocked = colour == Colour::Blue;
            let lone = Move {
                piece,
                faced,
                bounced,
                blocked,
                onto_red,
                below: 0,
                carried: 1,
                waiting: 0,
            };
            if blocked {
                watcher(Move {
                    below,
                    carried: height(stack) - below,
                    ..lone
                });
                continue;
            }
            // Most moves take a lone piece to an empty cell.
            if stack >> 4 | landing == 0 {
                stacks[usize::from(from)] = 0;
                stacks[usize::from(to)] = piece as u16;
                now.squares[piece] = to;
                watcher(lone);
                continue;
            }

            let mut moving = stack >> (4 * below);
            let step = Move {
                below,
                carried: height(moving),
                waiting: height(landing),
                ..lone
            };
            watcher(step);
            if step.carried + step.waiting >= 4 {
                return Some(Ending { turn, last: step });
            }
            stacks[usize::from(from)] = (stack ^ moving << (4 * below)) as u16;
            if onto_red {
                moving = reversed(moving, step.carried);
            }
            stacks[usize::from(to)] = (landing | moving << (4 * step.waiting)) as u16;
            // The loop always runs three times, to avoid a branch. An empty nibble writes to the
            // unused piece 0.
            for level in 0..3 {
                let moved = (moving >> (4 * level) & 0xf) as usize;
                now.squares[moved] = to;
                now.levels[moved] = (step.waiting + level) as u8;
            }
        }
        if now == remembered {
            return None;
        }
        if turn == renewal {
            (remembered, renewal) = (now, 2 * renewal);
        }
    }
    None
}
