//! The library as another crate uses it.

use boardfuzz::{Check, Colour, Direction, Game, Kind, Maze};

#[test]
fn a_panic_is_a_finding_and_is_shrunk() {
    let lookup = [true; 3];
    let walls = |maze: &Maze| {
        (0..64)
            .filter(|cell| maze.is_wall(cell / 8, cell % 8))
            .count()
    };
    let report = Check::maze(|maze| lookup[walls(maze) + 3]).seed(1).run();
    let finding = report.finding().unwrap();
    assert_eq!(finding.kind(), Kind::Crash);
    assert!(
        finding.actual().contains("index out of bounds") && finding.actual().contains("library.rs")
    );
    assert_eq!(walls(&finding.input().parse().unwrap()), 0);
}

#[test]
#[should_panic(expected = "wrong-answer (seed 7) on\n4 4\n")]
fn a_wrong_answer_fails_the_test_with_its_seed_and_input() {
    Check::stacking_bottom(|_| Some(1))
        .seed(7)
        .run()
        .assert_passed();
}

#[test]
fn a_game_can_be_read_field_by_field() {
    let text = "4 4\n0 1 2 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 2 4\n4 2 2\n2 2 4\n3 1 3\n";
    let game: Game = text.parse().unwrap();
    assert_eq!(
        (game.side(), game.colour(0, 2), game.colour(0, 4)),
        (4, Some(Colour::Blue), None)
    );
    let piece = game.pieces()[3];
    assert_eq!(
        (piece.row, piece.column, piece.direction),
        (2, 0, Direction::Up)
    );
    assert_eq!(game.to_string(), text);
}
