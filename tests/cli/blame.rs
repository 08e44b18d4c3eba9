//! A wrong program never exits 0, and a right one is never blamed. The rules themselves are tested
//! in `judge`; here real programs give the evidence.

use serde_json::{Value, json};

use crate::user::{Run, User, lacks, text};

const DRAW_1_TO_99: &str =
    "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(random.randint(1, 99))\n";

pub fn with(fixture: &str) -> Option<User> {
    (!lacks("python3") && !lacks("g++"))
        .then(|| User::with_copy_of(&format!("tests/fixtures/blame/{fixture}")))
}

pub fn fuzz(user: &User, arguments: &str) -> Run {
    user.run(&format!("fuzz {arguments} --seed 1 --json"))
}

/// The one case in doubt, of a run that blames nobody.
#[track_caller]
pub fn doubt(run: Run) -> Value {
    let mut report = run.exits(2).json();
    assert_eq!(report["findings"], json!([]));
    report["doubts"][0].take()
}

#[track_caller]
pub fn assert_holds(value: &Value, part: &str) {
    assert!(text(value).contains(part), "{part:?} is not in {value}");
}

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

#[test]
fn what_passed_warm_runs_again_once_a_warm_run_has_misled() {
    let Some(user) = with("warm-passes") else {
        return;
    };
    for n in 1..=20 {
        user.write(&format!("test/sample-{n}.in"), format!("{n}\n"));
        user.write(&format!("test/sample-{n}.out"), format!("{}\n", n + 1));
    }
    assert_eq!(fuzz(&user, "sol.cpp").finding()["input"], "8\n");

    user.write("sol.cpp", user.read("sol.cpp").replace("n==8", "n==0"));
    for _ in 0..2 {
        let report = fuzz(&user, "sol.cpp --campaign c --corpus other")
            .exits(0)
            .json();
        assert_eq!([&report["known"], &report["checked"]], [20, 20]);
    }
}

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
fn the_answer_is_ans_where_there_is_an_out_too() {
    let Some(user) = with("own-output") else {
        return;
    };
    fuzz(&user, "wrong.py").exits(1);
    fuzz(&user, "right.py")
        .exits(0)
        .warns("passing over test/sample-1.out");
}

#[test]
fn an_input_is_as_a_judges_file_has_it() {
    let Some(user) = with("no-final-newline") else {
        return;
    };
    user.write("test/sample-1.in", "abc \t\r\n")
        .write("test/sample-1.out", "3");
    assert_eq!(fuzz(&user, "sol.py --cases 5").exits(0).json()["known"], 1);
}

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
fn another_problems_samples_do_not_run() {
    let Some(user) = with("two-problems") else {
        return;
    };
    for solver in ["A.py", "B.py"] {
        assert_eq!(
            fuzz(&user, &format!("{solver} --samples ."))
                .exits(0)
                .json()["known"],
            1
        );
    }
    user.write("sol.py", "");
    fuzz(&user, "sol.py --samples .")
        .exits(2)
        .warns("none is named after sol.py");
    user.shell("rm A_1.*").exits(0);
    fuzz(&user, "A.py --samples .")
        .exits(2)
        .warns("none is named after A.py");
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

/// The finding for a program that gets into trouble in these runs only.
fn with_trouble_in_runs(trouble: &str, runs: &str) -> Option<Value> {
    let user = with("random-program")?;
    let counter = user.path("runs");
    user.write("runs", "").write("sol.py", format!(
        "import os, sys, time\nn = int(input())\nfile = os.open({counter:?}, os.O_WRONLY | os.O_APPEND)\nos.write(file, b'.')\n\
         if os.fstat(file).st_size in {runs}:\n    {trouble}\nprint(n + 1)\n"
    ));
    Some(
        fuzz(
            &user,
            "sol.py --cases 30 -j 1 --shrink-budget 0 --time-limit 3s",
        )
        .finding(),
    )
}

#[test]
fn a_wrong_answer_or_a_crash_that_comes_only_once_is_flaky() {
    for trouble in ["n += 1", "sys.exit(1)"] {
        if let Some(finding) = with_trouble_in_runs(trouble, "{10}") {
            assert_eq!(finding["kind"], "flaky", "{trouble}");
            assert_holds(&finding["detail"], "the right answer");
        }
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_hang_that_comes_only_now_and_then_is_flaky() {
    if let Some(finding) = with_trouble_in_runs("time.sleep(99)", "{10, 20}") {
        assert_eq!(finding["kind"], "flaky");
    }
}
