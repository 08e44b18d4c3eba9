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
    /// Every second lookalike comes from a description that the examples follow, if one was inferred.
    inferred: Option<Derived>,
}

struct Example {
    text: String,
    /// The tokens that may change, which are all but those that count others.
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
                let new = self.in_place_of(token, example, &mut rng);
                text.replace_range(token.range.clone(), &new);
            }
        }
        Ok(Some(text))
    }

    fn in_place_of(&self, token: &Token, example: &Example, rng: &mut Rng) -> String {
        let mut column = Vec::new();
        for example in &self.examples {
            let others = example
                .tokens
                .iter()
                .filter(|other| other.column == token.column);
            column.extend(others.map(|other| (other.number, &example.text[other.range.clone()])));
        }
        match token.number {
            Some(old) => {
                let seen = Vec::from_iter(column.iter().filter_map(|(number, _)| *number));
                other_number(old, &seen, example, rng).to_string()
            }
            None => {
                let words = column.iter().filter(|(number, _)| number.is_none());
                let letters = Vec::from_iter(words.flat_map(|(_, word)| word.chars()));
                other_word(&example.text[token.range.clone()], &letters, rng)
            }
        }
    }
}

/// A number within the range of those that were `seen` in its column.
fn other_number(old: i64, seen: &[i64], example: &Example, rng: &mut Rng) -> i64 {
    let least = seen.iter().copied().fold(1, i64::min);
    let most = seen.iter().copied().fold(old, i64::max);
    let up_to = |rng: &mut Rng, most: i64| least + (rng.word() % (most.abs_diff(least) + 1)) as i64;
    let new = match rng.below(5) {
        0 => old + [-1, 1][rng.below(2)],
        1 => example.tokens[rng.below(example.tokens.len())]
            .number
            .unwrap_or(old),
        2 => up_to(rng, most.min(least + 10)),
        _ => up_to(rng, most),
    };
    new.clamp(least, most)
}

fn other_word(old: &str, letters: &[char], rng: &mut Rng) -> String {
    let share = [15, 40, 100][rng.below(3)];
    let letter = |old| {
        if rng.percent(share) {
            letters[rng.below(letters.len())]
        } else {
            old
        }
    };
    old.chars().map(letter).collect()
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
                let is_count =
                    |number| may_count && counts(number, &lines[row + 1..], has_one_shape);
                if !number.is_some_and(is_count) {
                    let has_own_column = has_one_shape || row == 0;
                    let column = if has_own_column { (row, place) } else { (1, 0) };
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

/// Whether `number` counts the lines that follow, or the tokens or letters of one of them.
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
