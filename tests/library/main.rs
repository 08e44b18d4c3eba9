//! The library as another crate uses it.

#![allow(clippy::unwrap_used)]

mod diagnosis;

use std::process::Command;
use std::time::Duration;

use boardfuzz::{CellSet, Check, Colour, Direction, Finding, Game, Kind, Maze, Timing};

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
        finding.actual().contains("index out of bounds") && finding.actual().contains("main.rs")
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

fn seven_seconds(maze: &Maze) -> bool {
    let (mut alive, mut walls) = (u64::START, maze.walls());
    for _ in 0..7 {
        alive = alive.spread() & !walls & !(walls << 8);
        walls <<= 8;
    }
    alive != 0
}

#[test]
fn several_algorithms_are_exhausted_in_one_run() {
    let right = Check::maze(seven_seconds).named("right");
    let report = right
        .and(Check::maze(|_| true))
        .and(Check::maze(|_| false))
        .exhaustive(2)
        .run();
    let walls = |finding: &Finding| {
        (
            finding.solver().to_owned(),
            finding.input().matches('#').count(),
        )
    };
    let found: Vec<_> = report.findings().iter().map(walls).collect();
    assert_eq!(found[0], ("closure 2".to_owned(), 0));
    assert!(found.iter().all(|(name, _)| name != "right"));
    assert_eq!((report.exhaustive(), report.cases()), (Some(2), 2017));
    let timed: Vec<&str> = report.timings().iter().map(Timing::solver).collect();
    assert_eq!(timed, ["right", "closure", "closure 2"]);
    assert!(report.timings()[0].slowest_input().parse::<Maze>().is_ok());

    let alone = Check::maze(seven_seconds).exhaustive(1).run();
    assert_eq!(
        alone.to_string(),
        "right on every maze with at most 1 wall (64 boards)"
    );
}

#[test]
fn one_slow_board_among_many_quick_ones_is_the_slowest_input() {
    let slow = 0x0000_1000_0400_0020;
    let check = Check::maze(|maze| {
        if maze.walls() == slow {
            std::thread::sleep(Duration::from_millis(100));
        }
        seven_seconds(maze)
    });
    let report = check.exhaustive(4).run();
    assert_eq!(
        report.timings()[0]
            .slowest_input()
            .parse::<Maze>()
            .unwrap()
            .walls(),
        slow
    );
}

#[test]
fn a_time_budget_ends_a_run_that_would_take_days() {
    let report = Check::maze(seven_seconds)
        .exhaustive(11)
        .time(Duration::from_millis(100))
        .run();
    report.assert_passed();
    assert!(report.cases() > 0 && report.exhaustive() < Some(11));
    assert!(report.to_string().starts_with("cut short; "));
}

#[test]
fn a_saved_finding_opens_in_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    let report = Check::maze(|_| true).corpus(folder.path()).run();
    let file = report.finding().unwrap().file().unwrap();
    for command in [&["trace"][..], &["replay", "--solver", "optimized"]] {
        let run = Command::new(env!("CARGO_BIN_EXE_boardfuzz"))
            .args(command)
            .arg(file)
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
    }
}

fn hangs_under_a_wall(maze: &Maze) -> bool {
    while maze.is_wall(6, 0) {
        std::thread::park();
    }
    seven_seconds(maze)
}

#[test]
fn with_a_time_limit_a_hang_is_a_finding() {
    let report = Check::maze(hangs_under_a_wall).run_with_time_limit(Duration::from_secs(1));
    let finding = report.finding().unwrap();
    assert_eq!(finding.kind(), Kind::Timeout);
    assert!(finding.input().parse::<Maze>().unwrap().is_wall(6, 0));
}

#[test]
fn without_one_a_hang_ends_the_process_with_its_input() {
    if std::env::var_os("BOARDFUZZ_HANG").is_some() {
        let _ = Check::maze(hangs_under_a_wall).exhaustive(1).run();
        return;
    }
    let mut itself = Command::new(std::env::current_exe().unwrap());
    let run = itself
        .arg("without_one")
        .env("BOARDFUZZ_HANG", "1")
        .output()
        .unwrap();
    let stderr = String::from_utf8(run.stderr).unwrap();
    assert_eq!(run.status.code(), Some(101));
    assert!(
        stderr.contains("#.......\n........\nexpected: 1"),
        "{stderr}"
    );
}

#[test]
fn a_closure_that_is_wrong_only_once_is_flaky() {
    let calls = std::sync::atomic::AtomicU32::new(0);
    let report = Check::maze(|_| {
        assert!(calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 0);
        true
    })
    .exhaustive(0)
    .run();
    assert_eq!(report.finding().map(Finding::kind), Some(Kind::Flaky));
    assert_eq!(report.checked(), 1);
}
