//! Wrong programs that share no code with the catalogue, and what is said about them.

use serde_json::{Value, json};

use crate::program::{lacks_toolchain, prefixed};
use crate::user::{User, program, text};

type Edits<'a> = &'a [(&'a str, &'a str)];

const ALL_MOVES: &str = "for right in (-1, 0, 1)]";
const ANSWER: &str = "1 if alive else 0";
const ENDING: &str = "if (pile[r][c].size() >= 4)";
const REVERSAL: &str = "if (colour[r][c] == 1)";

fn finding(name: &str, source: String) -> Option<Value> {
    if lacks_toolchain(name) {
        return None;
    }
    let puzzle = name.split('.').next().unwrap();
    let line = format!("fuzz {puzzle} {name} --seed 1 --cases 5000 --shrink-budget 50 --json");
    Some(User::new().write(name, source).run(&line).finding())
}

#[test]
#[ignore = "slow; run with -- --ignored"]
fn independent_programs_are_diagnosed_as_their_mistake() {
    let programs: [(&str, &str, Edits<'_>); 11] = [
        (
            "no-diagonals",
            "maze.py",
            &[(ALL_MOVES, "for right in (-1, 0, 1) if not down * right]")],
        ),
        (
            "never-moves-down",
            "maze.py",
            &[("down in (-1, 0, 1)", "down in (-1, 0)")],
        ),
        (
            "steps-into-walls",
            "maze.py",
            &[("not wall(second, r, c) and ", "")],
        ),
        (
            "survives-six-seconds",
            "maze.py",
            &[("range(7)", "range(6)")],
        ),
        (
            "goal-wall-erased",
            "maze.py",
            &[("MOVES =", "board[0] = board[0][:7] + 'G'\nMOVES =")],
        ),
        // These two answer alike on nearly every board.
        (
            "missing-down-left",
            "maze.py",
            &[(ALL_MOVES, "for right in (-1, 0, 1) if down - right < 2]")],
        ),
        (
            "visited-when-dequeued",
            "maze.py",
            &[
                ("for second in", "stood = set(alive)\nfor second in"),
                (
                    "    inside =",
                    "    stood |= alive\n    near = near - stood | alive\n    inside =",
                ),
            ],
        ),
        (
            "stops-after-turn-999",
            "stacking.cpp",
            &[("turn <= 1000", "turn < 1000")],
        ),
        (
            "red-after-bounce",
            "stacking.cpp",
            &[(REVERSAL, "if (!bounces && colour[r][c] == 1)")],
        ),
        (
            "misses-bounced-stack",
            "stacking.cpp",
            &[(ENDING, "if (!bounces && pile[r][c].size() >= 4)")],
        ),
        (
            "only-bottom-moves",
            "stacking.cpp",
            &[(
                "bool bounces",
                "if (own != from.begin()) continue;\nbool bounces",
            )],
        ),
    ];
    for (mistake, name, edits) in programs {
        if let Some(finding) = finding(name, program(name, edits)) {
            assert_eq!(
                (&finding["diagnosis"], &finding["candidates"]),
                (&json!(mistake), &json!([mistake]))
            );
        }
    }
}

#[test]
#[ignore = "slow; run with -- --ignored"]
fn programs_outside_the_catalogue_get_no_name() {
    let programs: [(&str, Edits<'_>); 12] = [
        ("maze.py", &[(ANSWER, "1")]),
        (
            "maze.py",
            &[(ANSWER, "1 if alive and board[7][1] == '.' else 0")],
        ),
        ("maze.py", &[("range(7)", "range(5)")]),
        ("maze.py", &[("0 <= c < 8", "0 <= c < 7")]),
        ("maze.py", &[("0 <= r < 8", "0 <= r < 7")]),
        (
            "maze.py",
            &[("for right in (-1, 0, 1)", "for right in (0, 1)")],
        ),
        // Two known mistakes at once, and one that is made only on some boards.
        (
            "maze.py",
            &[
                ("range(7)", "range(6)"),
                ("down in (-1, 0, 1)", "down in (-1, 0)"),
            ],
        ),
        (
            "maze.py",
            &[(
                ALL_MOVES,
                "for right in (-1, 0, 1) if down or right or board[2][5] == '#']",
            )],
        ),
        ("stacking.cpp", &[("turn <= 1000", "turn <= 998")]),
        ("stacking.cpp", &[("turn <= 1000", "turn <= 1002")]),
        ("stacking.cpp", &[(ENDING, "if (pile[r][c].size() >= 3)")]),
        (
            "stacking.cpp",
            &[(REVERSAL, "if (colour[r][c] == 1 && load.size() < 3)")],
        ),
    ];
    for (name, edits) in programs {
        if let Some(finding) = finding(name, program(name, edits)) {
            assert_eq!(
                (&finding["diagnosis"], &finding["candidates"]),
                (&Value::Null, &json!([])),
                "{edits:?}"
            );
        }
    }
}

#[test]
fn unnamed_failures_are_described_by_what_they_share() {
    let source = program(
        "stacking.cpp",
        &[("return turn;", "return turn + (pile[r][c].size() == 5);")],
    );
    if let Some(finding) = finding("stacking.cpp", source) {
        assert!(
            text(&finding["notes"][0])
                .ends_with("exercise \"stack of five\"; no passing case does"),
            "{finding:#}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_sanitizers_give_the_line_and_cause_of_a_crash_or_a_wrong_answer() {
    let no_return = "int helper() {}\n".to_owned()
        + &program("maze.cpp", &[("int main() {", "int main() { helper();")]);
    for (name, source, kind, fault) in [
        (
            "maze.c",
            prefixed("maze.c", "*(volatile int *)0 = 1;"),
            Some("crash"),
            "maze.c:17: store to null pointer",
        ),
        (
            "maze.c",
            program("maze.c", &[("r > 7 || c < 0", "r > 7")]),
            Some("wrong-answer"),
            "maze.c:8: index -1 out of bounds",
        ),
        (
            "maze.cpp",
            no_return,
            None,
            "maze.cpp:1: execution reached the end of a value-returning function",
        ),
    ] {
        if let Some(finding) = finding(name, source) {
            assert!(
                kind.is_none_or(|kind| finding["kind"] == kind),
                "{finding:#}"
            );
            assert!(text(&finding["notes"][0]).contains(fault), "{finding:#}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_program_shrinks_to_what_its_known_mistake_does_unless_it_differs_there() {
    if lacks_toolchain(".py") {
        return;
    }
    let user = User::new();
    let never_still = (
        "right in (-1, 0, 1)]",
        "right in (-1, 0, 1) if down or right]",
    );
    let shrunk = |solver: &str| {
        user.run(&format!("fuzz maze {solver} --no-known --seed 2 --json"))
            .finding()
    };
    user.write("a.py", program("maze.py", &[never_still]));
    let (own, known) = (shrunk("a.py"), shrunk("cannot-stand-still"));
    assert_eq!(
        (&own["input"], &own["diagnosis"]),
        (&known["input"], &known["diagnosis"])
    );

    let exception = format!(
        "print(1 if alive or board == {:?}.split() else 0)",
        text(&known["input"])
    );
    user.write(
        "b.py",
        program(
            "maze.py",
            &[never_still, ("print(1 if alive else 0)", &exception)],
        ),
    );
    let other = shrunk("b.py");
    assert!(other["diagnosis"].is_null() && other["input"] != known["input"]);
    assert!(text(&other["input"]).matches('#').count() <= 3);
}
