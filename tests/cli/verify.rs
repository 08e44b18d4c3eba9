//! `verify`, on the Kattis package among the examples.

use std::fs;

use serde_json::{Value, json};

use crate::user::{User, lacks, project, text};

const VERIFY: &str = "verify p --cases 60 --seed 1 --json";
const EMPTY_RUN: &str = "p/submissions/wrong_answer/empty_run.py";

pub fn setter() -> Option<User> {
    let user = (!lacks("python3")).then(User::new)?;
    let copy = format!("cp -r '{}' p", project("examples/package"));
    user.shell(&copy).exits(0);
    Some(user)
}

fn row<'a>(report: &'a Value, file: &str) -> &'a Value {
    let mut rows = report["submissions"].as_array().unwrap().iter();
    rows.find(|row| text(&row["path"]).ends_with(file)).unwrap()
}

#[test]
fn a_wrong_submission_that_the_tests_let_through_gets_a_test_that_catches_it() {
    let Some(user) = setter() else { return };
    let listing = || user.shell("find p -type f | sort | xargs cksum").stdout;
    let before = listing();
    let report = user
        .shell("cd p && boardfuzz verify . --cases 60 --seed 1 --json")
        .exits(1)
        .json();
    assert_eq!(listing(), before);
    assert_eq!(row(&report, "kadane.py")["on_fuzzing"], "passed");
    assert_eq!(row(&report, "positives.py")["test"], "sample/1");
    let unreached = json!([
        {"variable": "n", "tested": "3", "legal": "1"},
        {"variable": "n", "tested": "5", "legal": "50"},
    ]);
    assert_eq!(report["unreached_bounds"], unreached);

    let weak = row(&report, "empty_run.py");
    assert_eq!(weak["path"], "submissions/wrong_answer/empty_run.py");
    let verdicts = ["expected", "on_tests", "on_fuzzing"].map(|key| text(&weak[key]));
    assert_eq!(verdicts, ["wrong-answer", "passed", "wrong-answer"]);
    assert_eq!(weak["input"], "1\n-1\n");
    let stem = text(&weak["file"]).trim_end_matches(".in");
    user.shell(&format!("cd p && cp {stem}.in {stem}.ans data/secret"))
        .exits(0);
    user.run("verify p --cases 0")
        .exits(0)
        .prints("4 of 4 submissions");
}

#[test]
fn the_majority_decides_even_against_the_submission_that_gives_the_answers() {
    let Some(user) = setter() else { return };
    // By its name it comes first, and so is the reference.
    fs::rename(
        user.path(EMPTY_RUN),
        user.path("p/submissions/accepted/a.py"),
    )
    .unwrap();
    let report = user.run(VERIFY).exits(1).json();
    assert_eq!(row(&report, "/a.py")["on_fuzzing"], "wrong-answer");
    for right in ["kadane.py", "every_run.py"] {
        assert_eq!(row(&report, right)["on_fuzzing"], "passed");
    }
    let answer = text(&row(&report, "/a.py")["file"]).replace(".in", ".ans");
    assert!(user.read(&answer).starts_with('-'));

    fs::remove_file(user.path("p/submissions/accepted/kadane.py")).unwrap();
    fs::remove_dir_all(user.path("corpus")).unwrap();
    let report = user.run(VERIFY).exits(1).json();
    let tied = row(&report, "every_run.py");
    assert_eq!(tied["disputed"], true);
    assert!(
        !user
            .path(text(&tied["file"]).replace(".in", ".ans"))
            .exists()
    );
}

#[test]
fn a_sound_package_passes_and_its_campaign_resumes() {
    let Some(user) = setter() else { return };
    fs::remove_file(user.path(EMPTY_RUN)).unwrap();
    for cases in [10, 20] {
        let run = user.run(&format!("verify p --cases {cases} --campaign night --json"));
        assert_eq!(run.exits(0).json()["cases"], cases);
    }
    assert_eq!(user.run("status night --json").json()["cases"], 20);
}

#[test]
fn what_is_wrong_with_the_package_itself_is_named() {
    let Some(user) = setter() else { return };
    fs::remove_file(user.path(EMPTY_RUN)).unwrap();
    user.write("p/submissions/accepted/other.rb", "puts 1");
    user.run("verify p --cases 0")
        .exits(2)
        .prints("not judged")
        .warns("other.rb");

    user.write("p/data/secret/huge.in", "1\n101\n")
        .write("p/data/secret/huge.ans", "101\n");
    let report = user.run("verify p --cases 0 --json").exits(1).json();
    assert_eq!(report["illegal_tests"][0]["test"], "secret/huge");

    user.write("p/submissions/accepted/typo.py", "print(1");
    user.run("verify p --cases 0")
        .exits(1)
        .prints("does not compile (!)");
    user.run("new plain").exits(0);
    user.run("verify plain")
        .exits(2)
        .warns("is no Kattis, Polygon or Library Checker package");
}

#[test]
fn four_outvote_the_reference_and_its_two_second_opinions() {
    let Some(user) = setter() else { return };
    let (wrong, right) = (
        user.read(EMPTY_RUN),
        user.read("p/submissions/accepted/kadane.py"),
    );
    for (name, source) in [
        ("a1", &wrong),
        ("a2", &wrong),
        ("a3", &wrong),
        ("k1", &right),
        ("k2", &right),
    ] {
        user.write(&format!("p/submissions/accepted/{name}.py"), source);
    }
    let report = user
        .run("verify p --cases 20 --seed 1 --json")
        .exits(1)
        .json();
    for (file, verdict) in [
        ("a1.py", "wrong-answer"),
        ("empty_run.py", "wrong-answer"),
        ("k1.py", "passed"),
    ] {
        assert_eq!(row(&report, file)["on_fuzzing"], verdict, "{file}");
    }
}

#[test]
fn the_only_accepted_submission_can_be_broken_by_a_crash() {
    let Some(user) = setter() else { return };
    let source = user.read("p/submissions/accepted/every_run.py") + "assert n > 1\n";
    fs::remove_dir_all(user.path("p/submissions")).unwrap();
    user.write(
        "p/submissions/accepted/only/solve.py",
        source + "import helper",
    )
    .write("p/submissions/accepted/only/helper.py", "");
    let report = user.run(VERIFY).exits(1).json();
    assert_eq!(row(&report, "only")["on_fuzzing"], "crash");
}

#[test]
fn a_test_is_held_to_its_own_group_its_bytes_and_its_twin() {
    let Some(user) = setter() else { return };
    let validator = user.read("p/input_validators/validate.py");
    let limit = "<= int((sys.argv[1:] or [50])[0])";
    user.write(
        "p/input_validators/validate.py",
        validator.replace("<= 50", limit),
    )
    .write(
        "p/data/secret/tiny/test_group.yaml",
        "input_validator_args: ['2']",
    )
    .shell("cd p/data && cp sample/1.* secret/tiny && cp sample/1.in secret/twin.in")
    .exits(0);
    user.write("p/data/secret/twin.ans", "999\n")
        .write("p/data/secret/windows.in", "1\r\n7\r\n")
        .write("p/data/secret/windows.ans", "7\n");
    let report = user.run("verify p --cases 0 --json").exits(1).json();
    let tests = report["illegal_tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| text(&it["test"]));
    assert_eq!(
        Vec::from_iter(tests),
        ["secret/tiny/1", "secret/twin", "secret/windows"]
    );
}

#[test]
fn a_wrong_answer_does_not_excuse_a_later_crash() {
    let Some(user) = setter() else { return };
    user.write(EMPTY_RUN, "assert int(input()) < 5\nprint(0)");
    let report = user.run("verify p --cases 0 --json").exits(1).json();
    assert_eq!(row(&report, "empty_run.py")["on_tests"], "crash");
}
