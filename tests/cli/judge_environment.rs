//! A program meets what a judge gives it.

use crate::program::lacks_toolchain;
use crate::user::{User, lacks};

/// A problem whose answer is one more than its input.
fn successor_problem() -> User {
    let user = User::new();
    for n in 1..=3 {
        user.write(&format!("test/sample-{n}.in"), format!("{n}\n"))
            .write(&format!("test/sample-{n}.out"), format!("{}\n", n + 1));
    }
    user
}

#[track_caller]
fn passes_with_no_warning(user: &User, arguments: &str) {
    let run = user.run(&format!("fuzz {arguments} --seed 1 -j 1 --cases 9"));
    let stderr = run.exits(0).stderr;
    assert!(!stderr.contains("warning"), "{stderr}");
}

#[test]
#[ignore = "exhaustive"]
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
        if !lacks_toolchain(file) {
            passes_with_no_warning(successor_problem().write(file, source), file);
        }
    }
}

#[test]
fn a_command_has_online_judge_too() {
    passes_with_no_warning(
        successor_problem().write("a.sh", "read n; echo $((n + ONLINE_JUDGE))"),
        "--samples test --command 'sh a.sh'",
    );
}

/// In a folder whose name would not survive a list of paths.
fn with_python_neighbours() -> User {
    let user = User::new();
    user.write(
        "1: a/library.py",
        "calls = []\ndef following(n):\n    calls.append(n)\n    return n + len(calls)",
    )
    .write("1: a/tools/__init__.py", "from .reading import number")
    .write(
        "1: a/tools/reading.py",
        "def number(text):\n    return int(text)",
    );
    for standard in [
        "random",
        "queue",
        "atexit",
        "resource",
        "runpy",
        "sitecustomize",
    ] {
        user.write(&format!("1: a/{standard}.py"), "print('a stray file ran')");
    }
    let imports =
        "import queue, random, sys\nfrom library import following\nfrom tools import number\n";
    for (file, rest) in [
        ("a.py", "print(following(number(input())))"),
        ("wrong.py", "n = number(input())\nprint(following(n) - 1)"),
        ("brute.py", "print(following(int(input())))"),
        (
            "gen.py",
            "random.seed(number(sys.argv[1]))\nprint(random.randint(1, 3000))",
        ),
        (
            "check.py",
            "given, found = (number(open(path).read()) for path in sys.argv[1:3])\nsys.exit(found != following(given))",
        ),
    ] {
        user.write(&format!("1: a/{file}"), format!("{imports}{rest}\n"));
    }
    user
}

#[test]
fn python_finds_its_neighbours_in_every_role_and_leaves_no_litter() {
    if lacks("python3") {
        return;
    }
    let user = with_python_neighbours();
    passes_with_no_warning(
        &user,
        "'1: a/a.py' --reference '1: a/brute.py' --generator '1: a/gen.py' --checker '1: a/check.py'",
    );
    assert_eq!(user.shell("find . -name __pycache__").stdout, "");
}

#[test]
fn pypy_finds_its_neighbours_and_the_users_module_path() {
    if lacks("pypy3") {
        return;
    }
    let user = with_python_neighbours();
    user.shell("mkdir far && mv '1: a/tools' far && PYTHONPATH=$PWD/far boardfuzz fuzz '1: a/a.py' '1: a/brute.py' '1: a/gen.py' --python pypy3 --cases 9")
        .exits(0);
}

fn with_node_neighbours() -> User {
    let user = User::new();
    user.write(
        "p/library.js",
        "let calls = 0; exports.following = (n) => n + ++calls * require('./deep/step.json').size;",
    )
    .write("p/deep/step.json", r#"{"size": 1}"#)
    .write("p/module.mjs", "export { following } from './library.js';")
    .write("p/fs.js", "throw 'a stray file ran';")
    .write(
        "node_modules/reader/index.js",
        "module.exports = (file = 0) => Number(require('fs').readFileSync(file, 'utf8'));",
    )
    .write(
        "p/gen.js",
        "console.log(require(__dirname + '/library').following(process.argv[2] % 3000));",
    )
    .write(
        "p/brute.js",
        "console.log(require('../p/library.js').following(require('reader')()));",
    );
    user
}

#[test]
#[ignore = "exhaustive"]
fn node_finds_its_neighbours_in_every_role() {
    if lacks("node") {
        return;
    }
    let user = with_node_neighbours();
    user.write("p/a.js", "if (require.main === module) console.log(require('./library').following(require('reader')()));")
        .write("p/check.js", "const [given, found] = process.argv.slice(2, 4).map((file) => require('reader')(file));
            process.exit(found === require('./library').following(given) ? 0 : 1);");
    passes_with_no_warning(
        &user,
        "p/a.js --reference p/brute.js --generator p/gen.js --checker p/check.js",
    );
    user.write("p/b.mjs", "import read from 'reader';\nimport { following } from './module.mjs';\nconsole.log(following(read()));")
        .write("p/c.js", "import('./module.mjs').then(({ following }) => console.log(following(require('reader')())));")
        .run("fuzz p/b.mjs p/c.js --reference p/brute.js --generator p/gen.js --cases 3")
        .exits(0);
}

#[test]
#[ignore = "exhaustive"]
fn a_program_with_neighbours_can_be_fixed() {
    if lacks("python3") || lacks("node") {
        return;
    }
    let (python, node) = (with_python_neighbours(), with_node_neighbours());
    node.write(
        "p/wrong.js",
        "const n = require('reader')();\nconsole.log(require('./library').following(n) - 1);\n",
    );
    for (user, files) in [
        (python, "'1: a/wrong.py' --reference '1: a/brute.py'"),
        (node, "p/wrong.js --reference p/brute.js"),
    ] {
        let finding = user
            .write("format.txt", "n\n---\n1 <= n <= 9\n")
            .run(&format!(
                "fuzz {files} --format format.txt --seed 1 --fix --json"
            ))
            .finding();
        assert_eq!(finding["kind"], "wrong-answer");
        assert!(finding["fixes"][0].is_object(), "{finding:#}");
    }
}
