//! Validates an alternative maze algorithm. In your own crate, the body of `main` is a `#[test]`.

use boardfuzz::{Check, Maze};

/// Depth-first: can the player, at this cell after `second` seconds, last until second 7?
fn survives(maze: &Maze, second: usize, row: usize, column: usize) -> bool {
    let is_wall = |row: usize, column, second| row >= second && maze.is_wall(row - second, column);
    let around = |at: usize| at.saturating_sub(1)..=(at + 1).min(7);
    second == 7
        || around(row).any(|row| {
            around(column).any(|column| {
                let is_safe = !is_wall(row, column, second) && !is_wall(row, column, second + 1);
                is_safe && survives(maze, second + 1, row, column)
            })
        })
}

fn main() {
    Check::maze(|maze| survives(maze, 0, 7, 0))
        .cases(5000)
        .run()
        .assert_passed();
}

#[test]
fn depth_first_search_agrees_with_the_reference() {
    main();
}
