//! Correct programs that look suspicious, and wrong ones that a shortcut would miss. The inputs in
//! `tests/fixtures/faults` are model-made; every program in `correct/` solves the folder `sum`.

use crate::program::{lacks_toolchain, prefixed};
use crate::user::{User, java_release, lacks, skip_unless};

#[test]
#[ignore = "exhaustive"]
fn correct_programs_pass_with_no_warning() {
    let user = User::with_faults();
    for file in user.files("correct") {
        if !lacks_toolchain(&file) && !lacks("gcc") && file != "Compact.java" {
            let run = user
                .run(&format!("fuzz sum correct/{file} --cases 9"))
                .exits(0);
            assert!(!run.stderr.contains("warning"), "{file}: {}", run.stderr);
        }
    }
}

#[test]
fn compact_java_and_instance_mains_run_warm() {
    if !skip_unless(java_release() >= Some(25), "needs Java 25") {
        return;
    }
    let user = User::with_faults();
    let sum = "IO.readln(); IO.println(java.util.Arrays.stream(IO.readln().split(\" \")).mapToLong(Long::parseLong).sum());";
    user.write(
        "correct/Instance.java",
        format!("class Sum {{ void main(String[] a) {{ {sum} }} }}"),
    );
    for file in ["Compact.java", "Instance.java"] {
        let run = user
            .run(&format!("fuzz sum correct/{file} --cases 20"))
            .exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_runtimes_own_memory_does_not_count_against_a_small_limit() {
    let user = User::with_faults();
    for (solver, tool) in [
        ("Plain.java", "java"),
        ("plain.js", "node"),
        ("devnull.py --python pypy3", "pypy3"),
    ] {
        if !lacks(tool) && !lacks("gcc") {
            for limit in ["", "--memory-limit 8M"] {
                let run = user
                    .run(&format!(
                        "fuzz small-memory correct/{solver} --cases 4 {limit}"
                    ))
                    .exits(0);
                assert!(!run.stderr.contains("warning"), "{}", run.stderr);
            }
        }
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_checker_that_throws_is_at_fault_in_any_language() {
    let java = "public class checker { public static void main(String[] a) { int x = 1 / (a.length - 4); } }";
    for (file, source) in [
        ("checker.js", "misspelt();"),
        ("checker.js", "throw 'plain';"),
        ("checker.js", "Promise.reject(new Error());"),
        ("checker.java", java),
        ("checker.cpp", "int main() { throw 1; }"),
        ("checker.rs", "fn main() { panic!() }"),
    ] {
        if !lacks_toolchain(file) && !lacks("python3") {
            let user = User::with_faults();
            user.write(&format!("throwing-checker/{file}"), source);
            user.run("fuzz throwing-checker throwing-checker/valid.py --cases 1 --shrink-budget 0")
                .exits(2)
                .warns(&format!("{file} fails"));
        }
    }
}

#[test]
fn a_special_judge_with_no_checker_blames_nobody_and_still_generates() {
    if !lacks("gcc") && !lacks("python3") {
        let user = User::with_faults();
        user.run("fuzz no-checker no-checker/valid.py --cases 8")
            .exits(2)
            .warns("isSpecialJudge");
        user.run("gen no-checker").exits(0);
    }
}

#[test]
fn a_wild_index_crashes_warm_as_it_does_cold() {
    if !lacks("gcc") {
        let finding = User::with_faults()
            .run("fuzz sum wrong/negative_index.c --seed 1 --cases 400 --json")
            .finding();
        assert_eq!(finding["kind"], "crash");
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_slow_program_still_gets_its_diagnosis() {
    if !lacks("python3") {
        let finding = User::with_faults()
            .run("fuzz stacking wrong/slow_17837.py --shrink-budget 0 --json")
            .finding();
        assert_eq!(finding["diagnosis"], "plays-turn-1001");
    }
}

#[test]
fn undefined_behaviour_with_a_right_answer_is_a_warning_with_its_line() {
    if !lacks("gcc") {
        let user = User::new();
        user.write(
            "a.c",
            prefixed("maze.c", "volatile int most = 2147483647; most += 1;"),
        );
        let run = user
            .run("fuzz maze a.c --cases 20 --no-known")
            .exits(0)
            .warns("a.c:17: signed integer overflow");
        assert_eq!(run.stderr.matches("warning").count(), 1);
        assert!(user.saved_cases().is_empty());
    }
}

#[test]
fn metadata_past_its_limits_is_refused_under_a_memory_cap() {
    let level = |depth: usize| {
        format!(
            "k{depth}: &k{depth} [{}]\n",
            format!("*k{},", depth - 1).repeat(9)
        )
    };
    let aliases = "k0: &k0 x\n".to_owned() + &(1..40).map(level).collect::<String>();
    for (text, limit) in [
        (aliases, "aliases"),
        ("- ".repeat(100_000), "64 KiB"),
        ("- ".repeat(9000), "16 levels"),
    ] {
        let user = User::with_faults();
        user.write("sum/metadata.yaml", text)
            .shell("ulimit -v 1000000; boardfuzz fuzz sum")
            .exits(2)
            .warns(limit);
    }
}
