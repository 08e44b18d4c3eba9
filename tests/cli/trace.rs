use crate::user::{User, project, text};

const GAME: &str = "4 4\n0 0 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0\n2 1 1\n2 2 3\n4 4 1\n4 1 4\n";
const STUCK: &str = "4 4\n0 2 2 0\n2 0 0 2\n2 0 0 2\n0 2 2 0\n1 1 1\n1 4 2\n4 1 3\n4 4 4\n";

fn turn_1000(user: &User) -> String {
    let known = user
        .run(&format!(
            "corpus list --json --corpus '{}'",
            project("corpus/known/stacking")
        ))
        .json();
    let longest = known["cases"]
        .as_array()
        .unwrap()
        .iter()
        .rfind(|case| case["expected"] == "1000");
    text(&longest.unwrap()["input"]).to_owned()
}

#[test]
fn a_lost_maze_shows_the_second_in_which_it_is_lost() {
    let maze = "........\n........\n........\n........\n........\n###.....\n........\n........\n";
    let user = User::new();
    user.pipe("trace maze", maze)
        .exits(0)
        .prints("xxx")
        .prints("answer 0: the last cell is lost in second 2");
    assert_eq!(
        user.pipe("trace maze --plain", maze).stdout,
        "second 1: (8,1) (8,2)\nsecond 2:\nanswer 0\n"
    );
}

#[test]
fn a_game_has_a_line_for_each_move_in_words_or_plain() {
    let user = User::new();
    user.pipe("trace stacking", GAME).exits(0).prints(
        "turn 1  piece 1 moves to (2,2): the stack is now 2 1\n        piece 2 carries 1 to (1,2)",
    );
    let plain = user.pipe("trace stacking --plain --turns 1", GAME).stdout;
    assert!(
        plain
            .starts_with("1 1 2 2 1 : 2 1\n1 2 1 2 3 : 2 1\n1 3 4 3 2 : 3\n1 4 3 1 3 : 4\nanswer "),
        "{plain}"
    );
    user.pipe("trace 17780", STUCK)
        .prints("answer -1: the game never ends: turns 1 to 2 repeat for ever");
}

#[test]
fn a_long_game_shows_its_ends_or_any_range_within_80_plain_columns() {
    let user = User::new();
    let game = turn_1000(&user);
    let ends = user
        .pipe("trace stacking", &game)
        .exits(0)
        .prints("turn 1 ")
        .prints("--turns 4-997")
        .prints("turn 1000 ")
        .stdout;
    assert!(!ends.contains("turn 500 "));
    let all = user
        .pipe("trace stacking --turns all", &game)
        .prints("turn 500 ")
        .stdout;
    assert!(
        all.lines()
            .chain(ends.lines())
            .all(|line| line.len() <= 80 && line.is_ascii() && !line.contains('\x1b'))
    );
    assert!(
        !user
            .pipe("trace stacking --turns 500-501", &game)
            .prints("turn 501 ")
            .stdout
            .contains("turn 502")
    );
    user.pipe("trace stacking --turns 1001", &game)
        .exits(2)
        .warns("which is 1000");
}

#[test]
fn no_color_wins_over_a_forced_terminal() {
    let user = User::new();
    user.write("game", GAME);
    let is_coloured = |variables: &[&str]| {
        let mut trace = user.command("trace stacking game");
        trace
            .env_remove("NO_COLOR")
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_saved_case_is_traced_with_its_departure_and_diagnosis() {
    let user = User::new();
    let file = user.run("fuzz stacking red-after-bounce --json").finding()["file"].take();
    let run = user
        .run(&format!("trace {file}"))
        .exits(0)
        .prints("behaves like `red-after-bounce`");
    let before_the_mark = run
        .stdout
        .split("\n!! ")
        .next()
        .unwrap()
        .lines()
        .last()
        .unwrap();
    assert!(
        before_the_mark.contains("bounces and carries") && before_the_mark.contains("onto red"),
        "{}",
        run.stdout
    );
}

#[test]
fn the_page_is_small_and_holds_other_peoples_text_as_data() {
    let user = User::new();
    let record = serde_json::json!({
        "format": 1,
        "puzzle": "stacking",
        "solver": "</script><b>/* script */",
        "input": turn_1000(&user),
        "expected": "1000",
        "actual": "<!--",
    });
    user.write("case.json", record.to_string())
        .run("trace case.json --html page.html")
        .exits(0);
    let page = user.read("page.html");
    assert!(page.len() < 2_000_000 && page.matches("</script>").count() == 2);
    assert!(
        !page.contains("<b>")
            && !page.contains("<!--")
            && !page.contains("http:")
            && !page.contains("https:")
    );
}
