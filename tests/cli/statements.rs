//! Cases from a statement or from the samples alone, and what is said of a guess.

use crate::user::{User, lacks, text};

const RIGHT: &str = "input()
a = list(map(int, input().split()))
best = run = a[0]
for x in a[1:]:
    run = max(x, run + x)
    best = max(best, run)
print(best)
";

const PROMISE: &str = "It is guaranteed that the answer is a perfect square.\n";

/// The README's example: `sol.py` is wrong where every number is negative.
fn user() -> Option<User> {
    let user = User::with_copy_of("examples/statement");
    user.write("right.py", RIGHT);
    (!lacks("python3")).then_some(user)
}

fn without_statement() -> Option<User> {
    let user = user()?;
    user.shell("rm statement.txt").exits(0);
    Some(user)
}

fn add_to_statement(user: &User, sentences: &str) {
    user.write("statement.txt", user.read("statement.txt") + sentences);
}

#[test]
fn a_statement_beside_the_solver_gives_a_stated_counterexample() {
    let Some(user) = user() else { return };
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    assert_eq!(finding["input"], "1\n-1\n");
    assert_eq!(finding["legality"], "stated");
    assert_eq!(finding["derived_from"], "the statement");
    assert!(finding["to_check"].is_null());
    user.shell(text(&finding["replay"])).exits(1);
    user.run("fuzz right.py --cases 16")
        .exits(0)
        .prints("no disagreement");
}

#[test]
fn what_describe_prints_gives_the_same_cases() {
    let Some(user) = user() else { return };
    let original = |line: &str| {
        let line = format!("{line} --seed 5 --no-known --shrink-budget 0 --json");
        user.run(&line).finding()["original_input"].take()
    };
    let printed = user.run("describe").exits(0).stdout;
    assert_eq!(
        user.run("describe --statement statement.txt").stdout,
        printed
    );
    user.write("kept.txt", printed);
    assert_eq!(
        original("fuzz sol.py --reference brute.py --format kept.txt"),
        original("fuzz sol.py")
    );
}

#[test]
fn a_sentence_that_is_not_understood_makes_the_finding_guessed() {
    let Some(user) = user() else { return };
    add_to_statement(&user, PROMISE);
    user.run("describe")
        .exits(0)
        .prints("perfect square  # guessed");
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    assert_eq!(finding["legality"], "guessed");
    assert!(text(&finding["to_check"]).contains("perfect square"));
    user.run("fuzz sol.py")
        .exits(1)
        .warns("perfect square")
        .prints("guessed:  check");
    user.shell(text(&finding["replay"]))
        .exits(1)
        .prints("guessed:  check");
}

#[test]
fn a_saved_guess_is_settled_by_a_description() {
    let Some(user) = without_statement() else {
        return;
    };
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    assert_eq!(finding["legality"], "guessed");
    assert_eq!(finding["derived_from"], "the examples");
    user.write("format.txt", "n\na[n]\n---\n1 <= n <= 9\n-9 <= a <= 9\n");
    let stated = user
        .run("fuzz sol.py --cases 0 --corpus corpus/found --json")
        .finding();
    assert_eq!(stated["legality"], "stated");

    user.shell("rm -r corpus format.txt").exits(0);
    user.run("fuzz sol.py --seed 1").exits(1);
    user.write(
        "format.txt",
        "n\na[n]\n---\n1 <= n <= 9\n-9 <= a <= 9\na_1 > 0\n",
    );
    user.run("fuzz sol.py --cases 50")
        .exits(0)
        .prints("skipped 1 saved case");
}

#[test]
fn a_counterexample_stays_as_close_to_the_samples_as_it_can() {
    let Some(user) = without_statement() else {
        return;
    };
    user.write(
        "capped.py",
        RIGHT.replace("print(best)", "print(min(best, 6))"),
    );
    let close = user
        .run("fuzz capped.py --seed 1 --corpus one --json")
        .finding();
    assert!(text(&close["input"]).starts_with("5\n"), "{close}");

    user.write(
        "short.py",
        RIGHT.replace("print(best)", "print(best + (len(a) == 1))"),
    );
    let far = user
        .run("fuzz short.py --seed 1 --cases 400 --corpus two --json")
        .finding();
    assert!(
        text(&far["to_check"]).ends_with("on line 1: n is 1"),
        "{far}"
    );
}

#[test]
fn a_guess_that_the_reference_cannot_answer_blames_nobody() {
    let Some(user) = without_statement() else {
        return;
    };
    let strict = RIGHT.replace("best = run", "assert a[0] > 0\nbest = run");
    user.write("brute.py", &strict).write("right.py", &strict);
    let run = user
        .run("fuzz right.py --cases 40 --seed 1 --json")
        .exits(0)
        .json();
    assert!(run["unchecked"].as_u64() > Some(0), "{run}");
}

#[test]
fn a_generators_finding_keeps_its_legal_input_under_a_guessed_statement() {
    let Some(user) = user() else { return };
    add_to_statement(&user, PROMISE);
    user.write(
        "gen.py",
        "import sys\nprint(3)\nprint(-5, -6, -1 - int(sys.argv[1]) % 900)\n",
    );
    let finding = user
        .run("fuzz sol.py --no-derived --seed 1 --json")
        .finding();
    assert_eq!(finding["vouched_by"], "generator");
    assert_eq!(finding["smaller"], "1\n-1\n");
}

#[test]
fn a_description_that_rejects_a_sample_is_never_used() {
    let Some(user) = user() else { return };
    user.write(
        "statement.txt",
        user.read("statement.txt").replace("(1 ≤ n", "(7 ≤ n"),
    );
    let run = user.run("fuzz sol.py --seed 1 --json");
    assert_eq!(run.finding()["legality"], "guessed");
    user.write(
        "format.txt",
        "n\na[n]\n---\n7 <= n <= 9  # guessed\n-9 <= a <= 9\n",
    );
    user.run("fuzz right.py --corpus other")
        .exits(2)
        .warns("sample-1.in")
        .warns("n is 5");
}

#[test]
fn with_no_way_to_make_an_input_a_run_says_that_only_the_samples_ran() {
    let Some(user) = without_statement() else {
        return;
    };
    user.write("brute.py", "print(5)")
        .write("right.py", "print(2 + 3)");
    user.write("test/sample-1.in", "50\n1 2 3\n")
        .write("test/sample-2.in", "70\n4 5\n");
    let run = user
        .run("fuzz right.py")
        .exits(0)
        .prints("only 2 samples ran")
        .prints("\n  ---\n");
    assert!(!run.stdout.contains("agreed"), "{run:?}");
    user.run("describe")
        .exits(2)
        .prints("---")
        .warns("not complete");
}

#[test]
fn a_statement_brings_its_samples_and_limits() {
    let Some(user) = user() else { return };
    let (statement, heading) = (
        user.read("statement.txt"),
        "time limit per test: 3 seconds\n\n",
    );
    let sample = "\n## Sample Input 1\n```\n2\n-4 -7\n```\n## Sample Output 1\n```\n-4\n```\n";
    user.write("problem.md", format!("{heading}{statement}{sample}"));
    user.shell("rm -r statement.txt test brute.py").exits(0);
    let run = user
        .run("fuzz sol.py --statement problem.md --json")
        .exits(1)
        .json();
    assert_eq!(run["findings"][0]["vouched_by"], "sample");
    user.shell(text(&run["findings"][0]["replay"])).exits(1);
    let limit = |line: &str| user.run(line).json()["solvers"][0]["limit_ms"].as_f64();
    let stated = limit("fuzz right.py --statement problem.md --corpus a --cases 1 --json");
    user.write("problem.md", format!("{statement}{sample}"));
    assert!(stated > limit("fuzz right.py --statement problem.md --corpus b --cases 1 --json"));
}

#[test]
fn a_statement_that_cannot_be_read_stops_the_run_only_if_it_was_named() {
    let Some(user) = without_statement() else {
        return;
    };
    user.write("statement.pdf", b"%PDF-1.7\n\0\x01\x02");
    user.run("fuzz sol.py --seed 1").exits(1).warns("PDF");
    user.run("fuzz sol.py --statement statement.pdf")
        .exits(2)
        .warns("PDF");
}

#[test]
fn a_validator_in_any_language_has_the_last_word() {
    let Some(user) = without_statement() else {
        return;
    };
    user.write(
        "validator.py",
        "assert int(input()) % 2 == 1\nassert int(input().split()[0]) != -1\n",
    );
    for (description, voucher) in [
        ("", "validator"),
        ("n\na[n]\n---\n1 <= n <= 9\n-9 <= a <= 9\n", "description"),
    ] {
        if !description.is_empty() {
            user.write("format.txt", description);
        }
        let finding = user.run("fuzz sol.py --seed 1 --no-known --json").finding();
        assert_eq!(finding["input"], "1\n-2\n");
        assert_eq!(finding["vouched_by"], voucher);
    }
    user.run("fuzz right.py --exhaustive 2")
        .exits(0)
        .prints("(3 inputs)");
}

#[test]
fn a_ctd_file_describes_the_input() {
    let Some(user) = without_statement() else {
        return;
    };
    let script = "INT(2, 9, n) NEWLINE\nREP(n, SPACE) INT(-5, 5) END NEWLINE\nEOF\n";
    user.write("input.ctd", script);
    let line = "fuzz sol.py --reference brute.py --validator input.ctd --seed 1 --json";
    let finding = user.run(line).finding();
    assert_eq!(finding["input"], "2\n-1 -1\n");
    assert_eq!(finding["legality"], "stated");
    user.write("COPY.CTD", script)
        .run("describe --validator COPY.CTD")
        .exits(0)
        .prints("2 <= n <= 9");
}

#[test]
fn describe_infers_from_a_generator_and_marks_each_guess() {
    if lacks("python3") {
        return;
    }
    let user = User::with_copy_of("examples/stress");
    let printed = user.run("describe --generator gen.py").exits(0).stdout;
    assert_eq!(
        printed,
        "n\na[n]\n---\n1 <= n <= 8  # guessed\n-9 <= a <= 9  # guessed\n"
    );
    User::new().run("describe").exits(2).warns("--statement");
}

#[test]
fn a_replay_heeds_a_description_that_was_corrected_since() {
    let Some(user) = user() else { return };
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    user.shell("boardfuzz describe > format.txt").exits(0);
    user.shell(text(&finding["replay"])).exits(1);

    let described = user.read("format.txt");
    user.write("format.txt", format!("{described}a_1 > 0  # guessed\n"));
    user.shell(text(&finding["replay"]))
        .exits(1)
        .prints("guessed:");
    user.write("format.txt", format!("{described}a_1 > 0\n"));
    user.shell(text(&finding["replay"]))
        .exits(2)
        .warns("a_1 > 0");
}

#[test]
fn each_problem_of_a_folder_has_its_own_statement() {
    let Some(user) = user() else { return };
    let script = "mv sol.py b.py; cp brute.py a_brute.py; mv brute.py b_brute.py; rm -r test";
    user.shell(script).exits(0);
    user.run("fuzz b.py").exits(2).warns("no inputs");
    user.write("b_statement.txt", user.read("statement.txt"));
    user.run("fuzz b.py --seed 1")
        .exits(1)
        .warns("b_statement.txt as the statement");
}

#[test]
fn a_reference_that_answers_only_the_samples_gives_no_pass() {
    let Some(user) = user() else { return };
    user.write(
        "brute.py",
        "assert input() == '5' and input().startswith('2 -3')\nprint(5)",
    );
    user.run("fuzz right.py --cases 30 --seed 1")
        .exits(2)
        .warns("answered no generated case");
}

#[test]
fn a_generator_that_breaks_the_statement_is_named() {
    let Some(user) = user() else { return };
    user.write(
        "gen.py",
        "import sys\nprint(1)\nprint(10**10 + int(sys.argv[1]))\n",
    );
    user.run("fuzz right.py --cases 5")
        .exits(0)
        .warns("the generator prints an input that it forbids");
}

#[test]
fn an_output_that_differs_is_in_doubt_where_the_statement_allows_several() {
    let Some(user) = user() else { return };
    add_to_statement(&user, "Output\nIf there are several, print any of them.\n");
    user.run("fuzz sol.py --seed 1 --cases 16")
        .exits(2)
        .prints("in doubt")
        .prints("print any of");
    user.run("fuzz right.py --cases 16").exits(0);
    user.run("fuzz sol.py --seed 1 --exact").exits(1);
}

#[test]
fn the_statements_tolerance_applies() {
    let Some(user) = user() else { return };
    user.write(
        "near.py",
        RIGHT.replace("print(best)", "print(best + 1e-5)"),
    );
    add_to_statement(&user, "Output\nThe absolute error may be $10^{-4}$.\n");
    user.run("fuzz near.py --cases 16").exits(0);
    user.run("fuzz near.py --cases 16 --tolerance 1e-9")
        .exits(1);
}

#[test]
fn the_replay_of_a_generators_case_keeps_the_statements_tolerance() {
    let Some(user) = user() else { return };
    add_to_statement(&user, "Output\nThe absolute error may be $10^{-4}$.\n");
    user.write(
        "gen.py",
        "import sys\nprint(1)\nprint(-1 - int(sys.argv[1]) % 99)\n",
    );
    let finding = user
        .run("fuzz sol.py --seed 1 --no-derived --json")
        .finding();
    user.shell(text(&finding["replay"])).exits(1);
    user.write("sol.py", RIGHT.replace("print(best)", "print(best + 1e-5)"));
    user.shell(text(&finding["replay"])).exits(0);
}
