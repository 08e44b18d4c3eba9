//! Programs that open files of their own, and the stale files on their users' disks.

use crate::program::{fails, lacks_toolchain, passes, passes_warm, prefixed};
use crate::user::{OPEN_MAZE, User, lacks, program};

#[test]
#[ignore = "exhaustive"]
fn a_program_that_opens_its_own_file_gets_the_case_there_with_one_warning() {
    let user = User::new();
    user.write("input.txt", OPEN_MAZE);
    let stale = user.path("input.txt").display().to_string();
    let node = |path: &str| program("maze.js", &[("\"/dev/stdin\"", path)]);
    for (file, source) in [
        (
            "a.py",
            prefixed(
                "maze.py",
                "import sys; sys.stdin = open('some/dir/input.txt')",
            ),
        ),
        (
            "a.py",
            prefixed(
                "maze.py",
                &format!("path = '{stale}'\ninput = open(path).readline"),
            ),
        ),
        (
            "a.py",
            prefixed(
                "maze.py",
                "import os\ninput = open(os.path.join(os.path.dirname(__file__), 'data', 'input.txt')).readline",
            ),
        ),
        (
            "a.c",
            prefixed(
                "maze.c",
                r#"freopen("C:\\ps\\input.txt", "r", stdin); freopen("out.txt", "w", stdout);"#,
            ),
        ),
        (
            "a.java",
            prefixed(
                "Maze.java",
                &format!("System.setIn(new java.io.FileInputStream(\"{stale}\"));"),
            ),
        ),
        ("a.js", node("'dev/stdin'")),
        ("a.js", node("__dirname + '/input.txt'")),
        ("a.js", node("'../input.txt'")),
    ] {
        if let Some(stderr) = passes(&user, file, &source) {
            assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
            assert!(stderr.contains("a judge would not do this"));
        }
    }
    assert_eq!(user.read("input.txt"), OPEN_MAZE);
    assert!(
        user.files("").iter().all(
            |name| name.starts_with("a.") || [".tmp", "corpus", "input.txt"].contains(&&**name)
        )
    );
    passes_warm(
        "a.js",
        node("process.platform === 'linux' ? '/dev/stdin' : './input.txt'") + "\nreturn;",
    );
}

#[test]
fn a_stale_file_is_never_read_however_its_path_is_built() {
    let user = User::new();
    user.write("home/input.txt", OPEN_MAZE)
        .write("home/board.7", OPEN_MAZE);
    let home = user.path("home").display().to_string();
    for prelude in [
        format!("import os\nos.chdir('{home}')\ninput = open('input.txt').readline"),
        format!("input = open('{home}' + '/' + '7.draob'[::-1]).readline"),
        format!(
            "import pathlib\ninput = iter(pathlib.Path('{home}', 'input.txt').read_text().split()).__next__"
        ),
    ] {
        if let Some(stderr) = passes(&user, "a.py", prefixed("maze.py", &prelude)) {
            assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
        }
    }
}

#[test]
fn a_program_that_copes_without_its_file_gets_none_even_if_the_user_has_one() {
    let user = User::new();
    let stale = user
        .write("input.txt", OPEN_MAZE)
        .path("input.txt")
        .display()
        .to_string();
    for (file, source) in [
        (
            "a.py",
            prefixed(
                "maze.py",
                &format!("import os\nif os.path.exists('{stale}'): print('local')"),
            ),
        ),
        (
            "a.py",
            prefixed(
                "maze.py",
                &format!(
                    "import sys\ntry: sys.stdin = open('{stale}'); print('local')\nexcept OSError: pass"
                ),
            ),
        ),
        (
            "a.c",
            prefixed(
                "maze.c",
                &format!("if (fopen(\"{stale}\", \"r\")) freopen(\"{stale}\", \"r\", stdin);"),
            ),
        ),
    ] {
        if let Some(stderr) = passes(&user, file, source) {
            assert!(!stderr.contains("warning"), "{stderr}");
        }
    }
}

#[test]
fn the_users_answer_file_is_never_overwritten() {
    let user = User::new();
    let answer = user
        .write("output.txt", "precious")
        .path("output.txt")
        .display()
        .to_string();
    for prelude in [
        format!("import sys; sys.stdout = open('{answer}', 'w')"),
        format!("open('{answer}', 'w').write('x')"),
    ] {
        passes(&user, "a.py", prefixed("maze.py", &prelude));
        assert_eq!(user.read("output.txt"), "precious");
    }
}

#[test]
fn a_program_is_blamed_for_its_real_mistake_once_it_has_its_file() {
    let source = "import sys; sys.stdin = open('input.txt')\nprint(len(input()))";
    if let Some(finding) = fails("a.py", source, "", "wrong-answer", "") {
        assert_eq!(finding["actual"], "8");
    }
}

#[test]
fn a_mistake_on_the_path_that_a_judge_takes_is_not_papered_over() {
    let prelude =
        "try: input = open('input.txt').readline\nexcept OSError: input(); print(7); exit()";
    fails(
        "a.py",
        &prefixed("maze.py", prelude),
        "",
        "wrong-answer",
        "",
    );
}

#[test]
fn a_file_that_only_some_inputs_open_is_given_too() {
    let prelude = "import sys\nrows = sys.stdin.read().split()\nif rows[3].count('#') > 3: open('input.txt')\ninput = iter(rows).__next__";
    if let Some(stderr) = passes(&User::new(), "a.py", prefixed("maze.py", prelude)) {
        assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
    }
}

#[test]
fn a_command_and_an_executable_get_their_files_too() {
    if lacks("python3") || lacks_toolchain(".c") {
        return;
    }
    let user = User::new();
    user.write("input.txt", OPEN_MAZE)
        .write(
            "a.py",
            prefixed("maze.py", "import sys; sys.stdin = open('input.txt')"),
        )
        .write(
            "a.c",
            prefixed("maze.c", "freopen(\"input.txt\", \"r\", stdin);"),
        );
    assert!(
        user.tool("gcc")
            .args(["-w", "a.c"])
            .status()
            .unwrap()
            .success()
    );
    for solver in [
        "--command 'python3 a.py'",
        "--command ./a.out",
        "a.out",
        "a.py --cold",
    ] {
        user.run(&format!("fuzz maze {solver} --cases 9 --no-known --seed 1"))
            .exits(0)
            .warns("opens a file of its own");
    }
}

#[test]
fn a_reference_gets_its_file_too() {
    if !lacks_toolchain(".c") && !lacks("python3") {
        let user = User::new();
        user.write("gen.py", "import sys; print(sys.argv[1])").write("a.py", "print(input())").write(
            "brute.c",
            "#include <stdio.h>\nint x; int main() { freopen(\"in.txt\", \"r\", stdin); scanf(\"%d\", &x); printf(\"%d\", x); }",
        );
        user.run("fuzz a.py --reference brute.c --generator gen.py --cases 9")
            .exits(0)
            .warns("brute.c opens a file");
    }
}

#[test]
fn no_case_sees_the_files_of_another() {
    passes_warm("a.py", prefixed("maze.py", "open('scratch', 'x')"));
}
