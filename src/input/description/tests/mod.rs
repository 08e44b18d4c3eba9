mod checking;
mod exhausting;
mod making;
mod mistakes;
mod mutating;
mod positions;
mod shrinking;

use std::sync::LazyLock;

use super::*;

const TESTS: &str = "t\nt times:   # a block\n  n k\n  a[n]\n---\n1 <= t <= 10^4\n\
    1 <= k <= n <= 2*10^5\nsum(n) <= 2*10^5\n-10^9 <= a <= 10^9";
const GRAPH: &str = "n m\nm times: u v w\n---\n2 <= n <= 10^5\n\
    n - 1 <= m <= min(n*(n-1)/2, 2*10^5)\n1 <= u, v <= n\n1 <= w <= 10^9\nsimple(u, v)\n\
    connected(n, u, v)";
const TREE: &str = "n\np[n]\nn - 1 times: u v\n---\n2 <= n <= 2*10^5\npermutation(p)\n\
    tree(n, u, v)";
const GRID: &str = "h w\nh times: row\n---\n1 <= h, w <= 500\nrow ~ [.#]{w}  # a pattern";
const QUERIES: &str = "n q\ns\nq times one of:\n  1 i c\n  2 l r\n---\n1 <= n, q <= 10^5\n\
    s ~ [a-z]{n}\nc ~ [a-z]\n1 <= i <= n\n1 <= l <= r <= n";

/// Each has something that makes drawing again hopeless, or that the examples lack.
const HARD: [&str; 15] = [
    "k n\n---\n1 ≤ k < n ≤ 2×10^5\nk ≠ 7",
    "n\na[n]\n---\n0 <= n <= 200_000\n-1e18 <= a <= 1e18\nsorted(a)\ndistinct(a)",
    "n m\nm times: u v\n---\n1 <= n <= 600\nm = n*(n-1)/2\nsimple(u, v)\nconnected(n, u, v)",
    "n m\nm times: u v\n---\n1 <= n <= 60\nm = n*(n-1)\n1 <= u, v <= n\nu != v\ndistinct(u, v)",
    "n\nn - 1 times: u v\n---\n1 <= n <= 1e5\n0 <= u < v < n\ntree(n, u, v)",
    "n m\nn times: a[m]\n---\n1 <= n <= m\nn * m <= 10^5\n0 <= a <= 9",
    "n s\na[n]\n---\n1 <= n <= 1000\n1 <= s <= 10^6\n1 <= a <= 5000\nsum(a) = s",
    "t\nt times: s\n---\n1 <= t <= 1000\ns ~ [ab]+\nsum(len(s)) <= 10^5",
    "t\nt times:\n\th w\n\th times: r\n---\n1 <= t <= 100\n1 <= h, w\nsum(h*w) <= 10^4\nr ~ [01]{w}",
    "t times until \"0\":\n  n\n  a[n]\n---\n0 <= t <= 50\n1 <= n <= 99\nn % 2 = 1\n1 <= a <= n",
    "x y\n---\n-0.5 <= x < y <= 1e3\ndecimals(x, y, 3)",
    "n\nn times: s\n---\n1 <= n <= 702\ns ~ [a-z]{1,2}\ndistinct(s)",
    "n\nn times: k a[k]\n---\n1 <= n <= 10^5\n0 <= k <= n\n1 <= a <= n\ndistinct(a)\nsum(k) <= 10^5",
    "s\nq\nq times one of:\n  \"cut\" l r\n  \"ask\" w\n---\ns ~ (0|1[01]*)(\\+[01]{2})?\n\
     len(s) <= 500\n1 <= q <= 99\n1 <= l < r <= len(s)\nw ~ yes|no|not sure",
    "t\nt times:\n  n m\n  m times: u v\n---\n1 <= t, n <= 999\n0 <= m <= 9\n1 <= u < v <= n",
];

const PARENTS: &str = "n\np[2..n]\n---\n2 <= n <= 2*10^5\n1 <= p_i < i";
const TRIANGLE: &str = "n\nn times: a[i]\n---\n1 <= n <= 500\n0 <= a <= 9999";
const TWO_ARRAYS: &str =
    "n\na[n]\nb[n]\n---\n1 <= n <= 10^5\n1 <= a_i <= b_i <= 10^9\na_i < a_{i+1}\nn % 2 = 0";
const PASTED: &str = "H W\nH times: A[W]\nS\n---\n- $1 \\leq H, W \\leq 1000$\n\
    - $|A_{i,j}| \\le 2 \\times 10^{9}$\n- $1 \\le |S| \\le 2 \\cdot 10^5$\nS ~ [a-z]+";
const MATRIX: &str = "n\nn times: d[n]\n---\n1 <= n <= 300\n0 <= d <= 99\nd_{i,i} = 0\n\
    d_{i,j} = d_{j,i}\nd_{i,j} >= 1 (i != j)";
const RANGES: &str =
    "n m\nn times: l r\n---\n1 <= n <= 1000\n2n <= m <= 10^6\n1 <= l_i <= r_i <= m\nr_i < l_{i+1}";
const UNCOUNTED: &str =
    "t\nt times: a[k until end] 0\n---\n1 <= t <= 9\n0 <= k <= 99\n1 <= a <= 99";

/// Each has positions, conditions or lists without a count.
const POSITIONAL: [&str; 14] = [
    PARENTS,
    TRIANGLE,
    TWO_ARRAYS,
    PASTED,
    MATRIX,
    RANGES,
    UNCOUNTED,
    "t\nt times:\n  n\n  n - 1 times: p w\n---\n1 <= t, n <= 999\n1 <= p_i <= i\n0 <= w <= 9",
    "n\nn - 1 times: c[n - i]\n---\n1 <= n <= 99\n|c| < 10",
    "n L\nx[0..n]\n---\n1 <= n <= 99\n999 <= L <= 10^9\n0 = x_0 < x_1 < ... < x_n = L",
    "n\nh[n]\n---\n1 <= n <= 10^4\n9 >= h_1 >= \\dots >= h_n >= 0",
    "n\nh[n]\n---\n1 <= n <= 10^4\n0 <= h_1, \\ldots, h_n <= 50\n|h_i - h_{i-1}| <= 1\nh_1 = 0",
    "n\nn times: t x\n---\n1 <= n <= 99\n1 <= t <= 2\n1 <= x <= 1000\nx <= n if t = 1",
    "n\nn times: s\nn times: k\n---\n1 <= n <= 99\ns ~ [01]{i}\n0 <= k_i <= |s_i|",
];

pub(crate) static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/formats");
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let own = [TESTS, GRAPH, TREE, GRID, QUERIES]
        .into_iter()
        .chain(HARD)
        .map(str::to_owned);
    own.chain(
        paths
            .iter()
            .map(|path| std::fs::read_to_string(path).unwrap()),
    )
    .chain(POSITIONAL.map(str::to_owned))
    .collect()
});

pub(crate) fn described(text: &str) -> Description {
    Description::parse("format.txt", text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

pub(crate) fn made(description: &Description, seed: u64, scale: Scale) -> Option<String> {
    let dictionary = Dictionary::of(["a[1005]; 1e9; 'ab'"]);
    description.generate(&mut Swarm::new(seed, scale, &dictionary))
}
