//! Long runs: keeping going, being killed, resuming and sharding.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::user::{User, finish, lacks, project, signal, text, wait_until};

const WRONG: &str = "maze never-moves-down --keep-going";

fn without_clock(mut document: Value) -> Value {
    document["seconds"].take();
    document["solvers"].take();
    document
}

fn cases_so_far(user: &User, folder: &str) -> u64 {
    user.run(&format!("status {folder} --json")).json()["cases"]
        .as_u64()
        .unwrap_or(0)
}

/// What does not depend on which shard saw a failure first.
fn totals(document: &Value) -> Value {
    let groups = document["findings"].as_array().unwrap().iter();
    let mut groups: Vec<Value> = groups
        .map(|group| json!([group["signature"], group["count"], group["smallest"]]))
        .collect();
    groups.sort_by_key(Value::to_string);
    json!([
        document["cases"],
        document["known"],
        document["coverage"],
        groups
    ])
}

/// `BOARDFUZZ_KILLS` sets how many times each campaign is killed.
fn survives_kills(solver: &str, status: i32) {
    let kills = std::env::var("BOARDFUZZ_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let (user, mut dice) = (User::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let line =
        |budget: &str| format!("fuzz {solver} --seed 6 -j 1 --json --campaign night {budget}");
    for _ in 0..kills {
        // Early kills land in the known cases and the first shrinks, later ones after a checkpoint.
        let latest = if dice.random_bool(0.6) { 150 } else { 900 };
        let mut child = user.start(&line("--forever"));
        std::thread::sleep(Duration::from_millis(dice.random_range(0..latest)));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
    }
    // On a busy machine, none of those may have come after a checkpoint.
    let mut child = user.start(&line("--forever"));
    wait_until(|| cases_so_far(&user, "night") > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    let done = cases_so_far(&user, "night");
    let line = line(&format!("--cases {}", done + 3000));
    let unbroken = User::new();
    assert_eq!(
        without_clock(user.run(&line).exits(status).json()),
        without_clock(unbroken.run(&line).exits(status).json())
    );
    let saved = |user: &User| {
        let names = user.saved_cases().into_iter();
        names
            .map(|name| user.read(&format!("corpus/found/{name}")))
            .collect::<Vec<_>>()
    };
    assert_eq!(saved(&user), saved(&unbroken));
}

#[test]
fn a_correct_solvers_campaign_survives_kills() {
    survives_kills("maze", 0);
}

#[test]
fn a_wrong_solvers_campaign_survives_kills() {
    survives_kills(WRONG, 1);
}

#[test]
fn a_solver_that_fails_half_the_time_gives_a_short_list() {
    let user = User::new();
    let document = user
        .run("fuzz maze top-row-stays --profile tight --keep-going --cases 5000 --seed 1 --json")
        .exits(1)
        .json();
    let groups = document["findings"].as_array().unwrap();
    assert!(
        groups
            .iter()
            .map(|group| group["count"].as_u64().unwrap())
            .sum::<u64>()
            > 2000
    );
    assert!(
        document["cases"] == 5000
            && groups.len() <= 5
            && user.saved_cases().len() <= 4 * groups.len()
    );
}

#[test]
fn a_kill_between_the_first_finding_and_its_checkpoint_counts_nothing_twice() {
    let (user, line) = (
        User::new(),
        "fuzz maze top-row-stays --keep-going --seed 1 --cases 0 --json --campaign night",
    );
    let unbroken = without_clock(user.run(line).json());
    let mut checkpoint: Value = serde_json::from_str(&user.read("night/checkpoint.json")).unwrap();
    for (field, empty) in [
        ("known", json!(0)),
        ("last_known", json!(null)),
        ("counts", json!({})),
        ("groups", json!([])),
    ] {
        checkpoint[field] = empty;
    }
    assert_eq!(
        without_clock(
            user.write("night/checkpoint.json", checkpoint.to_string())
                .run(line)
                .json()
        ),
        unbroken
    );
}

#[test]
fn different_crashes_are_different_groups() {
    if !lacks("python3") {
        let user = User::new();
        user.write("a.py", "if '#' in input():\n    [][0]\n{}[0]");
        let run =
            user.run("fuzz maze a.py --keep-going --no-known --cases 4 --seed 1 --shrink-budget 0");
        run.exits(1)
            .prints("(exit status 1, IndexError, line 2)")
            .prints("(exit status 1, KeyError, line 3)");
    }
}

#[test]
fn a_signal_keeps_what_was_found_and_the_campaign_resumes_with_its_seed() {
    let user = User::new();
    let child = user.start(&format!(
        "fuzz {WRONG} --forever --campaign night --json -j 1"
    ));
    wait_until(|| cases_so_far(&user, "night") > 0);
    assert_eq!(
        user.run("status night --json").json()["shards"][0]["state"],
        "running"
    );
    user.run(&format!("fuzz {WRONG} --campaign night"))
        .exits(2)
        .warns("another process");
    signal(&child, Signal::TERM);
    let first = finish(child).exits(1).json();
    assert_eq!(
        user.run("status night --json").json()["shards"][0]["state"],
        "stopped"
    );

    let more = first["cases"].as_u64().unwrap() + 10;
    let second = user
        .run(&format!(
            "fuzz {WRONG} --cases {more} --campaign night --json"
        ))
        .exits(1)
        .json();
    assert_eq!(
        (&second["seed"], &second["cases"]),
        (&first["seed"], &more.into())
    );
}

#[test]
fn a_signal_that_comes_twice_as_from_timeout_still_gives_the_summary() {
    let user = User::new();
    let child = user.start("fuzz maze --forever --campaign night --json -j 1");
    wait_until(|| cases_so_far(&user, "night") > 0);
    signal(&child, Signal::TERM);
    std::thread::sleep(std::time::Duration::from_millis(1));
    signal(&child, Signal::TERM);
    assert_eq!(finish(child).exits(130).json()["interrupted"], true);
}

#[test]
fn a_signal_in_the_middle_of_shrinking_keeps_the_finding() {
    let user = User::new();
    let child = user.start(
        "fuzz maze --command 'sh -c \"sleep 0.2; echo 0\"' --no-known --profile tight --json -j 1",
    );
    wait_until(|| {
        user.saved_cases()
            .iter()
            .any(|name| name.ends_with(".json"))
    });
    signal(&child, Signal::INT);
    let finding = finish(child).finding();
    assert!(
        user.read(text(&finding["file"]))
            .contains(&finding["input"].to_string())
    );
}

#[test]
fn a_campaign_refuses_what_would_change_its_results_but_still_opens() {
    let user = User::new();
    let line = "fuzz maze --command 'sh a.sh' --cases 1 --shrink-budget 0 --campaign night";
    user.write("a.sh", "echo 7")
        .run(&format!("{line} --seed 1"))
        .exits(1);
    for (change, named) in [
        ("--seed 2", "--seed changed from 1 to 2"),
        ("--profile tight", "--profile changed from mixed to tight"),
        ("--keep-going", "--keep-going changed from off to on"),
        ("--shard 1/2", "--shard changed from 0/1 to 1/2"),
        ("--time-limit 9s", "changed from [] to [--time-limit=9s]"),
        ("optimized", "the list of solvers changed"),
    ] {
        user.run(&format!("{line} {change}")).exits(2).warns(named);
    }
    user.write("a.sh", "echo 8")
        .run(line)
        .exits(2)
        .warns("the content of the program sh a.sh changed");
    let older = user
        .read("night/checkpoint.json")
        .replace("generator_version\": \"", "generator_version\": \"0.");
    user.write("night/checkpoint.json", older)
        .run(line)
        .exits(2)
        .warns("the version of the generators and tests changed");
    user.run("status night")
        .exits(0)
        .prints("1 failure: wrong-answer of sh a.sh");
    user.run("replay night --solver optimized")
        .exits(0)
        .prints("1 agreed");
}

#[test]
fn shards_add_up_to_the_unsplit_run_and_status_names_the_absent() {
    let (user, line) = (
        User::new(),
        format!("fuzz {WRONG} --seed 3 --cases 5000 --json"),
    );
    let shard = |index: u32| format!("{line} --shard {index}/3 --campaign night/{index}");
    user.run(&shard(2)).exits(1);
    let mut killed = user.start(&shard(0).replace("--cases 5000", "--forever"));
    wait_until(|| user.path("night/0/checkpoint.json").exists());
    killed.kill().and_then(|()| killed.wait()).unwrap();
    let status = user.run("status night --json").exits(0).json();
    assert_eq!(
        (&status["missing"], &status["stalled"]),
        (&json!([1]), &json!([0]))
    );

    std::fs::remove_dir_all(user.path("night/0")).unwrap();
    user.run(&shard(0)).exits(1);
    user.run(&shard(1)).exits(1);
    let status = user
        .run("status night/0 night/1 night/2 night --json")
        .exits(0)
        .json();
    assert_eq!(totals(&status), totals(&User::new().run(&line).json()));
    user.run("fuzz maze --shard 0/2")
        .exits(2)
        .warns("--shard needs --seed");
    user.run("fuzz maze --shard 2/2")
        .exits(2)
        .warns("K from 0 to N-1");
}

#[test]
fn the_gnu_parallel_recipe_equals_the_unsplit_run() {
    if !lacks("parallel") {
        let (user, options) = (User::new(), format!("{WRONG} --seed 3 --cases 3000"));
        let mut recipe = user.tool("bash");
        recipe
            .arg(project("examples/cluster/parallel.sh"))
            .args(["a night", "3"])
            .args(options.split(' '));
        finish(recipe.spawn().unwrap())
            .exits(0)
            .prints("3,000 generated cases");
        let unsplit = User::new().run(&format!("fuzz {options} --json")).json();
        assert_eq!(
            totals(&user.run("status 'a night' --json").json()),
            totals(&unsplit)
        );
    }
}

#[test]
fn a_campaign_of_format_1_still_opens_whole() {
    let (user, folder) = (User::new(), project("tests/fixtures/format-1/campaign"));
    let status = user
        .run(&format!("status '{folder}' --json"))
        .exits(0)
        .json();
    assert_eq!(
        (&status["cases"], &status["seed"], &status["missing"]),
        (&json!(20), &json!(2), &json!([1]))
    );
    let finding = &status["findings"][0];
    assert_eq!(finding["diagnosis"], "shortcut-lowest-wall");
    assert!(
        finding["count"].as_u64() > Some(1) && finding["smallest"].as_array().unwrap().len() > 1
    );
    user.run(&format!("replay '{folder}'"))
        .exits(1)
        .prints("0 not run");
}

/// The campaigns were written by the first release, each after fewer cases.
#[track_caller]
fn resumes_to_what_an_unbroken_run_gives(campaign: &str, arguments: &str) {
    let with_fixtures = || User::with_copy_of("tests/fixtures/format-1/resumable");
    let line = format!("fuzz {arguments} --keep-going --seed 5 --shrink-budget 5 --json");
    let resumed = with_fixtures()
        .run(&format!("{line} --campaign {campaign}"))
        .exits(1)
        .json();
    // A campaign keeps the cases that it had, and that release derived none.
    let unbroken = with_fixtures().run(&format!("{line} --no-derived")).json();
    assert_eq!(totals(&resumed), totals(&unbroken));
}

#[test]
fn a_released_campaign_of_a_built_in_solver_resumes() {
    resumes_to_what_an_unbroken_run_gives("built-in", "stacking needs-five --shard 1/2 --cases 80");
}

#[test]
#[ignore = "exhaustive"]
fn released_campaigns_of_a_program_and_of_a_folder_resume() {
    if !lacks("python3") {
        let program = "maze a.py top-row-stays --time-limit 9s --no-known --cases 14";
        resumes_to_what_an_unbroken_run_gives("program", program);
        resumes_to_what_an_unbroken_run_gives("folder", "p p/rejected.py --cases 50");
    }
}
