//! Inputs that look like the known ones, for a problem that has a reference and no generator.
//!
//! Nothing vouches that they are legal, so they never blame a program. They only withhold a fix.

use std::ops::Range;
use std::sync::Arc;

use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::pattern;
use crate::input::derived::{Derived, Part, Slot};
use crate::input::description::infer;
use crate::program::outcome::LARGEST_SHORT_LIMITED;

pub(super) struct Lookalikes {
    examples: Vec<Example>,
    /// From a description that the examples follow.
    inferred: Option<Derived>,
}

struct Example {
    text: String,
    /// Less those that count others.
    tokens: Vec<Token>,
}

struct Token {
    range: Range<usize>,
    /// Tokens of one column, in any example, are taken to mean the same.
    column: (usize, usize),
    number: Option<i64>,
}

impl Lookalikes {
    pub fn of(mut inputs: Vec<String>, source: &str) -> Self {
        inputs.retain(|input| input.len() <= LARGEST_SHORT_LIMITED);
        let inferred = infer(&inputs)
            .map(|inferred| Derived::new(Arc::new(inferred.description), [source], Part::All));
        let tokens = |input: &String| input.split_whitespace().count();
        let has_one_shape = inputs
            .iter()
            .all(|input| tokens(input) == tokens(&inputs[0]));
        Self {
            examples: inputs
                .into_iter()
                .map(|text| Example::new(text, has_one_shape))
                .collect(),
            inferred,
        }
    }

    pub fn make(&self, seed: u64, index: u64) -> Result<Option<String>> {
        if let Some(derived) = self.inferred.as_ref().filter(|_| index % 2 == 1)
            && let Slot::Derived(case) = derived.slot(seed, index / 2)?
        {
            return Ok(Some(case.input));
        }
        let mut rng = Rng::new(seed, index);
        let Some(example) = self.examples.get(rng.below(self.examples.len())) else {
            return Ok(None);
        };
        let (mut text, share) = (example.text.clone(), [20, 50, 100][rng.below(3)]);
        for token in example.tokens.iter().rev() {
            if rng.percent(share) {
                text.replace_range(
                    token.range.clone(),
                    &self.in_place_of(token, example, &mut rng),
                );
            }
        }
        Ok(Some(text))
    }

    fn in_place_of(&self, token: &Token, example: &Example, rng: &mut Rng) -> String {
        let column = self
            .examples
            .iter()
            .flat_map(|example| example.tokens.iter().map(move |other| (example, other)));
        let column: Vec<_> = column
            .filter(|(_, other)| {
                other.column == token.column && other.number.is_some() == token.number.is_some()
            })
            .collect();
        let Some(old) = token.number else {
            let letters: Vec<char> = column
                .iter()
                .flat_map(|(example, other)| example.text[other.range.clone()].chars())
                .collect();
            let share = [15, 40, 100][rng.below(3)];
            let letter = |old: char| {
                if rng.percent(share) {
                    letters[rng.below(letters.len())]
                } else {
                    old
                }
            };
            return example.text[token.range.clone()]
                .chars()
                .map(letter)
                .collect();
        };
        let seen = || column.iter().filter_map(|(_, other)| other.number);
        let (least, most) = (seen().fold(1, i64::min), seen().fold(old, i64::max));
        let between =
            |rng: &mut Rng, most: i64| least + (rng.word() % (most.abs_diff(least) + 1)) as i64;
        let new = match rng.below(5) {
            0 => old + [-1, 1][rng.below(2)],
            1 => example.tokens[rng.below(example.tokens.len())]
                .number
                .unwrap_or(old),
            2 => between(rng, most.min(least + 10)),
            _ => between(rng, most),
        };
        new.min(most).max(least).to_string()
    }
}

impl Example {
    fn new(text: String, has_one_shape: bool) -> Self {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let (mut tokens, mut start, word) = (Vec::new(), 0, pattern(r"\S+"));
        for (row, line) in lines.iter().enumerate() {
            let width = line.split_whitespace().count();
            for (place, found) in word.find_iter(line).enumerate() {
                let is_plain = |number: &i64| {
                    number.to_string() == found.as_str() && number.unsigned_abs() < 1 << 62
                };
                let number = found.as_str().parse().ok().filter(is_plain);
                let may_count = row == 0 || width == 1;
                if !number.is_some_and(|number| {
                    may_count && counts(number, &lines[row + 1..], has_one_shape)
                }) {
                    let column = if has_one_shape || row == 0 {
                        (row, place)
                    } else {
                        (1, 0)
                    };
                    tokens.push(Token {
                        range: start + found.start()..start + found.end(),
                        column,
                        number,
                    });
                }
            }
            start += line.len();
        }
        Self { text, tokens }
    }
}

/// Whether it is the number of the lines that follow, or of one's tokens or letters.
fn counts(number: i64, later: &[&str], has_one_shape: bool) -> bool {
    let mut sizes: Vec<usize> = later
        .iter()
        .map(|line| line.trim().len())
        .filter(|&length| length > 1)
        .collect();
    if !has_one_shape {
        sizes.extend(later.iter().map(|line| line.split_whitespace().count()));
        sizes.extend((0..=later.len()).rev().take(3));
    }
    let times = if has_one_shape { &[1][..] } else { &[1, 2] };
    let fits = |size: i64| {
        times.iter().any(|times| size == number * times) || !has_one_shape && size == number - 1
    };
    !later.is_empty() && sizes.into_iter().any(|size| fits(size as i64))
}
