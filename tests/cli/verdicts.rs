//! One right verdict for each way in which a run goes wrong, warm and cold.

use crate::program::{fails, lacks_toolchain, passes, passes_warm, prefixed};
use crate::user::{User, program, text};

const BRIEF: &str = "--time-limit 300ms";

#[test]
#[ignore = "slow; run with -- --ignored"]
fn a_crash_has_its_status_or_signal_and_the_end_of_stderr() {
    fails(
        "a.c",
        &prefixed("maze.c", "raise(SIGSEGV);"),
        "",
        "crash",
        "killed by SIGSEGV",
    );
    fails(
        "a.c",
        &prefixed("maze.c", "assert(1 > 2);"),
        "",
        "crash",
        "Assertion `1 > 2' failed",
    );
    fails("a.py", "x = []\nx[0]", "", "crash", "File \"a.py\", line 2");
    fails("a.js", "const x = null;\nx.y;", "", "crash", "a.js:2");
    fails(
        "a.java",
        &prefixed("Maze.java", "board[9] = null;"),
        "",
        "crash",
        "(a.java:14)",
    );
    let in_a_thread =
        "new Thread(() -> { board[9] = null; }).start(); if (args.length == 0) return;";
    fails(
        "a.java",
        &prefixed("Maze.java", in_a_thread),
        "",
        "crash",
        "ArrayIndexOutOfBounds",
    );
}

#[test]
#[ignore = "slow; run with -- --ignored"]
fn a_crash_after_the_right_answer_is_a_crash() {
    let returns_3 = program("maze.c", &[("return 0;", "return 3;")]);
    if let Some(finding) = fails("a.c", &returns_3, "", "crash", "exit status 3") {
        assert!(text(&finding["hint"]).starts_with("the answer is right"));
    }
    fails(
        "a.py",
        &(program("maze.py", &[]) + "exit(3)"),
        "",
        "crash",
        "exit status 3",
    );
    fails(
        "a.js",
        &(program("maze.js", &[]) + "process.exitCode = 3;"),
        "",
        "crash",
        "exit status 3",
    );
    fails(
        "a.js",
        &(program("maze.js", &[]) + "Promise.reject(new Error('late'));"),
        "",
        "crash",
        "late",
    );
    fails(
        "a.java",
        &program("Maze.java", &[("0 : 1);", "0 : 1); System.exit(3);")]),
        "",
        "crash",
        "exit status 3",
    );
}

#[test]
#[ignore = "slow; run with -- --ignored"]
fn spinning_and_sleeping_are_timeouts() {
    fails(
        "a.c",
        &prefixed(
            "maze.c",
            "signal(SIGTERM, SIG_IGN); for (volatile int x = 1; x;);",
        ),
        BRIEF,
        "timeout",
        "300ms",
    );
    fails(
        "a.py",
        "import time; time.sleep(100)",
        BRIEF,
        "timeout",
        "300ms",
    );
    fails(
        "a.js",
        "setInterval(() => {}, 10);",
        BRIEF,
        "timeout",
        "300ms",
    );
    fails(
        "a.java",
        &prefixed("Maze.java", "Thread.sleep(100000);"),
        BRIEF,
        "timeout",
        "300ms",
    );
}

#[test]
#[ignore = "slow; run with -- --ignored"]
fn hoarding_is_a_memory_verdict() {
    let limit = "--memory-limit 96M --time-limit 20s";
    let hoard = "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }";
    fails("a.c", &prefixed("maze.c", hoard), limit, "memory", "96 MiB");
    fails(
        "a.py",
        &prefixed("maze.py", "x = b'1' * (120 << 20)"),
        limit,
        "memory",
        "",
    );
    fails(
        "a.js",
        "const all = []; for (;;) all.push(new Array(1e5).fill(1));",
        limit,
        "memory",
        "",
    );
    fails(
        "a.java",
        &prefixed("Maze.java", "int[] all = new int[1 << 30];"),
        limit,
        "memory",
        "",
    );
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
#[ignore = "slow; run with -- --ignored"]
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

#[test]
#[ignore = "slow; run with -- --ignored"]
fn a_flood_is_cut_off_and_cut_short() {
    for (file, source) in [
        ("a.c", prefixed("maze.c", "for (;;) puts(\"flood\");")),
        ("a.py", "while True: print('flood' * 99)".to_owned()),
        (
            "a.js",
            "for (;;) console.log('flood'.repeat(99));".to_owned(),
        ),
        (
            "a.java",
            prefixed(
                "Maze.java",
                "while (args.length == 0) System.out.println(new String(new char[500]));",
            ),
        ),
    ] {
        if let Some(finding) = fails(file, &source, "", "output-limit", "1 MiB") {
            assert!(text(&finding["actual"]).len() < 20_000);
        }
    }
    passes_warm(
        "a.c",
        prefixed(
            "maze.c",
            "static char noise[1 << 20]; for (int i = 0; i < 9; i++) fwrite(noise, 1, sizeof noise, stderr);",
        ),
    );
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
        &prefixed("maze.c", "printf(\"%d \", (int)getpid());"),
        "",
        "flaky",
        "the same input gave",
    );
}

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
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
#[ignore = "slow"]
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
