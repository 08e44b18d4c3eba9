//! Wrong outputs to try a checker on.

use std::ops::RangeInclusive;

use regex_lite::Captures;

use crate::base::text::pattern;

/// What becomes of a number. A word always becomes `z`s.
#[derive(Clone, Copy)]
enum Change {
    Add(i128),
    Set(i128),
}

/// Each form has the shape of `output`, so that a checker gets as far as its verdict. The worst
/// comes last, and none is made before it is asked for.
pub(super) fn forms(input: &str, output: &str) -> impl Iterator<Item = String> {
    let from_input = input
        .split_ascii_whitespace()
        .rev()
        .find_map(|token| token.parse().ok());
    let last = output.split_ascii_whitespace().count();
    [
        (last..=last, Change::Add(1)),
        (1..=1, Change::Add(-1)),
        (2..=last, Change::Set(1)),
        (1..=last, Change::Set(from_input.unwrap_or(2))),
        (1..=last, Change::Set(0)),
        (1..=last, Change::Set(-987_654_321)),
    ]
    .into_iter()
    .map(|(positions, change)| spoil(output, positions, change))
    .filter(move |form| form != output)
}

/// Changes the tokens at those positions, which count from 1.
fn spoil(output: &str, positions: RangeInclusive<usize>, change: Change) -> String {
    let mut position = 0;
    let replace = |found: &Captures<'_>| {
        let token = &found[0];
        position += 1;
        let real = token.parse::<f64>().map(|real| real as i128);
        match (token.parse().or(real), change) {
            _ if !positions.contains(&position) => token.to_owned(),
            (Ok(value), Change::Add(step)) => value.wrapping_add(step).to_string(),
            (Ok(_), Change::Set(value)) => value.to_string(),
            (Err(_), _) => "z".repeat(token.len()),
        }
    };
    pattern(r"\S+").replace_all(output, replace).into_owned()
}
