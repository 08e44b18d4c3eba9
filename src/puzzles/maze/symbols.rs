//! A set of cells on every board at once.

use std::array;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, ShlAssign, Shr, ShrAssign,
};

use super::board::{Cells, GOAL, START};
use super::cells::{CellSet, Sealed};
use super::diagrams::{Abandoned, Boards, abandon};

/// This is ample: a game is over within 15 seconds, and a flood of the board within 64 steps.
pub(super) const MOST_ROUNDS: u32 = 1000;

/// For each cell, the boards on which that cell is in the set.
#[derive(Clone, Copy)]
pub(super) struct Symbols([Boards; 64]);

impl Symbols {
    /// The walls of every legal board.
    pub fn walls() -> Self {
        Self(array::from_fn(|bit| Boards::with_wall_on(1 << bit)))
    }

    const fn constant(cells: Cells) -> Self {
        let mut symbols = [Boards::NONE; 64];
        let mut bit = 0;
        while bit < 64 {
            if cells >> bit & 1 == 1 {
                symbols[bit] = Boards::ALL;
            }
            bit += 1;
        }
        Self(symbols)
    }

    fn zip(self, other: Self, combine: fn(Boards, Boards) -> Boards) -> Self {
        Self(array::from_fn(|bit| combine(self.0[bit], other.0[bit])))
    }

    /// Shifts towards the high bits by `distance` times `sign`.
    fn shifted(self, distance: u32, sign: isize) -> Self {
        // A `u64` would panic or wrap, depending on how it was compiled, so no one proof could
        // cover both.
        assert!(distance < 64, "attempt to shift cells by {distance} bits");
        Self(array::from_fn(|bit| {
            let source = bit.checked_add_signed(-sign * distance as isize);
            *source
                .and_then(|source| self.0.get(source))
                .unwrap_or(&Boards::NONE)
        }))
    }
}

fn union(sets: &[Boards]) -> Boards {
    sets.iter().fold(Boards::NONE, |all, &set| all | set)
}

impl Sealed for Symbols {}

impl CellSet for Symbols {
    type Truth = Boards;

    const START: Self = Self::constant(START);
    const GOAL: Self = Self::constant(GOAL);

    fn any(self) -> Boards {
        union(&self.0)
    }

    fn only_if(self, condition: Boards) -> Self {
        Self(self.0.map(|boards| boards & condition))
    }

    fn rows_above(self) -> Self {
        let mut above = self;
        let mut is_clear = Boards::ALL;
        for row in above.0.chunks_mut(8) {
            is_clear = is_clear & !union(row);
            row.fill(is_clear);
        }
        above
    }

    /// Each board keeps the answer of the first round that settles it.
    fn repeat<State>(mut state: State, round: impl Fn(&mut State) -> (Boards, Boards)) -> Boards {
        let (mut winners, mut unsettled) = (Boards::NONE, Boards::ALL);
        for _ in 0..MOST_ROUNDS {
            let (won, lost) = round(&mut state);
            winners = winners | unsettled & won;
            unsettled = unsettled & !(won | lost);
            if unsettled == Boards::NONE {
                return winners;
            }
        }
        abandon(Abandoned::Endless);
        Boards::NONE
    }
}

impl From<Cells> for Symbols {
    fn from(cells: Cells) -> Self {
        Self::constant(cells)
    }
}

impl Not for Symbols {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Boards::not))
    }
}

impl BitAnd for Symbols {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, Boards::bitand)
    }
}

impl BitOr for Symbols {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, Boards::bitor)
    }
}

impl BitXor for Symbols {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.zip(other, Boards::bitxor)
    }
}

impl Shl<u32> for Symbols {
    type Output = Self;

    fn shl(self, distance: u32) -> Self {
        self.shifted(distance, 1)
    }
}

impl Shr<u32> for Symbols {
    type Output = Self;

    fn shr(self, distance: u32) -> Self {
        self.shifted(distance, -1)
    }
}

impl BitAndAssign for Symbols {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Symbols {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl ShlAssign<u32> for Symbols {
    fn shl_assign(&mut self, distance: u32) {
        *self = *self << distance;
    }
}

impl ShrAssign<u32> for Symbols {
    fn shr_assign(&mut self, distance: u32) {
        *self = *self >> distance;
    }
}
