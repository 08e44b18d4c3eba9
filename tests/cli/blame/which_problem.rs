//! Which problem a program is held to, and whether it is still the same one after an edit.

use super::{fuzz, with};

const DRAW_1_TO_99: &str =
    "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(random.randint(1, 99))\n";

#[test]
fn allowances_go_by_the_judge_and_the_last_line_tells_an_assumed_limit() {
    let Some(user) = with("folder-name") else {
        return;
    };
    let limit = |folder: &str| {
        fuzz(&user, &format!("{folder} other/cf/p/correct.py --cases 0"))
            .exits(0)
            .json()["solvers"][0]["limit_ms"]
            .take()
    };
    assert_eq!(["testcase/cf/p", "other/cf/p"].map(limit), [5000.0; 2]);
    user.write(
        "other/cf/p/metadata.yaml",
        "timeLimitMs: 1000\nexternalLink: https://example.org/1\n",
    );
    assert_eq!(limit("other/cf/p"), 1000.0);

    let last_line = |line: &str| {
        user.run(line)
            .exits(0)
            .stdout
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    let known = last_line("fuzz other/cf/p other/cf/p/correct.py --cases 0");
    assert!(known.ends_with("of a limit of 1.0 s"), "{known}");
    user.write("other/cf/p/metadata.yaml", "");
    assert!(
        last_line("fuzz other/cf/p other/cf/p/correct.py --cases 0")
            .ends_with("of an assumed limit of 8.0 s")
    );
}

#[test]
fn a_brute_force_goes_before_a_number_unless_it_may_be_another_problems() {
    let Some(user) = with("number-name") else {
        return;
    };
    let report = fuzz(&user, "1000_a.py --cases 5").exits(0).json();
    assert_eq!(report["puzzle"], "reference:brute.py");
    user.write("1001.py", "");
    fuzz(&user, "1000_a.py")
        .exits(2)
        .warns("boardfuzz fuzz 1000 1000_a.py");
}

#[test]
fn a_campaign_names_the_second_reference_that_was_edited() {
    let Some(user) = with("edited-reference") else {
        return;
    };
    let line = "p sol.py --campaign c --cases 5";
    fuzz(&user, line).exits(0);
    user.write("p/correct_b.py", "print(0)\n");
    fuzz(&user, line).exits(2).warns("correct_b.py changed");
}

#[test]
fn a_saved_case_still_runs_once_the_generator_is_edited() {
    let Some(user) = with("reference-crashes") else {
        return;
    };
    user.write("brute.py", "print(input())\n")
        .write("gen.py", DRAW_1_TO_99);
    user.write("sol.py", "n = int(input())\nprint(n + (n > 50))\n");
    fuzz(&user, "sol.py --shrink-budget 0").exits(1);
    user.write("gen.py", DRAW_1_TO_99.replace("99", "50"));
    fuzz(&user, "sol.py --cases 5 --shrink-budget 0").exits(1);

    // With all three rewritten, it is another problem.
    user.write("brute.py", "print(int(input()) * 2)\n");
    user.write("sol.py", "n = int(input())\nassert n <= 50\nprint(n + n)\n");
    assert_eq!(fuzz(&user, "sol.py --cases 5").exits(0).json()["known"], 0);
}
