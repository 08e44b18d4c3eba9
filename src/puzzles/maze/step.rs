//! The player's moves.

use super::board::{LEFT_EDGE, RIGHT_EDGE};
use super::cells::CellSet;

/// One of the player's nine moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub down: i32,
    pub right: i32,
    pub name: &'static str,
}

impl Step {
    pub const STAY: Self = Self::new(0, 0, "stay");
    pub const UP: Self = Self::new(-1, 0, "up");
    pub const DOWN: Self = Self::new(1, 0, "down");
    pub const LEFT: Self = Self::new(0, -1, "left");
    pub const RIGHT: Self = Self::new(0, 1, "right");
    pub const UP_LEFT: Self = Self::new(-1, -1, "up-left");
    pub const UP_RIGHT: Self = Self::new(-1, 1, "up-right");
    pub const DOWN_LEFT: Self = Self::new(1, -1, "down-left");
    pub const DOWN_RIGHT: Self = Self::new(1, 1, "down-right");

    /// Straight down is last: it is the one move that no board needs.
    pub const ALL: [Self; 9] = [
        Self::UP_RIGHT,
        Self::UP,
        Self::RIGHT,
        Self::STAY,
        Self::UP_LEFT,
        Self::LEFT,
        Self::DOWN_RIGHT,
        Self::DOWN_LEFT,
        Self::DOWN,
    ];

    const fn new(down: i32, right: i32, name: &'static str) -> Self {
        Self { down, right, name }
    }

    /// Moves every cell; those that leave the board are lost.
    #[inline(always)]
    pub fn apply<C: CellSet>(self, cells: C) -> C {
        let cells = match self.right {
            1 => (cells & C::from(!RIGHT_EDGE)) << 1,
            -1 => (cells & C::from(!LEFT_EDGE)) >> 1,
            _ => cells,
        };
        match self.down {
            1 => cells << 8,
            -1 => cells >> 8,
            _ => cells,
        }
    }
}
