//! What a program prints or compares with: a word, a letter, a format.

use std::collections::BTreeSet;

use super::{Proposals, Splice};
use crate::base::text::pattern;
use crate::program::syntax::{Node, Role};

const REAL_FORMATS: [&str; 9] = [
    "%lf", "%.0f", "%.1f", "%.2f", "%.3f", "%.6f", "%.9f", "%.10f", "%.12f",
];

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let texts: Vec<Node<'_>> = proposals.all(Role::Text).collect();
    let is_word = |text: &&str| !text.contains('%') && text.contains(char::is_alphanumeric);
    let words = BTreeSet::from_iter(texts.iter().map(|text| text.text()).filter(is_word));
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
        if is_word(&text.text()) {
            let has_same_quote = |other: &&&str| other.chars().next() == text.text().chars().next();
            for other in words.iter().filter(has_same_quote).take(8) {
                proposals.replace(25, text, *other);
            }
        }
    }
    let distinct = Vec::from_iter(words.into_iter().take(6));
    for (position, one) in distinct.iter().enumerate() {
        for other in &distinct[..position] {
            proposals.exchange_all(27, &texts, one, other);
        }
    }
}

/// Where a text holds the first wrong word or line, the right one may belong there.
fn towards_the_answer(proposals: &mut Proposals<'_>, text: Node<'_>) {
    let (expected, actual) = (&proposals.symptoms.expected, &proposals.symptoms.actual);
    let differs = |(expected, actual): &(&str, &str)| expected != actual;
    let mut words = expected.split_whitespace().zip(actual.split_whitespace());
    let mut lines = expected
        .lines()
        .map(str::trim)
        .zip(actual.lines().map(str::trim));
    for (right, wrong) in words.find(differs).into_iter().chain(lines.find(differs)) {
        if right.contains(['"', '\'', '\\', '%', '{', '`']) || right.len() >= 80 || wrong.is_empty()
        {
            continue;
        }
        let respelled = |text: Node<'_>| {
            let start = text.start() + text.text().find(wrong)?;
            Some(Splice::new(start..start + wrong.len(), right))
        };
        let is_only_case = right.eq_ignore_ascii_case(wrong);
        let (here, everywhere) = if is_only_case { (6, 5) } else { (18, 19) };
        if let Some(splice) = respelled(text) {
            proposals.add(here, [splice]);
            // The same word may be wrong in places that this failure does not show.
            proposals.add(everywhere, proposals.all(Role::Text).filter_map(respelled));
        }
    }
}

fn formats(proposals: &mut Proposals<'_>, text: Node<'_>) {
    for found in pattern(r"%[\d.]*(?:I64|l*)[diufcs]").find_iter(text.text()) {
        let old = found.as_str();
        let range = text.start() + found.start()..text.start() + found.end();
        let others: &[&str] = match old.chars().last() {
            Some('f') => &REAL_FORMATS,
            Some('c') => &[" %c"],
            Some('s') => &[],
            _ => &["%lld", "%d", "%02d"],
        };
        proposals.add(23, [Splice::new(range.clone(), format!("{old} "))]);
        for &other in others {
            proposals.add(23, [Splice::new(range.clone(), other)]);
        }
    }
    if text.is_in(Role::Arguments)
        && let Some(open) = text.text().strip_suffix('"')
    {
        proposals.replace(26, text, format!("{open}\\n\""));
    }
}
