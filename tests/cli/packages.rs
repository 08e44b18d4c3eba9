//! Juries' packages in each layout, as folders and as archives.

use std::fs;

use crate::user::{User, lacks, text};
use crate::verify::setter;

const WRONG: &str = "p/submissions/wrong_answer/empty_run.py";
const SUM: &str = "print(sum(map(int, input().split())))";

fn zip(user: &User, statements: &str) {
    let script = format!("import zipfile\nwith zipfile.ZipFile('p.zip', 'w') as z: {statements}");
    user.write("pack.py", script)
        .shell("python3 pack.py")
        .exits(0);
}

#[test]
fn a_solver_is_fuzzed_on_a_folder_or_its_archive_and_replayed() {
    let Some(user) = setter() else { return };
    user.shell("python3 -m zipfile -c p.zip p").exits(0);
    for package in ["p", "p.zip"] {
        let finding = user
            .run(&format!("fuzz {WRONG} {package} --seed 1 --json"))
            .finding();
        assert_eq!(finding["input"], "1\n-1\n");
        user.shell(text(&finding["replay"])).exits(1);
        fs::remove_dir_all(user.path("corpus")).unwrap();
    }
    assert_eq!(user.files(".tmp"), [""; 0]);
}

#[test]
fn an_archive_writes_nothing_outside_its_folder() {
    let Some(user) = setter() else { return };
    let link =
        "i = zipfile.ZipInfo('data'); i.external_attr = 0o120777 << 16; z.writestr(i, '../..')";
    for entry in ["z.writestr('../../escaped', '')", link] {
        zip(&user, entry);
        user.run("verify p.zip")
            .exits(2)
            .warns("leads outside the package");
    }
    assert!(!user.path("escaped").exists() && user.files(".tmp").is_empty());
}

#[test]
fn kattis_compares_by_its_own_rules() {
    let Some(user) = setter() else { return };
    user.shell("rm -r p/data p/submissions p/input_validators")
        .exits(0);
    user.write("p/.timelimit", "5")
        .write("p/data/sample/1.in", "1\n")
        .write("p/data/sample/1.ans", "Yes 0.5\n")
        .write("p/submissions/accepted/a.py", "print('YES  0.5001')");
    for (flags, status) in [
        ("float_tolerance 1e-3", 0),
        ("float_tolerance 1e-6", 1),
        ("float_tolerance 1e-3 case_sensitive", 1),
        ("float_tolerance 1e-3 space_change_sensitive", 1),
    ] {
        user.write("p/problem.yaml", format!("validator_flags: {flags}\n"));
        user.run("verify p --cases 0").exits(status);
    }

    user.write("p/problem.yaml", "validation: custom\n");
    for (exit, status) in [(42, 0), (43, 1), (0, 2)] {
        user.write(
            "p/output_validators/check.py",
            format!("raise SystemExit({exit})"),
        );
        user.run("verify p --cases 0").exits(status);
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (file, contents, name) in [
        ("p/input_validators/v.viva", "<n>;", "VIVA"),
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: multi-pass\n",
            "multi-pass",
        ),
        ("p/submissions/maybe/a.py", "", "the verdict `maybe`"),
    ] {
        let Some(user) = setter() else { return };
        user.write(file, contents)
            .run("verify p")
            .exits(2)
            .warns(name);
    }
}

#[test]
fn a_polygon_package_makes_the_tests_that_it_leaves_out() {
    if lacks("python3") {
        return;
    }
    let xml = r#"<problem><judging><testset name="tests">
        <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test method="manual"/><test method="generated" cmd="gen 7"/></tests></testset></judging>
        <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
        <assets><solutions>
        <solution tag="wrong-answer"><source path="solutions/product.py"/></solution>
        <solution tag="main"><source path="solutions/sum.py"/></solution>
        </solutions></assets></problem>"#;
    let user = User::new();
    user.write("p/problem.xml", xml)
        .write("p/tests/01", "2 2\r\n")
        .write("p/files/gen.py", "import sys\nprint(sys.argv[1], 1)")
        .write("p/solutions/sum.py", SUM)
        .write(
            "p/solutions/product.py",
            "a, b = map(int, input().split())\nprint(a * b)",
        );
    let report = user.run("verify p --cases 0 --json").exits(0).json();
    assert_eq!(report["submissions"][1]["test"], "tests/02");
    assert_eq!(report["submissions"][1]["input"], "7 1\n");
}

#[test]
fn a_library_checker_problem_gets_its_parameters_as_a_header() {
    if lacks("g++") {
        return;
    }
    let info = "timelimit = 5.0\n[[tests]]\nname = 'most.cpp'\nnumber = 2\n\
                [[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n[params]\nMOST = 3_000_000_000\n";
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include \"../params.h\"\nint main(int, char **v) {{ {body}; }}"
        )
    };
    let user = User::new();
    let same = "#include <fstream>\nint main(int, char **v) { long long a, b; std::ifstream(v[2]) >> a; std::ifstream(v[3]) >> b; return a != b; }";
    user.write("p/info.toml", info)
        .write("p/checker.cpp", same)
        .write("p/verifier.cpp", "int main() {}")
        .write(
            "p/gen/most.cpp",
            program("printf(\"%lld\\n\", v[1][0] == '1' ? MOST : 1)"),
        )
        .write(
            "p/sol/correct.cpp",
            program("long long a; scanf(\"%lld\", &a); printf(\"%lld\", a)"),
        )
        .write(
            "p/sol/wa.cpp",
            program("long long a; scanf(\"%lld\", &a); printf(\"%d\", int(a))"),
        );
    let report = user.run("verify p --cases 0 --json").exits(0).json();
    assert_eq!(report["submissions"][1]["input"], "3000000000\n");
    assert!(!user.path("p/params.h").exists());
}

#[test]
fn a_program_that_only_python_2_can_run_is_not_blamed_under_python_3() {
    let Some(user) = setter() else { return };
    user.shell("rm -r p/data p/submissions").exits(0);
    user.write("p/.timelimit", "5")
        .write("p/data/sample/1.in", "1\n7\n")
        .write("p/data/sample/1.ans", "7\n");
    let verify = |source: &str| {
        user.write("p/submissions/accepted/a.py", source);
        user.run("verify p --cases 0 --python2 absent-python")
    };
    verify("def f(): return raw_input()\nf()\nprint(f())")
        .exits(2)
        .warns("raw_input needs Python 2");
    for start in [
        "#!/usr/bin/env pypy\nread = input",
        "raw_input = input\nread = raw_input",
        "try: read = raw_input\nexcept NameError: read = input",
    ] {
        verify(&format!("{start}\nread()\nprint(read())")).exits(0);
    }
}

#[test]
fn a_program_in_an_unknown_language_is_named_and_a_note_is_not() {
    let Some(user) = setter() else { return };
    user.write("p/submissions/accepted/odd.bf", "+.")
        .write("p/submissions/accepted/notes.md", "Kadane")
        .write("p/submissions/accepted/old.py~", "print(");
    let report = user.run("verify p --cases 0 --json").json().to_string();
    assert!(report.contains("odd.bf"), "{report}");
    assert!(!report.contains("notes.md") && !report.contains("old.py"));
    user.write("p/input_validators/check.bf", ",");
    user.run("verify p --cases 0").exits(2).warns("check.bf");
}
