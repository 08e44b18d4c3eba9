//! `--fix`

use std::fs;

use serde_json::Value;

use crate::program::lacks_toolchain;
use crate::user::{User, finish, lacks, program, signal, text, wait_until};

/// Sums up to 9 numbers, for which the description gives fresh cases.
fn sums() -> User {
    let user = User::new();
    user.write("p/correct.c", SUM_IN_C).write(
        "p/format.txt",
        "n\na[n]\n---\n1 <= n <= 9\n-99 <= a <= 99\n",
    );
    user
}

const SUM_IN_C: &str = "#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    scanf(\"%d\", &n);
    for (int i = 0; i < n; i++) {
        scanf(\"%d\", &x);
        sum += x;
    }
    printf(\"%d\\n\", sum);
}
";

const SUM_IN_PYTHON: &str = "n = int(input())
numbers = list(map(int, input().split()))
total = 0
for i in range(n):
    total += numbers[i]
print(total)
";

/// Adds 1 to a number. It has so few inputs that a fix is soon verified.
fn successors() -> User {
    let user = User::new();
    user.write("p/correct.c", successor_in_c('+'))
        .write("p/format.txt", "n\n---\n1 <= n <= 9\n");
    user
}

fn successor_in_c(sign: char) -> String {
    format!(
        "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", n {sign} 1); }}\n"
    )
}

/// The first fix. The search must leave the file as it was, and the patch must apply to it.
#[track_caller]
fn apply_fix(user: &User, file: &str, source: impl AsRef<[u8]>) -> Option<Value> {
    if lacks_toolchain(file) || lacks("gcc") || lacks("patch") {
        return None;
    }
    user.write(file, &source);
    let finding = user
        .run(&format!("fuzz p '{file}' --fix --seed 1 --json"))
        .finding();
    assert_eq!(fs::read(user.path(file)).unwrap(), source.as_ref());
    assert_eq!(user.files(".tmp"), [""; 0], "scratch folders are left");
    let fix = finding["fixes"][0].clone();
    assert!(fix.is_object(), "{finding:#}");
    user.shell(&format!("patch '{file}' {}", text(&fix["patch_file"])))
        .exits(0);
    Some(fix)
}

#[test]
fn a_fix_names_its_line_and_applies() {
    let (user, wrong) = (sums(), SUM_IN_PYTHON.replace("range(n)", "range(n - 1)"));
    if let Some(fix) = apply_fix(&user, "a.py", wrong) {
        let shown = (&fix["line"], text(&fix["before"]), text(&fix["after"]));
        assert_eq!(
            shown,
            (&4.into(), "for i in range(n - 1):", "for i in range(n):")
        );
        assert!(fix["fresh"].as_u64() >= Some(500), "{fix:#}");
        user.run("fuzz p a.py --cases 20").exits(0);
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_program_that_is_slow_to_start_gets_its_fix() {
    if !lacks("gcc") && !lacks("python3") {
        let user = sums();
        user.write("p/format.txt", "n\na[n]\n---\n1 <= n <= 2\n1 <= a <= 2\n");
        user.write(
            "a.py",
            format!(
                "import time; time.sleep(0.2)\n{}",
                SUM_IN_PYTHON.replace("= 0", "= 1")
            ),
        );
        user.run("fuzz p a.py --fix --time-limit 2s")
            .exits(1)
            .prints("+total = 0");
    }
}

#[test]
#[ignore = "exhaustive"]
fn two_edits_in_a_compiled_program() {
    let wrong = SUM_IN_C.replace("sum += x;", "if (x != 7 && x != -9 || x == 0) sum += x;\n        if (x == 7) sum += 8;\n        if (x == -9) sum -= 8;");
    if let Some(fix) = apply_fix(&sums(), "a.c", wrong) {
        assert!(
            text(&fix["after"]).contains("sum += 7") && text(&fix["after"]).contains("sum -= 9"),
            "{fix:#}"
        );
    }
}

#[test]
#[ignore = "exhaustive"]
fn edits_share_a_build_in_spite_of_a_switch_and_a_local_array() {
    if lacks("gcc") {
        return;
    }
    let wrong = SUM_IN_C.replace("sum = 0;", "sum = 0, seen[300][300];").replace(
        "sum += x;",
        "seen[i][n] = x;\n        switch (x % 2) { case 0: sum += seen[i][n]; break; default: sum += n; }",
    );
    // With a build for each edit, this budget would be spent before the right one's turn.
    let user = sums();
    let finding = user
        .write("a.c", wrong)
        .run("fuzz p a.c --fix --fix-budget 9000 --seed 1 --json")
        .finding();
    let after = finding["fixes"][0]["after"].as_str().unwrap_or_default();
    assert!(after.contains("default: sum += x;"), "{finding:#}");
}

#[test]
#[ignore = "exhaustive"]
fn every_language_gets_a_fix() {
    let cpp = successor_in_c('-');
    for (file, source) in [
        ("a.cpp", &*cpp),
        (
            "a.java",
            "class Main { public static void main(String[] a) throws Exception { int n = System.in.read() % 48; System.out.println(n - 1); } }",
        ),
        (
            "a.js",
            "const n = Number(require('fs').readFileSync(0));\nconsole.log(n - 1);",
        ),
        (
            "a.rs",
            "fn main() { let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); let next = n - 1; println!(\"{}\", next); }",
        ),
        (
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n - 1) }",
        ),
        (
            "a.cs",
            "class A { static void Main() { int n = int.Parse(Console.ReadLine()); Console.WriteLine(n - 1); } }",
        ),
        (
            "a.kt",
            "fun main() {\n    val n = readln().toInt()\n    println(n - 1)\n}",
        ),
    ] {
        if let Some(fix) = apply_fix(&successors(), file, source) {
            assert!(text(&fix["after"]).contains(" + 1"), "{file}: {fix:#}");
        }
    }
}

#[test]
fn a_patch_fits_the_file_as_it_was_saved() {
    let wrong = "# 다음 수를 구한다\nn = int(input())\nprint(n - 1)  # 합계";
    let with_crlf = wrong.replace('\n', "\r\n");
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| encoding_rs::EUC_KR.encode(text).0.into_owned(),
        |text| format!("\u{feff}{text}").into_bytes(),
        utf16,
    ];
    for encode in encodings {
        let (user, file) = (successors(), "내 풀이/a b.py");
        let Some(fix) = apply_fix(&user, file, encode(&with_crlf)) else {
            return;
        };
        let mended = encode(&with_crlf.replace("n - 1", "n + 1"));
        assert_eq!(fs::read(user.path(file)).unwrap(), mended);
        user.write(file, encode(&with_crlf));
        user.shell(&format!("git apply {}", text(&fix["patch_file"])))
            .exits(0);
        assert_eq!(fs::read(user.path(file)).unwrap(), mended);
    }
}

#[test]
fn a_wrong_idea_gets_no_fix_and_no_edit_fills_the_cache() {
    if lacks("gcc") {
        return;
    }
    let user = sums();
    user.write("a.c", "#include <stdio.h>\nint main(void) { int n, x; scanf(\"%d %d\", &n, &x); printf(\"%d\\n\", n * x); }");
    let fuzz = |flag: &str| {
        user.shell(&format!(
            "BOARDFUZZ_CACHE=cache boardfuzz fuzz p a.c --seed 1 {flag}"
        ))
        .exits(1)
    };
    fuzz("").prints("add --fix");
    let cached = user.files("cache");
    let report = fuzz("--fix").prints("no fix: none of ").stdout;
    assert!(report.contains("mistake is probably larger"), "{report}");
    assert_eq!(user.files("cache"), cached);
}

#[test]
fn replay_finds_a_fix_which_the_trace_then_shows() {
    if lacks("gcc") {
        return;
    }
    let user = User::new();
    user.write("a.c", program("maze.c", &[("r > 7", "r >= 7")]));
    let finding = user.run("fuzz maze a.c --seed 1 --json").finding();
    assert_eq!(finding["fixes"], Value::Array(Vec::new()));
    let replay = text(&finding["replay"]);
    user.shell(&format!("{replay} --fix"))
        .exits(1)
        .prints("fix: a.c:")
        .prints("; with it the program passes all ")
        .prints("\n+    ");
    user.run("fuzz maze a.c --seed 1").exits(1);
    user.run(&format!(
        "trace {} --html page.html",
        text(&finding["file"])
    ))
    .exits(0);
    let page = user.read("page.html");
    assert!(page.contains("a.c:") && page.contains("; with it the program passes all "));
    user.run("replay --fix")
        .exits(2)
        .warns("--fix needs --solver");
    user.run("fuzz maze no-diagonals --fix")
        .exits(1)
        .warns("no source to edit");
}

#[test]
fn with_only_samples_lookalikes_keep_a_fix_from_fitting_just_those() {
    if lacks("gcc") {
        return;
    }
    let user = User::new();
    let larger = |test: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n int a, b;\n scanf(\"%d %d\", &a, &b);\n puts({test} ? \"1\" : \"0\");\n}}\n"
        )
    };
    user.write("right.c", larger("a > b"))
        .write("a.c", larger("a > 9"));
    user.write("s/1.in", "9 8\n")
        .write("s/2.in", "3 20\n")
        .write("s/3.in", "30 2\n");
    let finding = user
        .run("fuzz a.c --reference right.c --samples s --fix --json")
        .finding();
    let fixes = finding["fixes"].as_array().unwrap();
    assert!(
        fixes.len() == 1 && text(&fixes[0]["after"]).contains("a > b"),
        "{finding:#}"
    );
    assert!(fixes[0]["fresh"] == 0 && fixes[0]["guessed"].as_u64() > Some(50));
}

#[test]
fn an_interruption_keeps_the_finding_and_says_how_far_the_search_came() {
    if lacks("gcc") || lacks("python3") {
        return;
    }
    let user = sums();
    let mark = user.path("edited");
    // Only a draft has `boardfuzz_mark`.
    user.write("a.py", format!("import os, time\nif 'boardfuzz_mark' in dir():\n    open({mark:?}, 'w'); time.sleep(9)\nprint(0.5)\n"));
    let child = user.start("fuzz p a.py --fix --shrink-budget 0");
    wait_until(|| mark.exists());
    signal(&child, rustix::process::Signal::INT);
    finish(child).exits(1).prints("no fix: interrupted after");
    assert_eq!(user.saved_cases().len(), 1);
}
