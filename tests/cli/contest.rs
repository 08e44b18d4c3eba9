//! The files that a contest player has: a solution, perhaps a brute force, a throwaway generator.

use serde_json::Value;

use crate::user::{User, lacks, text};

const USUAL: &str = "--reference brute.py --generator gen.py --seed 1";

fn player(folder: &str) -> Option<User> {
    (!lacks("python3") && !lacks("g++"))
        .then(|| User::with_copy_of(&format!("tests/fixtures/contest/{folder}")))
}

fn smallest(finding: &Value) -> &str {
    finding["smaller"]
        .as_str()
        .unwrap_or(text(&finding["input"]))
}

#[test]
fn many_tests_from_a_generator_with_no_seed_shrink_to_the_two_that_show_the_bug() {
    let Some(user) = player("multi-test") else {
        return;
    };
    let run = user.run(&format!("fuzz sol.cpp {USUAL} --json"));
    assert_eq!(run.stderr.matches("gen.py seeds itself").count(), 1);
    let finding = run.finding();
    assert!(smallest(&finding).starts_with("2\n"), "{finding}");
    assert!(text(&finding["stderr"]).contains(" r="));
    assert!(finding["again"].is_null());
    assert_eq!(
        user.read(text(&finding["input_file"])),
        text(&finding["input"])
    );
    let replay = text(&finding["replay"]);
    assert!(
        replay.ends_with(".json --solver sol.cpp --reference brute.py"),
        "{replay}"
    );
    user.shell(replay).exits(1).prints("stderr:   n=");
}

#[test]
fn a_grid_of_one_size_shrinks_below_it_but_only_the_legal_one_decides() {
    let Some(user) = player("grid") else { return };
    let finding = user.run(&format!("fuzz sol.py {USUAL} --json")).finding();
    assert!(text(&finding["input"]).starts_with("10 10\n"));
    let rows: Vec<&str> = text(&finding["smaller"]).lines().skip(1).collect();
    assert!(rows.len() <= 3 && rows[0].len() <= 3, "{rows:?}");
    assert_eq!(
        user.shell(text(&finding["again"])).stdout,
        text(&finding["original_input"])
    );

    // Wrong on nothing but what the generator never makes.
    user.write(
        "mended.py",
        user.read("brute.py")
            .replace("print(k)", "print(k + (n < 10))"),
    );
    user.shell(&text(&finding["replay"]).replace("sol.py", "mended.py"))
        .exits(0);

    let report = user
        .run("fuzz sol.py brute.py gen.py --seed 1 --verbose")
        .exits(1)
        .prints("  n times: row");
    let offer = report
        .stdout
        .lines()
        .find(|line| line.trim().starts_with("cp "));
    user.shell(offer.unwrap()).exits(0);
    let certain = user
        .run("fuzz sol.py --json")
        .warns("format.txt as the description")
        .finding();
    assert!(certain["smaller"].is_null() && text(&certain["input"]).lines().count() <= 4);
}

#[test]
fn a_difference_in_case_names_its_flag_which_then_leads_to_the_real_bug() {
    let Some(user) = player("palindrome") else {
        return;
    };
    let finding = user
        .run(&format!("fuzz sol.cpp {USUAL} --shrink-budget 0 --json"))
        .finding();
    assert!(text(&finding["hint"]).ends_with("--ignore-case"));
    let finding = user
        .run(&format!(
            "fuzz sol.cpp {USUAL} --ignore-case --cases 3000 --shrink-budget 9 --json"
        ))
        .finding();
    assert_ne!(
        text(&finding["expected"]).to_uppercase(),
        text(&finding["actual"])
    );
    assert!(text(&finding["replay"]).ends_with(" --ignore-case"));
    assert!(finding["hint"].is_null() && finding["notes"][0].is_null());
}

#[test]
fn a_difference_in_places_names_its_flag_and_with_that_the_program_passes() {
    let Some(user) = player("decimal") else {
        return;
    };
    let finding = user
        .run(&format!("fuzz sol.py {USUAL} --shrink-budget 0 --json"))
        .finding();
    assert!(text(&finding["hint"]).ends_with("--tolerance 1e-6"));
    user.run(&format!("fuzz sol.py {USUAL} --tolerance 1e-6 --cases 9"))
        .exits(0);

    // A real mistake does not shrink to such a difference.
    user.write("sol.py", user.read("sol.py").replace("/n", "//n"));
    let real = user
        .run(&format!(
            "fuzz sol.py {USUAL} --no-known --shrink-budget 60 --json"
        ))
        .finding();
    assert!(
        real["hint"].is_null() && smallest(&real).starts_with("2\n"),
        "{real}"
    );
}

#[test]
fn a_checker_alone_judges_and_rejects_by_assert_but_by_no_other_exception() {
    let Some(user) = player("construction") else {
        return;
    };
    let fuzz = "fuzz sol.py --checker check.py --generator gen.py --seed 1 --json";
    let finding = user.run(&format!("{fuzz} --shrink-budget 20")).finding();
    assert_eq!(
        (text(&finding["kind"]), smallest(&finding)),
        ("wrong-answer", "3\n")
    );
    assert_eq!(finding["notes"][0], "the checker says: fixed point");
    user.shell(text(&finding["replay"])).exits(1);

    // Its usage is no verdict on the output.
    let counting = format!(
        "import sys\nassert len(sys.argv) == 4\n{}",
        user.read("check.py")
    );
    user.write("counting.py", counting)
        .write("right.py", "print(*range(2, int(input()) + 1), 1)");
    user.write("three/1.in", "3\n");
    let brief = "--checker counting.py --samples three --shrink-budget 0";
    user.run(&format!("fuzz right.py {brief}")).exits(0);
    user.run(&format!("fuzz sol.py {brief}"))
        .exits(1)
        .prints("the checker says: fixed point");

    let fuzz = "fuzz sol.py --checker check.py --samples three --json";
    user.write("sol.py", "print(0)");
    let unworded = user.run(&format!("{fuzz} --shrink-budget 0")).finding();
    assert!(text(&unworded["notes"][0]).contains("`assert sorted(p)"));
    user.write(
        "check.py",
        "try: assert False\nexcept AssertionError: raise KeyError('AssertionError')",
    );
    user.run(&format!("{fuzz} --shrink-budget 0"))
        .exits(2)
        .warns("check.py fails");
}

#[test]
fn with_no_judge_at_all_undefined_behaviour_is_a_finding() {
    let Some(user) = player("overflow") else {
        return;
    };
    let finding = user
        .run("fuzz sol.cpp --generator big.py --seed 1 --json")
        .finding();
    assert!(text(&finding["detail"]).contains("sol.cpp:3: signed integer overflow"));
    assert!(smallest(&finding).len() < 50, "{}", smallest(&finding));
    let replay = text(&finding["replay"]);
    assert!(replay.ends_with(".json --solver sol.cpp"), "{replay}");
    user.shell(replay).exits(1);

    user.write(
        "sol.cpp",
        user.read("sol.cpp").replace("int s=", "long long s="),
    );
    user.shell(replay).exits(0);
    user.run("fuzz sol.cpp --generator gen.py --cases 5")
        .exits(0)
        .prints("no answer was checked");
}

#[test]
fn a_brute_force_is_spared_the_large_cases_and_the_solution_is_not() {
    let Some(user) = player("overflow") else {
        return;
    };
    let summing = |large: &str| {
        format!("import time\nif int(input()) > 99: {large}\nprint(sum(map(int, input().split())))")
    };
    user.write(
        "big.py",
        "import sys\nprint(60000)\nprint(' '.join(sys.argv[1:2] * 60000))",
    )
    .write("brute.py", summing("assert False"))
    .write("sol.py", summing("time.sleep(99)"));
    let fuzz = format!(
        "fuzz sol.py {USUAL} --generator big.py --cases 12 --shrink-budget 0 --no-known --json"
    );
    assert_eq!(
        user.run(&format!("{fuzz} --time-limit 300ms")).finding()["kind"],
        "timeout"
    );

    user.write("sol.py", summing("pass"));
    let unanswered =
        |jobs| user.run(&format!("{fuzz} -j {jobs}")).exits(0).json()["unanswered"].take();
    let serial = unanswered(1);
    assert!(serial.as_u64() > Some(2));
    assert_eq!(serial, unanswered(3));
}

#[test]
fn a_brute_force_that_overflows_on_a_large_case_blames_nobody() {
    let Some(user) = player("overflow") else {
        return;
    };
    user.write("right.py", "input()\nprint(sum(map(int, input().split())))");
    user.run("fuzz right.py --reference sol.cpp --generator big.py --cases 1 --shrink-budget 0")
        .exits(2)
        .prints("in doubt: wrong-answer of right.py")
        .warns("undefined behaviour at sol.cpp:");
}
