//! The numbers and words in a validator's text. They are only tried: its runs decide what they mean.

use std::collections::BTreeSet;

use crate::base::text::pattern;

const MOST_NUMBERS: usize = 24;
const MOST_WORDS: usize = 80;

pub(super) struct Literals {
    pub numbers: BTreeSet<i128>,
    pub words: Vec<String>,
    /// Whether it may have a check that shows only when it fails.
    pub has_quits: bool,
}

impl Literals {
    pub fn of(source: &str) -> Self {
        let token = pattern(concat!(
            r#"//.*|#include.*|"((?:[^"\\\n]|\\.)*)"|'(\\?.)'|"#,
            r"(-?\b\d[\d']*(?:\.\d+)?(?:e\d+)?)[uUlL]*(?:\s*(\*|<<)\s*(\d+(?:e\d+)?))?"
        ));
        let number = |text: &str| {
            let text = text.replace('\'', "");
            let real = || text.parse::<f64>().ok().map(|real| real as i128);
            text.parse().ok().or_else(real)
        };
        let (mut numbers, mut words) = (BTreeSet::from([0, 1, 2]), Vec::new());
        for found in token.captures_iter(source) {
            let part = |index| found.get(index).map(|part| part.as_str());
            if let Some(word) = part(1).or(part(2))
                && (1..=24).contains(&word.len())
                && word.bytes().all(|byte| (b' '..=b'~').contains(&byte))
                && words.len() < MOST_WORDS
                && !words.iter().any(|known| known == word)
            {
                words.push(word.to_owned());
            }
            let value: Option<i128> = match (part(3).and_then(number), part(5).and_then(number)) {
                (Some(left), Some(right)) if part(4) == Some("*") => left.checked_mul(right),
                (Some(left), Some(right)) => left.checked_mul(1 << right.min(64)),
                (left, _) => left,
            };
            if numbers.len() < MOST_NUMBERS {
                numbers.extend(value.filter(|value| value.unsigned_abs() < 1 << 63));
            }
        }
        Self {
            numbers,
            words,
            has_quits: source.contains("quit"),
        }
    }
}
