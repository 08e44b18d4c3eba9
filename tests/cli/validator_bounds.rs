//! Cases that are derived from a testlib validator.

use std::fs;

use serde_json::Value;

use crate::user::{Run, User, lacks, project, text};

const RUN: &str = "--profile derived --seed 1 --cases 300 --json";

fn fuzz(user: &User, arguments: &str) -> Run {
    let headers = format!(
        "-I{}",
        shell_words::quote(&project("tests/fixtures/few-headers"))
    );
    user.run(&format!(
        "fuzz p {arguments} --cxx {}",
        shell_words::quote(&headers)
    ))
}

/// A user with the folder `p`, whose validator does this and whose answer is always 0.
fn with_validator(body: &str) -> Option<User> {
    let user = User::new();
    let validator = format!(
        "#include \"testlib.h\"\n#include <set>\nusing namespace std;\n\
         int main(int argc, char **argv) {{\nregisterValidation(argc, argv);\n\
         {body}\ninf.readEof();\n}}\n"
    );
    let testlib = fs::read(project("tests/fixtures/testlib/testlib.h")).unwrap();
    user.write("p/validator.cpp", validator)
        .write("p/testlib.h", testlib)
        .write("p/correct.c", program("int found = 0;"));
    (!lacks("g++")).then_some(user)
}

fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <string.h>\n\
         int main(void) {{ {body} printf(\"%d\\n\", found); }}\n"
    )
}

/// The first input on which `detector` sets `found`.
fn first_input_for(user: &User, detector: &str) -> String {
    user.write("detector.c", program(&format!("int found = 0; {detector}")));
    let finding = fuzz(user, &format!("detector.c --shrink-budget 0 {RUN}")).finding();
    assert_eq!(finding["derived_from"], "the validator's bounds");
    text(&finding["input"]).to_owned()
}

/// Of a run in which every case comes out.
fn coverage(user: &User) -> Value {
    let report = fuzz(
        user,
        "p/correct.c --profile derived --seed 1 --cases 100 --json",
    )
    .exits(0)
    .json();
    assert_eq!(report["derived"]["cases"], 100);
    report["coverage"].clone()
}

fn rows(input: &str) -> Vec<Vec<i64>> {
    let row = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    input.lines().map(row).collect()
}

#[test]
fn a_sorted_list_reaches_its_bounds() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(1, 20000, "n"); inf.readEoln();
        vector<int> a = inf.readInts(n, -1000000, 1000000, "a"); inf.readEoln();
        for (int i = 1; i < n; i++) ensuref(a[i - 1] < a[i], "not rising at %d", i);"#,
    ) else {
        return;
    };
    let coverage = coverage(&user);
    for bound in [
        "n at its least",
        "n at its most",
        "a at its least",
        "a at its most",
    ] {
        assert!(coverage[bound].as_u64() > Some(0), "{bound}: {coverage}");
    }
    let input = first_input_for(&user, r#"int n; scanf("%d", &n); found = n == 20000;"#);
    assert_eq!(rows(&input)[1].len(), 20000);
    assert!(rows(&input)[1].is_sorted_by(|one, next| one < next));
}

#[test]
#[ignore = "exhaustive"]
fn a_large_failing_input_shrinks_to_within_twice_the_smallest() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(1, 30000, "n"); inf.readEoln();
        inf.readInts(n, 1, 9, "a"); inf.readEoln();"#,
    ) else {
        return;
    };
    user.write(
        "my.c",
        program(r#"int n; scanf("%d", &n); int found = n > 78 * 78;"#),
    );
    let finding = fuzz(&user, &format!("my.c {RUN}")).finding();
    let size = |field: &str| rows(text(&finding[field]))[0][0];
    assert!(size("original_input") > 12170);
    assert!((6085..12170).contains(&size("input")), "{}", size("input"));
}

#[test]
#[ignore = "exhaustive"]
fn a_graph_comes_as_a_heavy_chain_and_as_one_joined_backwards() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(2, 2000, "n"); inf.readSpace();
        int m = inf.readInt(1, 10000, "m"); inf.readEoln();
        set<pair<int, int>> edges;
        vector<int> up(n + 1);
        auto root = [&](int node) { while (up[node]) node = up[node]; return node; };
        int parts = n;
        for (int i = 0; i < m; i++) {
            int u = inf.readInt(1, n, "u"); inf.readSpace();
            int v = inf.readInt(1, n, "v"); inf.readSpace();
            inf.readInt(1, 1000, "w"); inf.readEoln();
            ensure(u != v);
            ensure(edges.insert(make_pair(min(u, v), max(u, v))).second);
            if (root(u) != root(v)) up[root(v)] = root(u), parts--;
        }
        ensure(parts == 1);"#,
    ) else {
        return;
    };
    let chain = |test: &str| {
        let detector = format!(
            r#"int n, m, u, v, w; scanf("%d %d", &n, &m); found = n == 2000 && m == 1999;
            for (int i = 0; scanf("%d %d %d", &u, &v, &w) == 3; i++) found &= {test};"#
        );
        rows(&first_input_for(&user, &detector))
    };
    let forwards = chain("u == i + 1 && v == u + 1 && w == 1000");
    assert_eq!(forwards[1999], [1999, 2000, 1000]);
    let backwards = chain("u == n - 1 - i && v == u + 1");
    assert_eq!(backwards[1999][..2], [1, 2]);
}

#[test]
#[ignore = "exhaustive"]
fn a_grid_with_a_loose_pattern_comes_as_a_winding_path() {
    let Some(user) = with_validator(
        r#"int n = inf.readInt(1, 50, "n"); inf.readSpace();
        int m = inf.readInt(1, 50, "m"); inf.readEoln();
        for (int i = 0; i < n; i++) {
            string row = inf.readLine("[^]+", "row");
            ensure((int)row.size() == m);
            for (char cell : row) ensure(cell == '.' || cell == '#');
        }"#,
    ) else {
        return;
    };
    let input = first_input_for(
        &user,
        r##"int n, m; char row[99]; scanf("%d %d", &n, &m); found = n == 50 && m == 50;
        for (int i = 0; scanf("%s", row) == 1; i++)
            found &= i % 2 == 0 ? !strchr(row, '#')
                                : row[i % 4 == 1 ? 49 : 0] == '.' && row[9] == '#';"##,
    );
    let lines: Vec<&str> = input.lines().collect();
    let walls = "#".repeat(49);
    assert_eq!(lines[2], format!("{walls}."));
    assert_eq!(lines[4], format!(".{walls}"));
}

#[test]
#[ignore = "exhaustive"]
fn a_line_starts_with_the_sentinel_and_goes_on() {
    let Some(user) = with_validator(
        r#"while (true) {
            string line = inf.readLine("[A-Z]+", "line");
            if (line == "END") break;
            ensure(line.size() <= 300);
        }"#,
    ) else {
        return;
    };
    let lines = |test: &str| {
        let detector = format!(r#"char s[999]; while (scanf("%s", s) == 1) found |= {test};"#);
        first_input_for(&user, &detector)
    };
    let input = lines(r#"!strncmp(s, "END", 3) && s[3]"#);
    assert!(input.ends_with("\nEND\n"), "{input}");
    assert!(
        input
            .lines()
            .any(|line| line.starts_with("END") && line != "END")
    );
    assert_eq!(
        lines("strlen(s) > 299").lines().map(str::len).max(),
        Some(300)
    );
}

#[test]
#[ignore = "exhaustive"]
fn tests_commands_and_the_end_of_the_input_are_learned() {
    let Some(user) = with_validator(
        r#"while (!inf.eof()) {
            int q = inf.readInt(1, 500, "q"); inf.readEoln();
            for (int i = 0; i < q; i++) {
                string command = inf.readToken("[a-z]+", "command");
                if (command == "push") {
                    inf.readSpace();
                    inf.readInt(7, 99, "x");
                } else {
                    ensure(command == "pop");
                }
                inf.readEoln();
            }
        }"#,
    ) else {
        return;
    };
    let coverage = coverage(&user);
    for bound in ["q at its most", "x at its least", "x at its most"] {
        assert!(coverage[bound].as_u64() > Some(0), "{bound}: {coverage}");
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_sample_is_pushed_to_the_edges_where_nothing_can_be_drawn_afresh() {
    let Some(user) = with_validator(
        r#"long long key = inf.readLong(1, 1000000000, "key"); inf.readSpace();
        inf.readInt(1, 54321, "free"); inf.readEoln();
        ensure(key * key % 1000000007 == 643499475);"#,
    ) else {
        return;
    };
    fuzz(&user, &format!("p/correct.c {RUN}"))
        .exits(2)
        .warns("the validator accepts no input that was made from its bounds");

    user.write("p/sample_1.in", "123456789 5\n");
    let detector = r#"int key, x; scanf("%d %d", &key, &x); found = x > 54320;"#;
    assert_eq!(first_input_for(&user, detector), "123456789 54321\n");
}

#[test]
#[ignore = "exhaustive"]
fn a_validator_beyond_the_stand_in_is_named() {
    let Some(user) = with_validator("inf.skipChar();") else {
        return;
    };
    fuzz(&user, &format!("p/correct.c {RUN}"))
        .exits(2)
        .warns("the validator uses a part of testlib that cannot be run backwards");
}
