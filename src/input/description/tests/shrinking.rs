use proptest::prelude::*;

use super::*;
use crate::input::{Halt, Probe};

struct Trial<'a, Fails> {
    description: &'a Description,
    fails: Fails,
    best: String,
    evaluations: usize,
}

impl<Fails: Fn(&str) -> bool> Probe for Trial<'_, Fails> {
    fn best(&self) -> &str {
        &self.best
    }

    fn fails(&mut self, candidate: &str) -> Result<bool, Halt> {
        self.description.check(candidate).unwrap();
        self.evaluations += 1;
        let fails = (self.fails)(candidate);
        if fails && (candidate.len(), candidate) < (self.best.len(), &self.best) {
            self.best = candidate.to_owned();
        }
        Ok(fails)
    }

    fn check(&self) -> Result<(), Halt> {
        if self.evaluations < 200 {
            Ok(())
        } else {
            Err(Halt)
        }
    }
}

/// After 200 evaluations at most, each of which must be legal.
pub(super) fn shrunk(
    description: &Description,
    best: String,
    fails: impl Fn(&str) -> bool,
) -> String {
    let mut trial = Trial {
        description,
        fails,
        best,
        evaluations: 0,
    };
    description.shrink(&mut trial, &|_| true).ok();
    trial.best
}

proptest! {
    #![proptest_config(crate::base::seeded::config())]

    #[test]
    fn whatever_a_description_proposes_it_accepts(which in 0..TEXTS.len(), seed: u64) {
        let description = described(&TEXTS[which]);
        if let Some(input) = made(&description, seed, Scale::Small) {
            shrunk(&description, input, |input| tally::key(&(input, seed)).is_multiple_of(3));
        }
    }
}

#[test]
fn an_input_that_always_fails_shrinks_to_the_least() {
    for (text, least) in [
        (TESTS, "1\n1 1\n0\n"),
        (GRAPH, "2 1\n1 2 1\n"),
        (TREE, "2\n1 2\n1 2\n"),
        (GRID, "1 1\n.\n"),
        (QUERIES, "1 1\na\n1 1 a\n"),
        (HARD[9], "0\n"),
    ] {
        let description = described(text);
        for seed in 0..10 {
            let input = made(&description, seed, Scale::Medium).unwrap();
            let result = shrunk(&description, input, |_| true);
            assert_eq!(result.len(), least.len(), "{result}");
        }
    }
}

#[test]
fn a_chain_stays_a_chain_however_its_nodes_are_numbered() {
    let description = described("n\nn - 1 times: u v\n---\n2 <= n <= 10^5\ntree(n, u, v)");
    let mut labels: Vec<usize> = (1..=20_000).collect();
    crate::base::rng::Rng::new(1, 0).shuffle(&mut labels);
    let edges = labels
        .windows(2)
        .map(|two| format!("{} {}\n", two[0], two[1]));
    let is_long_chain = |input: &str| {
        let mut ends: Vec<&str> = input.split_whitespace().skip(1).collect();
        ends.sort_unstable();
        ends.len() >= 2 * 999 && ends.windows(3).all(|three| three[0] != three[2])
    };
    let result = shrunk(
        &description,
        format!("20000\n{}", edges.collect::<String>()),
        is_long_chain,
    );
    assert!(result.starts_with("1000\n"), "{}", &result[..20]);
}

#[test]
fn what_matters_is_found_among_much_that_does_not() {
    let tests = "3\n2 1\n7 7\n4 3\n-5 81 123456 9\n1 1\n8\n".to_owned();
    let is_large = |input: &str| {
        input
            .split_whitespace()
            .any(|token| token.parse::<i64>().unwrap() > 1000)
    };
    assert_eq!(shrunk(&described(TESTS), tests, is_large), "1\n1 1\n1001\n");
    let grid = "3 4\n..#.\n.##.\n#..#\n".to_owned();
    assert_eq!(
        shrunk(&described(GRID), grid, |input| input.contains("##")),
        "1 2\n##\n"
    );
}
