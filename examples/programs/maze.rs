//! A correct program for the maze.

use std::collections::HashSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let wall = |second: usize, r: usize, c: usize| r >= second && board[r - second][c] == b'#';
    let around = |at: usize| at.saturating_sub(1)..=(at + 1).min(7);
    let mut alive = HashSet::from([(7, 0)]);
    for second in 0..7 {
        let near = |&(r, c): &_| around(r).flat_map(move |r| around(c).map(move |c| (r, c)));
        let is_safe = |&(r, c): &_| !wall(second, r, c) && !wall(second + 1, r, c);
        alive = alive.iter().flat_map(near).filter(is_safe).collect();
    }
    println!("{}", u8::from(!alive.is_empty()));
}
