//! The optimized solvers against the reference, on the same inputs.

use std::hint::black_box;

use multiversion::multiversion;

use crate::problem::{Draw, Problem};
use crate::puzzles::maze::optimized::{
    can_escape, survivors, survivors_in_groups, survivors_of_each,
};
use crate::puzzles::maze::{self, board::Maze};
use crate::puzzles::stacking::{self, Variant, game::Game, optimized::play};
use crate::reference;
use crate::timing::race;

const CASES: u64 = 2048;

pub fn inputs(problem: &Problem, profile: &str) -> Vec<String> {
    let profile = problem.inputs.profile_index(profile).unwrap();
    (0..CASES)
        .map(|index| {
            problem
                .inputs
                .generate(Draw {
                    profile,
                    seed: 1,
                    index,
                })
                .unwrap()
        })
        .collect()
}

fn each<T, R>(items: &[T], work: impl Fn(&T) -> R) -> impl FnMut() {
    move || {
        items
            .iter()
            .for_each(|item| drop(black_box(work(black_box(item)))))
    }
}

/// The batch as a processor without AVX-512 runs it.
#[multiversion(targets("x86_64+avx2"))]
fn survivors_with_avx2(boards: &mut [u64]) {
    survivors_in_groups(boards);
}

fn has(feature: &str) -> bool {
    #[cfg(target_arch = "x86_64")]
    return match feature {
        "avx2" => is_x86_feature_detected!("avx2"),
        _ => is_x86_feature_detected!("avx512vl"),
    };
    #[cfg(not(target_arch = "x86_64"))]
    feature.is_empty()
}

fn header() {
    println!(
        "\n| problem, profile | reference | optimized | ratio | parsing (reference, optimized) | ratio with parsing |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
}

fn row(label: &str, seconds: [f64; 4]) {
    let [naive, fast, naive_parse, fast_parse] =
        seconds.map(|seconds| seconds * 1e9 / CASES as f64);
    let (ratio, whole) = (naive / fast, (naive + naive_parse) / (fast + fast_parse));
    println!(
        "| {label} | {naive:.0} ns | {fast:.1} ns | {ratio:.1}x | {naive_parse:.0} ns, {fast_parse:.0} ns | {whole:.1}x |"
    );
}

pub fn run() {
    header();
    for profile in ["uniform", "mixed"] {
        let texts = inputs(&maze::problem(), profile);
        let boards: Vec<_> = texts
            .iter()
            .map(|text| reference::maze::read(text))
            .collect();
        let walls: Vec<u64> = texts
            .iter()
            .map(|text| text.parse::<Maze>().unwrap().walls)
            .collect();
        let seconds = race(
            30,
            [
                &mut each(&boards, reference::maze::search),
                &mut each(&walls, |&walls| can_escape(walls)),
                &mut each(&texts, |text| reference::maze::read(text)),
                &mut each(&texts, |text| text.parse::<Maze>()),
            ],
        );
        row(&format!("maze, {profile}"), seconds);
    }
    for variant in [Variant::Every, Variant::Bottom] {
        let problem = stacking::problem(variant);
        let texts = inputs(&problem, "uniform");
        let tables: Vec<_> = texts
            .iter()
            .map(|text| reference::stacking::read(text))
            .collect();
        let games: Vec<Game> = texts.iter().map(|text| text.parse().unwrap()).collect();
        let seconds = race(
            7,
            [
                &mut each(&tables, |game| {
                    reference::stacking::play(game, variant == Variant::Bottom)
                }),
                &mut each(&games, |game| play(game, variant, 1000)),
                &mut each(&texts, |text| reference::stacking::read(text)),
                &mut each(&texts, |text| text.parse::<Game>()),
            ],
        );
        row(&format!("{}, uniform", problem.name.as_str()), seconds);
    }
    batches();
}

fn batches() {
    let walls: Vec<u64> = inputs(&maze::problem(), "uniform")
        .iter()
        .map(|text| text.parse::<Maze>().unwrap().walls)
        .collect();
    let batch = |solve: fn(&mut [u64])| {
        let (walls, mut boards) = (&walls, walls.clone());
        move || {
            boards.copy_from_slice(walls);
            solve(black_box(&mut boards));
        }
    };
    let [scalar, avx2, widest] = race(
        2000,
        [
            &mut each(&walls, |&walls| survivors(walls)),
            &mut batch(survivors_with_avx2),
            &mut batch(survivors_of_each),
        ],
    );
    println!("\n| maze batch | a board | against one at a time |\n|---|--:|--:|");
    for (name, feature, seconds) in [("AVX2", "avx2", avx2), ("AVX-512", "avx512", widest)] {
        if has(feature) {
            println!(
                "| {name} | {:.2} ns | {:.1}x |",
                seconds * 1e9 / CASES as f64,
                scalar / seconds
            );
        }
    }
}
