//! What is said about a wrong program. `tests/library` tries many more mistakes, as closures.

use serde_json::Value;

use crate::program::{lacks_toolchain, prefixed};
use crate::user::{User, program, text};

fn finding(name: &str, source: String) -> Option<Value> {
    if lacks_toolchain(name) {
        return None;
    }
    let puzzle = name.split('.').next().unwrap();
    let line = format!("fuzz {puzzle} {name} --seed 1 --cases 5000 --shrink-budget 50 --json");
    Some(User::new().write(name, source).run(&line).finding())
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
fn the_sanitizers_give_the_line_and_cause_of_a_crash_or_a_wrong_answer() {
    let no_return = "int helper() {}\n".to_owned()
        + &program("maze.c", &[("int main(void) {", "int main() { helper();")]);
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
