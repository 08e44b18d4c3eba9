//! The rules that a validator's checks may stand for. Of two that explain the same rejections the
//! earlier is taken, so a loose rule comes before a tight one.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Id, Rule, Variable};
use super::harness::{Harness, Pin, Script};
use super::patterns::{Letters, Pattern, class, exactly};
use super::trace::{Key, LAYOUT};
use crate::base::error::Result;

/// A value is compared with only so many of those before it.
const MOST_PARTNERS: usize = 8;
/// Only so many words are tried with every letter.
const MOST_WORDS: usize = 8;

pub(super) fn all(harness: &Harness, draft: &Draft) -> Result<Vec<Rule>> {
    let (mut rules, mut lines, mut words_left) = (Vec::new(), Vec::new(), MOST_WORDS);
    for (id, variable) in draft.variables.iter().enumerate() {
        let earlier = variable.earlier.iter().rev().take(MOST_PARTNERS);
        let earlier = Vec::from_iter(earlier.map(|&id| &draft.variables[id]));
        let numbers = harness.literals.numbers.iter().copied();
        let numbers = Vec::from_iter(
            numbers.filter(|number| (variable.least..=variable.most).contains(number)),
        );
        if variable.list().is_some() && variable.site.is_some() {
            lines.extend(about_the_list(variable, &earlier, &draft.variables[..id]));
        }
        if let Some(pattern) = &variable.pattern {
            let lengths = earlier
                .iter()
                .map(|other| other.term())
                .chain(numbers.iter().map(i128::to_string));
            rules.extend(lengths.map(|length| Rule::Length(id, length)));
            if words_left > 0 {
                words_left -= 1;
                rules.extend(narrower_patterns(harness, id, variable, pattern)?);
            }
        }
        lines.extend(comparisons(variable, &earlier, &numbers));
        lines.extend(counts(harness, variable, &earlier, &numbers));
        rules.extend(
            numbers
                .iter()
                .rev()
                .flat_map(|&most| [most, most - 1])
                .map(|most| Rule::AtMost(id, most)),
        );
    }
    Ok(lines.into_iter().map(Rule::Line).chain(rules).collect())
}

fn about_the_list(variable: &Variable, earlier: &[&Variable], before: &[Variable]) -> Vec<String> {
    let (v, mut lines) = (&variable.name, Vec::new());
    let fields = Vec::from_iter(
        earlier
            .iter()
            .filter(|other| other.list() == variable.list()),
    );
    let sizes = earlier
        .iter()
        .filter(|other| other.is_whole_number() && other.list() != variable.list());
    if variable.is_whole_number()
        && variable
            .list()
            .is_some_and(|list| list.count == variable.high)
    {
        lines.push(format!("permutation({v})"));
    }
    lines.push(format!("distinct({v})"));
    for (index, Variable { name: u, .. }) in fields.iter().enumerate() {
        let all = Vec::from_iter(fields[..=index].iter().rev().map(|field| &*field.name));
        lines.extend([
            format!("distinct({u}, {v})"),
            format!("distinct({}, {v})", all.join(", ")),
        ]);
        lines.extend([
            format!("simple({u}, {v})"),
            format!("{v}_i < {u}_{{i+1}}"),
            format!("{v}_i <= {u}_{{i+1}}"),
        ]);
        for Variable { name: n, .. } in sizes.clone().filter(|_| index == 0) {
            let is_tree = variable
                .list()
                .is_some_and(|list| list.count == format!("{n} - 1"));
            lines.push(format!(
                "{}({n}, {u}, {v})",
                if is_tree { "tree" } else { "connected" }
            ));
        }
    }
    if variable.pattern.is_some() {
        return lines;
    }
    lines.extend([
        format!("sorted({v})"),
        format!("{v}_i != i"),
        format!("{v}_i <= i"),
        format!("{v}_i < i"),
    ]);
    lines.extend(["!=", "<", ">=", ">"].map(|sign| format!("{v}_i {sign} {v}_{{i+1}}")));
    lines.extend([
        format!("{v}_1 = 0"),
        format!("{v}_1 = 1"),
        format!("sum({v}) >= 1"),
    ]);
    for Variable { name: n, .. } in sizes {
        lines.extend(["<=", ">=", "="].map(|sign| format!("sum({v}) {sign} {n}")));
    }
    if let Some(array) = &variable.array {
        let is_alike = |other: &&Variable| {
            other
                .array
                .as_ref()
                .is_some_and(|own| own.count == array.count)
        };
        for Variable { name: u, .. } in before.iter().rev().filter(is_alike).take(3) {
            lines.extend(["!=", "<=", ">=", "<", ">"].map(|sign| format!("{u}_i {sign} {v}_i")));
        }
        if variable
            .block
            .as_ref()
            .is_some_and(|block| block.count == array.count)
        {
            lines.extend([
                format!("{v}_{{i,j}} = {v}_{{j,i}}"),
                format!("{v}_{{i,j}} >= 1 (i != j)"),
            ]);
            lines.extend([0, 1].map(|value| format!("{v}_{{i,i}} = {value}")));
        }
    }
    lines
}

fn comparisons(variable: &Variable, earlier: &[&Variable], numbers: &[i128]) -> Vec<String> {
    let (v, mut lines) = (variable.term(), Vec::new());
    for (index, other) in earlier.iter().enumerate() {
        let u = other.term();
        lines.extend(["!=", "<=", ">=", "<", ">", "="].map(|sign| format!("{u} {sign} {v}")));
        if variable.list().is_none() || variable.is_size {
            let bounds = [
                format!("{u} * ({u} - 1)"),
                format!("{u} * ({u} - 1) / 2"),
                format!("{u} * {u}"),
                format!("2 * {u}"),
                format!("{u} / 2"),
            ];
            lines.extend(bounds.map(|bound| format!("{v} <= {bound}")));
            lines.extend([
                format!("{v} >= {u} - 1"),
                format!("{u} % {v} = 0"),
                format!("{v} % {u} = 0"),
            ]);
        }
        if let Some(w) = earlier.get(index + 1).map(|third| third.term()) {
            lines.extend([
                format!("{v} <= {w} * {u}"),
                format!("{v} <= {w} + {u}"),
                format!("{u} + {v} <= {w}"),
            ]);
        }
        if index == 0 {
            let gaps = numbers.iter().rev().filter(|&&number| number > 1);
            lines.extend(
                gaps.flat_map(|gap| [format!("{v} - {u} <= {gap}"), format!("{u} + {v} <= {gap}")]),
            );
        }
    }
    for number in numbers {
        lines.extend([">=", ">", "!="].map(|sign| format!("{v} {sign} {number}")));
    }
    let divisors = numbers
        .iter()
        .copied()
        .filter(|&number| (3..=1000).contains(&number));
    for divisor in divisors.chain([2]).filter(|_| variable.places == 0) {
        lines.extend([0, 1].map(|rest| format!("{v} % {divisor} = {rest}")));
    }
    lines
}

/// How often a letter is in a word or a grid, or a number in an array.
fn counts(
    harness: &Harness,
    variable: &Variable,
    earlier: &[&Variable],
    numbers: &[i128],
) -> Vec<String> {
    let symbols: Vec<String> = match &variable.pattern {
        Some(pattern) => {
            let is_named = |letter: &&char| harness.literals.words.contains(&letter.to_string());
            pattern
                .letters
                .iter()
                .filter(is_named)
                .take(8)
                .map(|letter| format!("'{letter}'"))
                .collect()
        }
        None if variable.array.is_some() && variable.most <= 9 => {
            numbers.iter().map(i128::to_string).collect()
        }
        None => Vec::new(),
    };
    let mut totals = Vec::from([">= 1", "<= 1", "= 1", ">= 2", "= 2"].map(str::to_owned));
    totals.extend(
        earlier
            .iter()
            .take(3)
            .flat_map(|other| [">=", "="].map(|sign| format!("{sign} {}", other.term()))),
    );
    let small = harness
        .literals
        .numbers
        .iter()
        .filter(|number| (3..=100).contains(*number));
    totals.extend(small.flat_map(|number| ["<=", ">="].map(|sign| format!("{sign} {number}"))));
    let name = &variable.name;
    let lines = |symbol: &String| {
        Vec::from_iter(
            totals
                .iter()
                .map(|total| format!("count({name}, {symbol}) {total}")),
        )
    };
    symbols.iter().flat_map(lines).collect()
}

/// Tries each letter and each of the validator's own words. What one check lets pass is a pattern.
fn narrower_patterns(
    harness: &Harness,
    id: Id,
    variable: &Variable,
    pattern: &Pattern,
) -> Result<Vec<Rule>> {
    let mut script = Script {
        shown: 1,
        offset: 1,
        most_reads: 10_000,
        ..Script::default()
    };
    let trace = harness.run(&script)?;
    let Some(read) = variable.site.and_then(|site| trace.first(site)) else {
        return Ok(Vec::new());
    };
    let mut passed_by_each_check = |words: Vec<String>| -> Result<BTreeSet<Vec<String>>> {
        let mut failures: BTreeMap<String, BTreeSet<Key>> = BTreeMap::new();
        for word in words {
            script.pins = vec![(read.site, Pin::Word(word.clone()))];
            failures.insert(word, harness.run(&script)?.failed);
        }
        failures.retain(|_, failed| !failed.contains(&read.site) && !failed.contains(&LAYOUT));
        let passed = |check| {
            failures
                .iter()
                .filter(|(_, failed)| !failed.contains(check))
                .map(|(word, _)| word.clone())
                .collect()
        };
        Ok(failures
            .values()
            .flatten()
            .map(passed)
            .filter(|words: &Vec<_>| !words.is_empty())
            .collect())
    };

    let mut alphabets = Vec::new();
    if pattern.text.is_none() {
        let length = 40.min(read.high).max(read.low) as usize;
        let runs = pattern
            .letters
            .iter()
            .map(|letter| letter.to_string().repeat(length));
        let first_letters = |words: &Vec<String>| {
            words
                .iter()
                .filter_map(|word| word.chars().next())
                .collect()
        };
        alphabets.extend(
            passed_by_each_check(runs.collect())?
                .iter()
                .map(first_letters),
        );
    }
    let mut patterns = Vec::new();
    for letters in alphabets
        .iter()
        .chain([&pattern.letters])
        .filter(|_| pattern.text.is_none())
    {
        let without = |letter| class(&(letters - &Letters::from([letter])));
        let texts = [
            letters
                .contains(&' ')
                .then(|| format!("{0}({1}*{0})?", without(' '), class(letters))),
            letters
                .contains(&' ')
                .then(|| format!("{0}+([ ]{0}+)*", without(' '))),
            letters
                .contains(&'0')
                .then(|| format!("(0|{}{}*)", without('0'), class(letters))),
        ];
        let texts = [None]
            .into_iter()
            .chain(texts.into_iter().filter(Option::is_some));
        patterns.extend(texts.map(|text| Pattern {
            text,
            letters: letters.clone(),
        }));
    }
    let is_spelled = |word: &&String| word.chars().all(|letter| pattern.letters.contains(&letter));
    for words in passed_by_each_check(
        harness
            .literals
            .words
            .iter()
            .filter(is_spelled)
            .cloned()
            .collect(),
    )? {
        let text = Vec::from_iter(words.iter().map(|word| exactly(word))).join("|");
        patterns.push(Pattern {
            text: Some(text),
            letters: words.concat().chars().collect(),
        });
    }
    Ok(patterns
        .into_iter()
        .map(|pattern| Rule::Pattern(id, pattern))
        .collect())
}
