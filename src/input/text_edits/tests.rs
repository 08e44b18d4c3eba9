use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;

struct Oracle<'a> {
    best: String,
    is_legal: &'a dyn Fn(&str) -> bool,
    is_failing: &'a dyn Fn(&str) -> bool,
}

impl Probe for Oracle<'_> {
    fn best(&self) -> &str {
        &self.best
    }

    fn fails(&mut self, candidate: &str) -> Result<bool, Halt> {
        assert!((self.is_legal)(candidate) && size(candidate) < size(&self.best));
        let fails = (self.is_failing)(candidate);
        if fails {
            self.best = candidate.to_owned();
        }
        Ok(fails)
    }

    fn check(&self) -> Result<(), Halt> {
        Ok(())
    }
}

fn shrunk(
    text: &str,
    is_legal: impl Fn(&str) -> bool,
    is_failing: impl Fn(&str) -> bool,
) -> String {
    assert!(is_legal(text) && is_failing(text));
    let mut oracle = Oracle {
        best: text.to_owned(),
        is_legal: &is_legal,
        is_failing: &is_failing,
    };
    let (Ok(()) | Err(Halt)) = edit_text(&mut oracle, &is_legal);
    oracle.best
}

/// Lines of numbers with single spaces; empty if it is anything else.
fn table(text: &str) -> Vec<Vec<usize>> {
    let row = |line: &str| {
        line.split(' ')
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<usize>>>()
    };
    text.lines()
        .map(row)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

fn line(numbers: impl IntoIterator<Item = usize>) -> String {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(" ")
        + "\n"
}

#[test]
fn an_array_loses_tokens_with_its_length_and_numbers_get_low() {
    let is_legal = |text: &str| matches!(&table(text)[..], [n, row] if *n == [row.len()]);
    let text = line([300]) + &line((0..300).map(|index| index * 7919 % 1013));
    assert_eq!(
        shrunk(&text, is_legal, |text| table(text)[1]
            .iter()
            .any(|&value| value >= 1000)),
        "1\n1000\n"
    );
}

#[test]
fn a_grid_of_characters_loses_rows_and_columns() {
    let is_legal = |text: &str| {
        let (header, rows) = text.split_once('\n').unwrap_or_default();
        table(header).first().is_some_and(|size| {
            rows.lines()
                .all(|row| *size == [rows.lines().count(), row.len()])
        })
    };
    let text = "4 6\nbcdbcd\ncdbzdb\nddbcbb\nbcdbcd\n";
    assert_eq!(
        shrunk(text, is_legal, |text| text.contains('z')),
        "1 1\nz\n"
    );
    let has_z_below = |text: &str| text.lines().skip(2).any(|row| row.find('z') > Some(0));
    assert_eq!(shrunk(text, is_legal, has_z_below), "2 2\nbb\nbz\n");
}

#[test]
fn a_square_matrix_loses_a_row_with_each_column() {
    let is_legal = |text: &str| {
        table(text).split_first().is_some_and(|(n, rows)| {
            *n == [rows.len()] && rows.iter().all(|row| row.len() == rows.len())
        })
    };
    let text = line([9])
        + &(0..9)
            .map(|row| line((0..9).map(|column| 10 + 9 * row + column)))
            .collect::<String>();
    assert_eq!(
        shrunk(&text, is_legal, |text| text.contains("50")),
        "1\n50\n"
    );
}

#[test]
fn a_permutation_and_a_tree_are_renumbered() {
    let is_permutation = |text: &str| match &table(text)[..] {
        [n, row] => *n == [row.len()] && (1..=n[0]).all(|value| row.contains(&value)),
        _ => false,
    };
    let mut values: Vec<usize> = (1..=40).collect();
    Rng::new(1, 1).shuffle(&mut values);
    let descends_twice = |text: &str| {
        table(text)[1]
            .windows(3)
            .any(|three| three[0] > three[1] && three[1] > three[2])
    };
    assert_eq!(
        shrunk(
            &(line([40]) + &line(values)),
            is_permutation,
            descends_twice
        ),
        "3\n3 2 1\n"
    );

    let is_tree = |text: &str| {
        let is_edge = |(child, edge): (usize, &Vec<usize>)| match edge[..] {
            [parent, own] => own == child && (1..own).contains(&parent),
            _ => false,
        };
        table(text)
            .split_first()
            .is_some_and(|(n, edges)| *n == [edges.len() + 1] && (2..).zip(edges).all(is_edge))
    };
    let tree = line([30])
        + &(2..=30)
            .map(|child| line([child / 2, child]))
            .collect::<String>();
    assert_eq!(
        shrunk(&tree, is_tree, |text| text.contains("\n1 2\n1 3\n")),
        "3\n1 2\n1 3\n"
    );
}

#[test]
fn one_of_several_tests_of_different_heights_is_kept() {
    let is_legal = |text: &str| {
        let mut rows = table(text).into_iter();
        let is_test = |rows: &mut std::vec::IntoIter<Vec<usize>>| {
            rows.next().is_some_and(|n| {
                n.len() == 1
                    && n[0] > 0
                    && (0..n[0]).all(|_| rows.next().is_some_and(|row| row.len() == 2))
            })
        };
        rows.next()
            .is_some_and(|tests| tests.len() == 1 && (0..tests[0]).all(|_| is_test(&mut rows)))
            && rows.len() == 0
    };
    let text = "3\n2\n5 6\n7 8\n3\n4 4\n9 77\n6 6\n1\n3 3\n";
    assert_eq!(
        shrunk(text, is_legal, |text| text.contains("77")),
        "1\n1\n0 77\n"
    );
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 60, ..crate::base::seeded::config() })]

    #[test]
    fn any_text_shrinks_through_legal_smaller_texts_without_a_panic(
        text in "(([0-3]|-?[0-9]{1,40}|[ab벽.]{1,3}|1\\.5)( |\n|  |\n\n)){0,14}",
    ) {
        let is_legal = |candidate: &str| candidate == text || crate::base::digest::digest([candidate]).as_str() < "a";
        let is_failing = |candidate: &str| candidate.len() * 2 >= text.len();
        prop_assert!(size(&shrunk(&text, is_legal, is_failing)) <= size(&text));
    }
}
