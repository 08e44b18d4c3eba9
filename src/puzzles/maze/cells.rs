//! What a maze algorithm is written in, so that the same code can be run and be proved.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, ShlAssign, Shr, ShrAssign,
};

use super::board::{self, LEFT_EDGE, RIGHT_EDGE};

/// A maze algorithm that can be both run and [proved](super::proof::prove_maze).
///
/// The proof holds for the code that runs as long as that code depends on its arguments alone: not
/// on the size or name of `C`, and not on state behind a `Cell` or a lock.
pub trait MazeAlgorithm {
    /// Whether the player can reach the goal. To run it, pass [`Maze::walls`](board::Maze::walls).
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth;
}

/// A set of the maze's cells: a `u64` when an algorithm runs, and a formula over all boards when it
/// is proved. No other type can implement it.
///
/// A cell is bit `8 * row + column`, with row 0 on top, and every operator does what it does to a
/// `u64`. So `walls << 8` lets the walls fall, and `C::from(0xff)` is the top row.
pub trait CellSet:
    Sealed
    + Copy
    + From<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
    + ShlAssign<u32>
    + ShrAssign<u32>
{
    /// Yes or no: `bool` for a `u64`. In a proof it differs from board to board, so `if` and `while`
    /// cannot take it; [`only_if`](Self::only_if) and [`repeat`](Self::repeat) do their work.
    type Truth: Copy
        + From<bool>
        + Not<Output = Self::Truth>
        + BitAnd<Output = Self::Truth>
        + BitOr<Output = Self::Truth>;

    /// The bottom left cell.
    const START: Self;
    /// The top right cell.
    const GOAL: Self;

    /// Whether the set holds a cell.
    fn any(self) -> Self::Truth;

    /// The set if the condition holds, and otherwise no cell.
    fn only_if(self, condition: Self::Truth) -> Self;

    /// Every cell that is higher than all of the set: the whole board, if the set is empty.
    fn rows_above(self) -> Self;

    /// Plays rounds until one settles the answer. Each gives `(won, lost)`, and `won` comes first
    /// if both hold.
    fn repeat<State>(
        state: State,
        round: impl Fn(&mut State) -> (Self::Truth, Self::Truth),
    ) -> Self::Truth;

    /// The cells within one move: those of the set, and their eight neighbours.
    #[inline(always)]
    fn spread(self) -> Self {
        let across = self | (self & Self::from(!RIGHT_EDGE)) << 1;
        let across = across | (self & Self::from(!LEFT_EDGE)) >> 1;
        across | across << 8 | across >> 8
    }
}

/// Users cannot name this, so `CellSet` can gain methods without breaking them.
pub trait Sealed {}

impl Sealed for u64 {}

impl CellSet for u64 {
    type Truth = bool;

    const START: Self = board::START;
    const GOAL: Self = board::GOAL;

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { 0 }
    }

    #[inline(always)]
    fn rows_above(self) -> Self {
        let highest_row = self.trailing_zeros() / 8;
        !Self::MAX.unbounded_shl(8 * highest_row)
    }

    #[inline(always)]
    fn repeat<State>(mut state: State, round: impl Fn(&mut State) -> (bool, bool)) -> bool {
        loop {
            let (won, lost) = round(&mut state);
            if won || lost {
                return won;
            }
        }
    }
}
