use super::translate;

fn text(script: &str) -> String {
    translate(script).unwrap().text().replace('\n', "; ")
}

#[test]
fn loops_become_blocks_arrays_and_rows() {
    let script = r#"INT(1, 9, n) SPACE INT(1, 2*n, m) NEWLINE # sizes
        REP(n, NEWLINE) REP(m) REGEX("[.x]") END END NEWLINE
        REPI(i, n, SPACE) INT(0, i, p[i]) END NEWLINE
        WHILE(!ISEOF) STRING("at ") FLOATP(0, 1.5, 0, 2, y) NEWLINE END"#;
    assert_eq!(
        text(script),
        "n m; n times: x; p[n]; k times until end: \"at\" y; ---; 1 <= n <= 9; 1 <= m <= 2 * n; \
         x ~ [.x]{m}; 0 <= p_i <= i - 1; 1 <= k <= 1000  # guessed; decimals(y, 2); \
         0 <= y <= 1.5; "
    );
}

#[test]
fn assertions_become_constraints() {
    let script = r#"INT(1, 9, n) NEWLINE SET(total = 0)
        REPI(i, n)
          INT(1, 9, a[i]) SPACE REGEX("[a-z]+", s[i]) NEWLINE SET(total = total + a[i])
          ASSERT(STRLEN(s[i]) <= 3 && !(a[i] == 7))
          IF(a[i] == 1) ASSERT(STRLEN(s[i]) == 1) END
        END
        REPI(j, n - 1) ASSERT(a[j] <= a[j + 1]) END
        ASSERT(UNIQUE(s) && total < 20)"#;
    let description = translate(script).unwrap();
    assert!(!description.is_guessed(), "{}", description.text());
    assert!(description.check("3\n1 a\n9 abc\n9 b\n").is_ok());
    for illegal in [
        "1\n2 abcd",
        "1\n7 a",
        "1\n1 ab",
        "2\n3 a\n2 b",
        "2\n2 a\n3 a",
        "3\n2 a\n9 b\n9 c",
    ] {
        assert!(description.check(illegal).is_err(), "{illegal}");
    }
}

#[test]
fn what_cannot_be_said_is_marked() {
    let script = "INT(1, 9, n) NEWLINE REP(n) INT(1, 9, a) NEWLINE END ASSERT(a == n)";
    assert!(text(script).ends_with("; # not understood: ASSERT(a == n)  # guessed; "));
    // From the second round on, the bound is not the first line's value.
    let rising = "INT(1, 9, x) NEWLINE REP(3) INT(x + 1, 99, x) NEWLINE END";
    assert!(text(rising).ends_with("; # not understood: INT(x + 1, 99, x)  # guessed; "));
}

#[test]
fn a_layout_that_cannot_be_said_and_a_broken_script_are_refused() {
    for (script, cause) in [
        (
            "INT(1, 2, t)\nIF(t == 1) SPACE INT(1, 9) END NEWLINE",
            "at line 2: SPACE",
        ),
        (
            "INT(1, 9) STRING(\":\") INT(1, 9) NEWLINE",
            "cannot say, at line 1",
        ),
        (
            "REP(3)\nINT(1, 9) NEWLINE",
            "no checktestdata script at line 2",
        ),
        ("", "reads nothing"),
        (&"(".repeat(9999), "no checktestdata script"),
        (&"SPACE ".repeat(20_000), "more than 64 KiB"),
    ] {
        let error = translate(script).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
