//! Other sound ways to solve the maze.

use super::cells::{CellSet, MazeAlgorithm};

/// Stops as soon as a survivor is above the highest wall. `docs/above-walls.md` says why it is right.
pub(crate) struct AboveWalls;

impl MazeAlgorithm for AboveWalls {
    #[inline]
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        C::repeat((walls, C::START & !walls), |(walls, alive)| {
            let won = (*alive & walls.rows_above()).any();
            let lost = !alive.any();
            let entered = alive.spread() & !*walls;
            *walls <<= 8;
            *alive = entered & !*walls;
            (won, lost)
        })
    }
}
