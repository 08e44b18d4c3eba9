use std::process::Stdio;

use crate::user::{User, finish, text};

#[test]
fn correct_solvers_pass_and_leave_nothing_behind() {
    let user = User::new();
    for line in [
        "maze",
        "16954 above-walls reference optimized",
        "17837",
        "stacking-bottom",
    ] {
        let run = user
            .run(&format!("fuzz {line} --cases 1000 --seed 5 --verbose"))
            .exits(0);
        let run = run
            .prints("1,000 generated cases")
            .prints("seed 5")
            .prints("not a proof")
            .prints("exercised");
        assert!(!format!("{}{}", run.stdout, run.stderr).contains('\x1b'));
    }
    assert!(user.saved_cases().is_empty() && user.files(".tmp").is_empty());
}

#[test]
fn a_wrong_solver_is_caught_shrunk_saved_and_replayed() {
    let user = User::new();
    let run = user
        .run("fuzz maze cannot-stand-still --no-known --seed 2 --verbose")
        .exits(1);
    let run = run
        .prints("shrunk input (2 walls):\n........\n")
        .prints("expected: 1\nactual:   0\n");
    let command = run
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("replay:   boardfuzz "))
        .unwrap();
    user.run(command)
        .exits(1)
        .prints("wrong-answer: cannot-stand-still");
    user.run(&format!("{command} --solver optimized")).exits(0);
}

#[test]
fn the_thread_count_never_changes_the_result() {
    let outcome = |jobs: u32| {
        let line = format!(
            "fuzz maze missing-up missing-down-left optimized --no-known --cases 3000 --seed 4 --json -j {jobs}"
        );
        let mut document = User::new().run(&line).exits(1).json();
        document["seconds"].take();
        document["solvers"].take();
        document
    };
    let serial = outcome(1);
    assert_eq!(serial["findings"].as_array().unwrap().len(), 2);
    assert_eq!(outcome(2), serial);
    assert_eq!(outcome(7), serial);
}

#[test]
fn the_finding_is_the_lowest_failing_case_and_gen_prints_it() {
    let user = User::new();
    let document = user
        .run("fuzz stacking needs-exactly-four --no-known --seed 3 --json")
        .exits(1)
        .json();
    let (finding, cases) = (
        &document["findings"][0],
        document["cases"].as_u64().unwrap(),
    );
    assert_eq!(finding["index"], cases - 1);
    assert_eq!(
        user.run(&format!("gen stacking --seed 3 --index {}", cases - 1))
            .stdout,
        text(&finding["original_input"])
    );
    user.run(&format!(
        "fuzz stacking needs-exactly-four --no-known --seed 3 --cases {}",
        cases - 1
    ))
    .exits(0);
}

#[test]
fn coverage_counts_generated_cases_and_names_what_was_missed() {
    let user = User::new();
    let document = user
        .run("fuzz maze --cases 200 --profile tight --no-known --json")
        .exits(0)
        .json();
    assert_eq!(
        (
            &document["coverage"]["answer 1"],
            &document["coverage"]["answer 0"]
        ),
        (&200.into(), &0.into())
    );
    user.run("fuzz maze --cases 200 --profile tight --no-known --verbose")
        .prints("not exercised: answer 0");
}

#[test]
fn the_known_cases_catch_the_turn_limit_mistakes() {
    for (puzzle, mistake, expected) in [
        ("17837", "stops-after-turn-999", "1000"),
        ("17780", "plays-turn-1001", "-1"),
    ] {
        let finding = User::new()
            .run(&format!("fuzz {puzzle} {mistake} --cases 0 --json"))
            .finding();
        assert_eq!(finding["expected"], expected);
    }
}

#[test]
fn saved_findings_run_first_and_are_not_saved_twice() {
    let user = User::new();
    let first = user
        .run("fuzz maze missing-left --no-known --seed 1 --json")
        .finding();
    let again = user
        .run("fuzz maze missing-left --seed 2 --json")
        .exits(1)
        .json();
    assert_eq!(
        (&again["known"], &again["findings"][0]["file"]),
        (&1.into(), &first["file"])
    );
    assert_eq!(user.saved_cases().len(), 1);
    assert!(user.read(text(&first["file"])).contains("\"seed\": 1,"));
}

#[test]
fn a_finding_that_cannot_be_saved_is_printed_in_full() {
    let user = User::new();
    user.write("file", "");
    let run = user
        .run("fuzz maze no-diagonals --corpus file/corpus --json")
        .warns("cannot write file/corpus/");
    let stderr = run.stderr.clone();
    let finding = run.finding();
    assert!(finding["file"].is_null() && stderr.contains(text(&finding["input"])));
}

#[test]
fn usage_errors_name_their_cause() {
    let user = User::new();
    user.write("a.cpp", "").write("notes.md", "");
    for (line, cause) in [
        (
            "fuzz maez",
            "unknown puzzle `maez`; choose from: maze (16954)",
        ),
        ("fuzz maze optimised", "unknown solver `optimised`"),
        ("fuzz maze gone.cpp", "cannot read gone.cpp"),
        ("fuzz maze notes.md", "use --command"),
        ("fuzz a.cpp", "name the puzzle first"),
        ("fuzz maze --profile long", "unknown profile `long`"),
        ("fuzz maze --cases 0 --no-known", "nothing to run"),
        ("fuzz maze --cases 1 --forever", "cannot be used with"),
        ("fuzz maze --time soon", "such as 500ms"),
        ("search maze --turn 5", "no turns"),
    ] {
        user.run(line).exits(2).warns(cause);
    }
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let user = User::new();
    for (line, status) in [
        ("list", 0),
        ("completions zsh", 0),
        ("gen maze", 0),
        ("fuzz maze no-diagonals", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = user
            .command(line)
            .stdout(writer.try_clone().unwrap())
            .stderr(Stdio::from(writer))
            .spawn();
        finish(child.unwrap()).exits(status);
    }
    assert_eq!(user.saved_cases().len(), 1);
}

#[test]
fn search_prints_a_game_that_ends_on_the_turn_asked_for() {
    let user = User::new();
    let game = user
        .run("search stacking --turn 1000 --seed 1")
        .exits(0)
        .stdout;
    assert_eq!(user.pipe("solve stacking", game).stdout, "1000\n");
}

#[test]
fn list_names_what_the_other_commands_take() {
    let user = User::new();
    for puzzle in user.run("list --json").exits(0).json()["puzzles"]
        .as_array()
        .unwrap()
    {
        for profile in puzzle["profiles"].as_array().unwrap() {
            let input = user
                .run(&format!(
                    "gen {} --seed 1 --profile {}",
                    puzzle["number"], profile["name"]
                ))
                .exits(0)
                .stdout;
            user.pipe(
                &format!(
                    "solve {} --solver {}",
                    puzzle["name"], puzzle["mistakes"][0]["name"]
                ),
                input,
            )
            .exits(0);
        }
    }
}

#[test]
fn by_default_a_slow_program_gets_200_cases_or_the_summary_says_that_it_did_not() {
    let user = User::new();
    user.write("slow.sh", "sleep 0.02; exec boardfuzz solve maze");
    let run = user
        .run("fuzz maze --command 'sh slow.sh' --no-known -j 1")
        .exits(0);
    let (_, rest) = run.stdout.split_once("0 known and ").unwrap();
    let cases: u64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(cases < 200, run.stdout.contains("weak evidence"), "{run:?}");
    let (_, rest) = rest.split_once('(').unwrap();
    let seconds: f64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert!(cases >= 200 || seconds >= 60.0, "{run:?}");
}
