//! Grids, of numbers or of symbols by their index in an alphabet.

use super::{Bounds, Swarm, Weighted, clamp, uniform};
use crate::base::rng::Rng;

/// Makes the cells of the grid, row by row.
type Shape = fn(&mut Swarm<'_>, &mut Grid<'_>) -> Vec<i128>;

const SHAPES: &[Weighted<Shape>] = &[
    (all_open, 1, 2),
    (winding_path, 1, 5),
    (monotone_path, 1, 2),
    (checkerboard, 1, 1),
    (scattered, 8, 1),
    (as_one_column, 8, 2),
];

/// The grid that is asked for.
struct Grid<'a> {
    variable: &'a str,
    rows: usize,
    columns: usize,
    bounds: &'a Bounds,
    /// The two values that a shape uses for a free cell and for a wall.
    open: i128,
    closed: i128,
    fixed: Rng,
}

impl Swarm<'_> {
    /// The cells of a grid, row by row.
    pub fn grid(
        &mut self,
        variable: &str,
        rows: usize,
        columns: usize,
        bounds: &Bounds,
    ) -> Vec<i128> {
        if let Some(cells) = self.list_by_gene(variable, rows * columns, bounds) {
            return cells;
        }
        let mut fixed = self.fixed_rng(&format!("{variable} as a grid"));
        let (open, closed) = open_and_closed(&mut fixed, bounds);
        let shape = self.choose(&mut fixed, SHAPES);
        let mut grid = Grid {
            variable,
            rows,
            columns,
            bounds,
            open,
            closed,
            fixed,
        };
        shape(self, &mut grid)
    }

    /// Which cells of a grid are free, row by row.
    pub fn maze(&mut self, rows: usize, columns: usize) -> Vec<bool> {
        let mut grid = Grid {
            variable: "",
            rows,
            columns,
            bounds: &(0..=1),
            open: 1,
            closed: 0,
            fixed: Rng::new(self.rng.word(), 0),
        };
        let shape = self
            .rng
            .pick(&[winding_path as Shape, winding_path, scattered]);
        Vec::from_iter(shape(self, &mut grid).into_iter().map(|cell| cell == 1))
    }
}

/// The bounds do not say which value is a wall, so two values are tried in both roles.
fn open_and_closed(rng: &mut Rng, bounds: &Bounds) -> (i128, i128) {
    let (least, most) = (*bounds.start(), *bounds.end());
    let (one, other) = match rng.below(4) {
        0 => (least, clamp(least.saturating_add(1), bounds)),
        1 if most.abs_diff(least) < 10 => (uniform(rng, bounds), uniform(rng, bounds)),
        _ => (least, most),
    };
    if rng.percent(50) {
        (other, one)
    } else {
        (one, other)
    }
}

impl Grid<'_> {
    fn fill(&self, mut value: impl FnMut(usize, usize) -> i128) -> Vec<i128> {
        let cells =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        cells.map(|(row, column)| value(row, column)).collect()
    }

    fn open_where(&self, mut is_open: impl FnMut(usize, usize) -> bool) -> Vec<i128> {
        self.fill(|row, column| match is_open(row, column) {
            true => self.open,
            false => self.closed,
        })
    }
}

fn all_open(_: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    vec![grid.open; grid.rows * grid.columns]
}

/// Every other row is open, and they are joined at alternate ends.
fn winding_path(_: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    grid.open_where(|row, column| match row % 4 {
        1 => column == grid.columns - 1,
        3 => column == 0,
        _ => true,
    })
}

/// One path passes every cell, and the values along it only rise, or only fall.
fn monotone_path(_: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    let (start, step) = match grid.open < grid.closed {
        true => (*grid.bounds.start(), 1),
        false => (*grid.bounds.end(), -1),
    };
    grid.fill(|row, column| {
        let in_row = match row % 2 {
            0 => column,
            _ => grid.columns - 1 - column,
        };
        let distance = (row * grid.columns + in_row) as i128;
        clamp(start.saturating_add(step * distance), grid.bounds)
    })
}

fn checkerboard(_: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    grid.open_where(|row, column| (row + column) % 2 == 0)
}

fn scattered(swarm: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    let density = grid.fixed.pick(&[5, 20, 35, 50]);
    grid.open_where(|_, _| !swarm.rng.percent(density))
}

fn as_one_column(swarm: &mut Swarm<'_>, grid: &mut Grid<'_>) -> Vec<i128> {
    swarm.column(grid.variable, grid.rows * grid.columns, grid.bounds)
}
