//! One right verdict for each way in which a run goes wrong, warm and cold.

use crate::program::{fails, lacks_toolchain, passes, passes_warm, prefixed};
use crate::user::{User, lacks, program, text};

const BRIEF: &str = "--time-limit 200ms";
const SMALL: &str = "--memory-limit 96M --time-limit 20s";
const FLOOD: &str = "for (;;) puts(\"flood\");";
const PRINTS_ITS_ID: &str = "printf(\"%d \", (int)getpid());";

/// Each row has a part of the finding's detail, and the signature that groups such crashes.
#[track_caller]
fn crashes(file: &str, rows: &[(&str, &str, &str)]) {
    for (source, detail, signature) in rows {
        if let Some(finding) = fails(file, source, "", "crash", detail) {
            assert_eq!(finding["signature"], *signature);
        }
    }
}

#[test]
fn c_and_cpp_crash_with_their_signal() {
    let (signal, assertion) = (
        prefixed("maze.c", "raise(SIGSEGV);"),
        prefixed("maze.c", "assert(1 > 2);"),
    );
    crashes(
        "a.c",
        &[
            (&signal, "killed by SIGSEGV", "killed by SIGSEGV"),
            (
                &assertion,
                "Assertion `1 > 2' failed",
                "killed by SIGABRT, line 17",
            ),
        ],
    );
    crashes(
        "a.cpp",
        &[("int main() { throw 1; }", "", "killed by SIGABRT")],
    );
}

#[test]
fn python_crashes_with_its_last_exception_and_line() {
    let nested = "def f():\n    return [][0]\nf()";
    let chained = "try:\n    [][0]\nexcept IndexError:\n    {}[0]";
    let late = program("maze.py", &[]) + "exit(3)";
    crashes(
        "a.py",
        &[
            (
                nested,
                "File \"a.py\", line 2",
                "exit status 1, IndexError, line 2",
            ),
            (chained, "KeyError", "exit status 1, IndexError, line 4"),
            (&late, "exit status 3", "exit status 3"),
        ],
    );
}

#[test]
fn node_and_java_crash_with_their_error_and_line() {
    crashes(
        "a.js",
        &[(
            "const x = null;\nx.y;",
            "a.js:2",
            "exit status 1, TypeError, line 2",
        )],
    );
    let source = prefixed("Maze.java", "board[9] = null;");
    crashes(
        "a.java",
        &[(
            &source,
            "(a.java:14)",
            "exit status 1, ArrayIndexOutOfBoundsException, line 14",
        )],
    );
}

#[test]
#[ignore = "exhaustive"]
fn node_and_java_crash_in_any_way_even_after_the_right_answer() {
    crashes(
        "a.js",
        &[(
            "\nthrow new Error('plain');",
            "plain",
            "exit status 1, line 2",
        )],
    );
    let node = |ending| program("maze.js", &[]) + ending;
    let in_a_thread =
        "new Thread(() -> { board[9] = null; }).start(); if (args.length == 0) return;";
    for (file, source, detail) in [
        ("a.js", node("process.exitCode = 3;"), "exit status 3"),
        ("a.js", node("Promise.reject(new Error('late'));"), "late"),
        (
            "a.java",
            program("Maze.java", &[("0 : 1);", "0 : 1); System.exit(3);")]),
            "exit status 3",
        ),
        (
            "a.java",
            prefixed("Maze.java", in_a_thread),
            "ArrayIndexOutOfBounds",
        ),
    ] {
        fails(file, &source, "", "crash", detail);
    }
}

#[test]
fn rust_crashes_with_the_line_of_its_panic() {
    let source = "\nfn main() { None::<u8>.unwrap(); }";
    crashes("a.rs", &[(source, "", "exit status 101, line 2")]);
}

#[test]
fn a_commands_crash_has_a_signature_in_whichever_language_it_is() {
    if lacks("python3") || lacks("node") {
        return;
    }
    let user = User::new();
    let frames = "   at Program.Search() in /src/a.cs:line 9\n".repeat(30);
    user.write("a.py", "def f():\n    return [][0]\nf()")
        .write("b.py", "\n1 +")
        .write("a.js", "const x = null;\nx.y;")
        .write(
            "trace",
            format!("Unhandled exception. System.StackException\n{frames}"),
        );
    for (command, signature) in [
        ("python3 a.py", "exit status 1, IndexError, line 2"),
        ("python3 b.py", "exit status 1, SyntaxError, line 2"),
        ("node a.js", "exit status 1, TypeError, line 2"),
        (
            "sh -c \"cat trace >&2; exit 1\"",
            "exit status 1, StackException",
        ),
    ] {
        let line =
            format!("fuzz maze --command '{command}' --no-known --seed 1 --shrink-budget 0 --json");
        assert_eq!(user.run(&line).finding()["signature"], signature);
    }
}

#[test]
fn a_cold_run_gets_the_same_verdicts() {
    let returns_3 = program("maze.c", &[("return 0;", "return 3;")]);
    if let Some(finding) = fails("a.c", &returns_3, "--cold", "crash", "exit status 3") {
        assert!(text(&finding["hint"]).starts_with("the answer is right"));
    }
    for (prelude, limit, kind, detail) in [
        ("sleep(9);", BRIEF, "timeout", "200ms"),
        (FLOOD, "", "output-limit", "1 MiB"),
        (PRINTS_ITS_ID, "", "flaky", "the same input gave"),
    ] {
        fails(
            "a.c",
            &prefixed("maze.c", prelude),
            &format!("--cold {limit}"),
            kind,
            detail,
        );
    }
}

#[test]
fn memory_that_is_never_touched_and_deep_recursion_are_no_fault() {
    let deep = "static int depth(volatile int n) { return n ? depth(n - 1) + n / n : 0; }\nvolatile char big[900 << 20];\n";
    passes_warm(
        "a.c",
        deep.to_owned() + &prefixed("maze.c", "big[1] = depth(400000);"),
    );
}

#[test]
fn the_limit_that_is_passed_first_gives_the_verdict() {
    let hoard = "char *volatile p = malloc(64 << 20); memset(p, 1, 64 << 20);";
    let limits = "--memory-limit 16M --time-limit 400ms";
    fails(
        "a.c",
        &prefixed("maze.c", &format!("{hoard} sleep(9);")),
        limits,
        "memory",
        "",
    );
    fails(
        "a.c",
        &prefixed("maze.c", &format!("sleep(1); {hoard}")),
        limits,
        "timeout",
        "",
    );
}

#[track_caller]
fn is_cut_off(file: &str, hanging: &str, flooding: &str) {
    fails(file, hanging, BRIEF, "timeout", "200ms");
    if let Some(finding) = fails(file, flooding, "", "output-limit", "1 MiB") {
        assert!(text(&finding["actual"]).len() < 20_000);
    }
}

#[test]
fn a_hang_or_a_flood_is_cut_off() {
    let spin = "signal(SIGTERM, SIG_IGN); for (volatile int x = 1; x;);";
    is_cut_off("a.c", &prefixed("maze.c", spin), &prefixed("maze.c", FLOOD));
    is_cut_off(
        "a.py",
        "import time; time.sleep(100)",
        "while True: print('flood' * 99)",
    );
}

#[test]
#[ignore = "exhaustive"]
fn node_and_java_are_cut_off_too() {
    is_cut_off(
        "a.js",
        "setInterval(() => {}, 10);",
        "for (;;) console.log('flood'.repeat(99));",
    );
    let flood = "while (args.length == 0) System.out.println(new String(new char[500]));";
    is_cut_off(
        "a.java",
        &prefixed("Maze.java", "Thread.sleep(100000);"),
        &prefixed("Maze.java", flood),
    );
}

#[test]
fn hoarding_is_a_memory_verdict() {
    let hoard = "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }";
    for options in [SMALL, &format!("{SMALL} --cold")] {
        fails(
            "a.c",
            &prefixed("maze.c", hoard),
            options,
            "memory",
            "96 MiB",
        );
    }
    fails(
        "a.py",
        &prefixed("maze.py", "x = b'1' * (120 << 20)"),
        SMALL,
        "memory",
        "",
    );
}

#[test]
#[ignore = "exhaustive"]
fn hoarding_is_a_memory_verdict_for_node_and_java_too() {
    let node = "const all = []; for (;;) all.push(new Array(1e5).fill(1));";
    let java = prefixed("Maze.java", "int[] all = new int[1 << 30];");
    fails("a.js", node, SMALL, "memory", "");
    fails("a.java", &java, SMALL, "memory", "");
}

#[test]
fn standard_error_has_no_limit() {
    let noise = "static char noise[1 << 20]; for (int i = 0; i < 9; i++) fwrite(noise, 1, sizeof noise, stderr);";
    passes_warm("a.c", prefixed("maze.c", noise));
}

#[test]
fn different_results_on_one_input_are_flaky() {
    fails(
        "a.py",
        "import os; print(os.urandom(8).hex())",
        "",
        "flaky",
        "the same input gave",
    );
    fails(
        "a.c",
        &prefixed("maze.c", PRINTS_ITS_ID),
        "",
        "flaky",
        "the same input gave",
    );
}

#[test]
fn debug_prints_are_pointed_out_and_escaped() {
    let source = prefixed("maze.py", r"print('\x1b[2Jhere')");
    if let Some(finding) = fails("a.py", &source, "", "wrong-answer", "") {
        assert!(text(&finding["hint"]).contains("debug prints"));
        let run = User::new()
            .write("a.py", source)
            .run("fuzz maze a.py --shrink-budget 0")
            .prints("\\u{1b}[2Jhere");
        assert!(
            !run.prints("debug prints are the likely cause")
                .stdout
                .contains('\x1b')
        );
    }
    passes_warm(
        "a.py",
        program(
            "maze.py",
            &[(
                "print(1 if alive else 0)",
                r"print('\n ', 1 if alive else 0, end=' \r\n\n')",
            )],
        ),
    );
}

#[test]
fn a_program_is_judged_by_what_it_printed_whatever_it_leaves_unread_or_open() {
    if let Some(finding) = fails("a.py", "print(7)", "", "wrong-answer", "") {
        assert_eq!(finding["actual"], "7");
    }
    if let Some(stderr) = passes(
        &User::new(),
        "a.c",
        prefixed("maze.c", "if (!fork()) { sleep(100); _exit(0); }"),
    ) {
        assert!(stderr.contains("runs cold, one process a case: it starts other processes"));
    }
}

#[test]
fn a_timeout_that_does_not_repeat_blames_nobody() {
    if !lacks_toolchain(".py") {
        let user = User::new();
        user.write("a.py", prefixed("maze.py", "import os, time\nif os.listdir(os.environ['ONCE']):\n os.remove(os.environ['ONCE'] + '/x'); time.sleep(9)"));
        user.write("once/x", "");
        let mut fuzz =
            user.command("fuzz maze a.py --cold --cases 3 --no-known -j 1 --time-limit 500ms");
        assert!(
            fuzz.env("ONCE", user.path("once"))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(user.files("once").is_empty());
    }
}

#[test]
fn a_timeout_never_shrinks_to_a_case_that_is_only_slow() {
    if lacks_toolchain(".py") {
        return;
    }
    let user = User::new();
    let stalling = "import time\nwalls = ''.join(board).count('#')\ntime.sleep(99 if walls > 1 else 0.1)\nalive = {(7, 0)}";
    user.write(
        "a.py",
        program("maze.py", &[("alive = {(7, 0)}", stalling)]),
    );
    let finding = user
        .run("fuzz maze a.py --no-known --seed 1 -j 1 --time-limit 800ms --json")
        .finding();
    let walls = |field: &str| text(&finding[field]).matches('#').count();
    assert!(
        (2..walls("original_input")).contains(&walls("input")),
        "{finding}"
    );
}

#[test]
fn a_program_that_is_slow_on_every_small_case_and_in_time_passes() {
    if !lacks_toolchain(".py") {
        let user = User::new();
        user.write("a.py", prefixed("maze.py", "import time; time.sleep(0.15)"));
        let run = user.run("fuzz maze a.py --no-known --cases 4 --time-limit 1s --json");
        let worst = &run.exits(0).json()["solvers"][0]["worst_ms"];
        assert!(worst.as_f64().unwrap() > 100.0, "{worst}");
    }
}
