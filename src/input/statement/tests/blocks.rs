use super::{assert_reads, describe};

fn drawn(constraints: &str, block: &str) -> String {
    format!("Constraints\n{constraints}\nInput\n{block}\nOutput\nPrint the result.\n")
}

#[test]
fn dots_make_lists_and_rows() {
    let text = drawn(
        "- 2 \\leq N \\leq 2 \\times 10^5\n- 1 \\leq P_i < i\n- 0 \\leq X_i, Y_i \\leq 10^{9}\n\
         - (X_i, Y_i) \\neq (X_j, Y_j) \\ (i \\neq j)",
        "N\nP_2 P_3 \\ldots P_N\nX_1 Y_1\n\\vdots\nX_N Y_N",
    );
    assert_reads(
        &text,
        "3\n1 1\n0 0\n0 1\n5 5\n",
        "N / P[2..N] / N times: X Y / --- / 2 <= N <= 2*10^5 / 1 <= P_i < i / \
         0 <= X, Y <= 10^9 / distinct(X, Y)",
    );
}

#[test]
fn the_samples_tell_a_grid_of_letters_from_one_of_numbers() {
    let block = "H W\nC_{1,1} \\ldots C_{1,W}\n\\vdots\nC_{H,1} \\ldots C_{H,W}";
    let text = drawn("- 1 \\le H, W \\le 50\n- 0 \\le C_{i,j} \\le 1", block);
    let sizes = "1 <= H, W <= 50";
    assert_reads(
        &text,
        "1 3\n0 1 1\n",
        &format!("H W / H times: C[W] / --- / {sizes} / 0 <= C <= 1"),
    );
    assert_reads(
        &text,
        "1 3\n011\n",
        &format!("H W / H times: C / --- / {sizes} / C ~ [01]{{W}}"),
    );
}

#[test]
fn a_row_may_give_its_own_length_or_grow() {
    let own = drawn(
        "- 1 \\le N, K_i \\le 9\n- 1 \\le A_{i,1} < \\dots < A_{i,K_i} \\le 99",
        "N\nK_1 A_{1,1} \\ldots A_{1,K_1}\n\\vdots\nK_N A_{N,1} \\ldots A_{N,K_N}",
    );
    assert_reads(
        &own,
        "2\n1 5\n2 3 4\n",
        "N / N times: K A[K] / --- / 1 <= N, K <= 9 / 1 <= A <= 99 / A_{i,j} < A_{i,j+1}",
    );
    let triangle = drawn(
        "- 1 \\le N \\le 9\n- 0 \\le A_{i,j} \\le 9",
        "N\nA_{1,1}\nA_{2,1} A_{2,2}\n\\vdots\nA_{N,1} \\ldots A_{N,N}",
    );
    assert_reads(
        &triangle,
        "2\n1\n2 3\n",
        "N / N times: A[i] / --- / 1 <= N <= 9 / 0 <= A <= 9",
    );
}

#[test]
fn tests_and_queries_are_drawn_in_blocks_of_their_own() {
    let text = drawn(
        "- 1 \\le T, Q \\le 100\n- 1 \\le l \\le r \\le 9\n- x \\in \\{-1, 1\\}\n\
         - The sum of Q over all test cases is at most 500.",
        "T\n\\mathrm{case}_1\n\\vdots\n\\mathrm{case}_T\nEach case is in the following format:\n\
         Q\n\\mathrm{query}_1\n\\vdots\n\\mathrm{query}_Q\n\
         Each query is in one of the following formats:\n1 x\n2 l r",
    );
    assert_reads(
        &text,
        "1\n2\n1 -1\n2 3 4\n",
        "T / T times: / Q / Q times one of: / 1 x / 2 l r / --- / 1 <= T, Q <= 100 / \
         1 <= l <= r <= 9 / -1 <= x <= 1 / x != 0 / sum(Q) <= 500",
    );
}

#[test]
fn constraints_in_words_are_understood() {
    for (sentence, line) in [
        (
            "A is a permutation of (1, 2, \\ldots, N).",
            "permutation(A)",
        ),
        ("All A_i are distinct.", "distinct(A)"),
        ("N is even.", "N % 2 = 0"),
        ("A_i is a multiple of 1.", "A % 1 = 0"),
        ("A_1 + A_2 + \\dots + A_N \\le 50", "sum(A) <= 50"),
        ("S consists of `o` and `x`.", "S ~ [ox]+"),
        ("S is a string of length N.", "S ~ [a-z]{N}"),
    ] {
        let constraints = format!(
            "- N is an integer between 1 and 9, inclusive.\n- 1 \\le A_i \\le 9\n- |S| \\le 9\n\
             - S consists of lowercase English letters.\n- {sentence}"
        );
        let text = describe(
            &drawn(&constraints, "N\nA_1 \\ldots A_N\nS"),
            &["2\n2 1\nox\n"],
        );
        assert!(
            text.lines().any(|own| own == line) && !text.contains("guessed"),
            "{text}"
        );
    }
}

#[test]
fn a_block_needs_no_sample() {
    let text = drawn("- 1 \\le N, A_i \\le 9", "N\nA_1 \\ldots A_N");
    assert_eq!(describe(&text, &[]), "N\nA[N]\n---\n1 <= N, A <= 9\n");
}
