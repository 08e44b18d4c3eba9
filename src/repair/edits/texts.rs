//! What a program prints or compares with: a word, a letter, a format.

use std::collections::BTreeSet;

use super::{Proposals, Splice};
use crate::base::text::pattern;
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let texts: Vec<Node<'_>> = proposals.all(Role::Text).collect();
    let is_word = |text: &&Node<'_>| {
        !text.text().contains('%') && text.text().contains(char::is_alphanumeric)
    };
    let words: BTreeSet<&str> = texts
        .iter()
        .filter(is_word)
        .map(|text| text.text())
        .collect();
    for &text in &texts {
        towards_the_answer(proposals, text);
        formats(proposals, text);
        if let [b'\'', letter, b'\''] = *text.text().as_bytes()
            && letter.is_ascii_alphanumeric()
        {
            let neighbours = [letter + 1, letter - 1, letter ^ b' '];
            for other in neighbours.into_iter().filter(u8::is_ascii_alphanumeric) {
                proposals.replace(23, text, format!("'{}'", char::from(other)));
            }
        }
        let is_alike = |other: &&&str| other.chars().next() == text.text().chars().next();
        for other in words
            .iter()
            .filter(is_alike)
            .take(8)
            .filter(|_| is_word(&&text))
        {
            proposals.replace(25, text, *other);
        }
    }
    let distinct = Vec::from_iter(words.into_iter().take(6));
    for (position, &one) in distinct.iter().enumerate() {
        for &other in &distinct[..position] {
            let exchanged = |text: &Node<'_>| {
                let pairs = [(one, other), (other, one)];
                let (_, new) = pairs.into_iter().find(|(old, _)| *old == text.text())?;
                Some(Splice::replacing(*text, new))
            };
            proposals.add(27, texts.iter().filter_map(exchanged));
        }
    }
}

/// Where a text holds the first wrong word or line, the right one may belong there.
fn towards_the_answer(proposals: &mut Proposals<'_>, text: Node<'_>) {
    let (expected, actual) = (&proposals.symptoms.expected, &proposals.symptoms.actual);
    let differs = |(expected, actual): &(&str, &str)| expected != actual;
    let word = expected
        .split_whitespace()
        .zip(actual.split_whitespace())
        .find(differs);
    let line = expected
        .lines()
        .map(str::trim)
        .zip(actual.lines().map(str::trim))
        .find(differs);
    for (right, wrong) in word.into_iter().chain(line) {
        let is_plain = !right.contains(['"', '\'', '\\', '%', '{', '`'])
            && right.len() < 80
            && !wrong.is_empty();
        let respelt = |text: &Node<'_>| {
            let start = text.start() + text.text().find(wrong).filter(|_| is_plain)?;
            Some(Splice::new(start..start + wrong.len(), right))
        };
        let rarity = if right.eq_ignore_ascii_case(wrong) {
            6
        } else {
            18
        };
        if let Some(splice) = respelt(&text) {
            proposals.add(rarity, [splice]);
            let everywhere: Vec<Splice> = proposals
                .all(Role::Text)
                .filter_map(|text| respelt(&text))
                .collect();
            // Elsewhere this failure may not show it.
            proposals.add(if rarity == 6 { 5 } else { 19 }, everywhere);
        }
    }
}

fn formats(proposals: &mut Proposals<'_>, text: Node<'_>) {
    for found in pattern(r"%[\d.]*(?:I64|l*)[diufcs]").find_iter(text.text()) {
        let old = found.as_str();
        let range = text.start() + found.start()..text.start() + found.end();
        let mut others = vec![format!("{old} ")];
        match old.chars().last() {
            Some('f') => others.extend(
                [
                    "%lf", "%.0f", "%.1f", "%.2f", "%.3f", "%.6f", "%.9f", "%.10f", "%.12f",
                ]
                .map(String::from),
            ),
            Some('c') => others.push(" %c".to_owned()),
            Some('s') => {}
            _ => others.extend(["%lld", "%d", "%02d"].map(String::from)),
        }
        for other in others {
            proposals.add(23, [Splice::new(range.clone(), other)]);
        }
    }
    if let Some(open) = text
        .text()
        .strip_suffix('"')
        .filter(|_| text.is_in(Role::Arguments))
    {
        proposals.replace(26, text, format!("{open}\\n\""));
    }
}
