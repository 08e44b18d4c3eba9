//! The maze with falling walls (BOJ 16954), solved twice.

use std::collections::VecDeque;

/// Rows from the top, `.` for an empty cell and `#` for a wall.
pub type Board = [[char; 8]; 8];

const SIDE: i32 = 8;
const START: (i32, i32) = (7, 0);
const GOAL: (i32, i32) = (0, 7);

/// Reads the judge's input.
pub fn read(input: &str) -> Board {
    let mut board = [['.'; 8]; 8];
    for (row, line) in input.split_whitespace().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            board[row][column] = symbol;
        }
    }
    board
}

/// Breadth-first search over (second, row, column) until the player stands on the goal.
pub fn search(board: &Board) -> bool {
    if !is_empty(board, START) {
        return false;
    }
    // With room from the start, since threads that grow vectors queue for the allocator.
    let mut boards = Vec::with_capacity(20);
    let mut visited = Vec::with_capacity(20);
    let mut queue = VecDeque::with_capacity(128);
    boards.push(*board);
    visited.push([[false; 8]; 8]);
    queue.push_back((0, START));

    while let Some((second, cell)) = queue.pop_front() {
        if cell == GOAL {
            return true;
        }
        if boards.len() == second + 1 {
            boards.push(after_falling(&boards[second]));
            visited.push([[false; 8]; 8]);
        }
        for next in moves_from(cell) {
            let can_enter = is_empty(&boards[second], next);
            let is_spared = is_empty(&boards[second + 1], next);
            if can_enter && is_spared && !visited[second + 1][next.0 as usize][next.1 as usize] {
                visited[second + 1][next.0 as usize][next.1 as usize] = true;
                queue.push_back((second + 1, next));
            }
        }
    }
    false
}

/// One queue for this second and one for the next, with no visited set. After seven seconds every
/// wall is on the bottom row or gone, so whoever is still alive can walk to the goal.
pub fn two_queues(board: &Board) -> bool {
    if !is_empty(board, START) {
        return false;
    }
    let mut board = *board;
    let mut this_second = VecDeque::from([START]);

    for _ in 0..7 {
        let fallen = after_falling(&board);
        let mut next_second = VecDeque::new();
        while let Some(cell) = this_second.pop_front() {
            for next in moves_from(cell) {
                if is_empty(&board, next) && is_empty(&fallen, next) {
                    next_second.push_back(next);
                }
            }
        }
        this_second = next_second;
        board = fallen;
    }
    !this_second.is_empty()
}

/// The cell itself and its eight neighbours, on the board or not.
fn moves_from((row, column): (i32, i32)) -> [(i32, i32); 9] {
    let steps = [
        (0, 0),
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ];
    steps.map(|(down, right)| (row + down, column + right))
}

fn is_empty(board: &Board, (row, column): (i32, i32)) -> bool {
    let on_board = (0..SIDE).contains(&row) && (0..SIDE).contains(&column);
    on_board && board[row as usize][column as usize] == '.'
}

/// The bottom row vanishes and an empty row appears on top.
fn after_falling(board: &Board) -> Board {
    let mut fallen = [['.'; 8]; 8];
    fallen[1..].copy_from_slice(&board[..7]);
    fallen
}
