use crate::user::{OPEN_MAZE, User};

/// Ends on turn 38, by a stack that a bounce makes.
const GAME: &str = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 2 4\n4 2 2\n2 2 4\n3 1 3\n";
const LOST_MAZE: &str =
    "........\n........\n........\n........\n........\n###.....\n........\n........\n";

#[test]
fn input_as_people_save_it_gives_the_same_answer() {
    let user = User::new();
    for (puzzle, input, answer) in [("stacking", GAME, "38\n"), ("maze", LOST_MAZE, "0\n")] {
        let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for form in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into_bytes(),
            input.replace('\n', "\r").into_bytes(),
            input
                .replace(' ', "\t")
                .replace('\n', "\n\n    ")
                .into_bytes(),
            input.replace(' ', "\u{a0}").trim_end().into(),
        ] {
            assert_eq!(
                user.pipe(&format!("solve {puzzle}"), form).exits(0).stdout,
                answer
            );
        }
    }
}

#[test]
fn bad_input_names_the_file_and_line() {
    let user = User::new();
    user.write("game.txt", GAME.replace("4 2 2", "4 2 5"));
    user.run("solve 17837 game.txt")
        .exits(2)
        .warns("game.txt: line 7: found \"5\", expected a direction from 1 to 4");
    user.pipe("solve maze", "\x1b[2J")
        .exits(2)
        .warns("found '\\u{1b}'");
}

#[test]
fn endless_input_is_refused_without_being_read_whole() {
    User::new()
        .run("solve maze /dev/zero")
        .exits(2)
        .warns("larger than the limit of 1 MiB");
}

#[test]
fn a_wall_on_the_start_is_answered_with_a_warning_but_never_saved() {
    let (user, input) = (User::new(), format!("{}#.......\n", &OPEN_MAZE[9..]));
    assert_eq!(
        user.pipe("solve maze", &input)
            .exits(0)
            .warns("the judge never asks")
            .stdout,
        "0\n"
    );
    user.pipe("corpus add maze", &input)
        .exits(2)
        .warns("the judge never asks");
}
