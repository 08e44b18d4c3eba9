//! `fuzz` with nothing but file names.

use crate::user::{User, lacks, text};

const SHORT: &str = "--cases 9 --shrink-budget 0 --no-known";

fn with_files(names: &[&str]) -> Option<User> {
    let user = User::new();
    for name in names {
        let source = if name.contains("gen") {
            "import sys\nprint(int(sys.argv[1]) % 99)"
        } else {
            "print(input())"
        };
        user.write(name, source);
    }
    (!lacks("python3")).then_some(user)
}

#[test]
#[ignore = "slow"]
fn files_get_their_parts_by_name_whether_they_are_listed_or_lie_beside() {
    let Some(user) = with_files(&[
        "d/sol.py",
        "d/brute.py",
        "d/gen.py",
        "d/b.py",
        "d/b_naive.py",
    ]) else {
        return;
    };
    for files in [
        "d/sol.py d/brute.py d/gen.py",
        "d/gen.py d/sol.py d/brute.py",
        "d/sol.py d/brute.py",
        "d/sol.py",
    ] {
        user.run(&format!("fuzz {files} {SHORT}"))
            .exits(0)
            .warns("taking d/brute.py as the reference, d/gen.py as the generator\n")
            .prints("d/sol.py agreed");
    }
    user.run(&format!("fuzz d/b.py {SHORT}"))
        .exits(0)
        .warns("d/b_naive.py as the reference");
    user.run(&format!("fuzz d/sol.py --generator d/gen.py {SHORT}"))
        .exits(0)
        .prints("no answer was checked");
}

#[test]
#[ignore = "slow"]
fn where_the_names_are_unclear_the_error_has_a_command_that_works() {
    let Some(user) = with_files(&["sol.py", "x.py", "y_gen.py", "brute.py", "slow.py"]) else {
        return;
    };
    for (files, command) in [
        (
            "sol.py x.py y_gen.py",
            "boardfuzz fuzz sol.py --reference x.py --generator y_gen.py",
        ),
        (
            "sol.py",
            "boardfuzz fuzz sol.py --reference brute.py --generator y_gen.py",
        ),
    ] {
        user.run(&format!("fuzz {files}")).exits(2).warns(command);
        user.shell(&format!("{command} {SHORT}")).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn a_built_in_puzzles_number_still_makes_every_file_a_solver() {
    let Some(user) = with_files(&["16954.py", "brute.py", "gen.py"]) else {
        return;
    };
    user.run(&format!("fuzz 16954.py brute.py {SHORT}"))
        .exits(1)
        .warns("fuzzing 16954.py, brute.py on maze");
}

#[test]
#[ignore = "slow"]
fn a_problem_is_found_by_its_number() {
    let Some(user) = with_files(&["2805.py", "1000.py"]) else {
        return;
    };
    user.run("fuzz 2805.py")
        .exits(2)
        .warns("git clone --depth 1 https://github.com/testcase-ac/testcase-ac");
    for clone in ["elsewhere", "testcase-ac"] {
        user.write(
            &format!("{clone}/testcase/boj/2805/correct.py"),
            user.read("2805.py"),
        )
        .write(
            &format!("{clone}/testcase/boj/2805/generator.py"),
            "import sys\nprint(sys.argv[1])",
        );
    }
    for (operands, clone) in [
        ("2805.py", "testcase-ac"),
        ("2805 1000.py", "testcase-ac"),
        ("2805.py --problems elsewhere", "elsewhere"),
    ] {
        user.run(&format!("fuzz {operands} {SHORT}"))
            .exits(0)
            .warns(&format!(
                "taking problem 2805 from {clone}/testcase/boj/2805"
            ));
    }
    user.run("fuzz 1000.py")
        .exits(2)
        .warns("testcase-ac/testcase/boj does not have it");
}

#[test]
#[ignore = "slow"]
fn samples_run_first_and_alone_they_make_a_sample_tester() {
    let Some(user) = with_files(&["sol.py"]) else {
        return;
    };
    user.write("test/sample-1.in", "1\r\n")
        .write("test/sample-1.out", "1\r\n");
    user.write("test/sample-2.in", "200")
        .write("test/sample-2.ans", "200");
    user.run("fuzz sol.py")
        .exits(0)
        .prints("in 2 known and 0 generated");

    user.write("sol.py", "print(int(input()) % 100)");
    let finding = user.run("fuzz sol.py --json").finding();
    assert_eq!(
        (text(&finding["input"]), text(&finding["expected"])),
        ("200\n", "200")
    );
    user.shell(text(&finding["replay"])).exits(1);

    user.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 99)")
        .write("brute.py", "print(input())");
    let fuzz = "fuzz sol.py --reference brute.py --generator gen.py --shrink-budget 0";
    user.run(fuzz).exits(1).prints("known case sample-2.in");
    user.write("brute.py", "print(0)");
    user.run(fuzz)
        .exits(2)
        .warns("brute.py is broken: it contradicts test/sample-1.out");
}
