use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::*;
use crate::input::description::exhaust::{AllInputs, Budget};
use crate::input::{Enumeration, EnumerationError};

type Texts = Vec<String>;

const SMALL: Budget = Budget {
    inputs: 2000,
    work: 1 << 20,
};

fn listed(all: &AllInputs, size: u32) -> Texts {
    let text_of = |index| {
        let mut text = "old".to_owned();
        all.write(index, &mut text);
        text
    };
    (0..all.count_up_to(size)).map(text_of).collect()
}

fn inputs(text: &str, size: u32) -> Texts {
    listed(&AllInputs::up_to(&described(text), size).unwrap(), size)
}

fn numbers(range: RangeInclusive<i64>) -> Texts {
    range.map(|number| number.to_string()).collect()
}

fn only(text: impl ToString) -> Texts {
    vec![text.to_string()]
}

/// Every way to take one text from each part.
fn joined(separator: &str, parts: &[Texts]) -> Texts {
    let join = |heads: Texts, tails: Texts| {
        let extend = |head: &String| -> Texts {
            let with = |tail| format!("{head}{separator}{tail}");
            tails.iter().map(with).collect()
        };
        heads.iter().flat_map(extend).collect()
    };
    parts.iter().cloned().reduce(join).unwrap()
}

fn repeated(separator: &str, part: &Texts, times: i64) -> Texts {
    joined(separator, &vec![part.clone(); times as usize])
}

/// The pairs of two sizes that have these least values.
fn sizes(least: [i64; 2], size: i64) -> Vec<(i64, i64)> {
    let [ones, others] = least.map(|least| least..=size.max(least));
    ones.flat_map(|one| others.clone().map(move |other| (one, other)))
        .collect()
}

/// `candidates` knows the layout and what a size allows, but no constraint: `check` sifts them.
fn assert_matches_brute_force(text: &str, largest: u32, candidates: impl Fn(i64) -> Texts) {
    let description = described(text);
    let all = AllInputs::up_to(&description, largest).unwrap();
    for size in 0..=largest {
        let lines = candidates(size.into()).into_iter().map(|text| text + "\n");
        let legal: BTreeSet<String> = lines
            .filter(|input| description.check(input).is_ok())
            .collect();
        let mut found = listed(&all, size);
        let of_this_size =
            &found[size.checked_sub(1).map_or(0, |size| all.count_up_to(size)) as usize..];
        assert!(
            of_this_size.is_sorted_by_key(|input| (input.split_whitespace().count(), input.len()))
        );
        found.sort();
        assert_eq!(found, Vec::from_iter(legal), "size {size}");
    }
}

#[test]
fn tests_with_arrays_match_brute_force() {
    assert_matches_brute_force(TESTS, 2, |size| {
        let values = numbers(-1_000_000_001..=-1_000_000_000 + size);
        let test_of = |n| {
            let head = joined(" ", &[only(n), numbers(0..=1 + size)]);
            joined("\n", &[head, repeated(" ", &values, n)])
        };
        let tests = (1..=size.max(1)).flat_map(test_of).collect();
        (1..=size.max(1))
            .flat_map(|t| joined("\n", &[only(t), repeated("\n", &tests, t)]))
            .collect()
    });
}

#[test]
fn graphs_match_brute_force() {
    assert_matches_brute_force(GRAPH, 3, |size| {
        let of_sizes = |(n, m): (i64, i64)| {
            let ends = numbers(1..=n.min(1 + size));
            let edges = joined(" ", &[ends.clone(), ends, numbers(1..=1 + size)]);
            joined("\n", &[only(format!("{n} {m}")), repeated("\n", &edges, m)])
        };
        sizes([2, 1], size).into_iter().flat_map(of_sizes).collect()
    });
}

#[test]
fn trees_match_brute_force() {
    assert_matches_brute_force(TREE, 3, |size| {
        let values = numbers(1..=1 + size);
        let of_size = |n| {
            let edges = repeated("\n", &repeated(" ", &values, 2), n - 1);
            joined("\n", &[only(n), repeated(" ", &values, n), edges])
        };
        (2..=size.max(2)).flat_map(of_size).collect()
    });
}

#[test]
fn grids_match_brute_force() {
    assert_matches_brute_force(GRID, 3, |size| {
        let letters = [".", "#", "x"].map(str::to_owned).into_iter();
        let letters = letters.take(1 + size as usize).collect();
        let of_sizes = |(h, w)| {
            let rows = repeated("\n", &repeated("", &letters, w), h);
            joined("\n", &[only(format!("{h} {w}")), rows])
        };
        sizes([1, 1], size).into_iter().flat_map(of_sizes).collect()
    });
}

#[test]
fn queries_match_brute_force() {
    assert_matches_brute_force(QUERIES, 2, |size| {
        let letters: Texts = ('a'..).take(1 + size as usize).map(String::from).collect();
        let indices = numbers(0..=1 + size);
        let tokens = [letters.clone(), indices.clone()].concat();
        let queries = joined(" ", &[numbers(1..=2), indices, tokens]);
        let of_sizes = |(n, q)| {
            let (word, lines) = (repeated("", &letters, n), repeated("\n", &queries, q));
            joined("\n", &[only(format!("{n} {q}")), word, lines])
        };
        sizes([1, 1], size).into_iter().flat_map(of_sizes).collect()
    });
}

#[test]
fn a_least_value_follows_the_values_before_it() {
    assert_eq!(
        inputs("a b\n---\n100 <= a <= 999\n2 * a <= b <= 9999", 1),
        ["100 200\n", "100 201\n", "101 202\n", "101 203\n"]
    );
    assert_eq!(
        inputs("n\na[n]\n---\n3 <= n <= 9\na = 7", 3),
        ["3\n7 7 7\n"]
    );
    assert_eq!(
        inputs("x\n---\n-0.01 <= x <= 1\ndecimals(x, 2)", 2),
        ["-0.01\n", "0.00\n", "0.01\n"]
    );
}

#[test]
fn words_are_short_and_each_comes_once() {
    assert_eq!(
        inputs("s\n---\ns ~ [ba]*b?\n1 <= len(s) <= 9", 2),
        ["b\n", "a\n", "bb\n", "ab\n", "ba\n", "aa\n"]
    );
    assert_eq!(inputs("s\n---\ns ~ push|pop", 0), ["pop\n", "push\n"]);
}

#[test]
fn no_round_is_the_line_that_ends_its_block() {
    assert_eq!(
        inputs("t times until \"0\": a\n---\n0 <= t <= 9\n0 <= a <= 9", 1),
        ["0\n", "1\n0\n"]
    );
}

#[test]
fn a_size_beyond_the_bounds_gives_every_input() {
    assert_eq!(inputs("a b\n---\n1 <= a < b <= 9", u32::MAX).len(), 36);
}

#[test]
fn a_refusal_names_the_largest_size_that_fits() {
    let refusal = |text, size| {
        let error = AllInputs::within(SMALL, &described(text), size).err();
        error.unwrap().to_string()
    };
    // 44 squared is within 2,000, and 45 squared is not.
    assert_eq!(
        refusal("a b\n---\n0 <= a, b <= 10^9", 1_000_000),
        "up to size 1000000 there are more than 2,000 inputs; the largest size that fits is 43"
    );
    assert_eq!(
        refusal("a[5000]\n---\n0 <= a <= 1", 2),
        "the inputs up to size 2 take too long to list; the largest size that fits is 0"
    );
    assert_eq!(
        refusal(TREE, 0),
        "no legal input has size 0 or less; try a larger size"
    );
}

#[test]
fn every_description_gives_different_legal_inputs_at_the_size_that_it_says_fits() {
    for text in TEXTS.iter() {
        let description = described(text);
        let all = match AllInputs::within(SMALL, &description, 3) {
            Err(
                EnumerationError::TooMany {
                    fits: Some(size), ..
                }
                | EnumerationError::TooSlow {
                    fits: Some(size), ..
                },
            ) => AllInputs::within(SMALL, &description, size).unwrap(),
            Err(_) => continue,
            Ok(all) => all,
        };
        let found = listed(&all, all.largest_size());
        assert!(found.iter().all(|input| description.check(input).is_ok()));
        assert_eq!(BTreeSet::from_iter(&found).len(), found.len(), "{text}");
    }
}

#[test]
fn a_finite_description_misses_no_input_that_is_made_at_random() {
    for text in [
        "n m\nm times: u v\n---\n1 <= n <= 3\n0 <= m <= 3\n1 <= u, v <= n\nu != v\ndistinct(u, v)",
        "n s\na[n]\n---\n1 <= n <= 4\n1 <= s <= 6\n0 <= a <= 3\nsum(a) = s\nsorted(a)",
        "t times until end: s\n---\n1 <= t <= 2\ns ~ (0|1[01]*)(x[01]{2})?\nlen(s) <= 4\ndistinct(s)",
        "h w\nh times: row\n---\n1 <= h, w <= 2\nrow ~ [.#S]{w}\ncount(row, 'S') = 1",
    ] {
        let found = BTreeSet::from_iter(inputs(text, 9));
        let description = described(text);
        let cases: Texts = (0..200)
            .filter_map(|seed| made(&description, seed, Scale::Small))
            .collect();
        assert!(!cases.is_empty());
        for input in cases {
            assert!(found.contains(&input), "{text}\n{input}");
        }
    }
}
