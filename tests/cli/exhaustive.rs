//! `fuzz --exhaustive`

use crate::user::{User, lacks, text};

#[test]
fn a_pass_is_a_statement_and_says_first_what_it_will_take() {
    let user = User::new();
    user.run("fuzz maze above-walls --exhaustive 2")
        .exits(0)
        .warns("2,017 cases to run, which will take")
        .prints("above-walls: right on every maze with at most 2 walls (2,017 boards)");
    assert!(user.run("fuzz maze --cases 9 --json").json()["exhaustive"].is_null());
    user.run("fuzz maze --exhaustive 40")
        .exits(2)
        .warns("the largest size that fits is 11");
}

#[test]
fn the_first_failure_has_the_fewest_walls_whoever_judges() {
    for size in [2, 6] {
        let document = User::new()
            .run(&format!(
                "fuzz maze cannot-stand-still --exhaustive {size} --json"
            ))
            .exits(1)
            .json();
        let finding = &document["findings"][0];
        assert_eq!(text(&finding["original_input"]).matches('#').count(), 2);
        assert_eq!(
            (text(&finding["diagnosis"]), &document["exhaustive"]),
            ("cannot-stand-still", &1.into())
        );
    }
}

#[test]
fn a_run_that_is_cut_short_says_how_far_it_is_complete_and_resumes() {
    let user = User::new();
    let fuzz = "fuzz maze --exhaustive 2 --campaign night";
    user.run(&format!("{fuzz} --cases 100"))
        .exits(0)
        .prints("complete up to size 1")
        .prints("at most 1 wall (64 boards)");
    let document = user
        .run(&format!("{fuzz} --json"))
        .exits(0)
        .warns("1,917 cases to run")
        .json();
    assert_eq!(
        (&document["cases"], &document["exhaustive"]),
        (&2017.into(), &2.into())
    );
    user.run("fuzz maze --exhaustive 3 --campaign night")
        .exits(2)
        .warns("--exhaustive changed from 2 to 3");
    user.run("fuzz stacking --exhaustive 0 --cases 50")
        .exits(0)
        .prints("before any size was complete");
}

#[test]
fn shards_are_complete_only_together() {
    let user = User::new();
    let shard = |flags: &str| {
        user.run(&format!("fuzz maze --exhaustive 2 --json {flags}"))
            .exits(0)
            .json()
    };
    let extent = || user.run("status all --json").json()["exhaustive"].take();
    assert!(shard("--shard 0/2 --campaign all/0")["exhaustive"].is_null());
    assert!(extent().is_null());
    shard("--shard 1/2 --campaign all/1 --cases 100");
    assert_eq!(extent(), 1);
    shard("--shard 1/2 --campaign all/1");
    assert_eq!(extent(), 2);
    user.run("status all").prints("2,017 generated cases");
}

#[test]
fn a_program_is_exhausted_on_a_description() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    let program =
        |answer: &str| format!("input()\na = list(map(int, input().split()))\nprint({answer})");
    user.write(
        "format.txt",
        "n\na[n]\n---\n1 <= n <= 10^5\n5 <= a <= 10^9\n",
    )
    .write("brute.py", program("max(a)"))
    .write("sol.py", program("max(a[:2])"));
    assert_eq!(
        user.run("fuzz sol.py --exhaustive 2 --json")
            .exits(0)
            .json()["cases"],
        3 + 9
    );
    assert_eq!(
        user.run("fuzz sol.py --exhaustive 3 --json").finding()["input"],
        "3\n5 5 6\n"
    );
    user.run("fuzz sol.py --generator brute.py --exhaustive 2")
        .exits(2)
        .warns("needs a description");
}
