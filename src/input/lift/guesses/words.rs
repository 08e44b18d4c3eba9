//! Guesses at what a word must be, where its pattern allows more.

use std::collections::BTreeSet;

use super::{Guess, Guesser, each, ranges};
use crate::input::lift::report::Site;
use crate::input::lift::roles::Part;
use crate::input::lift::rules::Rule;
use crate::input::lift::script::{Relation, Value};

impl Guesser<'_> {
    pub(super) fn of_words(&self, part: &Part, numbers: &[i128]) -> Vec<Guess> {
        let site = &part.site;
        if !site.is_word() {
            return Vec::new();
        }
        let lengths = self
            .earlier(part)
            .map(|other| Rule::Tie(Relation::Equal, other.site.key));
        let mut rules: Vec<Rule> = lengths.collect();
        rules.push(Rule::NoLeadingZero);

        let seen: Vec<String> = self.seen(site.key).iter().map(Value::to_string).collect();
        let alphabets: [BTreeSet<char>; 5] = [
            self.literals.letters.iter().copied().collect(),
            seen.iter().flat_map(|word| word.chars()).collect(),
            site.alphabet
                .iter()
                .copied()
                .filter(|&letter| letter != ' ')
                .collect(),
            ('a'..='z').collect(),
            ('0'..='9').collect(),
        ];
        for mut letters in alphabets {
            letters.retain(|letter| site.alphabet.contains(letter));
            if (2..site.alphabet.len()).contains(&letters.len()) {
                rules.push(Rule::Alphabet(letters.into_iter().collect()));
            }
        }
        rules.extend(ranges(numbers, 0, i128::MAX / 2).map(Rule::Within));

        if site.alphabet.contains(&'1') {
            rules.extend(numerals(site, &seen, numbers));
        }
        let fits = |word: &&String| word.chars().all(|letter| site.alphabet.contains(&letter));
        let words: Vec<Value> = self
            .literals
            .words
            .iter()
            .filter(fits)
            .cloned()
            .map(Value::Word)
            .collect();
        rules.extend((!words.is_empty()).then_some(Rule::Among(words)));
        each(part, rules)
    }
}

/// For a token that the validator parses itself. `seen` are its values in the folder's own cases.
fn numerals(site: &Site, seen: &[String], numbers: &[i128]) -> Vec<Rule> {
    let mut rules = Vec::new();
    let decimals = seen
        .iter()
        .filter_map(|word| Some(word.split_once('.')?.1.len()));
    let places = match decimals.max() {
        Some(most) => vec![most.min(9) as u32],
        None if site.alphabet.contains(&'.') && seen.is_empty() => vec![0, 1, 2, 3, 6],
        None => vec![0],
    };
    for decimals in places {
        let unit = 10_i128.pow(decimals);
        let in_units = |word: &String| Some((word.parse::<f64>().ok()? * unit as f64) as i128);
        let own: BTreeSet<i128> = seen
            .iter()
            .filter_map(in_units)
            .map(|own| own.clamp(-(1 << 63), 1 << 63))
            .collect();
        let stated = numbers
            .iter()
            .rev()
            .filter(|&&most| most > 1)
            .map(|most| unit..=most * unit);
        let known = own
            .first()
            .zip(own.last())
            .map(|(&least, &most)| least..=most);
        let all = stated.chain(known).chain([1..=100 * unit, 1..=unit]);
        rules.extend(all.map(|bounds| Rule::Numeral { bounds, decimals }));
    }
    rules
}
