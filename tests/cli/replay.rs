use crate::user::{User, project, text};

#[test]
fn a_program_that_only_the_file_names_is_never_run() {
    let user = User::new();
    let finding = user
        .run("fuzz maze --command 'sh -c \"touch ran; echo 7\"' --shrink-budget 5 --json")
        .finding();
    std::fs::remove_file(user.path("ran")).unwrap();
    user.run("replay")
        .exits(2)
        .prints(text(&finding["input"]))
        .prints(text(&finding["replay"]));

    // Nor when the file passes it off as a built-in.
    let file = text(&finding["file"]);
    user.write(file, user.read(file).replace("\"command\"", "\"built-in\""));
    user.run("replay").exits(2).prints("not run");
    assert!(!user.path("ran").exists());
    user.run(text(&finding["replay"]).strip_prefix("boardfuzz ").unwrap())
        .exits(1);
}

#[test]
fn bad_files_are_named_and_the_rest_still_run() {
    let user = User::new();
    let file = user.run("fuzz maze no-diagonals --json").finding()["file"].take();
    let whole = user.read(text(&file));
    user.write("corpus/found/cut.json", &whole[..whole.len() / 2])
        .write("corpus/found/future.json", "{\"format\": 2, \"cases\": []}")
        .write(
            "corpus/found/illegal.json",
            whole.replace("........", "...."),
        );
    for (line, rest) in [
        ("replay --solver optimized", "1 agreed"),
        ("fuzz maze --cases 10", "10 generated"),
    ] {
        user.run(line)
            .exits(2)
            .warns("cut.json is damaged")
            .warns("future.json has format 2")
            .warns("illegal.json: line")
            .prints(rest);
    }
}

#[test]
fn nothing_to_replay_is_not_a_pass() {
    let user = User::new();
    user.run("replay .").exits(2).warns("no saved case");
    user.run("replay gone.json").exits(2).warns("gone.json");
}

#[test]
fn a_solver_is_not_blamed_for_another_puzzles_cases() {
    let user = User::new();
    user.run("fuzz maze no-diagonals").exits(1);
    user.run("fuzz stacking needs-five").exits(1);
    user.run("replay --solver above-walls")
        .exits(2)
        .warns("--puzzle");
    user.run("replay --solver above-walls --puzzle 16954")
        .exits(0);
    assert_eq!(user.run("replay --json").exits(1).json()["reproduced"], 2);
}

#[test]
fn a_corpus_of_format_1_still_opens_whole() {
    let (user, corpus) = (User::new(), project("tests/fixtures/format-1/corpus"));
    let listed = user
        .run(&format!("corpus list --json --corpus '{corpus}'"))
        .exits(0)
        .json();
    assert_eq!(listed["count"], 2);
    let finding = user.run(&format!("replay '{corpus}' --json")).finding();
    assert_eq!(
        (
            text(&finding["solver"]),
            text(&finding["expected"]),
            text(&finding["actual"])
        ),
        ("cannot-stand-still", "1", "0")
    );
    user.run(&format!("replay '{corpus}' --solver reference"))
        .exits(0)
        .prints("2 agreed");
}

#[test]
fn the_number_in_a_programs_path_keeps_other_puzzles_cases_from_it() {
    let user = User::new();
    user.run("fuzz maze no-diagonals").exits(1);
    user.write("17837.py", "print(-1)")
        .run("replay --solver 17837.py")
        .exits(2)
        .warns("no saved case");
}

#[test]
fn what_is_plainly_no_corpus_file_is_not_read_whole() {
    User::new()
        .run("replay /dev/zero")
        .exits(2)
        .warns("/dev/zero is damaged");
}
