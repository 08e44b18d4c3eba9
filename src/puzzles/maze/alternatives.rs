//! Other sound ways to solve the maze.

use super::cells::{CellSet, MazeAlgorithm};

/// Stops as soon as a survivor is above the highest wall. `docs/built-in.md` says why it is right.
pub(crate) struct AboveWalls;

impl MazeAlgorithm for AboveWalls {
    #[inline]
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        // The highest wall's row and all below it, which fall as the walls do.
        let low_rows = !walls.rows_above();
        let start = (walls, low_rows, C::START & !walls);
        C::repeat(start, |(walls, low_rows, alive)| {
            let entered = alive.spread() & !*walls;
            *walls <<= 8;
            *low_rows <<= 8;
            *alive = entered & !*walls;
            ((*alive & !*low_rows).any(), !alive.any())
        })
    }
}
