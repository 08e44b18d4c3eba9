//! `fuzz` with nothing but file names.

use crate::user::{User, lacks, text};

const SHORT: &str = "--cases 9 --shrink-budget 0 --no-known";

// In C, which is compiled once for all these tests and then starts at once.
const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }";
const GENERATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { printf(\"%ld\\n\", atol(v[1]) % 99); }";

fn with_files(names: &[&str]) -> Option<User> {
    let user = User::new();
    for name in names {
        let source = if name.contains("gen") {
            GENERATOR
        } else {
            ECHO
        };
        user.write(name, source);
    }
    (!lacks("gcc")).then_some(user)
}

#[test]
fn files_get_their_parts_by_name_whether_they_are_listed_or_lie_beside() {
    let Some(user) = with_files(&["d/sol.c", "d/brute.c", "d/gen.c", "d/b.c", "d/b_naive.c"])
    else {
        return;
    };
    for files in [
        "d/sol.c d/brute.c d/gen.c",
        "d/gen.c d/sol.c d/brute.c",
        "d/sol.c d/brute.c",
        "d/sol.c",
    ] {
        user.run(&format!("fuzz {files} {SHORT} --verbose"))
            .exits(0)
            .warns("taking d/brute.c as the reference, d/gen.c as the generator\n")
            .prints("d/sol.c agreed");
    }
    user.run(&format!("fuzz d/b.c {SHORT}"))
        .exits(0)
        .warns("d/b_naive.c as the reference");
    user.run(&format!("fuzz d/sol.c --generator d/gen.c {SHORT}"))
        .exits(0)
        .prints("no answer was checked");
}

#[test]
fn where_the_names_are_unclear_the_error_has_a_command_that_works() {
    let Some(user) = with_files(&["sol.c", "x.c", "y_gen.c", "brute.c", "slow.c"]) else {
        return;
    };
    for (files, command) in [
        (
            "sol.c x.c y_gen.c",
            "boardfuzz fuzz sol.c --reference x.c --generator y_gen.c",
        ),
        (
            "sol.c",
            "boardfuzz fuzz sol.c --reference brute.c --generator y_gen.c",
        ),
    ] {
        user.run(&format!("fuzz {files}")).exits(2).warns(command);
        user.shell(&format!("{command} {SHORT}")).exits(0);
    }
}

#[test]
fn a_built_in_puzzles_number_still_makes_every_file_a_solver() {
    let Some(user) = with_files(&["16954.c", "brute.c", "gen.c"]) else {
        return;
    };
    user.run(&format!("fuzz 16954.c brute.c {SHORT}"))
        .exits(1)
        .warns("fuzzing 16954.c, brute.c on maze");
}

#[test]
fn a_problem_is_found_by_its_number() {
    let Some(user) = with_files(&["2805.c", "1000.c"]) else {
        return;
    };
    user.run("fuzz 2805.c")
        .exits(2)
        .warns("git clone --depth 1 https://github.com/testcase-ac/testcase-ac");
    for clone in ["elsewhere", "testcase-ac"] {
        user.write(
            &format!("{clone}/testcase/boj/2805/correct.c"),
            user.read("2805.c"),
        )
        .write(&format!("{clone}/testcase/boj/2805/generator.c"), GENERATOR);
    }
    for (operands, clone) in [
        ("2805.c", "testcase-ac"),
        ("2805 1000.c", "testcase-ac"),
        ("2805.c --problems elsewhere", "elsewhere"),
    ] {
        user.run(&format!("fuzz {operands} {SHORT}"))
            .exits(0)
            .warns(&format!(
                "taking problem 2805 from {clone}/testcase/boj/2805"
            ));
    }
    user.run("fuzz 1000.c")
        .exits(2)
        .warns("testcase-ac/testcase/boj does not have it");
}

#[test]
fn samples_run_first_and_alone_they_make_a_sample_tester() {
    let Some(user) = with_files(&["sol.c"]) else {
        return;
    };
    user.write("test/sample-1.in", "1\r\n")
        .write("test/sample-1.out", "1\r\n");
    user.write("test/sample-2.in", "200")
        .write("test/sample-2.ans", "200");
    user.run("fuzz sol.c")
        .exits(0)
        .prints("in 2 known and 0 generated");

    user.write("sol.c", ECHO.replace(", n)", ", n % 100)"));
    let finding = user.run("fuzz sol.c --json").finding();
    assert_eq!(
        (text(&finding["input"]), text(&finding["expected"])),
        ("200\n", "200")
    );
    user.shell(text(&finding["replay"])).exits(1);

    user.write("gen.c", GENERATOR).write("brute.c", ECHO);
    let fuzz = "fuzz sol.c --reference brute.c --generator gen.c --shrink-budget 0";
    user.run(fuzz).exits(1).prints("known case sample-2.in");
    user.write("brute.c", ECHO.replace(", n)", ", 0)"));
    user.run(fuzz)
        .exits(2)
        .warns("brute.c is broken: it contradicts test/sample-1.out");
}
