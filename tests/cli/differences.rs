//! How a wrong output is shown.

use crate::user::{Run, User, lacks};

/// Two Python expressions, for what the reference and the solver print.
fn report(expected: &str, actual: &str) -> Run {
    let user = User::new();
    let printing = |text: &str| format!("import sys\nsys.stdout.buffer.write(({text}).encode())");
    user.write("p/generator.py", "import sys\nprint(sys.argv[1])")
        .write("p/correct.py", printing(expected))
        .write("wrong.py", printing(actual));
    user.run("fuzz p wrong.py --cases 1 -j 1 --shrink-budget 0")
        .exits(1)
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_seen_is_spelt_out() {
    if lacks("python3") {
        return;
    }
    for (actual, shown) in [
        (
            r"'1 2\r\n3'",
            r#"line 1: expected "1 2\n3", got "1 2\r\n3""#,
        ),
        (r"'1  2\n3'", r#"got "1  2\n3""#),
        (r"'1 2  \n3'", r#"got "1 2  \n3""#),
        (r"'\n1 2\n3'", r#"got "\n1 2\n3""#),
        (r"'1 2\n3\u00a0'", r"line 2: expected `3`, got `3\u{a0}`"),
    ] {
        let run = report(r"'1 2\n3'", actual).prints(shown);
        assert!(!run.stdout.contains("debug prints"), "{run:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_excerpts_hold_the_first_difference() {
    if lacks("python3") {
        return;
    }
    for (gap, flood) in [(r"\n", 0), (" ", 0), (r"\n", 50_000), (" ", 50_000)] {
        let expected = format!("'{gap}'.join(map(str, range(1000)))");
        let actual = format!("{expected}.replace('500', 'oops') + '{gap}x' * {flood}");
        let run = report(&expected, &actual).prints("expected `500`, got `oops`");
        let (_, outputs) = run.stdout.split_once("expected: ").unwrap();
        let (expected, rest) = outputs.split_once("actual: ").unwrap();
        let (actual, _) = rest.split_once("differs: ").unwrap();
        assert!(
            expected.contains("500") && actual.contains("oops"),
            "{run:?}"
        );
    }
}
