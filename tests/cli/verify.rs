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
