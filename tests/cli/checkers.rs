//! What a checker is given, what its ending means, and when it is broken.

use crate::blame::{assert_holds, doubt, fuzz, with};

#[test]
fn only_a_published_problems_checker_is_spared_blanks_at_the_ends_of_lines() {
    let Some(user) = with("checker-bytes") else {
        return;
    };
    user.write("p/correct.py", "print(input())\n")
        .write("p/1.in", "7\n")
        .write("sol.py", "print(input(), '')\n");
    user.write(
        "p/checker.py",
        "import sys\nassert open(sys.argv[2]).read() in ('7', '7\\n')\n",
    );
    fuzz(&user, "p sol.py --cases 0").exits(1);
    user.write(
        "p/metadata.yaml",
        "externalLink: https://www.acmicpc.net/problem/1\n",
    );
    fuzz(&user, "p sol.py --cases 0").exits(0);
}

#[test]
fn a_checker_that_fails_on_one_output_passes_nobody() {
    let Some(user) = with("checker-raises") else {
        return;
    };
    let doubt = doubt(fuzz(&user, "sol.py --cases 20"));
    assert_eq!([&doubt["input"], &doubt["actual"]], ["3\n", "-1"]);
    assert_holds(&doubt["detail"], "ValueError");

    user.write("format.txt", "n\n---\n2 <= n <= 2\n");
    fuzz(&user, "sol.py --cases 5").exits(0);
}

#[test]
fn a_checker_that_only_prints_its_verdict_is_broken() {
    let Some(user) = with("checker-prints") else {
        return;
    };
    assert_holds(
        &doubt(fuzz(&user, "sol.py --cases 10"))["detail"],
        "exits with 0",
    );
    user.write("check.py", user.read("check.py").replace("WA", "NO"));
    for parts in ["sol.py", "brute.py --generator gen.py --checker check.py"] {
        fuzz(&user, parts)
            .exits(2)
            .warns("check.py is broken: it rejects no spoiled answer");
    }
}

#[test]
fn a_partial_score_is_a_wrong_answer_with_its_points() {
    let Some(user) = with("checker-partial") else {
        return;
    };
    for points in [0, 50] {
        user.write(
            "check.cpp",
            user.read("check.cpp")
                .replace("_pc(0)", &format!("_pc({points})")),
        );
        let finding = fuzz(&user, "sol.py --cases 10 --shrink-budget 0").finding();
        assert_holds(
            &finding["notes"][0],
            &format!("partially correct ({points}) sum"),
        );
    }
}

#[test]
fn a_checker_gets_the_bytes() {
    let Some(user) = with("checker-bytes") else {
        return;
    };
    fuzz(&user, "sol.py --cases 5").exits(0);
    user.write("sol.py", "print(input(), 0, end='')\n");
    let finding = fuzz(&user, "sol.py --cases 5 --shrink-budget 0").finding();
    assert_holds(&finding["rejection"], "expected one line");
}

#[test]
fn a_checker_that_reads_the_answer_needs_a_reference() {
    let Some(user) = with("checker-needs-answer") else {
        return;
    };
    fuzz(&user, "sol.py").exits(2).warns("it needs a reference");
}

#[test]
fn a_checker_that_asserts_the_format_and_prints_its_verdict_passes_nobody() {
    let Some(user) = with("checker-prints") else {
        return;
    };
    user.write(
        "check.py",
        user.read("check.py")
            .replace("print(", "assert a > 0\nprint("),
    );
    assert_holds(
        &doubt(fuzz(&user, "sol.py --cases 10"))["detail"],
        "it prints \"WA\", and exits with 0",
    );
}

#[test]
fn a_checker_under_which_nearly_any_number_will_do_is_not_broken() {
    let Some(user) = with("checker-prints") else {
        return;
    };
    user.write(
        "check.py",
        "import sys\nassert int(open(sys.argv[1]).read()) != int(open(sys.argv[2]).read())\n",
    );
    user.write("brute.py", "print(1000)\n")
        .write("sol.py", "print(-5)\n");
    fuzz(&user, "sol.py --cases 5").exits(0);
}
