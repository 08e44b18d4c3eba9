use std::sync::OnceLock;

use super::board::{Cells, FLOOR, LEFT_EDGE, Maze, START, each};
use super::cells::{CellSet, MazeAlgorithm};
use super::diagrams::{Boards, Watch, with_diagrams};
use super::mistakes::MISTAKES;
use super::model::Mistake;
use super::proof::{NODE_LIMIT, Proof, ProofError, Provable, prove, prove_maze};
use super::statement::Statement;
use super::step::Step;
use super::symbols::Symbols;
use super::tests::sample;
use super::{answer, problem};
use crate::base::stop::Stop;

fn watch() -> Watch {
    Watch {
        node_limit: NODE_LIMIT,
        stop: Stop::default(),
        progress: Box::new(|_| {}),
    }
}

fn proof_of(name: &str) -> Proof {
    let proof = Provable::named(name).unwrap().prove(watch());
    proof.unwrap().unwrap()
}

/// The known boards, and so many generated ones.
fn boards(generated: u64) -> Vec<Cells> {
    let known = problem().inputs.known().unwrap().into_iter();
    let known = known.map(|case| case.input.parse::<Maze>().unwrap().walls);
    known.chain(sample("mixed", generated)).collect()
}

/// After checking that the solver that is fuzzed does fail on the counterexample. A proof takes a
/// second and several tests want it, so each is made once.
pub(crate) fn fewest_walls(name: &str) -> u32 {
    static FEWEST: [OnceLock<u32>; MISTAKES.len()] = [const { OnceLock::new() }; MISTAKES.len()];
    let position = MISTAKES.iter().position(|mistake| mistake.0 == name);
    *FEWEST[position.unwrap()].get_or_init(|| {
        let maze = proof_of(name).counterexample().unwrap();
        let solver = problem().built_in(name).unwrap();
        assert_ne!(
            solver.solve(&maze.text()).unwrap(),
            problem().oracle.answer(&maze.text()).unwrap(),
            "{name}"
        );
        maze.walls.count_ones()
    })
}

#[test]
fn the_statement_agrees_with_the_reference_on_numbers_and_on_symbols() {
    with_diagrams(watch(), || {
        let winnable = Statement.can_escape(Symbols::walls());
        let oracle = &problem().oracle;
        for walls in boards(5000) {
            let expected = oracle.answer(&Maze { walls }.text()).unwrap();
            assert_eq!(answer(Statement.can_escape(walls)), expected);
            assert_eq!(answer(winnable.contains(walls)), expected);
        }
    })
    .unwrap();
}

#[test]
fn a_fifth_of_the_boards_can_be_won_and_41_cells_matter() {
    let facts = with_diagrams(watch(), || {
        let winnable = Statement.can_escape(Symbols::walls());
        (winnable.count(), winnable.cells_that_matter())
    });
    assert_eq!(facts, Ok((1_842_263_692_398_297_088, 41)));
}

#[test]
fn every_operation_does_on_symbols_what_it_does_on_numbers() {
    fn results<C: CellSet>(walls: C) -> Vec<C> {
        let few = walls & walls >> 1 & C::from(LEFT_EDGE);
        let climbs_out = C::repeat((0, few), |(round, cells)| {
            *cells >>= 8;
            *round += 1;
            let is_even = C::Truth::from(*round % 2 == 0);
            ((*cells & C::from(1)).any() & is_even, !(*cells >> 8).any())
        });
        vec![
            !walls ^ walls << 9 | C::GOAL,
            walls << 63 | walls >> 63 | C::START,
            walls.spread(),
            few.rows_above(),
            (walls & C::from(FLOOR)).rows_above(),
            walls.only_if(few.any()),
            C::START.only_if(climbs_out),
        ]
    }
    with_diagrams(watch(), || {
        let symbolic = results(Symbols::walls());
        for (position, symbols) in symbolic.into_iter().enumerate() {
            for cell in each(!0) {
                let holding = (symbols & cell.into()).any();
                for walls in [0, !START].into_iter().chain(sample("mixed", 40)) {
                    let is_held = results(walls)[position] & cell != 0;
                    assert_eq!(holding.contains(walls), is_held, "result {position}");
                }
            }
        }
    })
    .unwrap();
}

#[test]
fn spreading_is_taking_every_step() {
    for cell in each(!0) {
        let reached: Cells = Step::ALL.iter().map(|step| step.apply(cell)).sum();
        assert_eq!(cell.spread(), reached);
    }
}

#[test]
fn the_fast_solvers_are_proved() {
    for name in ["optimized", "above-walls"] {
        let proof = proof_of(name);
        assert_eq!((proof.failing_boards(), proof.counterexample()), (0, None));
    }
}

#[test]
fn the_fewest_walls_are_those_that_were_worked_out_independently() {
    let names = [
        "cannot-stand-still",
        "steps-into-walls",
        "never-moves-down",
        "survives-six-seconds",
        "goal-wall-erased",
    ];
    assert_eq!(names.map(fewest_walls), [2, 2, 4, 5, 8]);
}

#[test]
#[ignore = "exhaustive"]
fn straight_down_is_the_only_move_that_no_board_needs() {
    for step in Step::ALL {
        let proof = prove_maze(&Mistake::MissingStep(step)).unwrap();
        assert_eq!(proof.failing_boards() == 0, step == Step::DOWN, "{step:?}");
    }
}

#[test]
#[ignore = "exhaustive"]
fn every_mistake_is_refuted_as_it_is_fuzzed() {
    let pairs = each(!START).flat_map(|one| each(!START).map(move |other| one | other));
    let small: Vec<Cells> = pairs.chain([0]).collect();
    for (name, mistake, _) in MISTAKES {
        let fails = |&&walls: &&Cells| mistake.can_escape(walls) != Statement.can_escape(walls);
        let failing = small.iter().filter(fails);
        let fewest_tried = failing.map(|walls| walls.count_ones()).min();
        let fewest = Some(fewest_walls(name)).filter(|&walls| walls <= 2);
        assert_eq!(fewest, fewest_tried, "{name}");
    }
}

#[test]
fn one_failing_board_among_them_all_is_found_and_shown() {
    const WALLS: Cells = 0x0000_0000_8000_0001;
    struct WrongOnce;
    impl MazeAlgorithm for WrongOnce {
        fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
            Statement.can_escape(walls) & (walls ^ C::from(WALLS)).any()
        }
    }
    let maze = Maze { walls: WALLS };
    assert_eq!(
        prove_maze(&WrongOnce).unwrap().to_string(),
        format!(
            "wrong on 1 board, and on none with fewer walls than\n{maze}expected: 1\nactual:   0"
        )
    );
}

#[test]
fn a_proof_stops_at_its_limit() {
    let watch = Watch {
        node_limit: 5000,
        progress: Box::new(|nodes| assert!(nodes <= 5000)),
        ..watch()
    };
    assert_eq!(
        prove(&Statement, watch).unwrap_err(),
        ProofError::TooLarge { node_limit: 5000 }
    );
}

#[test]
fn a_proof_stops_when_it_is_asked_to() {
    let stop = Stop::default();
    let flag = stop.flag();
    let watch = Watch {
        stop,
        progress: Box::new(move |nodes| {
            flag.store(nodes > 5000, std::sync::atomic::Ordering::Relaxed);
        }),
        ..watch()
    };
    assert!(prove(&Statement, watch).unwrap().is_none());
}

#[test]
fn an_algorithm_that_never_ends_on_some_board_is_not_proved() {
    struct WaitsForAWall;
    impl MazeAlgorithm for WaitsForAWall {
        fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
            C::repeat((), |()| (walls.any(), false.into()))
        }
    }
    let error = prove_maze(&WaitsForAWall).unwrap_err();
    assert!(matches!(error, ProofError::Endless { .. }));
}

#[test]
fn a_proof_within_a_proof_leaves_the_outer_one_alone() {
    let counts = with_diagrams(watch(), || {
        let pair = Boards::with_wall_on(1) & Boards::with_wall_on(2);
        let inner = with_diagrams(watch(), || Boards::with_wall_on(4).count());
        (pair.count(), inner)
    });
    assert_eq!(counts, Ok((1 << 61, Ok(1 << 62))));
}
