//! Programs as people save them.

use std::os::unix::fs::PermissionsExt;

use crate::program::{lacks_toolchain, passes_warm, prefixed};
use crate::user::{User, lacks, program};

fn awkward_path(extension: &str) -> String {
    format!("[골드] it's \"$x\"/16954. 움직이는 \u{1106}\u{1175}로.{extension}")
}

/// Java's turn comes with its package.
#[test]
fn every_language_runs_from_an_awkward_path() {
    for extension in ["c", "cpp", "py", "js", "rs"] {
        passes_warm(
            &awkward_path(extension),
            program(&format!("maze.{extension}"), &[]),
        );
    }
}

#[test]
fn the_puzzle_is_taken_from_the_number_in_the_path() {
    if !lacks_toolchain(".cpp") {
        let user = User::new();
        user.write("16954/boj_17837.cpp", program("stacking.cpp", &[]));
        user.run("fuzz 16954/boj_17837.cpp --cases 50")
            .exits(0)
            .warns("taking the puzzle stacking from the number 17837");
    }
}

#[test]
fn korean_text_survives_every_encoding() {
    let python = prefixed(
        "maze.py",
        "# -*- coding: cp949 -*-\n벽 = '똠방'\nassert len(벽) == 2",
    )
    .replace('\n', "\r\n");
    let java = prefixed("Maze.java", "int 벽 = 0; // 미로");
    for (file, source) in [
        ("a.py", python),
        ("a.java", java),
        ("a.c", prefixed("maze.c", "// 미로\n")),
    ] {
        passes_warm(file, encoding_rs::EUC_KR.encode(&source).0);
        let marked = format!("\u{feff}{source}");
        passes_warm(
            file,
            marked
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
        passes_warm(file, marked);
    }
}

#[test]
#[ignore = "exhaustive"]
fn any_java_class_and_package_will_do_and_the_first_main_runs() {
    let edits = [
        ("import java.io.B", "package 백준.bfs;\nimport java.io.B"),
        ("class Maze", "class 움직이는_미로"),
    ];
    passes_warm(&awkward_path("java"), program("Maze.java", &edits));
    passes_warm(
        "16954.java",
        program(
            "Maze.java",
            &[("public class Maze", "class Node {}\nclass Solution")],
        ) + "class Gen { public static void main(String[] a) {} }",
    );
}

#[test]
fn cpp_compiles_as_whichever_standard_it_was_written_in() {
    let uses_cpp20 =
        "template <class T> concept Any = true;\n".to_owned() + &program("maze.c", &[]);
    passes_warm("new.cpp", &uses_cpp20);
    passes_warm("saved_as.c", &uses_cpp20);
    let clashes_with_std_byte = "#include <cstddef>\n#include <cstdio>\nusing namespace std;\ntypedef char byte;\nbyte unused;\n";
    passes_warm(
        "old.cpp",
        clashes_with_std_byte.to_owned() + &program("maze.c", &[]),
    );
    passes_warm(
        "names.c",
        "int open, close, read;\n".to_owned() + &program("maze.c", &[]),
    );
    passes_warm(
        "judge.c",
        prefixed(
            "maze.c",
            "\n#ifndef ONLINE_JUDGE\nputs(\"local\");\n#endif\nsystem(\"pause\");",
        ),
    );
}

#[test]
fn a_compile_error_is_shown_under_the_users_file_name_and_line() {
    let user = User::new();
    for (file, source, place) in [
        ("내 코드.cpp", "\n\nint main() { oops; }", "내 코드.cpp:3"),
        (
            "내 코드.java",
            "public class Main {\n\n  int x = oops;\n}",
            "내 코드.java:3",
        ),
        ("내 코드.py", "\n\nprint(1 +)", "\"내 코드.py\", line 3"),
        ("내 코드.js", "\n\nlet = = 1;", "내 코드.js:3"),
        ("내 코드.rs", "\n\nfn main() { oops; }", "내 코드.rs:3"),
    ] {
        if !lacks_toolchain(file) {
            let run = user
                .write(file, source)
                .run(&format!("fuzz maze '{file}'"))
                .exits(2)
                .warns("does not compile")
                .warns(place);
            assert!(!run.stderr.contains("boardfuzz_program"), "{}", run.stderr);
        }
    }
}

#[test]
fn toolchains_can_be_overridden_and_a_missing_one_is_named() {
    let user = User::new();
    user.write("a.py", "")
        .run("fuzz maze a.py --python no-such-pypy")
        .exits(2)
        .warns("needs `no-such-pypy`")
        .warns("--python");
    if !lacks("gcc") {
        user.write(
            "a.c",
            "#include \"own.h\"\n".to_owned() + &prefixed("maze.c", "if (STATUS + OWN) return 3;"),
        );
        let status = |own: u8, flag: u8| {
            user.write("own.h", format!("#define OWN {own}"));
            user.run(&format!(
                "fuzz maze a.c --cases 1 --no-known --shrink-budget 0 --cc -DSTATUS={flag}"
            ))
            .status
        };
        // Neither a changed flag nor a changed header may be served from the cache.
        assert_eq!(
            [status(0, 0), status(0, 1), status(1, 0)],
            [Some(0), Some(1), Some(1)]
        );
    }
}

#[test]
fn an_executable_and_a_command_run_as_they_are() {
    let user = User::new();
    user.write("my solver", "#!/bin/sh\nexec boardfuzz solve maze\n");
    std::fs::set_permissions(
        user.path("my solver"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    user.run(
        "fuzz maze 'my solver' --command \"sh 'my solver' ';' touch pwned\" --cases 5 --no-known",
    )
    .exits(0);
    assert!(!user.path("pwned").exists());
}
