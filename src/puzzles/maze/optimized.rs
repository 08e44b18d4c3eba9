//! The maze as a 64-bit bitboard: every cell that the player could be on advances at once.

use multiversion::multiversion;

use super::board::{Cells, RIGHT_EDGE, START};

/// After this many seconds every wall is on the floor or gone, so surviving is winning.
pub(crate) const SECONDS: usize = 7;

/// The cells within one move. No mask guards the right edge, because nobody can stand on it
/// before the seventh second is over.
#[inline(always)]
fn spread(cells: Cells) -> Cells {
    let across = cells | cells << 1 | (cells >> 1 & !RIGHT_EDGE);
    across | across << 8 | across >> 8
}

/// The cells that hold a wall now, or will once the walls have fallen.
#[inline(always)]
pub(crate) fn deadly(walls: Cells) -> Cells {
    walls | walls << 8
}

/// Where the player can be after seven seconds. It has no branch, so a loop over it vectorizes.
#[inline(always)]
pub(crate) fn survivors(walls: Cells) -> Cells {
    let mut deadly = deadly(walls);
    let mut alive = START;
    for _ in 0..SECONDS {
        alive = spread(alive) & !deadly;
        deadly <<= 8;
    }
    alive
}

#[inline]
pub(crate) fn can_escape(walls: Cells) -> bool {
    walls & START == 0 && survivors(walls) != 0
}

/// Replaces each board, whose start must be empty, with its survivors. The widest vector
/// instructions that the processor has are chosen at run time.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub(crate) fn survivors_of_each(boards: &mut [Cells]) {
    for board in boards {
        *board = survivors(*board);
    }
}

/// Where the player can be at the start and after each second.
pub(crate) fn reachable(walls: Cells) -> [Cells; SECONDS + 1] {
    let mut alive = [START & !walls; SECONDS + 1];
    for second in 0..SECONDS {
        alive[second + 1] = spread(alive[second]) & !(deadly(walls) << (8 * second));
    }
    alive
}

/// The reachable cells from which the player also goes on to win.
pub(crate) fn escapes(walls: Cells) -> [Cells; SECONDS + 1] {
    let mut cells = reachable(walls);
    for second in (0..SECONDS).rev() {
        let later = cells[second + 1];
        let inner = later & !RIGHT_EDGE;
        cells[second] &= spread(inner) | spread((later ^ inner) >> 1) & RIGHT_EDGE >> 1;
    }
    cells
}
