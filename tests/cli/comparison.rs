//! What an output may differ in, and how a difference is shown.

use crate::user::{Run, User, lacks};

const GENERATOR: &str = "import sys\nprint(int(sys.argv[1]) % 99)";

#[test]
fn loose_files_are_compared_by_tokens_and_a_folder_as_its_metadata_says() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    user.write("p/generator.py", GENERATOR)
        .write("p/correct.py", "print('Yes', int(input()) / 7)")
        .write("spaced.py", "print(' Yes ', int(input()) / 7)")
        .write("rounded.py", "print('YES %.4f' % (int(input()) / 7))");
    let short = "--cases 9 --shrink-budget 0 --no-known";
    user.run(&format!(
        "fuzz spaced.py --reference p/correct.py --generator p/generator.py {short}"
    ))
    .exits(0);
    user.run(&format!("fuzz p spaced.py {short}")).exits(1);

    let fuzz = |flags: &str| user.run(&format!("fuzz p rounded.py {short} {flags}"));
    user.write("p/metadata.yaml", "tolerance: 1e-4\nignoreCase: true\n");
    fuzz("--campaign night").exits(0);
    fuzz("--tolerance 1e-9 --verbose")
        .exits(1)
        .prints("--problem p --tolerance 1e-9");
    fuzz("--campaign night --tolerance 0.1")
        .exits(2)
        .warns("the comparison changed");
    user.write("p/metadata.yaml", "tolerance: yes\n");
    fuzz("").exits(2).warns("`tolerance` must be a number");
}

#[test]
fn the_flags_are_refused_where_they_would_do_nothing() {
    let user = User::new();
    user.write("sol.py", "")
        .write("check.py", "")
        .write("gen.py", GENERATOR);
    user.run("fuzz maze --ignore-case")
        .exits(2)
        .warns("is built in");
    user.run("fuzz sol.py --tolerance 1e-6")
        .exits(2)
        .warns("check.py compares the outputs");
    user.run("fuzz sol.py --tolerance nan")
        .exits(2)
        .warns("such as 1e-6");
}

fn report(expected: &str, actual: &str) -> Run {
    let user = User::new();
    let echo =
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";
    user.write("p/correct.c", echo)
        .write("p/1.in", expected)
        .write("actual", actual);
    user.run("fuzz p --command 'cat actual' -j 1 --shrink-budget 0")
        .exits(1)
}

#[test]
fn what_cannot_be_seen_is_spelt_out() {
    if lacks("gcc") {
        return;
    }
    for (actual, shown) in [
        ("1 2\r\n3", r#"line 1: expected "1 2\n3", got "1 2\r\n3""#),
        ("1  2\n3", r#"got "1  2\n3""#),
        ("1 2  \n3", r#"got "1 2  \n3""#),
        ("\n1 2\n3", r#"got "\n1 2\n3""#),
        ("1 2\n3\u{a0}", r"line 2: expected `3`, got `3\u{a0}`"),
    ] {
        let run = report("1 2\n3", actual).prints(shown);
        assert!(!run.stdout.contains("debug prints"), "{run:?}");
    }
}

#[test]
fn the_excerpts_hold_the_first_difference() {
    if lacks("gcc") {
        return;
    }
    for (gap, flood) in [("\n", 0), (" ", 0), ("\n", 50_000), (" ", 50_000)] {
        let expected = Vec::from_iter((0..1000).map(|n| n.to_string())).join(gap);
        let actual = expected.replace("500", "oops") + &format!("{gap}x").repeat(flood);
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
