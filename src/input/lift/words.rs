//! Finds out which letters and words a validator takes where its pattern allows more.

use std::collections::BTreeSet;

use super::draft::{Id, Rule, Variable};
use super::harness::{Harness, Pin, Script};
use super::patterns::{Letters, Pattern, class, exactly};
use super::trace::{Key, LAYOUT};
use crate::base::error::Result;

/// The word is tried as a run of each letter, and as each of the validator's own words. All that one
/// check lets pass makes a candidate.
pub(super) fn narrower_patterns(harness: &Harness, id: Id, word: &Variable) -> Result<Vec<Rule>> {
    let trace = harness.run(&script())?;
    let (Some(read), Some(own)) = (word.site.and_then(|site| trace.first(site)), &word.pattern)
    else {
        return Ok(Vec::new());
    };
    let mut patterns = Vec::new();
    if own.text.is_none() {
        let length = 40.min(read.high).max(read.low) as usize;
        let runs = own
            .letters
            .iter()
            .map(|letter| letter.to_string().repeat(length));
        let passed = passed_by_each_check(harness, read.site, runs)?;
        let alphabets = passed.iter().map(|runs| runs.concat().chars().collect());
        patterns.extend(alphabets.chain([own.letters.clone()]).flat_map(words_of));
    }
    let is_spelled = |word: &&String| word.chars().all(|letter| own.letters.contains(&letter));
    let quoted = harness.literals.words.iter().filter(is_spelled).cloned();
    for words in passed_by_each_check(harness, read.site, quoted)? {
        patterns.push(Pattern {
            text: Some(Vec::from_iter(words.iter().map(|word| exactly(word))).join("|")),
            letters: words.concat().chars().collect(),
        });
    }
    Ok(Vec::from_iter(
        patterns.into_iter().map(|it| Rule::Pattern(id, it)),
    ))
}

fn script() -> Script<'static> {
    Script {
        shown: 1,
        offset: 1,
        most_reads: 10_000,
        ..Script::default()
    }
}

fn passed_by_each_check(
    harness: &Harness,
    site: Key,
    words: impl Iterator<Item = String>,
) -> Result<BTreeSet<Vec<String>>> {
    let mut tried = Vec::new();
    for word in words {
        let pins = vec![(site, Pin::Word(word.clone()))];
        tried.push((word, harness.run(&Script { pins, ..script() })?.failed));
    }
    tried.retain(|(_, failed)| !failed.contains(&site) && !failed.contains(&LAYOUT));
    let passed = |check| {
        let passing = tried.iter().filter(|(_, failed)| !failed.contains(check));
        Some(Vec::from_iter(passing.map(|(word, _)| word.clone()))).filter(|it| !it.is_empty())
    };
    let checks = tried.iter().flat_map(|(_, failed)| failed);
    Ok(checks.filter_map(passed).collect())
}

/// Any word of the letters; one with no space at its ends, or only single ones; one with no
/// leading zero; and a decimal number.
fn words_of(letters: Letters) -> Vec<Pattern> {
    let without = |letter| class(&(&letters - &Letters::from([letter])));
    let (any, visible, mut texts) = (class(&letters), without(' '), vec![None]);
    if letters.contains(&' ') {
        texts.push(Some(format!("{visible}({any}*{visible})?")));
        texts.push(Some(format!("{visible}+([ ]{visible}+)*")));
    }
    if letters.contains(&'0') {
        texts.push(Some(format!("0|{}{any}*", without('0'))));
        texts.push(Some(format!("{}{any}*", without('0'))));
    }
    if letters.is_superset(&"0123456789.".chars().collect()) {
        let sign = if letters.contains(&'-') { "-?" } else { "" };
        let fractions = (1..=6)
            .map(|places| format!(r"\.[0-9]{{{places}}}"))
            .chain([r"(\.[0-9]+)?".to_owned()]);
        texts.extend(fractions.map(|fraction| Some(format!("{sign}(0|[1-9][0-9]*){fraction}"))));
    }
    let pattern = |text| Pattern {
        text,
        letters: letters.clone(),
    };
    texts.into_iter().map(pattern).collect()
}
