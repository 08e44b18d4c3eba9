//! Other sound ways to solve the maze.

use super::board::{Cells, START, Step};

/// Stops as soon as a survivor is above the highest wall. `docs/above-walls.md` proves it right.
pub(super) fn above_walls(mut walls: Cells) -> bool {
    // The highest row of an empty set is 8, one below the floor.
    let highest_row = |cells: Cells| cells.trailing_zeros() / 8;
    let mut alive = START & !walls;
    while alive != 0 {
        if highest_row(alive) < highest_row(walls) {
            return true;
        }
        let entered = Step::ALL
            .iter()
            .fold(0, |cells, step| cells | step.apply(alive))
            & !walls;
        walls <<= 8;
        alive = entered & !walls;
    }
    false
}
