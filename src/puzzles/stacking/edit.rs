//! Small changes to a game, for shrinking and for directed search. A result may be illegal.

use super::game::{Cell, Colour, Direction, Game, Piece, Variant};
use super::generate::any_cell;
use super::model::Model;
use crate::base::rng::Rng;

impl Game {
    /// Moves every cell, with its piece, onto a board of `side`. Cells sent off it are dropped.
    fn remap(&self, side: usize, place: impl Fn(Cell) -> Option<Cell>) -> Self {
        let mut game = Self::blank(side);
        for cell in self.cells() {
            if let Some(new) = place(cell) {
                game.paint(new, self.colours[cell.0][cell.1]);
            }
        }
        let moved = |piece: &Piece| Some(Piece::new(place(piece.cell())?, piece.direction));
        game.pieces = self.pieces.iter().filter_map(moved).collect();
        game
    }

    pub(super) fn without_lines(&self, row: usize, column: usize) -> Self {
        let close_up = |at: usize, gone: usize| (at != gone).then(|| at - usize::from(at > gone));
        self.remap(self.side - 1, |cell| {
            Some((close_up(cell.0, row)?, close_up(cell.1, column)?))
        })
    }

    /// One of the eight rotations and reflections, all of which end on the same turn.
    pub(super) fn mirrored(&self, symmetry: usize) -> Self {
        use Direction::{Down, Left, Right, Up};
        let [flip_rows, flip_columns, transpose] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let flip = |at: usize, flips: bool| if flips { self.side - 1 - at } else { at };
        let mut game = self.remap(self.side, |(row, column)| {
            let (row, column) = (flip(row, flip_rows), flip(column, flip_columns));
            Some(if transpose {
                (column, row)
            } else {
                (row, column)
            })
        });
        for Piece { direction, .. } in &mut game.pieces {
            let is_flipped = match direction {
                Up | Down => flip_rows,
                Left | Right => flip_columns,
            };
            if is_flipped {
                *direction = direction.opposite();
            }
            if transpose {
                *direction = [Down, Up, Left, Right][*direction as usize - 1];
            }
        }
        game
    }

    /// The same game, started from where the pieces stand after each turn in order.
    pub(super) fn later_starts(&self, variant: Variant) -> impl Iterator<Item = Self> {
        let mut model = Model::new(self, variant, None);
        std::iter::repeat_with(move || {
            for number in 0..self.pieces.len() {
                model.act(number);
            }
            Self {
                pieces: model.pieces.clone(),
                ..*self
            }
        })
    }

    /// A similar legal game: a mirror image, which is usually also rearranged.
    pub(super) fn varied(&self, rng: &mut Rng) -> Self {
        let mirrored = self.mirrored(rng.below(8));
        let rearranged = mirrored.rearranged(rng);
        if rearranged.is_legal() && rng.percent(70) {
            rearranged
        } else {
            mirrored
        }
    }

    /// Moves, turns or swaps a piece, or moves a coloured cell.
    pub(super) fn rearranged(&self, rng: &mut Rng) -> Self {
        let mut game = self.clone();
        let (one, other) = (rng.below(self.pieces.len()), rng.below(self.pieces.len()));
        let (cell, direction) = (any_cell(rng, self.side), rng.pick(&Direction::ALL));
        let coloured: Vec<Cell> = self.coloured_cells().collect();
        match rng.below(if coloured.is_empty() { 3 } else { 4 }) {
            0 => game.pieces[one] = Piece::new(cell, direction),
            1 => game.pieces[one].direction = direction,
            2 => game.pieces.swap(one, other),
            _ => {
                let (row, column) = rng.pick(&coloured);
                game.paint((row, column), Colour::White);
                game.paint(cell, self.colours[row][column]);
            }
        }
        game
    }
}
