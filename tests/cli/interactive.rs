//! Problems in which the program talks to an interactor.

use crate::user::{User, lacks, text};

const FUZZ: &str = "fuzz sol.py --seed 1 --cases 6 --no-feedback --json";

fn player() -> Option<User> {
    (!lacks("python3")).then(|| User::with_copy_of("examples/interactive"))
}

fn edit(user: &User, file: &str, old: &str, new: &str) {
    let source = user.read(file);
    assert!(source.contains(old), "{old} is not in {file}");
    user.write(file, source.replace(old, new));
}

fn player_with_a_right_program() -> Option<User> {
    let user = player()?;
    edit(&user, "sol.py", "high - low > 1", "low < high");
    Some(user)
}

#[test]
fn a_wrong_guess_is_shrunk_shown_as_a_dialogue_and_replayed() {
    let Some(user) = player() else { return };
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    assert_eq!(finding["kind"], "wrong-answer");
    assert_eq!(finding["input"], "2 2\n");
    assert_eq!(text(&finding["dialogue"]).trim_end(), "<2\n>! 1");
    let replay = text(&finding["replay"]);
    user.shell(replay).exits(1).prints("the number was 2");
    edit(&user, "sol.py", "high - low > 1", "low < high");
    user.shell(replay).exits(0);
}

#[test]
fn a_program_that_does_not_flush_is_told_so_long_before_its_limit() {
    if !cfg!(target_os = "linux") || lacks("gcc") {
        return;
    }
    let Some(user) = player() else { return };
    let source = "#include <stdio.h>\nint main() { int n; char s[9]; scanf(\"%d\", &n); puts(\"? 1\"); scanf(\"%8s\", s); }";
    user.write("sol.c", source);
    // If the limit were waited for, this would not end.
    let finding = user
        .run("fuzz sol.c --seed 1 --time-limit 1h --shrink-budget 0 --json")
        .finding();
    assert_eq!(finding["kind"], "timeout");
    assert!(finding.to_string().contains("flush"), "{finding}");
}

#[test]
fn the_side_that_fails_first_is_blamed() {
    let Some(user) = player_with_a_right_program() else {
        return;
    };
    let right = user.read("sol.py");
    // The interactor then throws at the end of its input.
    user.write("sol.py", "input()\nraise KeyError");
    assert_eq!(user.run(FUZZ).finding()["kind"], "crash");
    // The program then throws at the end of its own.
    user.write(
        "sol.py",
        "print('!', int(input()) + 1, flush=True)\ninput()",
    );
    assert_eq!(user.run(FUZZ).finding()["kind"], "wrong-answer");

    user.write("sol.py", right);
    user.run(FUZZ).exits(0);
    edit(
        &user,
        "interactor.py",
        "    if mark",
        "    1 / 0\n    if mark",
    );
    let run = user.run(FUZZ).exits(2).warns("interactor.py fails");
    assert_eq!(run.json()["findings"], serde_json::json!([]));
}

#[test]
fn a_kattis_package_has_its_own_interactor_which_exits_with_42_or_43() {
    let Some(user) = player_with_a_right_program() else {
        return;
    };
    let interactor = user.read("interactor.py").replace(
        "0 if int(number) == secret else f\"the number was {secret}\"",
        "43 - (int(number) == secret)",
    );
    user.write("p/problem.yaml", "validation: custom interactive\n")
        .write("p/.timelimit", "5")
        .write("p/output_validators/judge/judge.py", interactor)
        .write("p/data/secret/1.in", "9 9\n")
        .write("p/data/secret/1.ans", "")
        .write("p/submissions/accepted/a.py", user.read("sol.py"))
        .write("p/submissions/wrong_answer/b.py", "input()\nprint('! 1')");
    let report = user.run("verify p --cases 0 --json").exits(0).json();
    assert_eq!(report["submissions"][1]["on_tests"], "wrong-answer");
}
