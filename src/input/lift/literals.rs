//! The constants in a validator's source, from which its rules are guessed.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::pattern;

pub(super) struct Literals {
    /// Strings that it compares with, and no messages or names.
    pub words: Vec<String>,
    /// Its character constants, with the ranges that they seem to span.
    pub letters: Vec<char>,
    named: BTreeMap<String, i128>,
}

impl Literals {
    pub fn of(source: &str) -> Self {
        let code = pattern(r"//.*").replace_all(source, "");
        let compared = pattern(r#"[=!]=\s*"([^"\\]*)""#);
        let listed = pattern(r#"\{\s*"[^;]*"#);
        let mut words = BTreeSet::new();
        words.extend(
            compared
                .captures_iter(&code)
                .filter_map(|found| Some(found.get(1)?.as_str().to_owned())),
        );
        for list in listed.find_iter(&code) {
            let strings = list.as_str().split('"').skip(1).step_by(2);
            words.extend(strings.map(str::to_owned));
        }
        words.retain(|word| !word.is_empty() && word.is_ascii());

        let mut letters: BTreeSet<char> = pattern(r"'([ -\[\]-~])'")
            .captures_iter(&code)
            .filter_map(|found| found[1].chars().next())
            .collect();
        let spans = [
            ('a', 'z', "islower"),
            ('A', 'Z', "isupper"),
            ('0', '9', "isdigit"),
        ];
        for (first, last, test) in spans {
            let is_alpha = first != '0' && code.contains("isalpha");
            let is_tested = code.contains(test) || code.contains("isalnum") || is_alpha;
            if is_tested || letters.contains(&first) && letters.contains(&last) {
                letters.extend(first..=last);
            }
        }

        let constants = pattern(r"(?:const|constexpr)[\w\s]*\s(\w+)\s*=\s*(-?[\d'e]+)\w*\s*;");
        let named = constants
            .captures_iter(&code)
            .filter_map(|found| Some((found[1].to_owned(), number(&found[2])?)));
        Self {
            words: words.into_iter().collect(),
            letters: letters.into_iter().collect(),
            named: named.collect(),
        }
    }

    /// The numbers in the condition of an `ensure`, named or not, in rising order.
    pub fn numbers_in(&self, arguments: &str) -> Vec<i128> {
        let condition = arguments.split(", \"").next().unwrap_or(arguments);
        let numbers: BTreeSet<i128> = pattern(r"-?\b\w[\w']*")
            .find_iter(condition)
            .filter_map(|found| {
                let name = found.as_str().trim_start_matches('-');
                let sign = if name.len() < found.len() { -1 } else { 1 };
                let value = self.named.get(name).copied().or_else(|| number(name))?;
                Some(sign * value)
            })
            .collect();
        numbers.into_iter().collect()
    }
}

/// Such as `200'000`, `1e9` or `100LL`.
fn number(text: &str) -> Option<i128> {
    let text = text
        .trim_end_matches(['L', 'l', 'U', 'u'])
        .replace('\'', "");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let value = digits.parse::<i128>().ok()?;
    let value = value.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)?;
    (value.unsigned_abs() <= u64::MAX.into()).then_some(value)
}
