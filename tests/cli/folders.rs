//! Problems that are defined by programs.

use std::fs;

use crate::user::{User, lacks, project, text};

/// A user with the folder `p`, and these files changed in it.
fn with_problem(changes: &[(&str, &str)]) -> Option<User> {
    let user = User::with_programs_for_a_problem();
    for (name, source) in changes {
        user.write(&format!("p/{name}"), source);
    }
    (!lacks("python3")).then_some(user)
}

#[test]
fn a_folder_works_from_fuzz_to_replay() {
    let Some(user) = with_problem(&[]) else {
        return;
    };
    user.run("new p").exits(2).warns("not empty");
    let passing = user
        .run("fuzz p p/correct.py --cases 20 --json")
        .exits(0)
        .json();
    assert_eq!(
        (&passing["cases"], &passing["known"]),
        (&20.into(), &1.into())
    );

    let finding = user
        .run("fuzz p p/rejected.py --seed 1 --cases 999 --json")
        .finding();
    assert_eq!(
        [
            text(&finding["input"]),
            text(&finding["expected"]),
            text(&finding["actual"])
        ],
        ["1\n-1\n", "-1", "0"]
    );
    let generated = user
        .run(&format!("gen p --seed 1 --index {}", finding["index"]))
        .stdout;
    assert_eq!(generated, text(&finding["original_input"]));
    assert_eq!(
        user.pipe("solve p", "\u{feff}2\r\n 3\t4 ").exits(0).stdout,
        "7\n"
    );

    user.run("replay --solver p/rejected.py").exits(1);
    user.write("away.py", user.read("p/rejected.py"))
        .run("replay --solver away.py")
        .exits(2)
        .prints("--problem p");
    user.run(text(&finding["replay"]).strip_prefix("boardfuzz ").unwrap())
        .exits(1);
    fs::rename(user.path("p"), user.path("q")).unwrap();
    user.run("replay --problem q --solver q/correct.py")
        .exits(0)
        .warns("saved for folder:p");
}

#[test]
fn a_checker_decides_and_its_reason_is_shown() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let (user, folder) = (User::new(), project("examples/problems/two-sum"));
    let fuzz = |rest: &str| {
        user.run(&format!(
            "fuzz '{folder}' '{folder}'/{rest} --seed 1 --json"
        ))
    };
    let shard = fuzz("correct_last_pair.py --cases 60 --shard 1/2 --campaign night")
        .exits(0)
        .json();
    assert_eq!(shard["cases"], 30);
    let finding = fuzz("rejected.py --cases 9999").finding();
    assert!(
        text(&finding["input"]).starts_with("2 ") && text(&finding["original_input"]).len() > 40,
        "{finding:#}"
    );
    assert_eq!(
        finding["notes"][0],
        "the checker says: the positions are the same"
    );
}

#[test]
#[ignore = "exhaustive"]
fn a_broken_helper_is_named_and_nobody_else_is_blamed() {
    let seeded = |rest: &str| format!("import os, sys\nseed = int(sys.argv[1])\n{rest}");
    for (file, source, cause) in [
        (
            "generator.py",
            seeded("assert seed < 99\nprint(1)\nprint(seed)"),
            "with seed ",
        ),
        (
            "generator.py",
            seeded("print(1)\nprint(5)"),
            "ignores its seed",
        ),
        (
            "generator.py",
            seeded("print(1)\nprint(seed + 101)"),
            "p/validator.py rejects the input",
        ),
        (
            "generator.py",
            seeded("print('x' * (81 << 20))"),
            "larger than the limit of 80 MiB",
        ),
        (
            "correct.py",
            "assert input() == '5'\nprint(5)".to_owned(),
            "AssertionError",
        ),
        (
            "correct.py",
            "print(6)".to_owned(),
            "contradicts p/sample_1.out",
        ),
        (
            "correct.py",
            "import os\nprint(5 if input() == '5' else os.getpid())".to_owned(),
            "two different answers",
        ),
        (
            "checker.sh",
            "exit 0".to_owned(),
            "neither an executable nor",
        ),
        ("checker.py", "exit(3)".to_owned(), "exit status 3"),
        ("checker.py", "raise KeyError".to_owned(), "KeyError"),
        ("sample_1.in", "2\n1\n".to_owned(), "rejects the input"),
        (
            "metadata.yaml",
            "timeLimitMs: soon".to_owned(),
            "`timeLimitMs` must be",
        ),
    ] {
        let Some(user) = with_problem(&[(file, &source)]) else {
            return;
        };
        let run = user.run("fuzz p p/rejected.py --seed 1 --cases 1 --shrink-budget 0 --json");
        let report = run.exits(2).warns(&format!("p/{file}")).warns(cause).json();
        assert!(report["findings"][0].is_null());
    }
}

#[test]
fn without_a_validator_only_generated_cases_are_reported() {
    let generator =
        "import sys\ncount = 1 + int(sys.argv[1]) % 9\nprint(count)\nprint(*[-77] * count)";
    let Some(user) = with_problem(&[("generator.py", generator)]) else {
        return;
    };
    let finding = user.run("fuzz p/rejected.py --generator p/generator.py --reference p/correct.py --seed 1 --json").finding();
    assert_eq!(finding["input"], "1\n-77\n");
    user.run(text(&finding["replay"]).strip_prefix("boardfuzz ").unwrap())
        .exits(1);
}

#[test]
fn problems_of_one_name_do_not_get_each_others_cases() {
    let Some(user) = with_problem(&[]) else {
        return;
    };
    user.run("fuzz p p/rejected.py --seed 1 --cases 999 --shrink-budget 0")
        .exits(1);
    user.write("other/p/correct.py", "print(len(input()))")
        .write(
            "other/p/generator.py",
            "import sys; print('a' * (int(sys.argv[1]) % 9))",
        );
    user.write("a.py", "print(input().count('a'))");
    user.run("fuzz other/p a.py --cases 3").exits(0);
    user.run("replay --problem other/p --solver a.py")
        .exits(2)
        .warns("no validator");
    user.write(
        "other/p/validator.py",
        "exit(set(open(0).read()) - set('a\\n') != set())",
    );
    user.run("fuzz other/p a.py --cases 3").exits(0);
}

#[test]
fn a_large_case_is_shown_cut_with_its_first_difference_and_saved_whole() {
    let Some(user) = with_problem(&[]) else {
        return;
    };
    user.write("big/correct.py", "print(open(0).read())")
        .write("big/a.in", "line\n".repeat(9000));
    user.write(
        "wrong.py",
        "lines = open(0).read().split()\nlines[4321] = 'other'\nprint(*lines, sep='\\n')",
    );
    let run = user
        .run("fuzz big wrong.py")
        .exits(1)
        .prints("lines not shown")
        .prints("first on line 4322: expected `line`, got `other`");
    assert!(run.stdout.lines().count() < 80);
    assert!(
        user.read(&format!("corpus/found/{}", user.saved_cases()[0]))
            .len()
            > 3 * 45_000
    );
}

#[test]
fn testlib_is_looked_for_and_its_absence_explained() {
    if lacks("g++") {
        return;
    }
    let user = User::new();
    user.write(
        "repo/testcase/boj/1/correct.c",
        "#include \"testlib.h\"\n#include <stdio.h>\nint main(void) { puts(\"1\"); return STATUS; }",
    );
    user.write("repo/testcase/boj/1/metadata.yaml", "outputOnly: true")
        .write("elsewhere/testlib.h", "#define STATUS 0");
    user.run("fuzz repo/testcase/boj/1")
        .exits(2)
        .warns("github.com/MikeMirzayanov/testlib")
        .warns("--testlib");
    user.run("fuzz repo/testcase/boj/1 --testlib elsewhere/testlib.h")
        .exits(0);
    user.write("repo/third_party/testlib/testlib.h", "#define STATUS (0)");
    assert_eq!(
        user.run("fuzz repo/testcase/boj/1 --json").exits(0).json()["puzzle"],
        "folder:boj/1"
    );
}

#[test]
fn saved_cases_that_no_longer_fit_are_counted_and_named_and_the_run_still_passes() {
    if lacks("python3") {
        return;
    }
    let user = User::with_programs_for_a_problem();
    let added = user.pipe("corpus add p --json", "1\n-77\n").exits(0).json();
    let file = text(&added["cases"][0]["file"]);
    let is_skipped_for = |reason: &str| {
        let line = "fuzz p p/correct.py --cases 1 --seed 1";
        user.run(line)
            .exits(0)
            .prints(&format!("skipped 1 saved case:\n  {file}: "))
            .prints(reason);
        let document = user.run(&format!("{line} --json")).exits(0).json();
        assert_eq!(document["skipped"], 1);
        assert_eq!(document["skipped_cases"][0]["file"], file);
        assert!(text(&document["skipped_cases"][0]["reason"]).contains(reason));
    };
    assert_eq!(
        user.run("fuzz p --cases 1 --json").exits(0).json()["skipped"],
        0
    );

    user.write(
        "p/generator.py",
        user.read("p/generator.py") + "# changed\n",
    );
    user.write(
        "p/validator.py",
        "import sys\nsys.exit(sys.stdin.read().split() == ['1', '-77'])",
    );
    is_skipped_for("rejects the input");
    fs::remove_file(user.path("p/validator.py")).unwrap();
    user.write("p/correct.py", user.read("p/correct.py") + "# changed\n");
    is_skipped_for("saved for other programs");
}

#[test]
fn a_generator_is_built_only_when_a_case_needs_it() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    user.write("p/correct.py", "print(input())")
        .write("p/testcase_1.txt", "1\n")
        .write("p/generator.py", "print(");
    user.run("fuzz p --cases 0").exits(0);
    user.run("fuzz p --cases 1")
        .exits(2)
        .warns("p/generator.py does not compile");
}
