//! Other tools' patterns, as a description writes them.

use std::collections::BTreeSet;

use crate::base::text::pattern;
use crate::input::description::letter_class;

pub(super) type Letters = BTreeSet<char>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// A dot is a dot, and a space counts only after a backslash.
    Testlib,
    Regex,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Pattern {
    /// `None` if any word of the letters will do.
    pub text: Option<String>,
    pub letters: Letters,
}

/// `None` if the pattern needs what a description lacks, such as a letter that is not printable.
pub(super) fn translate(source: &str, dialect: Dialect, has_spaces: bool) -> Option<Pattern> {
    if dialect == Dialect::Regex && pattern(r"\[:|\(\?|\\[0-9A-Za-ce-rt-vx-z]").is_match(source) {
        return None;
    }
    let part = pattern(r"(?s)\[(\^?)((?:[^\]\\]|\\.)*)\]|\{\s*(\d+)\s*(,?)\s*(\d*)\s*\}|\\?.");
    let (mut text, mut letters, mut atoms) = (String::new(), Letters::new(), 0);
    for found in part.captures_iter(source) {
        let mut allowed = match (&found[0], found.get(2), found.get(3)) {
            (_, Some(listed), _) if &found[1] == "^" => {
                &printable() - &listed_in(listed.as_str(), dialect)
            }
            (_, Some(listed), _) => listed_in(listed.as_str(), dialect),
            (_, _, Some(least)) => {
                let is_open = !found[4].is_empty() && found[5].is_empty();
                let most = if is_open { "10^6" } else { &found[5] };
                text += &format!("{{{}{}{most}}}", least.as_str(), &found[4]);
                continue;
            }
            (sign @ ("(" | ")" | "|" | "?" | "*" | "+"), ..) => {
                atoms += usize::from("(|".contains(sign));
                text += sign;
                continue;
            }
            (" ", ..) if dialect == Dialect::Testlib => continue,
            ("^" | "$", ..) if dialect == Dialect::Regex => continue,
            (".", ..) if dialect == Dialect::Regex => printable(),
            (letter, ..) => listed_in(letter, dialect),
        };
        allowed.retain(|&letter| (' '..='~').contains(&letter) && (has_spaces || letter != ' '));
        allowed.first()?;
        text += &class(&allowed);
        letters.extend(allowed);
        atoms += 1;
    }
    // The lengths of a testlib pattern come with its reads.
    let has_lengths = dialect == Dialect::Regex && !text.ends_with(['*', '+']);
    let text = (atoms > 1 || has_lengths).then_some(text);
    (atoms > 0).then_some(Pattern { text, letters })
}

fn printable() -> Letters {
    (' '..='~').collect()
}

fn listed_in(class: &str, dialect: Dialect) -> Letters {
    let class = match dialect {
        Dialect::Testlib => pattern(r"(\\.)| ").replace_all(class, "$1").into_owned(),
        Dialect::Regex => {
            (class.replace(r"\d", "0-9").replace(r"\s", " ")).replace(r"\w", "0-9A-Za-z_")
        }
    };
    let mut letters = Letters::new();
    for range in pattern(r"(?s)\\?(.)(?:-\\?(.))?").captures_iter(&class) {
        let letter = |index| range.get(index)?.as_str().chars().next();
        letters.extend(
            letter(1)
                .into_iter()
                .flat_map(|first| first..=letter(2).unwrap_or(first)),
        );
    }
    letters
}

/// The shortest way to write one of the letters.
pub(super) fn class(letters: &Letters) -> String {
    match Vec::from_iter(letters)[..] {
        [only] if only.is_ascii_alphanumeric() => only.to_string(),
        _ => letter_class(letters.iter().copied()),
    }
}

/// The pattern that allows only this word.
pub(super) fn exactly(word: &str) -> String {
    word.chars()
        .map(|letter| class(&Letters::from([letter])))
        .collect()
}
