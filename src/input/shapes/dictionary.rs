//! The numbers and words in a program's own source. A program often fails on values near them.

use std::collections::BTreeSet;

use crate::base::text::pattern;

/// More entries would thin out the ones that matter.
const MOST_ENTRIES: usize = 64;

/// Every generator makes numbers up to this anyway.
const COMMON_NUMBER: i128 = 3;

#[derive(Debug, Clone, Default)]
pub(crate) struct Dictionary {
    pub(super) numbers: Vec<i128>,
    pub(super) words: Vec<String>,
}

impl Dictionary {
    /// Scans the sources with patterns that suit any language. A wrong match only wastes a case.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        for source in sources {
            numbers.extend(numbers_in(source));
            words.extend(words_in(source));
        }
        Self {
            numbers: numbers.into_iter().rev().take(MOST_ENTRIES).collect(),
            words: words.into_iter().take(MOST_ENTRIES).collect(),
        }
    }
}

fn numbers_in(source: &str) -> Vec<i128> {
    pattern(r"\b(0x[0-9a-fA-F]+|\d[\d_']*(?:\.0*)?)[lLuUn]*(?:\s*([eE]|\*\*|<<)\s*(\d+))?")
        .captures_iter(source)
        .filter_map(|found| evaluate(&found[1], found.get(2).map(|_| (&found[2], &found[3]))))
        .filter(|&number| number > COMMON_NUMBER)
        .collect()
}

/// The string literals, without format strings, paths and names such as `__main__`.
fn words_in(source: &str) -> Vec<String> {
    pattern(r#""([ -!#-\[\]-~]{1,40})"|'([ -&(-\[\]-~]{1,40})'"#)
        .captures_iter(source)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned()))
        .filter(|word| !word.contains(['%', '/', '{']) && !word.starts_with("__"))
        .filter(|word| !word.trim().is_empty())
        .collect()
}

/// The value of a literal such as `0x3f`, `200_000`, `1e9`, `10**9` or `1 << 30`.
fn evaluate(digits: &str, power: Option<(&str, &str)>) -> Option<i128> {
    let base: i128 = match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok()?,
        None => digits
            .split('.')
            .next()?
            .replace(['_', '\''], "")
            .parse()
            .ok()?,
    };
    let Some((operator, exponent)) = power else {
        return Some(base);
    };
    let exponent: u32 = exponent.parse().ok()?;
    match operator {
        "**" => base.checked_pow(exponent),
        "<<" => base.checked_mul(2_i128.checked_pow(exponent)?),
        _ => base.checked_mul(10_i128.checked_pow(exponent)?),
    }
}
