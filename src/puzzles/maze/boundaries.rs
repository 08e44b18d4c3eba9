//! The mazes worth running first: each move forced in each second, and the costliest boards.

use super::board::{Cells, GOAL, Maze, START, TOP_ROW, cell};
use super::walks::{FORCING_WALKS, steps, walls_around};
use crate::problem::KnownCase;

pub(super) fn boundary_cases() -> Vec<KnownCase> {
    let known = |name: String, walls: Cells, heavy: bool| KnownCase {
        name,
        input: Maze { walls }.text(),
        heavy,
    };
    let mut cases = vec![known("all-walls".to_owned(), !START, false)];
    for column in 0..8 {
        let name = format!("top-row-with-gap-{}", column + 1);
        let is_at_an_edge = column == 0 || column == 7;
        cases.push(known(name, TOP_ROW ^ cell(0, column), is_at_an_edge));
    }
    for row in 0..7 {
        let name = format!("full-row-{}", row + 1);
        cases.push(known(name, TOP_ROW << (8 * row), row == 0));
    }
    for &(second, walk) in FORCING_WALKS.into_iter().flatten() {
        let step = steps(walk).nth(second - 1).map_or("", |step| step.name);
        let name = format!("{step}-forced-in-second-{second}");
        cases.push(known(name, walls_around(steps(walk)), false));
    }
    // A search without a visited set follows every walk, and these boards have the most walks.
    cases.push(known("open-board".to_owned(), 0, true));
    cases.push(known("wall-on-the-goal".to_owned(), GOAL, true));
    cases
}
