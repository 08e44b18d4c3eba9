//! A reference that overflows, crashes or gives up blames nobody, and hides no finding.

use super::{assert_holds, doubt, fuzz, with};
use crate::user::text;

#[test]
fn an_answer_that_looks_like_an_overflow_is_no_evidence() {
    let Some(user) = with("sentinel") else { return };
    let finding = fuzz(&user, "sol.cpp --cases 30 --shrink-budget 5").finding();
    assert_eq!(
        [
            &finding["kind"],
            &finding["expected"],
            &finding["legality"],
            &finding["vouched_by"]
        ],
        ["wrong-answer", "-1", "stated", "description"]
    );
    user.run("replay --solver sol.cpp --reference ref.cpp")
        .exits(1);
    fuzz(&user, "sol.cpp --exhaustive 2 --shrink-budget 0").exits(1);
}

#[test]
fn an_overflow_that_wider_integers_show_to_be_harmless_hides_nothing() {
    let Some(user) = with("harmless-overflow") else {
        return;
    };
    assert_eq!(
        fuzz(&user, "sol.py --cases 10 --shrink-budget 5").finding()["kind"],
        "wrong-answer"
    );
}

#[test]
fn a_reference_that_overflows_blames_nobody_and_its_line_is_named() {
    let Some(user) = with("reference-overflows") else {
        return;
    };
    user.write(
        "gen.py",
        "import sys\nprint(3)\nprint(10**9, 10**9, 2 * 10**8 + int(sys.argv[1]) // 2)\n",
    );
    let doubt = doubt(fuzz(
        &user,
        "sol.py ref.cpp gen.py --cases 2 --shrink-budget 2",
    ));
    assert_holds(&doubt["reason"], "ref.cpp:2");
    assert_eq!(doubt["kind"], "wrong-answer");
    user.run("replay --solver sol.py --reference ref.cpp")
        .exits(2)
        .warns("ref.cpp:2");
    user.run("corpus export out").exits(0);
    assert!(user.files("out").iter().all(|name| name.ends_with(".in")));
}

#[test]
fn a_run_of_every_input_has_the_same_doubts() {
    let Some(user) = with("reference-overflows") else {
        return;
    };
    let run = user
        .run("fuzz sol.py --exhaustive 3 --shrink-budget 20")
        .exits(2);
    let run = run
        .prints("in doubt: wrong-answer of sol.py")
        .warns("ref.cpp:2");
    assert!(!run.stdout.contains("right on every"));
}

#[test]
fn a_reference_that_narrows_its_answer_blames_nobody_on_a_saved_case_either() {
    let Some(user) = with("saved-doubt") else {
        return;
    };
    fuzz(&user, "wrong.py --cases 100 --shrink-budget 5").exits(1);
    let replayed = user
        .run("replay --solver sol.py --reference ref.cpp --json")
        .exits(2)
        .json();
    assert_eq!(replayed["reproduced"], 0);
    assert_holds(
        &doubt(fuzz(&user, "sol.py --cases 0 --shrink-budget 5"))["reason"],
        "ref.cpp overflows",
    );
}

#[test]
fn a_disagreement_in_doubt_shrinks_to_one_that_is_certain() {
    let Some(user) = with("reference-overflows") else {
        return;
    };
    user.write(
        "sol.py",
        "input()\nprint(sum(map(int, input().split())) + 1)\n",
    );
    user.write("test/sample-1.in", "3\n1000000000 1000000000 1000000000\n");
    let finding = fuzz(&user, "sol.py --cases 0").finding();
    let sum = text(&finding["input"])
        .split_whitespace()
        .skip(1)
        .map(|a| a.parse::<i64>().unwrap());
    assert_eq!(finding["expected"], sum.sum::<i64>().to_string());
}

#[test]
fn a_solvers_crash_stands_where_the_brute_force_gives_up() {
    let Some(user) = with("brute-gives-up") else {
        return;
    };
    let finding = fuzz(&user, "sol.py --cases 60 --shrink-budget 0").finding();
    assert_eq!(
        [&finding["kind"], &finding["judged_by"]],
        ["crash", "nothing"]
    );
    let replay = "replay --solver sol.py --reference brute.py";
    user.run(replay).exits(1);

    user.write("sol.py", user.read("sol.py").replace("10001", "100001"));
    user.run(replay)
        .exits(0)
        .prints("0 agreed")
        .prints("1 ended normally");
    let report = fuzz(&user, "sol.py --cases 40 --no-known").exits(0).json();
    let count = |name: &str| report[name].as_u64().unwrap();
    assert!(count("checked") > 0 && count("unchecked") > 0);
    assert_eq!(
        ["checked", "unchecked", "skipped", "repeated"]
            .map(count)
            .iter()
            .sum::<u64>(),
        40
    );
}

#[test]
fn waiting_for_the_reference_is_offered_only_where_it_gets_more_time_by_that() {
    let Some(user) = with("brute-gives-up") else {
        return;
    };
    let brute = "if int(input()) > 6: raise MemoryError\nprint(sum(map(int, input().split())))\n";
    let format = "n\na[n]\n---\n1 <= n <= 40\n1 <= a <= 100\n";
    user.write("brute.py", brute)
        .write("format.txt", format)
        .write("p/correct.py", brute)
        .write("p/format.txt", format);
    for (arguments, ending) in [
        ("sol.py", "; see --wait-for-reference)"),
        ("sol.py --wait-for-reference", ")"),
        ("p sol.py", ")"),
    ] {
        user.run(&format!(
            "fuzz {arguments} --seed 1 --cases 30 --no-feedback"
        ))
        .exits(0)
        .prints(&format!("(the reference needs too long{ending}"));
    }
}

#[test]
fn a_reference_that_crashes_is_shown_with_its_input_and_hides_no_finding() {
    let Some(user) = with("reference-crashes") else {
        return;
    };
    let doubt = doubt(fuzz(&user, "sol.py --cases 40"));
    assert!(text(&doubt["input"]).ends_with("0\n"));
    assert_holds(
        &doubt["reason"],
        "brute.py crashes (exit status 1, ZeroDivisionError, line 2)",
    );
    assert!(user.path(text(&doubt["file"])).is_file());

    user.write("sol.py", "n = int(input())\nassert n % 10\nprint(n + 1)\n");
    assert_eq!(
        fuzz(&user, "sol.py --cases 0 --shrink-budget 0").finding()["kind"],
        "crash"
    );
}

#[test]
fn a_reference_that_gives_up_on_a_small_case_and_answers_larger_ones_is_shown() {
    let Some(user) = with("reference-hangs") else {
        return;
    };
    let brute = user.read("brute.py");
    user.write(
        "brute.py",
        brute.replace("time.sleep(99)", "raise MemoryError"),
    );
    assert_eq!(doubt(fuzz(&user, "sol.py --cases 15"))["input"], "7\n");
    user.run("replay --solver sol.py --reference brute.py")
        .exits(2);

    user.write("brute.py", user.read("brute.py").replace("n==7", "n>=7"));
    fuzz(&user, "sol.py --cases 15 --no-known").exits(0);
}

#[test]
#[ignore = "exhaustive"]
fn a_reference_that_hangs_is_shown_with_its_input() {
    let Some(user) = with("reference-hangs") else {
        return;
    };
    assert_eq!(doubt(fuzz(&user, "sol.py --cases 15"))["input"], "7\n");
}
