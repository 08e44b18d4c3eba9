//! What users and their scripts see, byte for byte. `SNAPSHOTS=overwrite cargo test snapshots`
//! rewrites the files in `tests/snapshots` after a change that is meant.

use std::path::Path;

use regex_lite::Regex;

use crate::program::{lacks_toolchain, prefixed};
use crate::user::{OPEN_MAZE, User, program, project};

/// What depends on the clock or the machine, and what stands in its place.
const UNSTABLE: [(&str, &str); 8] = [
    (r#""(seconds|rate|updated|host)": [^,\n]+"#, r#""$1": ..."#),
    (
        r#""(median_ms|worst_ms|peak_kb|slowest_input)": .+"#,
        r#""$1": ..."#,
    ),
    (r": median .*, slowest on", ": median ..., slowest on"),
    (r"\([0-9.]+ s, seed", "(... s, seed"),
    (r", [0-9]+/s,", ", .../s,"),
    (r"(?m)^\[20[0-9TZ:-]+\] .*\n", ""),
    // Only while the cache lacks the program.
    (r"(?m)^compiling .*\n", ""),
    // Each Python underlines a traceback in its own way.
    (r"(?m)^ +[~^]+\n", ""),
];

/// Each command with its exit status and all that it printed.
fn transcript(user: &User, lines: &[&str]) -> String {
    let one = |line: &&str| {
        let run = user.run(line);
        let status = run.status.unwrap();
        format!(
            "$ boardfuzz {line}\n{}{}[exit {status}]\n\n",
            run.stderr, run.stdout
        )
    };
    lines.iter().map(one).collect()
}

#[track_caller]
fn matches_snapshot(name: &str, mut seen: String) {
    for (pattern, replacement) in UNSTABLE {
        seen = Regex::new(pattern)
            .unwrap()
            .replace_all(&seen, replacement)
            .into_owned();
    }
    let path = project(&format!("tests/snapshots/{name}.txt"));
    snapbox::assert_data_eq!(seen, snapbox::Data::read_from(Path::new(&path), None).raw());
}

#[test]
fn help() {
    let commands = "fuzz,replay,verify,describe,prove,solve,gen,trace,search,corpus,corpus add,corpus export,status,new,list";
    let lines: Vec<String> = commands
        .split(',')
        .map(|name| format!("{name} --help"))
        .collect();
    let lines: Vec<&str> = ["--help"]
        .into_iter()
        .chain(lines.iter().map(String::as_str))
        .collect();
    matches_snapshot("help", transcript(&User::new(), &lines));
}

#[test]
fn json_documents() {
    let user = User::new();
    user.write("open.txt", OPEN_MAZE);
    let lines = [
        "fuzz maze --cases 50 --seed 1 --json",
        "fuzz maze no-diagonals --no-known --seed 1 --json",
        "fuzz maze top-row-stays --keep-going --cases 9 --no-known --seed 1 --campaign night --json",
        "status night --json",
        "status nowhere --json",
        "replay night --json",
        "solve maze open.txt --json",
        "solve maze open.txt --command false --json",
        "gen stacking --seed 1 --index 2 --json",
        "list stacking-bottom --json",
        "corpus add maze open.txt --json",
        "corpus list --json",
    ];
    matches_snapshot("json", transcript(&user, &lines));
}

#[test]
fn stored_files() {
    let user = User::new();
    user.write("a.sh", "exit 3");
    let options = "--time-limit 2s --python pypy3 --cc -DX --cases 2 --no-known --seed 1";
    user.run(&format!(
        "fuzz maze no-diagonals --command 'sh a.sh' {options} --campaign night"
    ));
    let findings = user.files("night/findings");
    let findings = findings
        .iter()
        .map(|name| user.read(&format!("night/findings/{name}")));
    matches_snapshot(
        "stored",
        user.read("night/checkpoint.json") + &findings.collect::<String>(),
    );
}

#[test]
fn reports_of_built_in_solvers() {
    let user = User::new();
    user.write(
        "game.txt",
        user.run("gen stacking --seed 1 --profile crowded").stdout,
    );
    let lines = [
        "fuzz maze --cases 50 --seed 1",
        "fuzz maze --cases 50 --seed 1 --verbose",
        "fuzz maze survives-six-seconds --no-known --seed 1",
        "fuzz stacking red-after-bounce --no-known --seed 1",
        "fuzz maze top-row-stays --keep-going --cases 9 --no-known --seed 1 --campaign night",
        "status night",
        "replay night",
        "corpus list",
        "trace stacking game.txt --mistake moves-pieces-below",
        "list stacking-bottom",
    ];
    matches_snapshot("built-in-reports", transcript(&user, &lines));
}

#[test]
fn a_report_for_each_kind_of_finding() {
    if lacks_toolchain(".c") || lacks_toolchain(".py") {
        return;
    }
    let user = User::new();
    let hoard = "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }";
    user.write("debug.py", prefixed("maze.py", "print('here')"))
        .write("crash.c", prefixed("maze.c", "*(volatile int *)0 = 1;"))
        .write("status.c", program("maze.c", &[("return 0;", "return 3;")]))
        .write("timeout.c", prefixed("maze.c", "sleep(9);"))
        .write("memory.c", prefixed("maze.c", hoard))
        .write("flood.c", prefixed("maze.c", "for (;;) puts(\"flood\");"))
        .write("flaky.sh", "mkdir ran 2>/dev/null && echo 7 || echo 8");
    let solvers = [
        "debug.py",
        "crash.c",
        "status.c",
        "timeout.c --time-limit 200ms",
        "memory.c --memory-limit 32M",
        "flood.c",
        "--command 'sh flaky.sh'",
    ];
    let lines = solvers
        .map(|solver| format!("fuzz maze {solver} --no-known --seed 1 -j 1 --shrink-budget 1"));
    let mut lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    lines.extend([
        "new p",
        "fuzz p p/rejected.py --seed 1 --cases 999",
        "fuzz p p/rejected.py --seed 1 --verbose",
    ]);
    matches_snapshot("findings", transcript(&user, &lines));
}
