//! `boardfuzz prove`

use rustix::process::Signal;
use serde_json::json;
use std::io::{BufRead, BufReader};

use crate::user::{User, finish, signal, text};

#[test]
fn the_default_solver_is_proved() {
    assert_eq!(
        User::new().run("prove 16954 --json").exits(0).json(),
        json!({"solver": "optimized", "proved": true, "failing_boards": "0", "input": null})
    );
}

#[test]
fn a_refutation_gives_a_board_on_which_the_solver_that_runs_is_wrong() {
    let user = User::new();
    let document = user.run("prove maze no-diagonals --json").exits(1).json();
    assert_eq!(document["proved"], false);
    assert!(text(&document["failing_boards"]).parse::<u64>().unwrap() > 0);
    let answer = |line| user.pipe(line, text(&document["input"])).exits(0).stdout;
    assert_eq!(answer("solve maze"), "1\n");
    assert_eq!(answer("solve maze --solver no-diagonals"), "0\n");
}

#[test]
fn a_refutation_says_how_many_boards_fail_and_how_to_mend_it() {
    User::new()
        .run("prove maze goal-wall-erased")
        .exits(1)
        .prints("refuted: goal-wall-erased is wrong on ")
        .prints("this one has 8 walls, and none has fewer:\n")
        .prints("expected: 0\nactual:   1\nmistake:  a wall that starts on the goal");
}

#[test]
fn what_cannot_be_proved_points_to_exhausting() {
    let user = User::new();
    user.write("my.py", "print(1)")
        .write("sum/correct.py", "print(1)");
    for (arguments, cause, to_fuzz) in [
        ("maze my.py", "source cannot be proved", "maze my.py"),
        ("my.py", "source cannot be proved", "PUZZLE my.py"),
        ("maze two-queues", "sets of cells", "maze two-queues"),
        ("maze reference", "sets of cells", "maze reference"),
        ("17837", "the built-in maze", "17837 SOLVER"),
        ("sum", "the built-in maze", "sum SOLVER"),
    ] {
        user.run(&format!("prove {arguments}"))
            .exits(2)
            .warns(cause)
            .warns(&format!("`boardfuzz fuzz {to_fuzz} --exhaustive N`"));
    }
    let document = user.run("prove maze my.py --json").exits(2).json();
    assert!(text(&document["error"]).contains("--exhaustive"));
    user.run("prove maze optimised")
        .exits(2)
        .warns("choose from: optimized, above-walls, a mistake");
}

#[test]
fn ctrl_c_ends_a_proof_with_no_verdict() {
    let user = User::new();
    let mut child = user.start("prove maze below-the-floor");
    let mut first_line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap())
        .read_line(&mut first_line)
        .unwrap();
    assert_eq!(first_line, "proving below-the-floor on maze\n");
    signal(&child, Signal::INT);
    assert_eq!(finish(child).exits(130).stdout, "");
}
