//! A maze board and its text.

use std::fmt;
use std::str::FromStr;

use crate::base::text::{InputError, Line, Lines};

/// A set of cells: bit `8 * row + column`, with row 0 on top.
pub(crate) type Cells = u64;

pub(crate) const START: Cells = cell(7, 0);
pub(crate) const GOAL: Cells = cell(0, 7);
pub(crate) const TOP_ROW: Cells = 0xff;
pub(crate) const FLOOR: Cells = TOP_ROW << 56;
pub(crate) const LEFT_EDGE: Cells = 0x0101_0101_0101_0101;
pub(crate) const RIGHT_EDGE: Cells = LEFT_EDGE << 7;

pub(crate) const fn cell(row: usize, column: usize) -> Cells {
    1 << (8 * row + column)
}

/// Each cell of the set, as a set of one.
pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> + Clone {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// An input of `maze` (BOJ 16954): 8 by 8 cells, with row 0 on top. The player starts at row 7,
/// column 0, and the goal is at row 0, column 7.
///
/// It parses from the judge's text and displays as it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) walls: Cells,
}

impl Maze {
    /// Whether a wall is there before the first second. Cells off the board hold none.
    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        row < 8 && column < 8 && self.walls & cell(row, column) != 0
    }

    /// The walls before the first second, as a [`CellSet`](super::cells::CellSet):
    /// bit `8 * row + column`.
    pub fn walls(&self) -> u64 {
        self.walls
    }

    pub(crate) fn text(self) -> String {
        let mut text = String::with_capacity(72);
        self.append_to(&mut text);
        text
    }

    pub(crate) fn append_to(self, output: &mut String) {
        let mut text = [b'\n'; 72];
        for (line, row) in text.chunks_exact_mut(9).zip(self.walls.to_le_bytes()) {
            line[..8].copy_from_slice(&ROW_TEXT[usize::from(row)]);
        }
        output.push_str(std::str::from_utf8(&text).expect("the table is ASCII"));
    }

    /// The fast path for generated cases: reads text exactly as `text` writes it, a row at a time.
    fn from_tidy_text(text: &str) -> Option<Self> {
        let text: &[u8; 72] = text.as_bytes().try_into().ok()?;
        let mut rows = [0; 8];
        for (row, line) in rows.iter_mut().zip(text.chunks_exact(9)) {
            // `#` is odd and `.` is even; the product gathers the eight low bits in the top byte.
            let low_bits = u64::from_le_bytes(*line.first_chunk()?) & LEFT_EDGE;
            *row = (low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            if line[..8] != ROW_TEXT[usize::from(*row)] || line[8] != b'\n' {
                return None;
            }
        }
        Some(Self {
            walls: u64::from_le_bytes(rows),
        })
    }
}

static ROW_TEXT: [[u8; 8]; 256] = {
    let mut table = [[b'.'; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        if (index / 8) >> (index % 8) & 1 == 1 {
            table[index / 8][index % 8] = b'#';
        }
        index += 1;
    }
    table
};

fn read_row(line: &Line<'_>) -> Result<u8, InputError> {
    if let Some((column, other)) = line
        .text
        .chars()
        .enumerate()
        .find(|(_, c)| !".#".contains(*c))
    {
        return Err(line.error(format!("{other:?} in column {}", column + 1), "'.' or '#'"));
    }
    if line.text.len() != 8 {
        return Err(line.error(format!("a row of {} cells", line.text.len()), "8 cells"));
    }
    Ok(line
        .text
        .bytes()
        .rev()
        .fold(0, |row, byte| row << 1 | u8::from(byte == b'#')))
}

impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(maze) = Self::from_tidy_text(text) {
            return Ok(maze);
        }
        let mut lines = Lines::new(text);
        let mut rows = [0; 8];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = read_row(&lines.expect(format_args!("row {} of 8", index + 1))?)?;
        }
        lines.expect_end()?;
        Ok(Self {
            walls: u64::from_le_bytes(rows),
        })
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Maze").field(&self.text()).finish()
    }
}
