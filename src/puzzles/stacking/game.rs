//! A stacking game's starting position and its text.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::text::{InputError, Lines};

pub(super) const SIDES: RangeInclusive<usize> = 4..=12;
pub(super) const PIECE_COUNTS: RangeInclusive<usize> = 4..=10;
pub(crate) const LAST_TURN: u32 = 1000;

/// Which pieces move on their turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    /// `stacking`
    Every,
    /// `stacking-bottom`
    Bottom,
}

impl Variant {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Every => "stacking",
            Self::Bottom => "stacking-bottom",
        }
    }
}

/// The colour of a cell. The rules have no others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Pieces land in order.
    White = 0,
    /// Pieces land in reverse order.
    Red = 1,
    /// Pieces turn back.
    Blue = 2,
}

/// Where a piece is heading. The rules have no others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next column.
    Right = 1,
    /// To the previous column.
    Left = 2,
    /// To the previous row.
    Up = 3,
    /// To the next row.
    Down = 4,
}

impl Colour {
    pub(crate) const ALL: [Self; 3] = [Self::White, Self::Red, Self::Blue];
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The neighbouring cell. Off the top or the left it wraps to a huge index, off the board too.
    pub(crate) fn ahead_of(self, (row, column): Cell) -> Cell {
        match self {
            Self::Right => (row, column.wrapping_add(1)),
            Self::Left => (row, column.wrapping_sub(1)),
            Self::Up => (row.wrapping_sub(1), column),
            Self::Down => (row.wrapping_add(1), column),
        }
    }
}

/// (row, column), from 0.
pub(crate) type Cell = (usize, usize);

/// A piece at the start of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Counts from 0, unlike the judge's text.
    pub row: usize,
    /// Counts from 0, unlike the judge's text.
    pub column: usize,
    /// Where it moves first.
    pub direction: Direction,
}

impl Piece {
    pub(crate) fn new((row, column): Cell, direction: Direction) -> Self {
        Self {
            row,
            column,
            direction,
        }
    }

    pub(crate) fn cell(self) -> Cell {
        (self.row, self.column)
    }
}

/// An input of `stacking` (BOJ 17837) or `stacking-bottom` (BOJ 17780).
///
/// It parses from the judge's text and displays as it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) side: usize,
    /// The cells beyond `side` are white.
    pub(crate) colours: [[Colour; 12]; 12],
    pub(crate) pieces: Vec<Piece>,
}

impl Game {
    /// The number of rows, which is also the number of columns: 4 to 12.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The colour of a cell, counting from 0, or `None` off the board.
    pub fn colour(&self, row: usize, column: usize) -> Option<Colour> {
        (row < self.side && column < self.side).then(|| self.colours[row][column])
    }

    /// The 4 to 10 pieces, in the order in which they move.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn blank(side: usize) -> Self {
        Self {
            side,
            colours: [[Colour::White; 12]; 12],
            pieces: Vec::with_capacity(10),
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)))
    }

    pub(crate) fn coloured_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells()
            .filter(|&(row, column)| self.colours[row][column] != Colour::White)
    }

    /// Colours a cell, unless it is off the board.
    pub(crate) fn paint(&mut self, (row, column): Cell, colour: Colour) {
        if self.colour(row, column).is_some() {
            self.colours[row][column] = colour;
        }
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.pieces.iter().all(|piece| piece.cell() != cell)
    }

    pub(crate) fn is_legal(&self) -> bool {
        let is_placed = |(index, piece): (usize, &Piece)| {
            let is_alone = self.pieces[..index]
                .iter()
                .all(|other| other.cell() != piece.cell());
            is_alone && self.colour(piece.row, piece.column).is_some()
        };
        SIDES.contains(&self.side)
            && PIECE_COUNTS.contains(&self.pieces.len())
            && self.pieces.iter().enumerate().all(is_placed)
    }

    pub(crate) fn text(&self) -> String {
        const NUMBERS: [&str; 13] = [
            "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12",
        ];
        let mut text = String::with_capacity(2 * self.side * self.side + 90);
        let mut line = |numbers: &mut dyn Iterator<Item = usize>| {
            text.extend(numbers.flat_map(|number| [NUMBERS[number], " "]));
            text.pop();
            text.push('\n');
        };
        line(&mut [self.side, self.pieces.len()].into_iter());
        for row in &self.colours[..self.side] {
            line(&mut row[..self.side].iter().map(|&colour| colour as usize));
        }
        for piece in &self.pieces {
            line(&mut [piece.row + 1, piece.column + 1, piece.direction as usize].into_iter());
        }
        text
    }
}

impl FromStr for Game {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut lines = Lines::new(text);
        let mut words = [""; 12];

        let line = lines.expect("N and K")?;
        line.split(&mut words[..2], "2: N and K")?;
        let side = line.number(words[0], "a board size N", SIDES)?;
        let count = line.number(words[1], "a number of pieces K", PIECE_COUNTS)?;

        let mut game = Self::blank(side);
        for row in 0..side {
            let line = lines.expect(format_args!("row {} of {side}", row + 1))?;
            line.split(&mut words[..side], format_args!("a row of {side} colours"))?;
            for (colour, word) in game.colours[row].iter_mut().zip(&words[..side]) {
                *colour = Colour::ALL[line.number(word, "a colour", 0..=2)?];
            }
        }
        for number in 1..=count {
            let line = lines.expect(format_args!("piece {number} of {count}"))?;
            line.split(&mut words[..3], "3: a piece's row, column and direction")?;
            let row = line.number(words[0], "a row", 1..=side)?;
            let column = line.number(words[1], "a column", 1..=side)?;
            let direction = Direction::ALL[line.number(words[2], "a direction", 1..=4)? - 1];
            if !game.is_free((row - 1, column - 1)) {
                let found = format!("a second piece on ({row},{column})");
                return Err(line.error(found, "every piece on a cell of its own"));
            }
            game.pieces
                .push(Piece::new((row - 1, column - 1), direction));
        }
        lines.expect_end()?;
        Ok(game)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Game").field(&self.text()).finish()
    }
}
