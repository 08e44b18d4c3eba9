//! Kotlin, Go and C#, and the files of any other language.

use crate::program::{fails, lacks_toolchain, passes_warm};
use crate::user::{User, lacks, program};

/// A crash and a compile error on the line of the program's comparison.
#[track_caller]
fn names_the_users_line(example: &str, file: &str, crash: &str, detail: &str) {
    let line = program(example, &[])
        .lines()
        .position(|line| line.contains("r > 7"))
        .unwrap()
        + 1;
    let wrong = program(example, &[("r > 7", crash)]);
    let Some(finding) = fails(file, &wrong, "", "crash", detail) else {
        return;
    };
    let told = format!("{} {}", finding["detail"], finding["notes"]);
    let lines: Vec<&str> = told.split(&format!("{file}:")).skip(1).collect();
    assert!(
        !lines.is_empty() && lines.iter().all(|rest| rest.starts_with(&line.to_string())),
        "{told}"
    );
    let user = User::new();
    user.write(file, program(example, &[("r > 7", "r > missing")]));
    let errors = user
        .run(&format!("fuzz maze '{file}'"))
        .exits(2)
        .warns("does not compile")
        .stderr;
    assert!(
        [":", "("]
            .iter()
            .any(|sign| errors.contains(&format!("{file}{sign}{line}"))),
        "{errors}"
    );
}

#[test]
fn kotlin_runs_warm_in_any_package() {
    let once = "package my.maze\nvar runs = 0\nfun main() {\n    check(runs++ == 0)";
    passes_warm(
        "미로 탈출.kt",
        program("Maze.kt", &[("fun main() {", once)]),
    );
    let inlined = "r > listOf(r).first { it < 7 }";
    names_the_users_line("Maze.kt", "my.kt", inlined, "NoSuchElement");
}

#[test]
fn go_runs_in_any_package() {
    passes_warm(
        "미로 탈출_test.go",
        program(
            "maze.go",
            &[("package main", "/*\npackage delivery */ package maze")],
        ),
    );
    names_the_users_line("maze.go", "my.go", "r > 9", "index out of range");
}

#[test]
fn csharp_runs_in_any_namespace_and_with_none() {
    passes_warm(
        "미로 탈출.cs",
        program(
            "Maze.cs",
            &[("class Maze", "namespace My.Puzzles;\nclass Escape")],
        ),
    );
    names_the_users_line("Maze.cs", "my.cs", "r > 9", "IndexOutOfRange");
    if !lacks("mcs") {
        let user = User::new();
        user.write("a.cs", program("Maze.cs", &[]))
            .run("fuzz maze a.cs --dotnet mono --cases 3 --no-known")
            .exits(0);
    }
}

#[test]
fn csharp_is_given_its_own_file_and_spared_a_stale_one() {
    if lacks_toolchain(".cs") || lacks_toolchain(".py") {
        return;
    }
    let user = User::new();
    let stale = user.path("data/numbers.txt");
    let sum = "Console.WriteLine(reader.ReadLine().Split().Sum(long.Parse));";
    user.write("p/correct.py", "print(sum(map(int, input().split())))")
        .write("p/1.in", "1 2\n")
        .write("data/numbers.txt", "3 4\n")
        .write("own.cs", format!("var reader = new StreamReader(\"input.txt\");\n{sum}"))
        .write(
            "stale.cs",
            format!("var reader = File.Exists({stale:?}) ? new StreamReader({stale:?}) : Console.In;\n{sum}"),
        );
    user.run("fuzz p own.cs stale.cs").exits(0);
}

#[test]
fn they_play_every_part_of_a_folder() {
    if [".kt", ".go", ".cs", ".py"]
        .into_iter()
        .any(lacks_toolchain)
    {
        return;
    }
    let user = User::new();
    user.write("p/generator.kt", "fun main(words: Array<String>) = println(words[0].toLong() % 100)")
        .write("p/correct.cs", "Console.WriteLine(2 * int.Parse(Console.ReadLine()));")
        .write("p/validator.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); if n > 99 || n < 0 { panic(n) } }")
        .write("p/checker.cs", "return File.ReadAllText(args[1]).Trim() == File.ReadAllText(args[2]).Trim() ? 0 : 1;")
        .write("a.py", "print(2 * int(input()))")
        .write("b.py", "print(2 * min(50, int(input())))");
    user.run("fuzz p a.py --cases 5").exits(0);
    let finding = user
        .run("fuzz p b.py --seed 1 --shrink-budget 0 --json")
        .finding();
    assert_eq!(finding["actual"], "100");
}

#[test]
fn a_folder_keeps_a_reference_whose_tools_most_machines_have() {
    if !lacks_toolchain(".py") {
        let user = User::new();
        user.write("p/correct_a.kt", "not Kotlin")
            .write("p/correct_b.py", "print(1)")
            .write("p/1.in", "1\n");
        user.run("fuzz p").exits(0);
    }
}

#[test]
fn any_other_file_is_told_its_command() {
    let user = User::new();
    for (file, command) in [
        ("a.rb", "'ruby a.rb'"),
        ("a.swift", "'swift a.swift'"),
        ("a.xyz", "'INTERPRETER a.xyz'"),
    ] {
        user.write(file, "")
            .run(&format!("fuzz maze {file}"))
            .exits(2)
            .warns(&format!("--command {command}"));
    }
}
