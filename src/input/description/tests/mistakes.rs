use super::*;
use crate::base::rng::Rng;

fn mistake(text: &str) -> String {
    Description::parse("format.txt", text)
        .expect_err(text)
        .to_string()
}

#[test]
fn a_mistake_is_shown_under_its_line() {
    assert_eq!(
        mistake("n\n---\n1 ≤ m ≤ 5  # rows"),
        "format.txt:3:5: `m` is never read: it is not in the layout above `---`\n  \
         1 ≤ m ≤ 5  # rows\n      ^"
    );
}

#[test]
fn each_mistake_has_its_place_and_cause() {
    let nested = format!("n\n---\n1 <= n <= {}5{}", "(".repeat(20), ")".repeat(20));
    for (text, cause) in [
        ("", "1:1: expected the layout"),
        ("n k\n---\n1 <= n <= 5", "1:3: `k` has no bounds"),
        ("n\n---\n1 <= n", "1:1: `n` has no upper bound"),
        ("s\n---\ns ~ [a-z]+", "`len(s) <= 100`"),
        ("n k\n---\n1 <= n <= 5\n6 <= k <= n", "cannot all hold"),
        (
            "a b\n---\n1 <= a, b <= 1e9\na < b\nb < a",
            "cannot all hold",
        ),
        (
            "n\na[n]\n---\n5 <= n <= 9\n1 <= a <= 4\ndistinct(a)",
            "cannot all hold",
        ),
        (
            "n\nn times: u v\n---\n2 <= n <= 1e5\ntree(n, u, v)",
            "cannot all hold",
        ),
        (
            "n\na[n]\n---\n1 <= n <= 10^9\n0 <= a <= 1",
            "2:1: at its longest this array",
        ),
        ("10^5 times: a[10^5]\n---\n0 <= a <= 1", "limit of 80 MiB"),
        (
            "a[n]\nn\n---\n1 <= a, n <= 5",
            "1:3: `n` is not a single value",
        ),
        ("a[2] b[3]\n---\n1 <= a <= b <= 5", "never read together"),
        ("n\n  k\n---", "2:3: only the lines after `times:`"),
        ("n\n---\n1 <= n <= 10^99", "too many digits"),
        ("n\n---\n1 <= n <= 200,000", "write `200000`"),
        ("n\n---\n1 <= n <= 2 n", "3:13: expected an operator"),
        ("s\n---\ns ~ [. #]{3}", "begins a comment"),
        (&nested, "nested more than 8 deep"),
    ] {
        assert!(mistake(text).contains(cause), "{text}\n{}", mistake(text));
    }
}

/// `BOARDFUZZ_MUTANTS=300000` makes it a fuzzer.
#[test]
fn no_text_makes_anything_panic() {
    const PIECES: [&str; 30] = [
        "0",
        "-",
        "10^30",
        "1e38",
        "^",
        "*",
        "/",
        "%",
        "(",
        ")",
        "[",
        "]",
        "{n}",
        "|",
        "\n",
        "\n  ",
        " ",
        "n",
        "u",
        ",",
        "≤",
        "<",
        "=",
        "!=",
        "벽",
        "\"",
        ".5",
        "sum(",
        " until end",
        " one of",
    ];
    let mutants = std::env::var("BOARDFUZZ_MUTANTS").map_or(1500, |count| count.parse().unwrap());
    for seed in 0..mutants {
        let mut rng = Rng::new(seed, 0);
        let original = &TEXTS[rng.below(TEXTS.len())];
        let mut letters: Vec<char> = original.chars().collect();
        for _ in 0..rng.within(1..=3) {
            let lines: Vec<&str> = TEXTS[rng.below(TEXTS.len())].lines().collect();
            let at = rng.below(letters.len());
            let end = letters.len().min(at + rng.pick(&[0, 1, 1, 3]));
            match rng.below(4) {
                0 => letters.extend(format!("\n{}", rng.pick(&lines)).chars()),
                1 => drop(letters.drain(at..end)),
                _ => drop(letters.splice(at..end, rng.pick(&PIECES).chars())),
            }
        }
        let text: String = letters.into_iter().collect();
        let outcome = std::panic::catch_unwind(|| {
            let description = Description::parse("format.txt", &text).ok()?;
            description.largest_bytes();
            description.check(original).ok();
            let input = made(&description, seed, Scale::Tiny).filter(|input| input.len() < 200)?;
            Some(shrinking::shrunk(&description, input, |input| {
                input.len() % 3 > 0
            }))
        });
        assert!(outcome.is_ok(), "{text}");
    }
}
