//! A loose comparison, or a run that compared next to nothing, gives no pass.

use serde_json::Value;

use super::{assert_holds, fuzz, with};
use crate::user::User;

#[test]
fn a_picture_keeps_its_spaces_and_exact_minds_blank_lines() {
    let Some(user) = with("picture") else { return };
    assert_eq!(
        fuzz(&user, "sol.py --cases 9 --shrink-budget 0").finding()["kind"],
        "wrong-answer"
    );
    user.write("sol.py", user.read("brute.py") + "    print()\n");
    let report = fuzz(&user, "sol.py --cases 60").exits(0).json();
    assert_eq!(report["checked"], 9);
    assert_holds(
        &fuzz(&user, "sol.py --exact --cases 9 --shrink-budget 0").finding()["replay"],
        "--exact",
    );
}

#[test]
fn two_integers_are_compared_exactly() {
    let Some(user) = with("tolerance-integer") else {
        return;
    };
    assert_eq!(
        fuzz(&user, "sol.py --shrink-budget 0").finding()["hint"],
        Value::Null
    );
    fuzz(&user, "sol.py --tolerance 1e-6 --shrink-budget 0").exits(1);
}

#[test]
fn programs_that_print_nothing_do_not_agree() {
    let Some(user) = with("prints-nothing") else {
        return;
    };
    // A function of another name is not called.
    for file in ["sol.py", "brute.py"] {
        user.write(file, user.read(file).replace("solution", "solve"));
    }
    let run = user
        .run("fuzz sol.py --cases 10 --campaign c")
        .exits(2)
        .warns("every output was empty");
    assert!(!run.stdout.contains("agreed"));
    user.run("status c")
        .exits(0)
        .prints("no verdict: every output was empty");
}

#[test]
fn a_badly_seeded_generator_gives_no_pass() {
    let Some(user) = with("few-inputs") else {
        return;
    };
    let report = fuzz(&user, "sol.py --cases 100")
        .exits(2)
        .warns("only 9 different inputs")
        .json();
    assert_eq!([&report["checked"], &report["repeated"]], [9, 91]);
}

#[test]
fn samples_that_repeat_each_other_blame_no_generator() {
    let user = User::new();
    user.write(
        "sol.c",
        "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
    );
    for number in 1..=6 {
        user.write(&format!("test/sample-{number}.in"), "1\n")
            .write(&format!("test/sample-{number}.out"), "1\n");
    }
    let report = user.run("fuzz sol.c --cases 0 --json").exits(0).json();
    assert_eq!([&report["checked"], &report["repeated"]], [1, 5]);

    let six = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(int argc, char **argv) { printf(\"%lld\\n\", atoll(argv[1]) % 6 * 997); }";
    user.write("six.c", six)
        .run("fuzz sol.c --samples test --reference sol.c --generator six.c --cases 4 --seed 1")
        .exits(0);
}

#[test]
#[ignore = "exhaustive"]
fn a_fix_counts_only_the_cases_that_were_checked() {
    let Some(user) = with("fix-unchecked") else {
        return;
    };
    let fix = fuzz(&user, "sol.py --fix").finding()["fixes"][0].take();
    assert!((1..=50).contains(&fix["cases"].as_u64().unwrap()), "{fix}");
    assert!(fix["unchecked"].as_u64() > Some(50), "{fix}");
}
