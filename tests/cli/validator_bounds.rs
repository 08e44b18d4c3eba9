//! Descriptions that are lifted from a testlib validator, and the cases that they give.

use std::fs;

use crate::user::{Run, User, lacks, project, text};

const DESCRIBE: &str = "describe --validator p/validator.cpp";

/// A user with the folder `p`, whose validator does this.
fn with_validator(body: &str) -> Option<User> {
    let user = User::new();
    let validator = format!(
        "#include \"testlib.h\"\n#include <set>\nusing namespace std;\n\
         #define S inf.readSpace();\n#define L inf.readEoln();\n\
         int main(int argc, char **argv) {{\nregisterValidation(argc, argv);\n\
         {body}\ninf.readEof();\n}}\n"
    );
    let testlib = fs::read(project("tests/fixtures/testlib/testlib.h")).unwrap();
    user.write("p/validator.cpp", validator)
        .write("p/testlib.h", testlib);
    (!lacks("g++")).then_some(user)
}

fn describe(body: &str) -> Option<Run> {
    Some(with_validator(body)?.run(DESCRIBE))
}

fn assert_lifts(body: &str, expected: &str) {
    let Some(run) = describe(body) else { return };
    assert_eq!(run.exits(0).stdout.trim_end().replace('\n', "; "), expected);
}

/// The input on which `correct` is found to be wrong once it has been edited.
fn counterexample(user: &User, correct: &str, (old, new): (&str, &str)) -> String {
    user.write("p/correct.py", correct)
        .write("wrong.py", correct.replace(old, new));
    let line = "fuzz p wrong.py --seed 1 --cases 300 --shrink-budget 0 --json";
    let finding = user.run(line).finding();
    assert_eq!(finding["derived_from"], "the validator's bounds");
    text(&finding["input"]).to_owned()
}

#[test]
fn a_small_infinity_is_caught() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(2, 1500, "n"); S int m = inf.readInt(n - 1, 4000, "m"); L
        vector<int> up(n + 1);
        auto root = [&](int node) { while (up[node]) node = up[node]; return node; };
        for (int i = 0; i < m; i++) {
            int u = inf.readInt(1, n, "u"); S int v = inf.readInt(1, n, "v"); S
            inf.readInt(1, 1000, "w"); L
            ensure(u != v);
            if (root(u) != root(v)) up[root(v)] = root(u);
        }
        for (int node = 2; node <= n; node++) ensure(root(node) == root(1));"#,
    ) else {
        return;
    };
    let farthest = "import heapq
n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))
best, heap = [10**18] * (n + 1), [(0, 1)]
while heap:
    far, u = heapq.heappop(heap)
    if far < best[u]:
        best[u] = far
        for v, w in roads[u]:
            heapq.heappush(heap, (far + w, v))
print(max(best[1:]))
";
    let input = counterexample(&user, farthest, ("10**18", "10**6"));
    assert!(input.lines().count() > 1000);
}

#[test]
fn a_deep_union_find_is_caught() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(1, 5000, "n"); S int m = inf.readInt(1, 5000, "m"); L
        while (m--) { inf.readInt(0, 1, "op"); S inf.readInt(0, n, "a"); S inf.readInt(0, n, "b"); L }"#,
    ) else {
        return;
    };
    user.run(DESCRIBE)
        .prints("m times one of:\n  0 a b\n  1 a2 b2\n");
    let sets = "import sys
sys.setrecursionlimit(9999)
n, m = map(int, input().split())
up = list(range(n + 1))
def root(a):
    if up[a] != a:
        up[a] = root(up[a])
    return up[a]
for _ in range(m):
    op, a, b = map(int, input().split())
    if op == 0:
        up[root(a)] = root(b)
    else:
        print(root(a) == root(b))
";
    let input = counterexample(&user, sets, ("9999", "1000"));
    assert!(input.lines().count() > 900);
}

#[test]
fn bounds_follow_earlier_values_and_a_sum_has_its_limit() {
    assert_lifts(
        r#"int t = inf.readInt(1, 1000, "t"), total = 0; L
        while (t--) {
            int n = inf.readInt(2, 5000, "n"); S inf.readInt(0, min(n * (n - 1) / 2, 7000), "m"); L
            ensure((total += n) <= 3 * 10000);
            for (int i = 2; i <= n; i++) { if (i > 2) S inf.readInt(1, i - 1, "p_i"); } L
            vector<int> a = inf.readInts(n, -9999, 9999, "a[i]"); L
            for (int i = 1; i < n; i++) ensure(a[i - 1] < a[i]);
        }"#,
        "t; t times:;   n m;   p[n - 1];   a[n]; ---; 1 <= t <= 1000; 2 <= n <= 5000; \
         0 <= m <= min(n * (n - 1) / 2, 7000); 1 <= p_i <= i; -9999 <= a <= 9999; \
         sum(n) <= 30000; a_i < a_{i+1}",
    );
}

#[test]
fn a_loose_pattern_becomes_a_grid_and_a_sentinel_ends_the_tests() {
    assert_lifts(
        r#"while (true) {
            int h = inf.readInt(0, 50, "h"); S int w = inf.readInt(0, 50, "w"); L
            if (h + w == 0) break;
            ensure(h > 0); ensure(w > 0);
            while (h--) {
                string row = inf.readLine("[^]+", "row");
                ensure((int)row.size() == w);
                for (char cell : row) ensure(cell == '.' || cell == 'x');
            }
        }"#,
        "t times until \"0 0\":;   h w;   h times: row; ---; 1 <= t <= 20  # guessed; \
         0 <= h <= 50; 0 <= w <= 50; row ~ [.x]{w}; len(row) >= 1; h >= 1",
    );
}

#[test]
fn commands_are_found_and_an_unknown_check_is_owned_up_to() {
    assert_lifts(
        r#"while (!inf.eof()) {
            string command = inf.readToken("[a-z]+", "command");
            if (command == "push") { S int x = inf.readInt(1, 99, "x"); ensure(x * x % 11 != 1); }
            else ensure(command == "pop");
            L
        }"#,
        "t times until end one of:;   \"pop\";   \"push\" x; ---; 1 <= t <= 1000  # guessed; \
         1 <= x <= 99; \
         # The validator checks more than this, and rejects some of these inputs.  # guessed",
    );
}

#[test]
#[ignore = "exhaustive"]
fn a_validator_that_cannot_be_lifted_is_told_why() {
    for (body, cause) in [
        (
            "inf.skipChar();",
            "uses a part of testlib whose reads cannot be recorded",
        ),
        (
            "long long key = inf.readLong(1, 1000000000); L ensure(key * key % 1000000007 == 643499475);",
            "accepts no input that was made from its bounds",
        ),
    ] {
        let Some(run) = describe(body) else { return };
        run.exits(2).warns(cause);
    }
}

#[test]
fn the_known_cases_do_not_wait_for_the_bounds() {
    let Some(user) = with_validator(r#"inf.readInt(1, 1000, "n"); L"#) else {
        return;
    };
    // This compiler holds the recording copy back until the solver has run, or else refuses it.
    let (ran, recorded) = (user.path("ran"), user.path("recorded"));
    let compiler = format!(
        "#!/bin/sh\nif grep -qs 'struct Recorder' *.src; then touch {recorded:?}\n\
         for _ in $(seq 600); do [ -d {ran:?} ] && exec g++ \"$@\"; sleep 0.1; done; exit 1; fi\n\
         exec g++ \"$@\"\n"
    );
    let solver =
        format!("import os\nos.makedirs({ran:?}, exist_ok=True)\nprint(min(999, int(input())))");
    user.write("cxx", compiler)
        .write("p/correct.py", "print(input())")
        .write("p/sample.in", "5\n")
        .write("sol.py", solver);
    user.shell("chmod +x cxx").exits(0);
    let fuzz = "BOARDFUZZ_CACHE=cache boardfuzz fuzz p sol.py --cxx ./cxx --seed 1 --json";

    user.shell(&format!("{fuzz} --cases 0")).exits(0);
    assert!(ran.exists() && !recorded.exists());
    fs::remove_dir(&ran).unwrap();
    let report = user.shell(&format!("{fuzz} --cases 200")).exits(1).json();
    assert_eq!(report["known"], 1);
    assert_eq!(report["findings"][0]["input"], "1000\n");
    assert!(recorded.exists());
}
