//! The maze as a 64-bit bitboard: every cell that the player could be on advances at once.

use multiversion::multiversion;

use super::board::{Cells, RIGHT_EDGE, START};
use super::cells::{CellSet, MazeAlgorithm};

/// After this many seconds every wall is on the floor or gone, so surviving is winning.
pub(super) const SECONDS: usize = 7;

/// The cells within one move. No mask guards the right edge, because nobody can stand on it
/// before the seventh second is over.
#[inline(always)]
fn spread<C: CellSet>(cells: C) -> C {
    let across = cells | cells << 1 | (cells >> 1 & C::from(!RIGHT_EDGE));
    across | across << 8 | across >> 8
}

/// The cells that hold a wall now, or will once the walls have fallen.
#[inline(always)]
pub(super) fn deadly<C: CellSet>(walls: C) -> C {
    walls | walls << 8
}

/// Where the player can be after seven seconds.
#[inline(always)]
pub(crate) fn survivors<C: CellSet>(walls: C) -> C {
    survivors_abreast([walls])[0]
}

/// The survivors of several boards at once. Each second depends on the one before, so only boards
/// that advance side by side keep a vector unit busy.
#[inline(always)]
fn survivors_abreast<C: CellSet, const N: usize>(boards: [C; N]) -> [C; N] {
    let mut deadly = boards.map(deadly);
    let mut alive = [C::START; N];
    for _ in 0..SECONDS {
        for (alive, deadly) in alive.iter_mut().zip(&mut deadly) {
            *alive = spread(*alive) & !*deadly;
            *deadly <<= 8;
        }
    }
    alive
}

/// The solver `optimized`.
pub(super) struct Bitboard;

impl MazeAlgorithm for Bitboard {
    #[inline(always)]
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        !(walls & C::START).any() & survivors(walls).any()
    }
}

#[inline]
pub(crate) fn can_escape(walls: Cells) -> bool {
    Bitboard.can_escape(walls)
}

/// Replaces each board, whose start must be empty, with its survivors. The widest vector
/// instructions that the processor has are chosen at run time.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub(crate) fn survivors_of_each(boards: &mut [Cells]) {
    survivors_in_groups(boards);
}

/// `survivors_of_each`, with whatever instructions its caller is compiled for.
#[inline(always)]
pub(crate) fn survivors_in_groups(boards: &mut [Cells]) {
    let (groups, rest) = boards.as_chunks_mut::<16>();
    for group in groups {
        *group = survivors_abreast(*group);
    }
    for board in rest {
        *board = survivors(*board);
    }
}

/// Where the player can be at the start and after each second.
pub(super) fn reachable(walls: Cells) -> [Cells; SECONDS + 1] {
    let mut alive = [START & !walls; SECONDS + 1];
    for second in 0..SECONDS {
        alive[second + 1] = spread(alive[second]) & !(deadly(walls) << (8 * second));
    }
    alive
}

/// The reachable cells from which the player also goes on to win.
pub(super) fn escapes(walls: Cells) -> [Cells; SECONDS + 1] {
    let mut cells = reachable(walls);
    for second in (0..SECONDS).rev() {
        let later = cells[second + 1];
        let inner = later & !RIGHT_EDGE;
        cells[second] &= spread(inner) | spread((later ^ inner) >> 1) & RIGHT_EDGE >> 1;
    }
    cells
}
