//! The edit that sees a list of numbers as a grid.

use std::collections::VecDeque;

use super::Mutator;
use crate::input::description::expression::{Id, Span};

impl Mutator<'_, '_> {
    /// The width of the grid that the variable's values form, if they form exactly one.
    pub(super) fn grid_width(&self, id: Id) -> Option<usize> {
        let (_, width) = self.model.grid(self.model.variables[id].block)?;
        let first = |values: &Vec<i128>| values.first().copied().unwrap_or(0);
        let width = width.count(&Vec::from_iter(self.columns.numbers.iter().map(first)))?;
        Some(width)
            .filter(|&width| width > 0 && self.columns.numbers[id].len().is_multiple_of(width))
    }

    /// Makes the values rise or fall with their distance from a corner, as water would flow around
    /// the walls. The walls are the grid's own highest cells, or those of a fresh grid.
    pub(super) fn flood(&mut self, id: Id, width: usize, cells: &mut [i128]) {
        let Span { least, most } = self.model.variables[id].span;
        let is_open = match self.rng.percent(25) {
            true => Vec::from_iter(cells.iter().map(|&cell| cell != most && cell != least)),
            false => self.swarm.maze(cells.len() / width, width),
        };
        let (start, step) = self.rng.pick(&[(least, 1), (most, -1)]);
        cells.fill(start);
        let mut queue = VecDeque::from([0_usize]);
        cells[0] += step;
        while let Some(at) = queue.pop_front() {
            let neighbours = [
                at.checked_sub(width),
                Some(at + width).filter(|&below| below < cells.len()),
                (at % width > 0).then(|| at - 1),
                Some(at + 1).filter(|right| right % width > 0),
            ];
            for next in neighbours.into_iter().flatten() {
                if is_open[next] && cells[next] == start {
                    cells[next] = cells[at] + step;
                    queue.push_back(next);
                }
            }
        }
        if self.rng.percent(25) {
            cells.reverse();
        }
    }
}
