use std::path::Path;

use super::symptoms::Symptoms;
use super::{anti_patterns, edits, patch};
use crate::base::text::decode_source;
use crate::program::languages;
use crate::program::syntax::Tree;

fn tree(file: &str, text: &str) -> Tree {
    Tree::parse(text, languages::of(Path::new(file)).unwrap().grammar).unwrap()
}

/// Every edited text, the likeliest first.
fn edited(file: &str, text: &str) -> Vec<String> {
    let symptoms = Symptoms {
        expected: "YES".to_owned(),
        actual: "Yes 1 2".to_owned(),
        line: None,
        is_too_deep: true,
        has_large_numbers: true,
    };
    edits::propose(&tree(file, text), &symptoms)
        .iter()
        .map(|edit| edit.applied_to(text))
        .collect()
}

/// Each list of replacements must be one edit.
#[track_caller]
fn proposes(file: &str, text: &str, mendings: &[&[(&str, &str)]]) {
    let proposed = edited(file, text);
    for replacements in mendings {
        let mended = replacements
            .iter()
            .fold(text.to_owned(), |text, (old, new)| {
                assert!(text.contains(old), "{old}");
                text.replacen(old, new, 1)
            });
        assert!(proposed.contains(&mended), "{file} lacks {replacements:?}");
    }
}

#[test]
fn python_gets_every_family_of_edits() {
    let text = "\
import sys
moves = [(0, 1), (1, 0), (0, -1)]
best = 10001
seen = set()
for test in range(tests):
    n, m = read()
    print('debug')
    for i in range(n):
        if i < m and grid[i][m]:
            continue
        best = min(best, cost(i, m) - 1)
        seen.add(i)
    print(best, n)
print('Yes')
";
    proposes(
        "a.py",
        text,
        &[
            &[("i < m", "i <= m")],
            &[(" and ", " or ")],
            &[(" and ", " and not ")],
            &[("min", "max")],
            &[("continue", "break")],
            &[("range(n)", "range(n + 1)")],
            &[("range(n)", "range(m)")],
            &[(") - 1", ")")],
            &[("10001", "100001")],
            &[("10001", "1000000000")],
            &[("cost(i, m)", "cost(m, i)")],
            &[("[i][m]", "[m][i]")],
            &[("(0, -1)", "(0, -1), (-1, 0)")],
            &[("moves =", "sys.setrecursionlimit(10**6)\nmoves =")],
            &[("    print('debug')\n", ""), ("    print(best, n)\n", "")],
            &[("        seen.add", "    seen.add")],
            &[("    print(best, n)", "        print(best, n)")],
            &[("    n, m", "    seen = set()\n    n, m")],
            &[("Yes", "YES")],
        ],
    );
}

#[test]
fn c_is_widened_with_its_formats_and_its_tables_grow_with_their_loops() {
    let text = "\
#define MOST 1000
int dx[3] = {0, 1, 0}, dy[3] = {1, 0, -1};
int marks[MOST];
int main() {
    int n;
    int sum = 0;
    while (scanf(\"%d\", &n) == 1) {
        for (int k = 0; k < 3; k++) sum += n * dx[k] + dy[k];
        marks[n] = 1;
        printf(\"%d %d\\n\", n, sum);
    }
}
";
    proposes(
        "a.c",
        text,
        &[
            &[("int sum", "long long sum"), ("%d %d", "%d %lld")],
            &[("n * dx", "(long long)n * dx")],
            &[("1000", "1001")],
            &[("1000", "10000")],
            &[("int n;", "int n = 0;")],
            &[
                ("dx[3]", "dx[4]"),
                ("1, 0}", "1, 0, -1}"),
                ("dy[3]", "dy[4]"),
                ("0, -1};", "0, -1, 0};"),
                ("k < 3", "k < 4"),
            ],
            &[("        for", "        sum = 0;\n        for")],
            &[(
                "        for",
                "        memset(marks, 0, sizeof(marks));\n        for",
            )],
            &[("        marks[n] = 1;\n", "")],
        ],
    );
}

#[test]
fn a_case_gets_its_break_and_a_condition_its_negation() {
    let body = "switch (k) { case 1: n++; case 2: n--; } while (done(n)) n++;";
    for (file, text) in [
        ("a.c", format!("void f(int k, int n) {{ {body} }}")),
        ("a.js", format!("function f(k, n) {{ {body} }}")),
        (
            "a.java",
            format!("class A {{ void f(int k, int n) {{ {body} }} }}"),
        ),
    ] {
        proposes(
            file,
            &text,
            &[&[("n++;", "n++; break;")], &[("done", "!done")]],
        );
    }
}

#[test]
fn every_grammar_knows_its_comparisons_numbers_and_variables() {
    for (file, text) in [
        (
            "a.cpp",
            "int f(int low, int high) { if (low < high) return 7; return low * 2; }",
        ),
        (
            "a.java",
            "class A { int f(int low, int high) { if (low < high) return 7; return low * 2; } }",
        ),
        (
            "a.js",
            "function f(low, high) { if (low < high) return 7; return low * 2; }",
        ),
        (
            "a.rs",
            "fn f(low: i32, high: i32) -> i32 { if low < high { return 7; } low * 2 }",
        ),
        (
            "a.kt",
            "fun f(low: Int, high: Int): Int {\n if (low < high) return 7\n return low * 2\n}\n",
        ),
        (
            "a.go",
            "package main\nfunc f(low int, high int) int {\n if low < high { return 7 }\n return low * 2\n}\n",
        ),
        (
            "a.cs",
            "class A { int F(int low, int high) { if (low < high) return 7; return low * 2; } }",
        ),
    ] {
        proposes(
            file,
            text,
            &[
                &[(" < ", " <= ")],
                &[("7", "8")],
                &[("low * 2", "high * 2")],
            ],
        );
    }
}

#[test]
fn calls_that_reach_outside_keep_their_arguments_and_their_conditions() {
    let python = "\
import os
from os import remove as rm
DEBUG = False
name = 'notes' + '1'
def clean():
    if len(name) < 1000: return
    os.remove(name)
def path(k):
    return k
if DEBUG and 1 > 2:
    clean()
while name == '':
    rm('b' * 3)
print(open('a.txt', 'r').read(), path(1 + 2))
";
    let c =
        "int main() {\n int n = 1 + 2;\n if (n > 5) system(\"ls a\");\n remove(\"a.txt\");\n}\n";
    for (file, text, kept) in [
        (
            "a.py",
            python,
            &[
                "DEBUG = False",
                "name = 'notes' + '1'",
                "    if len(name) < 1000: return\n    os.remove(name)",
                "while name == '':\n    rm('b' * 3)",
                "if DEBUG and 1 > 2:\n    clean()",
                "open('a.txt', 'r')",
            ][..],
        ),
        (
            "a.c",
            c,
            &["if (n > 5) ", "system(\"ls a\")", "remove(\"a.txt\")"],
        ),
    ] {
        let proposed = edited(file, text);
        assert!(proposed.iter().any(|text| text.contains("1 - 2")));
        for (edited, part) in proposed
            .iter()
            .flat_map(|edited| kept.iter().map(move |part| (edited, part)))
        {
            assert!(part.lines().all(|line| edited.contains(line)), "{edited}");
        }
    }
}

#[test]
fn nonsense_is_what_an_edit_adds() {
    let before = tree(
        "a.py",
        "if x in y: z = min(a, b) - c[i] * k\nif n == n: pass\n",
    );
    let is_nonsense = |old, new| anti_patterns::are_added(&before, &before.text.replace(old, new));
    for (old, new) in [
        ("x in y", "x in x"),
        ("a, b", "a, a"),
        ("c[i]", "c[c]"),
        ("* k", "* 0"),
        ("x in y", "1 < 2"),
    ] {
        assert!(is_nonsense(old, new), "{new}");
    }
    assert!(!is_nonsense("x in y", "y in x") && !is_nonsense("* k", "* 2"));
}

#[test]
fn a_patch_keeps_the_encoding_and_the_line_ends() {
    let in_cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let saved = in_cp949("# 미로 탈출\r\nx = 1  # 벽의 수\r\nprint(x)");
    let before = decode_source(&saved);
    let patch = patch::patch("../my a.py", &saved, &before, &before.replace("1 ", "2 "));
    let expected = "--- a/my a.py\t\n+++ b/my a.py\t\n@@ -1,3 +1,3 @@\n # 미로 탈출\r\n-x = 1  # 벽의 수\r\n\
                    +x = 2  # 벽의 수\r\n print(x)\n\\ No newline at end of file\n";
    assert_eq!(patch, in_cp949(expected));
}

#[test]
fn a_table_of_data_is_left_alone() {
    let text = format!("T = {:?}\nprint(T[n - 1])\n", Vec::from_iter(0..3000));
    assert!((1..50).contains(&edited("a.py", &text).len()));
}

#[test]
fn a_value_that_a_loop_overwrites_may_keep_its_extreme() {
    let python = "end = 0\nfor r in a:\n    own = r\n    end = r\n";
    proposes("a.py", python, &[&[("end = r", "end = max(end, r)")]]);
    assert!(!edited("a.py", python).concat().contains("max(own"));
    let java = "class A { void f(int[] d) { for (int i : d) { d[i] = i + 1; } } }";
    proposes("A.java", java, &[&[("i + 1", "Math.min(d[i], i + 1)")]]);
}
