//! The two stacking games (BOJ 17837 and 17780).

const RED: i32 = 1;
const BLUE: i32 = 2;

const RIGHT: i32 = 1;
const LEFT: i32 = 2;
const UP: i32 = 3;
const DOWN: i32 = 4;

/// A board and its pieces.
pub struct Game {
    colours: Vec<Vec<i32>>,
    pieces: Vec<Piece>,
}

/// Rows and columns count from 0.
#[derive(Clone, Copy)]
struct Piece {
    row: i32,
    column: i32,
    direction: i32,
}

/// Reads the judge's input.
pub fn read(input: &str) -> Game {
    let mut numbers = input
        .split_whitespace()
        .map(|word| word.parse::<i32>().expect("a number"));
    let mut next = || numbers.next().expect("one more number");
    let (side, piece_count) = (next(), next());
    let colours = (0..side)
        .map(|_| (0..side).map(|_| next()).collect())
        .collect();
    let pieces = (0..piece_count)
        .map(|_| Piece {
            row: next() - 1,
            column: next() - 1,
            direction: next(),
        })
        .collect();
    Game { colours, pieces }
}

/// The turn on which the game ends, or -1 if it has not ended after turn 1000.
pub fn play(game: &Game, only_bottom_moves: bool) -> i32 {
    let side = game.colours.len();
    let mut pieces = game.pieces.clone();
    // Each cell lists its pieces from the bottom up.
    let mut stacks: Vec<Vec<Vec<usize>>> = vec![vec![Vec::new(); side]; side];
    for (number, piece) in pieces.iter().enumerate() {
        stacks[piece.row as usize][piece.column as usize].push(number);
    }

    for turn in 1..=1000 {
        for number in 0..pieces.len() {
            let Piece { row, column, .. } = pieces[number];
            let here = &mut stacks[row as usize][column as usize];
            let level = here
                .iter()
                .position(|&other| other == number)
                .expect("on its own cell");
            if only_bottom_moves && level != 0 {
                continue;
            }
            let mut carried = here.split_off(level);

            if colour_at(game, ahead(pieces[number])) == BLUE {
                pieces[number].direction = opposite(pieces[number].direction);
            }
            let mut target = ahead(pieces[number]);
            match colour_at(game, target) {
                BLUE => target = (row, column),
                RED => carried.reverse(),
                _ => {}
            }

            let there = &mut stacks[target.0 as usize][target.1 as usize];
            for moved in carried {
                (pieces[moved].row, pieces[moved].column) = target;
                there.push(moved);
            }
            if there.len() >= 4 {
                return turn;
            }
        }
    }
    -1
}

fn ahead(piece: Piece) -> (i32, i32) {
    match piece.direction {
        RIGHT => (piece.row, piece.column + 1),
        LEFT => (piece.row, piece.column - 1),
        UP => (piece.row - 1, piece.column),
        _ => (piece.row + 1, piece.column),
    }
}

fn opposite(direction: i32) -> i32 {
    match direction {
        RIGHT => LEFT,
        LEFT => RIGHT,
        UP => DOWN,
        _ => UP,
    }
}

/// Everything off the board counts as blue.
fn colour_at(game: &Game, (row, column): (i32, i32)) -> i32 {
    let side = game.colours.len() as i32;
    if (0..side).contains(&row) && (0..side).contains(&column) {
        game.colours[row as usize][column as usize]
    } else {
        BLUE
    }
}
