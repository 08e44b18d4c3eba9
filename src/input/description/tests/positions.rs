use super::shrinking::shrunk;
use super::*;

fn assert_judges(text: &str, legal: &[&str], illegal: &[&str]) {
    let description = described(text);
    for input in legal {
        if let Err(violation) = description.check(input) {
            panic!("{text}\n{input}\n{violation}");
        }
    }
    for input in illegal {
        assert!(description.check(input).is_err(), "{text}\n{input}");
    }
}

#[test]
fn a_subscript_names_a_position() {
    assert_judges(
        PARENTS,
        &["4\n1 2 3\n", "2\n1\n"],
        &["3\n1 3\n", "3\n2 1\n", "2\n1 1\n"],
    );
    assert_judges(
        TRIANGLE,
        &["3\n1\n2 3\n4 5 6\n"],
        &["2\n1 2\n3 4\n", "2\n1\n2\n"],
    );
    assert_eq!(
        described(PARENTS)
            .check("3\n1 3\n")
            .unwrap_err()
            .to_string(),
        "line 2: p is 3 and the position is 3, which breaks `1 <= p_i < i` (format.txt:5)"
    );
}

#[test]
fn items_are_compared_with_their_neighbours_and_with_other_lists() {
    assert_judges(
        TWO_ARRAYS,
        &["2\n1 5\n1 9\n", "2\n1 5\n9 5\n"],
        &[
            "2\n1 5\n9 4\n",
            "2\n3 5\n2 9\n",
            "2\n5 5\n9 9\n",
            "1\n1\n1\n",
        ],
    );
    assert_judges(
        RANGES,
        &["2 9\n1 1\n2 9\n"],
        &["2 9\n1 2\n2 9\n", "2 9\n5 6\n1 2\n"],
    );
    assert_judges(
        MATRIX,
        &["3\n0 1 2\n1 0 3\n2 3 0\n"],
        &["3\n0 1 2\n1 0 3\n2 4 0\n", "2\n0 1\n1 1\n", "2\n0 0\n0 0\n"],
    );
    let rising = "n\nn times: a[2]\n---\n1 <= n <= 9\n0 <= a <= 99\na_{i,j} < a_{i+1,j}";
    assert_judges(rising, &["2\n5 1\n6 2\n"], &["2\n1 5\n6 5\n"]);
    let tests = "t\nt times:\n  n\n  a[n]\n---\n1 <= t, n <= 9\n0 <= a <= 9\na_i != a_{i+1}";
    assert_judges(tests, &["2\n2\n1 2\n2\n2 1\n"], &["2\n1\n1\n2\n2 2\n"]);
}

#[test]
fn one_item_and_a_condition_limit_where_a_comparison_holds() {
    assert_judges(
        POSITIONAL[9],
        &["2 999\n0 5 999\n"],
        &["2 999\n1 5 999\n", "2 999\n0 5 998\n", "2 999\n0 0 999\n"],
    );
    assert_judges(POSITIONAL[10], &["3\n9 9 0\n"], &["3\n9 0 9\n"]);
    assert_judges(POSITIONAL[12], &["2\n1 2\n2 3\n"], &["2\n1 3\n2 3\n"]);
    let all_but_one = "n\na[n]\n---\n1 <= n <= 9\n0 <= a <= 9\n1 <= a_i (2 <= i <= n)";
    assert_judges(all_but_one, &["2\n0 1\n"], &["2\n1 0\n"]);
}

#[test]
fn a_list_may_have_no_count() {
    assert_judges(UNCOUNTED, &["2\n5 6 0\n0\n"], &["1\n5 6\n", "1\n5 0 0\n"]);
}

#[test]
fn constraints_may_be_pasted() {
    assert_judges(
        PASTED,
        &["1 2\n-2000000000 2000000000\nab\n"],
        &["1 1\n-2000000001\na\n", "0 1\na\n"],
    );
    for (constraints, most) in [
        (r"- 1 \leq n \leq 100\,000", 100_000),
        (r"* $1 \le n \lt 1{,}000$.", 999),
        (r"\(1 \le n \le \min\left(7, 2^{3}\right)\)", 7),
        (r"$\frac{1}{2} \le n < \frac{9}{2}$", 4),
        (r"1 \le n \le 5, 1 \le n \le 7", 5),
        ("- 1 ≤ n\n- n ≤ 8", 8),
        (r"1 \le n \le \lfloor 2(3+4) / 4 \rfloor", 3),
    ] {
        let [least, most, more] = [1, most, most + 1].map(|n| format!("{n}\n"));
        assert_judges(
            &format!("n\n---\n{constraints}"),
            &[&least, &most],
            &["0\n", &more],
        );
    }
    let ranged =
        "n\na[n-1]\n---\n2 <= n <= 9\n$1 \\le a_i \\le n$ $(1 \\le i < n)$\n\\sum a_i \\le 9";
    assert_judges(ranged, &["4\n4 4 1\n"], &["4\n4 4 2\n", "2\n3\n"]);
}

#[test]
fn what_was_written_before_subscripts_keeps_its_meaning() {
    assert_judges("a_i\n---\n- 5 <= a_i <= 5", &["-5\n"], &["6\n"]);
    assert_judges(
        "n\nn times: i\n---\n1 <= i <= n <= 5",
        &["2\n2 \n1\n"],
        &["1\n2\n"],
    );
    let dollars = "s\n---\ns ~ [$a]{3}\ncount(s, '$') = 1";
    assert_judges(dollars, &["a$a\n"], &["aaa\n"]);
}

#[test]
fn what_cannot_be_checked_is_refused() {
    for (constraint, cause) in [
        ("a_i != a_j", "there are `distinct` and `sorted`"),
        ("a_i <= a_n", "there are `distinct` and `sorted`"),
        ("a <= b", "never read together"),
        ("a_1 < ... < b_2", "dots stand for"),
        ("sum(a_1) <= 5", "about a whole list"),
        ("a_n < ... < a_1", "dots stand for all"),
        ("a_1 < a_3 < ... < a_n", "dots stand for all"),
        ("5 <= a_2, ..., a_n", "dots stand for all"),
        ("5 <= a_1, ..., a_{n-1}", "dots stand for all"),
        ("a_0 = 1", "no such item"),
        ("\\sum_{i=1}^n a_i <= 9", "write `sum(a)`"),
        ("a < i", "`i` is never read"),
    ] {
        let text =
            format!("n\na[n]\nb[2]\n---\n1 <= n <= 9\n1 <= a <= 9\n1 <= b <= 9\n{constraint}");
        let error = Description::parse("f", &text).unwrap_err().to_string();
        assert!(error.contains(cause), "{constraint}: {error}");
    }
}

#[test]
fn parents_make_a_chain_at_the_limit_which_shrinks_as_one() {
    let description = described(PARENTS);
    let input = made(&description, 1, Scale::Largest(0)).unwrap();
    let depth = |input: &str| {
        let mut depths = vec![0, 0];
        for parent in input.split_whitespace().skip(1) {
            depths.push(depths[parent.parse::<usize>().unwrap()] + 1);
        }
        depths.into_iter().max().unwrap()
    };
    assert_eq!(depth(&input), 199_999);
    assert_eq!(
        shrunk(&description, input, |input| depth(input) >= 3),
        "4\n1 2 3\n"
    );
}

#[test]
fn small_inputs_are_listed_with_their_positions() {
    let inputs = AllInputs::up_to(&described(PARENTS), 4).unwrap();
    assert_eq!(crate::input::Enumeration::count(&inputs), 1 + 2 + 6);
}

#[test]
fn a_guessed_line_is_marked() {
    let description = described("n\n---\n# n is prime  # guessed\n2 <= n\nn <= 9  # guessed");
    assert_eq!(
        Vec::from_iter(description.guesses()),
        ["# n is prime", "n <= 9"]
    );
    assert!(!described("n  # not guessed\n---\n1 <= n <= 9").is_guessed());
}

#[test]
fn a_broken_guess_hides_no_broken_statement() {
    let text = "n s\na[n]\n---\n1 <= n <= 3  # guessed\ns ~ [ab]{2}  # guessed\n\
        distinct(a)  # guessed\nsum(a) <= 5  # guessed\n1 <= a <= 9";
    let description = described(text);
    assert!(description.check_stated("4 xyz\n9 9 9 9\n").is_ok());
    assert!(description.check_stated("4 xyz\n9 9 9 10\n").is_err());
    assert!(description.check_stated("4 xyz\n9 9 9\n").is_err());
}
