//! The search that is guided by what a program does.

use serde_json::{Value, json};

use crate::user::{User, lacks, program, text, wait_until};

fn with(fixture: &str, tool: &str) -> Option<User> {
    (!lacks("gcc") && !lacks(tool))
        .then(|| User::with_copy_of(&format!("tests/fixtures/feedback/{fixture}")))
}

fn mend(user: &User, file: &str) {
    user.write(file, user.read(file).replace(">= 765432101", "> 765432101"));
}

/// All that a campaign has learned and counted, but for the clock.
fn state(user: &User, campaign: &str) -> Value {
    let mut checkpoint: Value =
        serde_json::from_str(&user.read(&format!("{campaign}/checkpoint.json"))).unwrap();
    checkpoint["search"]["last_new_behaviour"]["seconds"].take();
    json!([
        checkpoint["search"],
        checkpoint["counts"],
        checkpoint["cases"]
    ])
}

/// Each program is also unsteady in a way of its language, as by reading the clock.
fn is_guided_alike_on_any_threads(file: &str, tool: &str) {
    let Some(user) = with("boundary", tool) else {
        return;
    };
    let line = format!("fuzz {file} --seed 1 --shrink-budget 0 --json");
    let finding = user.run(&format!("{line} --cases 3000")).finding();
    assert_eq!(
        [&finding["expected"], &finding["origin"]],
        ["within", "mutated"]
    );
    user.shell(text(&finding["replay"])).exits(1);

    mend(&user, file);
    let run = |jobs| {
        let flags = format!("--no-known --cases 560 -j {jobs} --campaign c{jobs}");
        user.run(&format!("{line} {flags}")).exits(0).json()
    };
    let [report, _] = [1, 3].map(run);
    assert_eq!(state(&user, "c1"), state(&user, "c3"));
    let source = user.read(file);
    let mut lines = (1..).zip(source.lines());
    let (unreached, _) = lines.find(|(_, line)| line.contains("unreached")).unwrap();
    assert_eq!(report["solvers"][0]["unreached_lines"], json!([unreached]));
}

#[test]
fn cpp_is_guided() {
    is_guided_alike_on_any_threads("sol.cpp", "g++");
}

#[test]
fn rust_is_guided() {
    is_guided_alike_on_any_threads("sol.rs", "rustc");
}

#[test]
fn python_is_guided() {
    is_guided_alike_on_any_threads("sol.py", "python3");
}

#[test]
fn java_is_guided() {
    is_guided_alike_on_any_threads("Main.java", "javac");
}

#[test]
fn node_is_guided() {
    is_guided_alike_on_any_threads("sol.cjs", "node");
}

#[test]
fn without_feedback_the_boundary_is_missed_and_a_campaign_keeps_to_how_it_began() {
    let Some(user) = with("boundary", "g++") else {
        return;
    };
    let line = "fuzz sol.cpp --seed 1 --json";
    user.run(&format!(
        "{line} --cases 400 --no-feedback --campaign blind"
    ))
    .exits(0);
    let report = user
        .run(&format!("{line} --cases 3000 --campaign blind"))
        .exits(0)
        .json();
    assert!(report["search"].is_null());

    user.run(&format!("{line} --cases 10 --campaign guided"))
        .exits(0);
    let run = user.run(&format!(
        "{line} --cases 20 --campaign guided --no-feedback"
    ));
    run.exits(2).warns("--no-feedback");
}

#[test]
fn a_killed_search_resumes_to_what_an_unbroken_one_learns() {
    let Some(user) = with("boundary", "g++") else {
        return;
    };
    mend(&user, "sol.cpp");
    let line = "fuzz sol.cpp --seed 2";
    let searched = || {
        let status = user.run("status killed --json");
        let status: Value = serde_json::from_str(&status.stdout).unwrap_or_default();
        status["cases"]
            .as_u64()
            .filter(|_| status["search"]["cases"].as_u64() > Some(0))
    };
    let mut done = None;
    for _ in 0..2 {
        let mut child = user.start(&format!("{line} --forever -j 1 --campaign killed"));
        wait_until(|| searched() > done);
        child.kill().unwrap();
        child.wait().unwrap();
        done = searched();
    }
    for campaign in ["killed", "unbroken"] {
        let cases = done.unwrap() + 300;
        user.run(&format!("{line} --cases {cases} --campaign {campaign}"))
            .exits(0);
    }
    assert_eq!(state(&user, "killed"), state(&user, "unbroken"));

    user.run(&format!("{line} --time 1ms --campaign killed --verbose"))
        .exits(0)
        .prints("the last new behaviour was seen")
        .prints("sol.cpp: the search never reached line 15");
}

#[test]
fn an_overflow_beside_a_right_answer_is_followed_up_or_else_named_on_the_last_line() {
    let Some(user) = with("overflow", "gcc") else {
        return;
    };
    let finding = user
        .run("fuzz sol.c --seed 1 --cases 3000 --json")
        .finding();
    assert_eq!(finding["actual"], "parallel");

    let harmless = user.read("sol.c").replace("\"parallel\"", "\"apart\"");
    user.write(
        "sol.c",
        harmless.replace("puts(", "volatile int area = a * d;\n    puts("),
    );
    let run = user.run("fuzz sol.c --seed 1 --cases 400").exits(0);
    let last_line = run.stdout.lines().last().unwrap();
    assert!(
        last_line.contains("sol.c:6 has undefined behaviour (signed integer overflow"),
        "{last_line}"
    );
}

#[test]
fn a_fix_that_only_fits_the_cases_is_refuted() {
    let Some(user) = with("boundary", "g++") else {
        return;
    };
    // `>` for the first `>=` mends what is found. What is left, no fresh case shows.
    let source = user.read("sol.cpp");
    user.write(
        "sol.cpp",
        source.replace("total >= 765432101", "n >= 12 || total >= 765432101"),
    );
    let fixes = |flags: &str| {
        let line = format!("fuzz sol.cpp --seed 1 --fix --fix-budget 4000 --json {flags}");
        user.run(&line).finding()["fixes"].take()
    };
    assert!(
        text(&fixes("--no-feedback --corpus blind")[0]["after"]).contains("total >= 765432101")
    );
    for fix in fixes("").as_array().unwrap() {
        assert!(
            !text(&fix["patch"]).contains("+    std::puts(n > 12 || total >= 765432101"),
            "{fix}"
        );
    }
}

#[test]
fn a_puzzle_is_searched_for_a_program_and_not_for_a_built_in_solver() {
    let Some(user) = with("boundary", "gcc") else {
        return;
    };
    user.write("maze.c", program("maze.c", &[]));
    let search = |solver: &str| {
        let line = format!("fuzz maze {solver} --seed 1 --cases 600 --json");
        user.run(&line).exits(0).json()["search"].take()
    };
    assert!(search("maze.c")["cases"].as_u64() > Some(50));
    assert!(search("optimized").is_null() && search("maze.c --profile tight").is_null());
}

#[test]
fn a_program_with_no_instrumented_build_is_guided_by_its_answers() {
    let Some(user) = with("boundary", "gcc") else {
        return;
    };
    user.write(
        "brute.c",
        user.read("brute.c").replace(
            "puts(total > 765432101 ? \"over\" : \"within\")",
            "printf(\"%lld\\n\", total % 999983)",
        ),
    );
    user.write(
        "wrong.c",
        user.read("brute.c")
            .replace("total % 999983", "total % 999983 % 999979"),
    );
    user.shell("gcc -w wrong.c -o wrong").exits(0);
    let finding = user
        .run("fuzz ./wrong --reference brute.c --format format.txt --seed 1 --cases 20000 --json")
        .finding();
    assert!(text(&finding["expected"]).starts_with("9999"));
}

#[test]
fn no_line_is_called_unreached_because_counting_was_cut_short_before_it() {
    let Some(user) = with("boundary", "python3") else {
        return;
    };
    mend(&user, "sol.py");
    user.write(
        "sol.py",
        format!(
            "for _ in range(250_000):\n    pass\n{}",
            user.read("sol.py")
        ),
    );
    let line = "fuzz sol.py --seed 1 --campaign c";
    let report = user
        .run(&format!("{line} --cases 310 --json"))
        .exits(0)
        .json();
    assert!(report["solvers"][0]["unreached_lines"].is_null());
    user.run(&format!("{line} --time 1ms --verbose"))
        .prints("only its answers guided the search");
}
