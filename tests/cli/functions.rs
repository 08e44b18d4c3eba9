//! Programs that only define a function, as on LeetCode and Programmers.

use crate::program::lacks_toolchain;
use crate::user::{User, lacks, text};

fn player() -> Option<User> {
    (!lacks("python3")).then(|| User::with_copy_of("examples/function"))
}

#[test]
fn cases_come_from_the_signature_and_the_statement_and_the_fix_is_on_the_users_line() {
    let Some(user) = player() else { return };
    let finding = user.run("fuzz sol.py --seed 1 --fix --json").finding();
    assert_eq!(finding["input"], "[-1]\n1\n");
    assert_eq!(finding["legality"], "stated");
    assert_eq!(finding["fixes"][0]["line"], 3);
    user.run("replay sol.py").exits(1).prints("expected: -1");
}

/// Each prints, uses a name that the sites import, and returns its arguments in one list of strings.
const ECHOES: [(&str, &str); 4] = [
    (
        "sol.py",
        "def solution(rows, words: List[str], on, x):\n    print('debug', end='')\n    \
         return deque(words + [str(sum(map(sum, rows))), 'y' if on else 'n', str(floor(x * 2))])",
    ),
    (
        "sol.cpp",
        "class Solution {\npublic:\n vector<string> f(vector<vector<long long>>& rows, vector<string> words, bool on, double x) {\n\
         cout << \"debug\"; long long sum = 0; for (auto& row : rows) for (auto v : row) sum += v;\n\
         words.insert(words.end(), {to_string(sum), on ? \"y\" : \"n\", to_string(int(x * 2))}); return words; }\n};",
    ),
    (
        "sol.java",
        "class Solution {\n public List<String> f(long[][] rows, List<String> words, boolean on, double x) {\n\
         System.out.print(\"debug\"); long sum = Arrays.stream(rows).flatMapToLong(Arrays::stream).sum();\n\
         words.addAll(Arrays.asList(\"\" + sum, on ? \"y\" : \"n\", \"\" + (int) (x * 2))); return words; }\n}",
    ),
    (
        "sol.js",
        "var f = function(rows, words, on, x) {\n console.log('debug');\n\
         return [...words, `${rows.flat().reduce((a, b) => a + b, 0)}`, on ? 'y' : 'n', `${x * 2}`];\n};",
    ),
];

#[test]
fn every_language_gets_its_arguments_and_returns_its_result() {
    let words = r#""a, \"b\"]", "", "한\\\n""#;
    for (file, source) in ECHOES {
        if lacks_toolchain(file) {
            continue;
        }
        let user = User::new();
        let input =
            format!("rows = [[5000000000, -1], []],\r\nwords = [{words}], on = true, x = 1.5");
        user.write(file, source).write("test/sample-1.in", input);
        for (sum, status) in [("4999999999", 0), ("5", 1)] {
            user.write(
                "test/sample-1.out",
                format!("[{words}, \"{sum}\", \"y\", \"3\"]"),
            );
            user.run(&format!("fuzz {file} --cases 0")).exits(status);
        }
    }
}

#[test]
fn a_crash_is_on_the_users_own_line_and_a_function_may_work_in_place() {
    for (file, source) in [
        (
            "sol.py",
            "class Solution:\n    def f(self, a) -> None:\n        a[1] = 7",
        ),
        (
            "sol.cpp",
            "class Solution {\npublic: void f(vector<int>& a) {\n a[1] = a[a.size() == 1 ? 1 << 29 : 1] * 0 + a[a.size() == 1 ? 1 << 29 : 0] + 6; } };",
        ),
        (
            "sol.java",
            "class Solution {\n public void f(int[] a) {\n a[1] = 7; } }",
        ),
        (
            "sol.js",
            "/** @return {void} */\nfunction f(a) {\n a[1] = a[1].valueOf() + 5; }",
        ),
    ] {
        if lacks_toolchain(file) {
            continue;
        }
        let user = User::new();
        user.write(file, source)
            .write("test/sample-1.in", "[1,2]")
            .write("test/sample-1.out", "[1,7]");
        user.run(&format!("fuzz {file} --cases 0")).exits(0);
        user.write("test/sample-2.in", "[1]");
        user.run(&format!("fuzz {file} --cases 0"))
            .exits(1)
            .prints(&format!("{file}:3"));
    }
}

#[test]
fn a_generator_may_print_as_python_does_but_must_fit_the_signature() {
    let Some(user) = player() else { return };
    std::fs::remove_file(user.path("statement.txt")).unwrap();
    let generator = "import sys\nn = int(sys.argv[1])\nprint([-1 - n % 7, -1 - n % 5])";
    user.write("gen.py", generator)
        .run("fuzz sol.py")
        .exits(2)
        .warns("has 1 value, and bestWindow takes 2");
    user.write("gen.py", format!("{generator}\nprint(1)"));
    let finding = user.run("fuzz sol.py --seed 1 --json").finding();
    assert!(!text(&finding["input"]).contains(' '), "{finding}");
}

#[test]
fn a_function_that_forgets_to_return_does_not_pass() {
    let Some(user) = player() else { return };
    user.shell("rm *").exits(0);
    user.write("test/sample-1.in", "[2, 1]")
        .write("test/sample-1.out", "[1, 2]");
    user.write("sol.py", "def solution(a): a.sort()");
    user.run("fuzz sol.py --cases 0").exits(1).prints("null");
    user.write("sol.py", "class Solution:\n def f(self, a): a.sort()");
    user.run("fuzz sol.py --cases 0")
        .exits(2)
        .warns("f returns nothing");
}

#[test]
fn a_package_that_only_the_site_has_blames_nobody() {
    let Some(user) = player() else { return };
    for (file, source, needed) in [
        (
            "a.py",
            "import absent_package\ndef solution(a, k): return 6",
            "absent_package",
        ),
        (
            "a.py",
            "def solution(a, k): return SortedList(a)[0]",
            "SortedList",
        ),
        ("a.js", "var f = (a, k) => _.sum(a);", "_"),
        (
            "a.js",
            "require('absent-package');\nvar f = (a, k) => 6;",
            "absent-package",
        ),
    ] {
        if !lacks_toolchain(file) {
            user.write(file, source);
            user.run(&format!("fuzz {file} --cases 0"))
                .exits(2)
                .warns(&format!("it needs {needed}, which is not here"));
        }
    }
}
