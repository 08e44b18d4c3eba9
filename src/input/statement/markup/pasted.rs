//! Mends what a browser does to formulas when they are copied.

use std::ops::Range;

use super::symbols::{plain_letter, plain_symbols};
use crate::base::text::pattern;

/// KaTeX puts a script on a line of its own, and a space of no width after a subscript.
#[rustfmt::skip]
const SCRIPTS: [(&str, &str); 4] = [
    (" ?\n([^\n]{1,12}) \n([^\n]{1,8})\n\u{200b}\n \n\u{200b}\n ?", "_{${1}_{$2}}"),
    (" ?\n([^\n]{1,16})\n\u{200b}(?:\n |\n$|$)?", "_{$1}"),
    (r"([\w)]) \n([\w+−-]{1,6})(?:\n |\n?$)", "$1^{$2}"),
    ("\n?\u{e020}\n?=", "≠"),
];

/// The longest formula whose double is looked for.
const LONGEST_FORMULA: usize = 80;

/// Gives the text with plain symbols, as `plain_symbols` does.
pub(crate) fn mend(text: &str, is_doubled: bool) -> String {
    let text = with_scripts(text);
    let text = if is_doubled {
        without_doubles(&text)
    } else {
        text
    };
    let exponent_below = pattern(r"(?m)([≤<*] ?-?10) ?\n(\d\d?) *$");
    exponent_below.replace_all(&text, "$1^{$2}").into_owned()
}

fn with_scripts(text: &str) -> String {
    let rewrite = |text: String, (from, to): &(&str, &str)| {
        pattern(from).replace_all(&text, *to).into_owned()
    };
    plain_symbols(&SCRIPTS.iter().fold(text.to_owned(), rewrite))
}

/// A page may hold each formula twice, for the eye and for screen readers, and both get copied.
/// `11` and `aa` are such doubles only where a comparison or a letter of mathematics shows it.
pub(crate) fn is_doubled(text: &str) -> bool {
    let letters = Vec::from_iter(text.chars());
    let has_twin = |three: &[char]| {
        !three[0].is_ascii()
            && three[1] == '\n'
            && plain_letter(three[0]) == three[2]
            && three[2].is_ascii()
    };
    let text = with_scripts(text);
    let compares =
        |[copy, _]: &[Range<usize>; 2]| copy.len() > 4 && text[copy.clone()].contains(['≤', '<']);
    letters.windows(3).any(has_twin) || doubles(&text).iter().any(compares)
}

fn without_doubles(text: &str) -> String {
    let merit = |copy: &&str| {
        let breaks = copy.matches('\n').count();
        (copy.matches(['^', '_']).count(), usize::MAX - breaks)
    };
    let (mut single, mut done) = (String::new(), 0);
    for [first, second] in doubles(text) {
        // KaTeX starts a line for each formula. Only a space before that shows it to be no real one.
        let before = &text[done..first.start];
        single += before
            .strip_suffix('\n')
            .filter(|line| line.ends_with([' ', '(']))
            .unwrap_or(before);
        done = second.end;
        single.extend([&text[first], &text[second]].into_iter().max_by_key(merit));
    }
    single + &text[done..]
}

/// Each stretch that is followed by itself, but for blanks and the markup of scripts.
fn doubles(text: &str) -> Vec<[Range<usize>; 2]> {
    let is_ink =
        |(_, letter): &(usize, char)| !letter.is_whitespace() && !"^_{}$".contains(*letter);
    let (places, letters): (Vec<usize>, Vec<char>) = text.char_indices().filter(is_ink).unzip();
    let end_of = |last: usize| {
        let after = &text[places[last] + letters[last].len_utf8()..];
        text.len() - after.trim_start_matches('}').len()
    };
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric();
    let (mut doubles, mut start) = (Vec::new(), 0);
    while start < letters.len() {
        let is_double = |&length: &usize| {
            letters[start] == letters[start + length]
                && letters[start..start + length] == letters[start + length..start + 2 * length]
                && !text[..places[start]].ends_with(is_in_word)
                && !text[end_of(start + 2 * length - 1)..].starts_with(is_in_word)
        };
        let longest = LONGEST_FORMULA.min((letters.len() - start) / 2);
        match (1..=longest).rev().find(is_double) {
            Some(length) => {
                let copy = |from: usize| places[from]..end_of(from + length - 1);
                doubles.push([copy(start), copy(start + length)]);
                start += 2 * length;
            }
            None => start += 1,
        }
    }
    doubles
}
