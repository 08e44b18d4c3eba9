use super::*;

#[test]
fn a_violation_names_the_line_and_the_constraint_as_it_was_written() {
    assert_eq!(
        described(TESTS)
            .check("1\n2 3\n0 0\n")
            .unwrap_err()
            .to_string(),
        "line 2: k is 3 and n is 2, which breaks `1 <= k <= n <= 2*10^5` (format.txt:7)"
    );
}

#[test]
fn each_kind_of_constraint_is_checked() {
    for (text, input, cause) in [
        (TESTS, "2\n1 1\n5\n", "line 4: `n` is missing"),
        (
            TESTS,
            "1\n2 1\n5\n6\n",
            "line 3: `a` has only 1 of its 2 values",
        ),
        (TESTS, "1\n1 1 5\n", "line 2: `5` is left over"),
        (TESTS, "1\n1  1\n5\n", "a space too many"),
        (TESTS, "1\n1 1\n05\n", "no plain whole number"),
        (TESTS, "1\n1 1\n5\n\n6\n", "line 5: the input goes on"),
        (GRAPH, "3 2\n1 2 1\n2 1 1\n", "`simple(u, v)`"),
        (GRAPH, "4 3\n1 2 1\n2 3 1\n1 3 1\n", "`connected(n, u, v)`"),
        (TREE, "2\n1 1\n1 2\n", "`permutation(p)`"),
        (TREE, "2\n1 3\n1 2\n", "`permutation(p)`"),
        (TREE, "3\n1 2 3\n1 2\n2 1\n", "closes a cycle"),
        (GRID, "1 2\n.\n", "`row ~ [.#]{w}`"),
        (QUERIES, "1 1\na\n3 1 1\n", "none of the choices"),
        (HARD[1], "2\n2 1\n", "`sorted(a)`"),
        (HARD[6], "2 5\n2 2\n", "the total up to here is 4"),
        (HARD[9], "1\n1\n", "the line `0` is missing"),
        (HARD[10], "0.0001 1\n", "up to 3 places"),
        (HARD[13], "01\n1\nask no\n", "s is `01`"),
    ] {
        let violation = described(text).check(input).unwrap_err().to_string();
        assert!(violation.contains(cause), "{input:?}: {violation}");
    }
}

#[test]
fn trailing_spaces_and_the_last_line_break_do_not_matter() {
    for (text, input) in [
        (TESTS, "1 \n2 1\t\n5 6  "),
        (GRID, "1 2\n.# \n\n"),
        (HARD[1], "0\n"),
        (HARD[10], "-0.5 1"),
        (HARD[13], "10+01\n1\nask not sure "),
    ] {
        described(text).check(input).unwrap();
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plain) = (folder.path().join("format.txt"), described(TESTS));
    let marked = format!(
        "\u{feff}{}",
        TESTS.replace('\n', "\r\n").replace(' ', "\u{a0}")
    );
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.into_bytes(), wide] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(
            Description::read(&path).unwrap().fingerprint(),
            plain.fingerprint()
        );
    }
    let with_tabs = described(&TESTS.replace("\n  ", "\n\t").replace(" <=", "\t<="));
    assert_eq!(
        made(&with_tabs, 1, Scale::Small),
        made(&plain, 1, Scale::Small)
    );
}

#[test]
fn no_pattern_takes_exponential_time() {
    let description = described("s\n---\ns ~ (a*|a+a)*b\nlen(s) <= 500");
    assert!(description.check(&"a".repeat(400)).is_err());
}
