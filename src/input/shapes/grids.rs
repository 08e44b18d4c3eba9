//! Grids, of numbers or of symbols by their index in an alphabet.

use super::{Bounds, Swarm, clamp, uniform};

impl Swarm<'_> {
    /// Row by row.
    pub fn grid(
        &mut self,
        variable: &str,
        rows: usize,
        columns: usize,
        bounds: &Bounds,
    ) -> Vec<i128> {
        let mut habit = self.habit(&format!("{variable} as a grid"));
        let (least, most) = (*bounds.start(), *bounds.end());
        // Nobody says which symbol is the open one, so two are cast in each order.
        let (mut open, mut closed) = match habit.below(4) {
            0 => (least, clamp(least.saturating_add(1), bounds)),
            1 if most.abs_diff(least) < 10 => {
                (uniform(&mut habit, bounds), uniform(&mut habit, bounds))
            }
            _ => (least, most),
        };
        if habit.percent(50) {
            (open, closed) = (closed, open);
        }
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let choice = habit.weighted(
            if self.is_large() {
                [2, 5, 2, 1, 1, 2]
            } else {
                [1, 1, 1, 1, 8, 8]
            }
            .into_iter(),
        );
        match choice {
            0 => vec![open; rows * columns],
            1 => cells
                .map(|cell| {
                    if is_on_winding_path(cell, columns) {
                        open
                    } else {
                        closed
                    }
                })
                .collect(),
            // One path that only ever rises, or falls, and passes every cell.
            2 => {
                let (start, step) = if open < closed {
                    (least, 1)
                } else {
                    (most, -1)
                };
                let position = |(row, column): (usize, usize)| {
                    row * columns
                        + if row % 2 == 0 {
                            column
                        } else {
                            columns - 1 - column
                        }
                };
                cells
                    .map(|cell| clamp(start.saturating_add(step * position(cell) as i128), bounds))
                    .collect()
            }
            3 => cells
                .map(|(row, column)| {
                    if (row + column) % 2 == 0 {
                        open
                    } else {
                        closed
                    }
                })
                .collect(),
            4 => {
                let density = habit.pick(&[5, 20, 35, 50]);
                cells
                    .map(|_| {
                        if self.rng.percent(density) {
                            closed
                        } else {
                            open
                        }
                    })
                    .collect()
            }
            _ => self.column(variable, rows * columns, bounds),
        }
    }
}

/// Every other row, joined at alternate ends.
fn is_on_winding_path((row, column): (usize, usize), columns: usize) -> bool {
    match row % 4 {
        1 => column == columns - 1,
        3 => column == 0,
        _ => true,
    }
}
