//! Mends what a browser does to formulas when they are copied.

use std::ops::Range;

use super::plain_symbols;
use crate::base::text::pattern;

/// KaTeX puts a script on a line of its own, and a space of no width after a subscript.
const SCRIPTS: [(&str, &str); 4] = [
    (
        " ?\n([^\n]{1,12}) \n([^\n]{1,8})\n\u{200b}\n \n\u{200b}\n ?",
        "_{${1}_{$2}}",
    ),
    (" ?\n([^\n]{1,16})\n\u{200b}(?:\n |\n$|$)?", "_{$1}"),
    (r"([\w)]) \n([\w+−-]{1,6})(?:\n |\n?$)", "$1^{$2}"),
    ("\u{e020}\n?=", "≠"),
];

/// The longest formula whose double is looked for.
const LONGEST_FORMULA: usize = 80;

/// Gives the text with plain symbols, as `plain_symbols` does.
pub(in crate::input::statement) fn mend(text: &str) -> String {
    let rewrite = |text: String, (from, to): &(&str, &str)| {
        pattern(from).replace_all(&text, *to).into_owned()
    };
    let text = plain_symbols(&SCRIPTS.iter().fold(text.to_owned(), rewrite));
    let exponent_below = pattern(r"(?m)([≤<*] ?-?10) ?\n(\d\d?) *$");
    let text = without_doubles(&text);
    exponent_below.replace_all(&text, "$1^{$2}").into_owned()
}

/// A page may hold each formula twice, for the eye and for screen readers, and both get copied.
fn without_doubles(text: &str) -> String {
    let doubles = doubles(text);
    // `11` and `aa` are doubles only where a comparison shows that formulas come twice.
    let compares = |[copy, _]: &[Range<usize>; 2]| text[copy.clone()].contains(['≤', '<']);
    if !doubles.iter().any(compares) {
        return text.to_owned();
    }
    let merit = |copy: &&str| {
        let breaks = copy.matches('\n').count();
        (copy.matches(['^', '_']).count(), usize::MAX - breaks)
    };
    let (mut single, mut done) = (String::new(), 0);
    for [first, second] in doubles {
        single += &text[done..first.start];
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
