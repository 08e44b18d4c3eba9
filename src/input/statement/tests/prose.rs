use super::{assert_reads, describe};

#[test]
fn english_tests_have_sums_and_strings() {
    assert_reads(
        "Input\nThe first line holds one integer $t$ ($1 \\le t \\le 50$) — the number of test cases.\n\
         The first line of each test case contains two integers $n$ and $k$ ($1 \\le k \\le n \\le 10^5$).\n\
         The next line contains a binary string $s$ of length $n$.\n\
         The sum of $n$ over all test cases does not exceed $3 \\cdot 10^5$.",
        "2\n3 1\n101\n2 2\n11\n",
        "t / t times: / n k / s / --- / 1 <= t <= 50 / 1 <= k <= n <= 10^5 / \
         sum(n) <= 3*10^5 / s ~ [01]{n}",
    );
}

#[test]
fn a_name_used_twice_keeps_its_bounds_apart() {
    assert_reads(
        "You are given a tree of pipes.\nInput\nThe first line contains n and q (2 ≤ n, q ≤ 99). \
         Then n - 1 lines follow, each containing two integers u and v (1 ≤ u, v ≤ n). \
         Each of the next q lines contains two integers u and v (1 ≤ u ≤ n, 0 ≤ v ≤ 1 000 000).",
        "2 2\n1 2\n1 70\n2 0\n",
        "n q / n - 1 times: u v / q times: u2 v2 / --- / 2 <= n, q <= 99 / 1 <= u, v <= n / \
         1 <= u2 <= n / 0 <= v2 <= 1000000 / tree(n, u, v)",
    );
}

#[test]
fn a_graph_is_simple_and_connected_where_the_statement_says_so() {
    let text = describe(
        "Input\nThe first line contains n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). The next m lines contain \
         integers a and b (1 ≤ a, b ≤ n). There are no self-loops or multiple edges, and the graph \
         is connected.",
        &["2 1\n1 2\n"],
    );
    assert!(
        text.ends_with("simple(a, b)\nconnected(n, a, b)\n"),
        "{text}"
    );
}

#[test]
fn korean_lines_are_counted_by_their_numbers() {
    assert_reads(
        "입력\n첫째 줄에 상자의 개수 N이 주어진다. (1 ≤ N ≤ 100,000)\n\
         둘째 줄부터 N+1번째 줄까지 상자의 무게 w와 가격 p가 주어진다. \
         w는 500보다 작거나 같은 자연수이다. p는 0 이상 10억 이하의 정수이다.",
        "2\n3 0\n4 9\n",
        "N / N times: w p / --- / 1 <= N <= 100000 / 1 <= w <= 500 / 0 <= p <= 1000000000",
    );
}

#[test]
fn a_korean_value_without_a_name_is_known_by_its_noun() {
    assert_reads(
        "입력\n첫째 줄에 화분의 수 N(1 ≤ N ≤ 50)이 주어진다. 둘째 줄에 화분의 높이가 주어진다. \
         높이는 절댓값이 300보다 작거나 같은 정수이다.",
        "3\n5 -2 7\n",
        "N / a[N] / --- / 1 <= N <= 50 / -300 <= a <= 300",
    );
}

#[test]
fn tests_may_run_up_to_a_last_line_or_the_end() {
    let test = "Each test case contains two integers a and b (1 ≤ a, b ≤ 9).";
    for (ending, sample, head) in [
        (
            "The input is terminated by a line with two zeros.",
            "1 2\n3 4\n0 0\n",
            "until \"0 0\":",
        ),
        ("Read up to the end of file.", "1 2\n3 4\n", "until end:"),
    ] {
        let text = describe(&format!("Input\n{test} {ending}"), &[sample]);
        assert!(
            text.starts_with(&format!("tests times {head}\n    a b\n")),
            "{text}"
        );
    }
}

#[test]
fn an_empty_line_before_each_test_needs_a_sample_to_show_it() {
    let text = "Input\nThe first line contains t (1 ≤ t ≤ 9), the number of tests. Before each test \
                there is an empty line. Each test contains k (1 ≤ k ≤ 9) — the size of a bag, \
                and then k integers w_i (1 ≤ w_i ≤ 9).";
    let expected = "t / t times: / \"\" / k w[k] / --- / 1 <= t <= 9 / 1 <= k <= 9 / 1 <= w <= 9";
    assert_reads(text, "2\n\n1 5\n\n2 3 4\n", expected);
    assert!(describe(text, &[]).contains("# not understood: Before each test"));
}
