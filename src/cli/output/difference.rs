//! The first difference between two outputs, in words.

use crate::base::text::{Difference, Mismatch, clip, clip_around, lead_in};

/// In characters.
const WIDEST_QUOTE: usize = 40;

/// `None` if it can be seen at a glance.
pub fn describe(expected: &str, actual: &str, difference: Difference) -> Option<String> {
    let Difference {
        in_expected,
        in_actual,
        mismatch,
    } = difference;
    let before = match mismatch {
        Mismatch::MissingToken => &expected[..in_expected],
        _ => &actual[..in_actual],
    };
    let line = 1 + before.matches('\n').count();
    let (wanted, got) = match mismatch {
        Mismatch::OtherToken => (token_at(expected, in_expected), token_at(actual, in_actual)),
        Mismatch::MissingToken => (token_at(expected, in_expected), "the end".to_owned()),
        Mismatch::ExtraToken => ("the end".to_owned(), token_at(actual, in_actual)),
        Mismatch::Spacing => {
            let (wanted, got) = (
                spacing_at(expected, in_expected),
                spacing_at(actual, in_actual),
            );
            return Some(format!(
                "only in spacing, first on line {line}: expected {wanted}, got {got}"
            ));
        }
    };
    let is_short = expected.len() <= WIDEST_QUOTE && !expected.contains('\n');
    let is_hidden = |text: &str, at: usize| text[at..].starts_with(is_invisible);
    let is_plain = is_short && !is_hidden(expected, in_expected) && !is_hidden(actual, in_actual);
    (!is_plain).then(|| format!("first on line {line}: expected {wanted}, got {got}"))
}

/// Such as a no-break space or a byte order mark.
fn is_invisible(character: char) -> bool {
    !character.is_ascii() && character.escape_debug().len() > 1
}

/// In quotes, with escapes for line ends and tabs.
fn spacing_at(text: &str, at: usize) -> String {
    let start = lead_in(text, at);
    let mark = if start > 0 { "..." } else { "" };
    format!("{mark}{:?}", clip(&text[start..], WIDEST_QUOTE))
}

fn token_at(text: &str, at: usize) -> String {
    let is_space = |character: char| character.is_ascii_whitespace();
    let start = text[..at].rfind(is_space).map_or(0, |space| space + 1);
    let end = text[at..]
        .find(is_space)
        .map_or(text.len(), |length| at + length);
    let spell = |character: char| match is_invisible(character) {
        true => character.escape_debug().to_string(),
        false => character.to_string(),
    };
    let token: String = clip_around(&text[start..end], WIDEST_QUOTE, at - start)
        .chars()
        .map(spell)
        .collect();
    format!("`{token}`")
}
