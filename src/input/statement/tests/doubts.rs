//! What must never pass as stated.

use super::{describe, try_describe};

const ARRAY: &str = "The first line contains an integer t (1 ≤ t ≤ 9), the number of test cases. \
                     The first line of each test case contains an integer n (1 ≤ n ≤ 9). \
                     The second line contains n integers a_1, a_2, ..., a_n (1 ≤ a_i ≤ 50)";
const SAMPLE: &str = "1\n3\n2 3 5\n";

fn with(story: &str, more: &str) -> String {
    describe(
        &format!("{story}\nInput\n{ARRAY}{more}\nOutput\nOne number."),
        &[SAMPLE],
    )
}

#[test]
fn what_values_mean_is_harmless() {
    for more in [
        ".",
        " — the weights of the melons.",
        ", where a_i is the age of the i-th goat.",
    ] {
        let text = with("A farmer keeps goats.", more);
        assert!(!text.contains("guessed"), "{text}");
    }
}

#[test]
fn a_sentence_that_may_restrict_the_input_is_shown() {
    for more in [
        ". It is guaranteed that an answer exists.",
        ". Every a_i is prime.",
        ". The goats can be fed.",
        " — the weights, of which at least one is even.",
        ". The sum of a_i over all test cases does not exceed 40.",
        ". The total number of integers in all test cases does not exceed 40.",
        ". The number of values in a is at most 20.",
        ". a_1 = 2 or a_2 = 2.",
        ". There exists i such that a_i ≤ 5.",
        " (a_i ≤ 9 \\sqrt{n}).",
        " (a_i ≥ n / 2).",
        " (a_n > a_{n-1} > ... > a_1).",
        " — the coordinates of the goats from left to right.",
    ] {
        let text = with("", more);
        assert!(text.contains("# not understood: "), "{more}\n{text}");
    }
}

#[test]
fn an_alphabet_with_counts_is_more_than_an_alphabet() {
    let text = "Constraints\n- 1 ≤ n, m ≤ 9\n- s is a string of length n+m formed of n `0`s and m `1`s.\nInput\nn m\ns";
    assert!(describe(text, &["1 2\n101\n"]).contains("# not understood: s is"));
}

#[test]
fn korean_edges_are_guessed_to_be_simple() {
    let text = "입력\n첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 9) 다음 M개의 줄에 a와 b가 주어진다. (1 ≤ a, b ≤ N)";
    let text = describe(text, &["3 2\n1 2\n2 3\n"]);
    assert!(
        text.ends_with("simple(a, b)  # such pairs usually do not repeat  # guessed\n"),
        "{text}"
    );
}

#[test]
fn the_ends_of_a_range_are_guessed_to_be_in_order_unless_they_are_compared() {
    let with_bounds = |bounds: &str| {
        let text = format!(
            "Input\nThe first line contains n and q (1 ≤ n, q ≤ 9). \
             Each of the next q lines contains two integers l and r ({bounds})."
        );
        describe(&text, &["3 2\n1 2\n2 2\n"])
    };
    assert!(with_bounds("1 ≤ l, r ≤ n").contains("\nl <= r  # the ends of a range"));
    assert!(!with_bounds("1 ≤ l ≤ r ≤ n").contains("guessed"));
}

#[test]
fn a_promise_in_the_story_is_shown() {
    for story in [
        "The goats' ages are pairwise distinct.",
        "You may assume that the herd can be split evenly.",
        "You are given a prime number n.",
        "The goats stand in a sorted row.",
        "You are given the ages in non-decreasing order.",
        "Every age but one occurs exactly twice.",
        "Goats follow other goats, with no cyclic chains.",
        "Such a goat always exists.",
    ] {
        let text = with(story, ".");
        let quoted = format!(
            "# not understood: {}  # guessed",
            story.trim_end_matches('.')
        );
        assert!(text.contains(&quoted), "{text}");
    }
}

#[test]
fn a_bound_that_a_sample_breaks_is_dropped_and_shown() {
    let text = describe(
        "Input\nThe only line contains n and k (1 ≤ n ≤ 9, 1 ≤ k ≤ 5).",
        &["3 7\n"],
    );
    assert!(
        text.contains("\n1 <= n <= 9\n") && text.contains("# not understood"),
        "{text}"
    );
    assert!(
        text.contains("k <= 7  # the statement gives no such bound  # guessed"),
        "{text}"
    );
}

#[test]
fn a_count_that_only_the_samples_suggest_is_a_guess() {
    let text = "입력\n첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 둘째 줄에 점수 a_i가 주어진다. (1 ≤ a_i ≤ 9)";
    let text = describe(text, &["2 2\n1 1\n"]);
    assert!(text.contains("layout open  # guessed"), "{text}");
}

#[test]
fn there_is_no_description_of_an_interactive_problem_or_of_samples_that_do_not_fit() {
    let interactive = format!("This is an interactive problem.\nInput\n{ARRAY}");
    assert!(
        try_describe(&interactive, &[])
            .unwrap_err()
            .contains("interactive")
    );
    let misfit = try_describe(
        &format!("Input\n{ARRAY}"),
        &["x\n1 2\n3\n4 5 6 7 8 9 1 2\n\n1\n"],
    );
    assert!(misfit.unwrap_err().contains("do not fit"));
}
