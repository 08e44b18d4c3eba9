use crate::user::{OPEN_MAZE, User, text};

#[test]
fn added_cases_are_listed_run_first_and_exported() {
    let user = User::new();
    user.write("mine.txt", OPEN_MAZE.replace('\n', "\r\n"))
        .write("bad.txt", "?");
    let known = |user: &User| {
        user.run("fuzz maze --cases 0 --json").json()["known"]
            .as_u64()
            .unwrap()
    };
    let before = known(&user);
    user.run("corpus add maze bad.txt mine.txt mine.txt")
        .exits(2)
        .warns("bad.txt: line 1");
    assert_eq!(known(&user), before + 1);
    assert_eq!(user.run("corpus list").exits(0).stdout.lines().count(), 1);

    user.run("corpus export test").exits(0);
    let files = user.files("test");
    assert_eq!(files[0].replace(".in", ".out"), files[1]);
    assert_eq!(
        [
            user.read(&format!("test/{}", files[0])),
            user.read(&format!("test/{}", files[1]))
        ],
        [OPEN_MAZE, "1\n"]
    );
}

#[test]
fn merging_drops_duplicates_and_is_safe_to_repeat() {
    let user = User::new();
    let shrunk = user
        .run("fuzz maze no-diagonals --no-known --seed 1 --corpus b --json")
        .finding();
    user.run("fuzz maze no-diagonals --no-known --seed 1 --corpus a --shrink-budget 0")
        .exits(1);
    user.run("fuzz stacking needs-five --corpus b").exits(1);
    user.run("corpus merge a b").exits(0);
    assert_eq!(
        user.run("corpus merge b a corpus/found --json")
            .exits(0)
            .json()["count"],
        0
    );
    let mut in_b = user.files("b");
    in_b.retain(|name| name.ends_with(".json"));
    assert_eq!(user.saved_cases(), in_b);
    assert_eq!(
        user.read(&text(&shrunk["file"]).replacen('b', "corpus/found", 1)),
        user.read(text(&shrunk["file"]))
    );
    user.run("corpus merge nowhere").exits(2).warns("nowhere");
}

#[test]
fn a_strangers_file_cannot_choose_where_it_is_written() {
    let user = User::new();
    user.write(
        "theirs/x.json",
        r#"{"format": 1, "puzzle": "../../out", "input": "", "expected": ""}"#,
    );
    user.run("corpus merge theirs").exits(0);
    assert_eq!(user.saved_cases().len(), 1);
}

#[test]
fn finding_an_input_again_keeps_the_case_that_it_once_shrank_to() {
    let user = User::new();
    let first = user
        .run("fuzz maze no-diagonals --no-known --seed 1 --json")
        .finding();
    assert_ne!(first["input"], first["original_input"]);
    let again = user
        .run("fuzz maze no-diagonals --shrink-budget 0 --json")
        .finding();
    assert_eq!(
        (&again["file"], &again["input"]),
        (&first["file"], &first["original_input"])
    );
    assert!(
        user.read(text(&first["file"]))
            .contains(&first["input"].to_string())
    );
}

#[test]
fn export_does_not_trust_a_files_answer() {
    let user = User::new();
    let file = user.pipe("corpus add maze --json", OPEN_MAZE).json()["cases"][0]["file"].take();
    user.write(
        text(&file),
        user.read(text(&file)).replace("\"1\"", "\"0\""),
    );
    user.run("corpus export test").exits(0);
    assert_eq!(user.read(&format!("test/{}", user.files("test")[1])), "1\n");
    user.run("corpus export test --puzzle mze")
        .exits(2)
        .warns("no case of `mze`");
}
