//! The three maze algorithms of the write-up against each other, and the bitboard beside them.

use std::hint::black_box;

use crate::puzzles::maze::alternatives::AboveWalls;
use crate::puzzles::maze::cells::MazeAlgorithm;
use crate::puzzles::maze::{self, board::Maze, optimized};
use crate::reference::maze::{Board, read, search, two_queues};
use crate::solvers::inputs;
use crate::timing::race;

/// Two queues, the time-layered search, `above-walls` and `optimized`, in seconds a board.
fn times(mazes: &[Maze], rounds: usize) -> [f64; 4] {
    let boards: Vec<Board> = mazes.iter().map(|maze| read(&maze.text())).collect();
    // A run must last longer than reading the clock does.
    let is_quick = race(1, [&mut over(&boards, 1, two_queues)])[0] < 20e-6;
    let repeats = if is_quick { 100 } else { 1 };
    let fast_repeats = 1000_usize.div_ceil(mazes.len());
    let [queues, layers, above, bitboard] = race(
        rounds,
        [
            &mut over(&boards, repeats, two_queues),
            &mut over(&boards, repeats, search),
            &mut over(mazes, fast_repeats, |maze| {
                AboveWalls.can_escape(maze.walls)
            }),
            &mut over(mazes, fast_repeats, |maze| {
                optimized::can_escape(maze.walls)
            }),
        ],
    );
    let [slow_runs, fast_runs] = [repeats, fast_repeats].map(|each| (each * mazes.len()) as f64);
    [
        queues / slow_runs,
        layers / slow_runs,
        above / fast_runs,
        bitboard / fast_runs,
    ]
}

fn over<T>(items: &[T], repeats: usize, solve: impl Fn(&T) -> bool) -> impl FnMut() {
    move || {
        for _ in 0..repeats {
            for item in items {
                black_box(solve(black_box(item)));
            }
        }
    }
}

fn row(label: &str, mazes: &[Maze], rounds: usize) {
    let [queues, layers, above, bitboard] = times(mazes, rounds).map(|seconds| seconds * 1e9);
    println!(
        "| {label} | {queues:.0} ns | {layers:.0} ns | {:.2}x | {above:.1} ns | {bitboard:.1} ns |",
        queues / layers
    );
}

pub fn run() {
    let generated = |profile| -> Vec<Maze> {
        let texts = inputs(&maze::problem(), profile);
        texts.iter().map(|text| text.parse().unwrap()).collect()
    };
    let mixed = generated("mixed");
    let mut by_ratio: Vec<(f64, Maze)> = (mixed.iter())
        .map(|&maze| {
            let [queues, layers, ..] = times(&[maze], 3);
            (queues / layers, maze)
        })
        .collect();
    by_ratio.sort_by(|one, other| one.0.total_cmp(&other.0));
    let best_for_queues = by_ratio[0].1;

    println!("\n| boards | two queues | time-layered | ratio | above-walls | optimized |");
    println!("|---|--:|--:|--:|--:|--:|");
    // Two queues follow every walk, and a wall can only take walks away.
    row("empty", &[Maze { walls: 0 }], 100);
    row("uniform, mean", &generated("uniform"), 5);
    row("mixed, mean", &mixed, 5);
    row("best for two queues", &[best_for_queues], 100);
    println!(
        "\nTwo queues are faster on {} of the {} mixed boards.",
        by_ratio.partition_point(|&(ratio, _)| ratio < 1.0),
        by_ratio.len()
    );
    println!("Best for two queues:\n{best_for_queues}");
}
