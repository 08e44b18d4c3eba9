//! Trouble with the machine or its tools, which must never look like the program's.

use std::fs;

use walkdir::WalkDir;

use crate::program::prefixed;
use crate::user::{User, finish, java_release, lacks, program, signal, wait_until};

const WITH_OWN_CACHE: &str = "BOARDFUZZ_CACHE=cache boardfuzz";

#[test]
fn a_damaged_cache_is_rebuilt() {
    if lacks("gcc") {
        return;
    }
    let (user, line) = (
        User::new(),
        format!("{WITH_OWN_CACHE} fuzz maze a.c --cases 3 --no-known"),
    );
    user.write("a.c", program("maze.c", &[]));
    user.shell(&line).exits(0).warns("compiling a.c");
    assert!(!user.shell(&line).exits(0).stderr.contains("compiling"));
    for entry in WalkDir::new(user.path("cache"))
        .into_iter()
        .map(Result::unwrap)
    {
        if entry.file_name() == "program" {
            fs::File::options()
                .write(true)
                .open(entry.path())
                .unwrap()
                .set_len(9000)
                .unwrap();
        }
    }
    user.shell(&line).exits(0).warns("compiling a.c");
}

#[test]
#[ignore = "exhaustive"]
fn a_cache_that_is_deleted_in_mid_run_is_not_missed() {
    if lacks("gcc") || lacks("javac") {
        return;
    }
    let user = User::with_faults();
    let mut fuzz = user.command("fuzz sum correct/Plain.java --cases 12 --cold --campaign night");
    let child = fuzz
        .env("BOARDFUZZ_CACHE", user.path("cache"))
        .spawn()
        .unwrap();
    wait_until(|| user.path("night/checkpoint.json").exists());
    fs::remove_dir_all(user.path("cache")).unwrap();
    finish(child).exits(0);
}

#[test]
fn the_cache_keeps_to_its_size_and_removes_only_its_own() {
    if lacks("gcc") {
        return;
    }
    let user = User::with_faults();
    for name in ["cache/0123456789abcdef/program", "cache/holiday/film"] {
        fs::File::create(user.write(name, "").path(name))
            .unwrap()
            .set_len(1 << 30)
            .unwrap();
    }
    user.shell(&format!("{WITH_OWN_CACHE} gen sum")).exits(0);
    assert!(
        !user.path("cache/0123456789abcdef").exists() && user.path("cache/holiday/film").exists()
    );
}

#[test]
fn an_interrupted_build_leaves_nothing_behind() {
    if lacks("gcc") {
        return;
    }
    for sent in [rustix::process::Signal::INT, rustix::process::Signal::KILL] {
        let user = User::new();
        user.write("a.c", "").write(
            "slow",
            format!(
                "mktemp; touch '{}'; sleep 600",
                user.path("began").display()
            ),
        );
        user.write(
            "cc",
            format!("#!/bin/sh\nsh '{}'", user.path("slow").display()),
        )
        .shell("chmod +x cc");
        let child = user
            .command("fuzz maze a.c --cc ./cc")
            .env("BOARDFUZZ_CACHE", user.path("cache"))
            .spawn()
            .unwrap();
        wait_until(|| user.path("began").exists());
        signal(&child, sent);
        finish(child);
        wait_until(|| user.files(".tmp").is_empty() && user.files("cache").is_empty());
    }
}

#[test]
fn a_linker_that_refuses_static_linking_is_worked_round() {
    if !lacks("g++") {
        User::with_faults()
            .run("fuzz sum correct/own_path_class.cpp --cxx ./apple-c++ --cases 5")
            .exits(0);
    }
}

#[test]
fn a_low_hard_stack_limit_is_named_but_excuses_no_other_crash() {
    if !lacks("gcc") {
        let user = User::with_faults();
        user.shell("ulimit -s 8192; boardfuzz fuzz sum correct/deep.c")
            .exits(2)
            .warns("hard stack limit here is 8192 KiB");
        assert!(user.saved_cases().is_empty());
        user.write("a.c", prefixed("maze.c", "*(volatile int *)0 = 1;"));
        user.shell("ulimit -s 8192; boardfuzz fuzz maze a.c --shrink-budget 0")
            .exits(1);
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_runtime_that_fails_on_any_program_blames_none() {
    let user = User::with_faults();
    user.write("noisy.js", "console.log('a banner');").write(
        "broken.js",
        "if (!process.execArgv.includes('--check')) process.exit(5);",
    );
    for (solver, tool, cause) in [
        ("plain.js --node '-r ./broken.js'", "node", "exit status 5"),
        ("plain.js --node '-r ./noisy.js'", "node", "a banner"),
        (
            "Plain.java --java -XX:MaxMetaspaceSize=1k",
            "java",
            "exit status 1",
        ),
    ] {
        if !lacks(tool) && !lacks("gcc") {
            user.run(&format!("fuzz sum correct/{solver}"))
                .exits(2)
                .warns("even an empty program")
                .warns(cause);
            assert!(user.saved_cases().is_empty());
        }
    }
}

#[test]
fn a_compiler_that_fails_in_silence_is_named() {
    User::new()
        .write("a.c", "")
        .run("fuzz maze a.c --cc false")
        .exits(2)
        .warns("false: exit status 1 on a.c");
}

#[test]
#[ignore = "exhaustive"]
fn classes_are_compiled_for_a_runtime_that_is_older_than_the_compiler() {
    if lacks("gcc") || java_release() < Some(9) {
        return;
    }
    // It calls itself release 8, and refuses a later class file as that would.
    let old_java = r#"#!/bin/sh
case "$*" in *-fullversion*) echo 'openjdk full version "1.8.0_1"' >&2; exit;; esac
[ "$(od -An -tu1 -j7 -N1 boardfuzz_classes/Main.class)" -le 52 ] && exec java "$@"
"#;
    let user = User::with_faults();
    user.write("old-java", old_java).shell("chmod +x old-java");
    user.run("fuzz sum correct/Plain.java --java ./old-java --cases 5")
        .exits(0);
}

#[test]
fn a_kernel_without_memory_files_or_filters_still_runs_programs_and_gives_them_files() {
    if lacks("gcc") || lacks("python3") || !cfg!(target_os = "linux") {
        return;
    }
    let user = User::with_faults();
    user.write(
        "a.py",
        prefixed("maze.py", "import sys; sys.stdin = open('data/input.txt')"),
    );
    user.shell("gcc -o old-kernel old_kernel.c").exits(0);
    user.shell("./old-kernel boardfuzz fuzz sum correct/try_open.py --cases 20")
        .exits(0);
    user.shell("./old-kernel boardfuzz fuzz maze a.py --cases 9 --no-known")
        .exits(0)
        .warns("opens a file of its own");
}

#[test]
fn a_low_limit_on_open_files_means_fewer_jobs() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    user.write("a.py", "print(int(input()) + 1)")
        .write("brute.py", "print(1 + int(input()))")
        .write("gen.py", "import sys\nprint(sys.argv[1])");
    for limit in ["-n 256", "-Sn 64"] {
        let fuzz = "boardfuzz fuzz a.py brute.py gen.py -j 12 --cases 60";
        let run = user.shell(&format!("ulimit {limit} && {fuzz}")).exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
}
