use std::collections::BTreeSet;

use proptest::prelude::*;

use super::board::{Cells, FLOOR, GOAL, Maze, RIGHT_EDGE, START, each};
use super::coverage::can_escape_using;
use super::optimized::{SECONDS, can_escape, escapes, survivors, survivors_of_each};
use super::step::Step;
use super::walks::{FORCING_WALKS, walls_around};
use super::*;
use crate::problem::Draw;

pub(super) fn sample(profile: &str, count: u64) -> Vec<Cells> {
    let problem = problem();
    let profile = problem.inputs.profile_index(profile).unwrap();
    let walls = |index| {
        problem
            .inputs
            .generate(Draw {
                profile,
                seed: 3,
                index,
            })
            .unwrap()
            .parse::<Maze>()
    };
    (0..count)
        .map(|index| walls(index).unwrap().walls)
        .collect()
}

/// The seconds and steps that every escape from the board takes.
fn forced(walls: Cells) -> impl Iterator<Item = (usize, &'static str)> {
    let escape = escapes(walls);
    let all = (1..=SECONDS).flat_map(|second| Step::ALL.map(|step| (second, step)));
    all.filter(move |&(second, step)| step.apply(escape[second - 1]) & escape[second] != 0)
        .filter(move |&banned| !can_escape_using(walls, |second, step| (second, step) != banned))
        .map(|(second, step)| (second, step.name))
}

fn every_walk(steps: &mut Vec<Step>, at: Cells, visit: &mut impl FnMut(&[Step])) {
    // Above the walls, the rest of a walk changes nothing.
    if steps.len() == SECONDS || at >> (8 * steps.len()) == 0 {
        return visit(steps);
    }
    for step in Step::ALL.into_iter().filter(|step| step.apply(at) != 0) {
        steps.push(step);
        every_walk(steps, step.apply(at), visit);
        steps.pop();
    }
}

#[test]
fn tight_boards_force_every_move_in_every_second_that_any_board_can() {
    let mut possible = BTreeSet::new();
    every_walk(&mut Vec::new(), START, &mut |walk| {
        possible.extend(forced(walls_around(walk.to_vec())))
    });
    assert_eq!(possible.len(), FORCING_WALKS.concat().len());
    let boards = sample("tight", 2000);
    assert_eq!(
        boards
            .iter()
            .flat_map(|&walls| forced(walls))
            .collect::<BTreeSet<_>>(),
        possible
    );
    for edge in [RIGHT_EDGE, FLOOR] {
        assert!(
            boards
                .iter()
                .any(|&walls| escapes(walls)[1..].iter().any(|cells| cells & !edge == 0))
        );
    }
    assert!(
        boards
            .iter()
            .any(|&walls| walls & GOAL == 0 && !can_escape(walls | GOAL))
    );
}

#[test]
fn a_twin_is_its_tight_board_closed_by_one_wall() {
    for (tight, twin) in sample("tight", 500).into_iter().zip(sample("twin", 500)) {
        assert!(can_escape(tight) && !can_escape(twin));
        assert_eq!((twin & !tight).count_ones(), 1);
    }
}

#[test]
fn a_barrier_needs_every_wall() {
    for walls in sample("barrier", 500) {
        assert!(!can_escape(walls) && each(walls).all(|wall| can_escape(walls ^ wall)));
    }
}

#[test]
fn batches_agree_with_single_boards_at_every_length() {
    let boards = sample("mixed", 70);
    for length in 0..boards.len() {
        let mut batch = boards[..length].to_vec();
        survivors_of_each(&mut batch);
        assert!(
            batch
                .into_iter()
                .eq(boards[..length].iter().map(|&walls| survivors(walls)))
        );
    }
}

#[test]
fn a_wall_on_the_start_loses_for_every_correct_solver() {
    let input = Maze { walls: START }.text();
    assert!(problem().inputs.read(&input).unwrap().never_asked.is_some());
    assert!(
        problem()
            .solvers
            .iter()
            .all(|solver| solver.solve(&input).unwrap() == "0")
    );
}

proptest! {
    #![proptest_config(crate::base::seeded::config())]

    #[test]
    fn the_faultless_model_and_the_escapes_agree_with_the_reference(a: u64, b: u64, c: u64) {
        let maze = Maze { walls: a & b & (c | c >> 9) };
        let expected = problem().oracle.answer(&maze.text()).unwrap();
        prop_assert_eq!(answer(model::run(maze.walls, None).won), &*expected);
        prop_assert_eq!(answer(escapes(maze.walls).iter().all(|&cells| cells != 0)), expected);
    }
}
