//! A brute force gets a share of the time, and never answers the same input twice.

use std::fs;

use rustix::process::Signal;

use crate::user::{User, finish, lacks, signal, wait_until};

const READ: &str = "n = int(input()); a = list(map(int, input().split()))\n";

/// Its brute force logs each run, and first does `delay`.
fn player(delay: &str) -> Option<User> {
    let user = (!lacks("python3")).then(User::new)?;
    let log = user.path("runs.log");
    let brute = format!(
        "import os, time\n{READ}os.write(os.open({log:?}, os.O_WRONLY | os.O_APPEND), b'.')\n{delay}\nprint(sum(a))"
    );
    user.write("brute.py", brute)
        .write("runs.log", "")
        .write("sol.py", format!("{READ}print(sum(a))"))
        .write("format.txt", "n\na[n]\n---\n1 <= n <= 40\n1 <= a <= 10^9\n");
    Some(user)
}

fn with_a_generator(delay: &str) -> Option<User> {
    let user = player(delay)?;
    fs::remove_file(user.path("format.txt")).unwrap();
    user.write(
        "gen.py",
        "import sys\nprint(1)\nprint(int(sys.argv[1]) % 100000 + 1)",
    );
    Some(user)
}

#[test]
fn a_mistake_is_found_though_the_brute_force_never_ends_on_large_values() {
    let Some(user) = player("while max(a) > 1000: pass") else {
        return;
    };
    user.write("sol.py", format!("{READ}print(sum(set(a)))"));
    let finding = user.run("fuzz sol.py --seed 1 --cases 60 --json").finding();
    assert_eq!(finding["input"], "2\n1 1\n");
}

#[test]
fn most_cases_are_checked_and_the_same_ones_on_any_number_of_threads() {
    let Some(user) = player("while n > 6: pass") else {
        return;
    };
    let checked = |jobs: u32| {
        let line = format!(
            "BOARDFUZZ_CACHE=$PWD/cache{jobs} boardfuzz fuzz sol.py --seed 1 --cases 30 -j {jobs} --json"
        );
        user.shell(&line).exits(0).json()["checked"]
            .as_u64()
            .unwrap()
    };
    let on_one = checked(1);
    assert!(on_one >= 20, "{on_one}");
    assert_eq!(on_one, checked(3));
}

#[test]
fn a_reference_that_is_slow_on_every_case_answers_each_of_them_once() {
    let Some(user) = with_a_generator("time.sleep(0.2)") else {
        return;
    };
    let line = "BOARDFUZZ_CACHE=$PWD/cache boardfuzz fuzz sol.py --seed 1 --cases 6 --json";
    let runs = || {
        user.write("runs.log", "");
        assert_eq!(user.shell(line).exits(0).json()["checked"], 6);
        user.read("runs.log").len()
    };
    assert!(runs() >= 6);
    user.write("sol.py", format!("{READ}print(a[0])"));
    assert_eq!(runs() == 0, cfg!(all(target_os = "linux", not(plain_unix))));
    for note in user.files("cache/notes-1") {
        let name = format!("cache/notes-1/{note}");
        user.write(
            &name,
            user.read(&name).replace("\"answer\":\"", "\"answer\":\"9"),
        );
    }
    assert!(runs() >= 6);
}

#[test]
fn an_answer_is_dropped_when_a_module_of_the_reference_changes() {
    let Some(user) = with_a_generator(
        "time.sleep(0.03)\nif a[0] % 3 == 0:\n from helper import MORE\n a.append(MORE)",
    ) else {
        return;
    };
    for (more, status) in [(0, 0), (10, 1)] {
        user.write("helper.py", format!("MORE = {more}"));
        user.run("fuzz sol.py --seed 1 --cases 20 --shrink-budget 0")
            .exits(status);
    }
}

#[test]
fn a_finding_that_needed_a_long_wait_is_not_taken_for_fixed() {
    let Some(user) = player("time.sleep(0.3 * (n > 1))") else {
        return;
    };
    user.write("sol.py", format!("{READ}print(a[0])"));
    user.run("fuzz sol.py --seed 1 --cases 20 --shrink-budget 0 --wait-for-reference")
        .exits(1);
    user.shell("BOARDFUZZ_CACHE=$PWD/empty boardfuzz fuzz sol.py --cases 0 --shrink-budget 0")
        .exits(1);
}

#[test]
fn shrinking_gives_the_same_input_on_any_number_of_threads() {
    let Some(user) = player("") else { return };
    user.write(
        "sol.py",
        format!("{READ}print(sum(a) + (n > 9 and sum(a) % 7 == 3))"),
    );
    let shrunk = |jobs: u32| {
        let line = format!(
            "fuzz sol.py --seed 2 --cases 200 --shrink-budget 60 --corpus c{jobs} -j {jobs} --json"
        );
        user.run(&line).finding()["input"].clone()
    };
    assert_eq!(shrunk(1), shrunk(4));
}

#[test]
fn a_cold_reference_is_not_held_to_the_pace_of_a_warm_one() {
    let Some(user) = player("") else { return };
    for flag in ["", "--cold"] {
        let report = user.run(&format!("fuzz sol.py --seed 1 --cases 12 --json {flag}"));
        assert_eq!(report.exits(0).json()["unchecked"], 0);
    }
}

#[test]
fn a_mistake_is_found_that_shows_only_where_the_brute_force_takes_long() {
    let Some(user) = player("time.sleep(0.7 * (n > 8))") else {
        return;
    };
    user.write("sol.py", format!("{READ}print(sum(a[:8]))"));
    user.run("fuzz sol.py --seed 1 --cases 20 --shrink-budget 0")
        .exits(1);
}

#[test]
fn a_long_start_up_counts_though_the_brute_force_leaves_early_on_the_least_input() {
    let Some(user) = player("time.sleep(0.15 * (n > 1))") else {
        return;
    };
    let report = user.run("fuzz sol.py --seed 1 --cases 12 --no-feedback --json");
    assert_eq!(report.exits(0).json()["unchecked"], 0);
}

#[test]
fn an_interrupted_run_leaves_no_false_start_up_in_the_cache() {
    let Some(user) = player("time.sleep(0.15)") else {
        return;
    };
    let mut command = user.command("fuzz sol.py --seed 1 --cases 12");
    let child = command
        .env("BOARDFUZZ_CACHE", user.path("cache"))
        .spawn()
        .unwrap();
    wait_until(|| !user.read("runs.log").is_empty());
    signal(&child, Signal::INT);
    finish(child).exits(130);
    for note in user.files("cache/notes-1") {
        assert!(
            !user
                .read(&format!("cache/notes-1/{note}"))
                .ends_with("\nnull")
        );
    }
}

#[test]
fn every_case_that_only_just_misses_the_short_limit_is_checked_in_the_end() {
    let Some(user) = player("if n > 7: time.sleep(0.04)") else {
        return;
    };
    let run = user.run("fuzz sol.py --seed 1 --cases 280 --no-feedback --json");
    assert_eq!(run.exits(0).json()["unchecked"], 0);
}
