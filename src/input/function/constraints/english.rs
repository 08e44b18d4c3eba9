//! Constraints in LeetCode's words.

use std::collections::BTreeSet;

use regex_lite::Captures;

use super::{Constraints, Reader, TERM};
use crate::base::text::pattern;
use crate::input::function::shape::class_of;
use crate::program::function::Type;

impl Reader<'_> {
    pub(super) fn in_english(&self, line: &str) -> Option<Constraints> {
        let unique = r"(?i)^all (?:of )?(?:the )?(?:\w+ (?:of|in) )?(?:the )?(\w+)(?:\[i\])? are (?:unique|distinct)$";
        let sorted = r"^(\w+) is (?:sorted )?in (?:an? )?(non-decreasing|ascending|strictly increasing) order$";
        if let Some(found) = pattern(unique).captures(line) {
            let columns = self
                .argument_of(&found[1])
                .filter(|it| it.sizes.len() == 1)?
                .columns
                .iter();
            return Some(Constraints::line(format!(
                "distinct({})",
                Vec::from_iter(columns.map(|it| &*it.name)).join(", ")
            )));
        } else if let Some(found) = pattern(sorted).captures(line) {
            let name = self.variable(&format!("{}[i]", &found[1]))?;
            let strictly = found[2]
                .starts_with("strictly")
                .then(|| format!("distinct({name})"));
            let lines = [format!("sorted({name})")]
                .into_iter()
                .chain(strictly)
                .collect();
            return Some(Constraints {
                lines,
                ..Constraints::default()
            });
        }
        let sentence = format!(
            r"^(?:Both )?({TERM}(?:(?:,| and|, and) {TERM})*) (?:only )?(is|are|consists?|contains?)\b(.*)$"
        );
        let found = pattern(&sentence).captures(line)?;
        let terms = found[1]
            .split([',', ' '])
            .filter(|term| !["", "and"].contains(term));
        let is_one_letter =
            ["is", "are"].contains(&&found[2]) && !pattern("letters|digits").is_match(&found[3]);
        let mut readings = terms.map(|term| self.made_of(term, &found[3], is_one_letter));
        readings.try_fold(Constraints::default(), |all, one| Some(all.and(one?)))
    }

    /// Such as "either 0 or 1", or "of only lowercase English letters and '*'".
    pub(super) fn made_of(
        &self,
        term: &str,
        words: &str,
        is_one_letter: bool,
    ) -> Option<Constraints> {
        let argument = self.argument_of(term).filter(|it| it.columns.len() == 1)?;
        let spelled_out = |ends: &Captures<'_>| {
            let letters = ends[1]
                .chars()
                .zip(ends[2].chars())
                .flat_map(|(first, last)| first..=last);
            String::from_iter(letters.map(|letter| format!("'{letter}' ")))
        };
        let words =
            &pattern(r"(?:digits?|letters?) from '(\w)' to '(\w)'").replace_all(words, spelled_out);
        let quoted = pattern(r#"'(.)'|"(.)"|'([()\[\]{}]+)'"#);
        let mut letters = String::from_iter(
            quoted
                .captures_iter(words)
                .filter_map(|it| it.iter().skip(1).flatten().next().map(|it| it.as_str())),
        );
        let rest = quoted
            .replace_all(words, " ")
            .to_lowercase()
            .replace("-case", "case");
        let (mut numbers, has_a_case) = (BTreeSet::<i128>::new(), rest.contains("case"));
        for word in rest
            .split([' ', ',', '/', '(', ')'])
            .filter(|word| !word.is_empty())
        {
            match word.strip_suffix('s').unwrap_or(word) {
                "lowercase" | "lower" | "small" => letters.extend('a'..='z'),
                "uppercase" | "upper" | "capital" => letters.extend('A'..='Z'),
                "letter" if !has_a_case => letters.extend(('a'..='z').chain('A'..='Z')),
                "digit" => letters.extend('0'..='9'),
                "space" => letters.push(' '),
                "letter" | "english" | "of" | "only" | "either" | "or" | "and" | "a" | "the"
                | "character" | "parenthese" | "case" => {}
                number => drop(numbers.insert(number.parse().ok()?)),
            }
        }
        if !argument.has_words() {
            let (least, most) = (numbers.first()?, numbers.last()?);
            let is_a_range = most - least + 1 == numbers.len() as i128 && letters.is_empty();
            return is_a_range.then(|| self.chain(&format!("{least} <= {term} <= {most}")))?;
        }
        let name = argument.columns[0].name.clone();
        let is_whole_word = term.matches('[').count() <= argument.sizes.len();
        let is_single = argument.item == Type::Letter || is_one_letter && is_whole_word;
        (!letters.is_empty() && numbers.is_empty()).then(|| Constraints {
            spelled: [name.clone()].into(),
            single_letters: BTreeSet::from_iter(is_single.then(|| name.clone())),
            ..Constraints::line(format!(
                "{name} ~ {}{}",
                class_of(&letters),
                if is_single { "" } else { "*" }
            ))
        })
    }
}
