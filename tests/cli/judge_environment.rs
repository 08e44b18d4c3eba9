//! A program meets what a judge gives it.

use crate::program::lacks_toolchain;
use crate::user::{User, lacks};

/// Loose files for a problem whose answer is one more than its input.
fn successor_problem() -> User {
    let user = User::new();
    user.write("brute.py", "print(int(input()) + 1)")
        .write("gen.py", "import sys\nprint(int(sys.argv[1]) % 3000)");
    user
}

/// Warm, with nothing to warn of, and cold.
#[track_caller]
fn passes_both_ways(user: &User, arguments: &str) {
    for mode in ["--cases 30", "--cases 4 --cold"] {
        let run = user.run(&format!("fuzz {arguments} --seed 1 -j 1 {mode}"));
        let stderr = run.exits(0).stderr;
        assert!(!stderr.contains("warning"), "{stderr}");
    }
}

#[test]
#[ignore = "slow"]
fn online_judge_is_set_in_each_language_as_its_programs_expect() {
    let java = |condition: &str| {
        format!(
            "public class Main {{ public static void main(String[] args) {{
                if ({condition}) System.out.println(new java.util.Scanner(System.in).nextInt() + 1); }} }}"
        )
    };
    for (file, source) in [
        ("a.java", java(r#""true".equals(System.getProperty("ONLINE_JUDGE"))"#)),
        ("a.java", java(r#"Boolean.getBoolean("ONLINE_JUDGE") && "1".length() == 1"#)),
        ("a.java", java(r#""1".equals(System.getProperty("ONLINE_JUDGE"))"#)),
        ("a.kt", r#"fun main() { if (System.getProperty("ONLINE_JUDGE").toBoolean()) println(readln().toInt() + 1) }"#.into()),
        ("a.py", "import os\nif os.getenv('ONLINE_JUDGE'): print(int(input()) + 1)".into()),
        ("a.js", "if (process.env.ONLINE_JUDGE) console.log(+require('fs').readFileSync(0, 'utf8') + 1);".into()),
        ("a.rs", r#"#[cfg(ONLINE_JUDGE)] fn main() { option_env!("ONLINE_JUDGE").unwrap();
            println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().trim().parse::<i32>().unwrap() + 1) }"#.into()),
    ] {
        if !lacks("python3") && !lacks_toolchain(file) {
            passes_both_ways(successor_problem().write(file, source), &format!("{file} brute.py gen.py"));
        }
    }
}

#[test]
fn a_command_has_online_judge_too() {
    if !lacks("python3") {
        passes_both_ways(
            successor_problem().write("a.sh", "read n; echo $((n + ONLINE_JUDGE))"),
            "--reference brute.py --generator gen.py --command 'sh a.sh'",
        );
    }
}
